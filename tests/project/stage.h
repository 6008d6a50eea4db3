// A project with one running object, for tests of reloading. In documents, quotes are written as apostrophes.
#ifndef CY_TESTS_PROJECT_STAGE_H
#define CY_TESTS_PROJECT_STAGE_H

#include "library/library.h"
#include "project/reload.h"
#include "support/testing.h"
#include "types/literal.h"

#include <string.h>

#define STRUCT(name, members) "{'cyanotype': 1, 'struct': '" name "', 'members': [" members "]}"
#define MEMBER(name, type) "{'name': '" name "', 'type': '" type "'}"
#define CLASS(name, rest) "{'cyanotype': 1, 'class': '" name "'" rest "}"
#define LIBRARY(name, graphs) "{'cyanotype': 1, 'library': '" name "', 'graphs': [" graphs "]}"
#define VARIABLES(variables) ", 'variables': [" variables "]"
// The event Go leads to the node `first`.
#define GO(nodes)                                                                                 \
    ", 'graphs': [{'events': 'E', 'nodes': [{'id': 'go', 'node': 'CustomEvent', 'target': 'Go', " \
    "'next': {'then': 'first'}}, " nodes "]}]"
#define SAY(id, words) \
    "{'id': '" id "', 'node': 'Call', 'target': 'PrintString', 'values': {'InString': '" words "'}}"
#define SAY_FROM(id, pin) \
    "{'id': '" id "', 'node': 'Call', 'target': 'PrintString', 'from': {'InString': '" pin "'}}"

typedef struct stage {
    cy_world *world;
    cy_project *project;
    cy_object object;
    char text[2048]; // What was last printed or described
} stage;

static inline void stage_print(void *user, const char *chars, size_t length) {
    stage *s = user;
    append_chars(s->text, sizeof s->text, chars, length);
}

static inline void open_stage(stage *s) {
    *s = (stage){cy_world_create(&(cy_world_config){.print = stage_print, .user = s})};
    assert_true(cy_library_register(s->world->registry));
    s->project = cy_project_create(s->world);
}

static inline void close_stage(stage *s) {
    cy_project_destroy(s->project);
    cy_world_destroy(s->world);
}

static inline const char *with_quotes(stage *s, const char *document) {
    s->text[0] = '\0';
    stage_print(s, document, strlen(document));
    restore_quotes(s->text);
    return s->text;
}

static inline void put(stage *s, const char *file, const char *document) {
    assert_true(cy_project_load_memory(s->project, file, with_quotes(s, document), strlen(document)));
}

static inline const char *take_text(stage *s, cy_text *text) {
    s->text[0] = '\0';
    stage_print(s, cy_text_string(text), text->length);
    cy_text_free(text);
    return s->text;
}

static inline const char *complaints(stage *s) {
    cy_text text = {.heap = &s->world->heap};
    CY_EACH (const cy_diagnostic, diagnostic, s->project->diagnostics.list)
        cy_diagnostic_write(&text, diagnostic);
    return take_text(s, &text);
}

static inline const char *joined(stage *s, cy_names names) {
    cy_text text = {.heap = &s->world->heap};
    CY_EACH (const char, name, names)
        cy_text_format(&text, "%s%s", name_index ? " " : "", name);
    return take_text(s, &text);
}

static inline const cy_reload_report *reload(stage *s, cy_reload_status expected) {
    if (cy_project_reload(s->project, (cy_reload_options){0}) != expected)
        fail_msg("the reload ended otherwise: %s", complaints(s));
    return cy_project_last_report(s->project);
}

static inline const char *recompiled(stage *s) {
    return joined(s, reload(s, CY_RELOAD_DONE)->recompiled);
}

static inline void expect_failure(stage *s, const char *cause) {
    reload(s, CY_RELOAD_FAILED);
    if (!strstr(complaints(s), cause))
        fail_msg("expected \"%s\" in: %s", cause, s->text);
}

static inline bool build(stage *s) {
    return cy_project_build(s->project, &(cy_compile_options){.optimise = true});
}

static inline void start(stage *s, const char *name) {
    if (!build(s))
        fail_msg("%s", complaints(s));
    s->object = cy_object_create(s->world, cy_registry_find_class(s->world->registry, name))->handle;
}

static inline cy_instance *instance(const stage *s) {
    return cy_objects_find(&s->world->objects, s->object);
}

static inline const char *go(stage *s) {
    s->text[0] = '\0';
    const cy_function *event = cy_class_find_function(instance(s)->cls, NULL, "Go");
    assert_int_equal(cy_invoke(s->world, instance(s), event, NULL), CY_OK);
    return s->text;
}

static inline void set(stage *s, const char *name, const char *literal) {
    const cy_field *field = cy_class_find_variable(instance(s)->cls, NULL, name);
    void *value = cy_instance_variable(instance(s), field);
    assert_true(cy_value_parse(s->world->registry, field->type, literal, value, NULL));
}

#endif
