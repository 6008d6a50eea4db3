// Prints one line of JSON for each case. It looks inside the runtime only to find and spell what `cyano run`
// shows.
//
// With CROSS_SAVES it needs the full library, and has a second world on the VM. Before every tick the game is
// saved, and goes on in the other world.
#include "runner.h"

#include "base/number.h"
#include "runtime/actor.h"
#include "runtime/collect.h"
#include "types/literal.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WAITING_SECONDS = 600, MAX_PARAMETERS = 64 };

typedef struct player {
    const ship_case *wanted;
    cy_world *world, *other;
    cy_object object;
    cy_heap heap;
    cy_text printed, logged, outputs, output_lines; // The insides of JSON lists and objects
} player;

// JSON

static void add_chars(cy_text *json, const char *chars, size_t length) {
    cy_text_add_char(json, '"');
    for (size_t i = 0; i < length; i++) {
        unsigned char c = (unsigned char)chars[i];
        cy_text_format(json, c < ' ' || c == '"' || c == '\\' ? "\\u%04x" : "%c", c);
    }
    cy_text_add_char(json, '"');
}

static void add_comma(cy_text *json) {
    if (json->length && !strchr("[{", json->chars[json->length - 1]))
        cy_text_add_char(json, ',');
}

static void add_line(cy_text *json, const char *line) {
    add_comma(json);
    add_chars(json, line, strlen(line));
}

static void spell(const player *p, cy_text *text, const cy_type *type, const void *value) {
    const cy_enumerator *found =
        type->kind == CY_KIND_ENUM ? cy_type_enumerator_of(type, *(const int32_t *)value) : NULL;
    if (found)
        cy_text_add(text, cy_starts_with(found->name, "NewEnumerator") ? found->label : found->name);
    else
        cy_value_write(text, type, value, &(cy_write_options){false, cy_object_write_name, p->world});
}

static void add_spelling(const player *p, cy_text *json, const cy_type *type, const void *value) {
    cy_text text = {.heap = json->heap};
    spell(p, &text, type, value);
    add_chars(json, text.chars, text.length);
    cy_text_free(&text);
}

static void add_real(cy_text *json, double value, bool single) {
    if (isfinite(value))
        cy_text_add_exact(json, value, single);
    else
        cy_text_add(json, isnan(value) ? "\"NaN\"" : value > 0 ? "\"Infinity\"" : "\"-Infinity\"");
}

static void add_value(const player *p, cy_text *json, const cy_type *type, const void *value);

static void add_field(const player *p, cy_text *json, const cy_field *field, const void *value) {
    if (field->flags & CY_FIELD_HIDDEN)
        return;
    add_comma(json);
    add_chars(json, field->name, cy_member_label_length(field->name));
    cy_text_add_char(json, ':');
    add_value(p, json, field->type, value);
}

static void add_entries(const player *p, cy_text *json, const cy_type *type, const cy_map *map) {
    bool is_object = type->value && type->item->kind < CY_KIND_STRUCT;
    cy_text_add(json, is_object ? "{" : "[");
    for (cy_map_cursor at = {0}; cy_map_next(type, map, &at);) {
        add_comma(json);
        cy_text_add(json, type->value && !is_object ? "[" : "");
        (is_object ? add_spelling : add_value)(p, json, type->item, at.key);
        if (!type->value)
            continue;
        cy_text_add(json, is_object ? ":" : ",");
        add_value(p, json, type->value, at.value);
        cy_text_add(json, is_object ? "" : "]");
    }
    cy_text_add(json, is_object ? "}" : "]");
}

static bool is_none(const player *p, const cy_type *type, const void *value) {
    if (type->kind == CY_KIND_CLASS)
        return !*(const cy_class *const *)value;
    return (type->kind == CY_KIND_OBJECT || type->kind == CY_KIND_DELEGATE) &&
           !cy_objects_find(&p->world->objects, *(const cy_object *)value);
}

static void add_value(const player *p, cy_text *json, const cy_type *type, const void *value) {
    if (type->kind == CY_KIND_FLOAT) {
        add_real(json, *(const float *)value, true);
    } else if (type->kind == CY_KIND_DOUBLE) {
        add_real(json, *(const double *)value, false);
    } else if (type->kind <= CY_KIND_INT64 ||
               (type->kind == CY_KIND_ENUM && !cy_type_enumerator_of(type, *(const int32_t *)value))) {
        spell(p, json, type, value);
    } else if (type->kind == CY_KIND_STRUCT) {
        cy_text_add_char(json, '{');
        for (uint32_t i = 0; i < type->member_count; i++)
            add_field(p, json, &type->members[i], (const char *)value + type->members[i].offset);
        cy_text_add_char(json, '}');
    } else if (type->kind == CY_KIND_ARRAY) {
        cy_text_add_char(json, '[');
        for (int32_t i = 0; i < ((const cy_array *)value)->count; i++) {
            add_comma(json);
            add_value(p, json, type->item, cy_array_at(value, type->item, i));
        }
        cy_text_add_char(json, ']');
    } else if (type->item) {
        add_entries(p, json, type, *(cy_map *const *)value);
    } else if (is_none(p, type, value)) {
        cy_text_add(json, "null");
    } else {
        add_spelling(p, json, type, value);
    }
}

// Playing

static void print(void *user, const char *line) {
    add_line(&((player *)user)->printed, line);
}

static void log_message(void *user, const cy_message *message) {
    add_line(&((player *)user)->logged, message->summary);
}

static void require(bool is_so, const player *p) {
    if (is_so)
        return;
    fprintf(stderr, "%s: %s\n", p->wanted->paths[0], cy_text_string(&p->logged));
    exit(1);
}

static cy_world *open_world(player *p) {
    cy_config config = p->wanted->config;
    config.size = sizeof config;
    config.user = p;
    config.print = print;
    config.log = log_message;
    return cy_open(&config);
}

static const cy_function *find_call(const player *p, const cy_class *cls) {
    char received[256];
    snprintf(received, sizeof received, "Receive%s", p->wanted->call);
    const cy_function *function = cy_class_find_function(cls, NULL, p->wanted->call);
    return function ? function : cy_class_find_function(cls, NULL, received);
}

static const cy_class *pick_class(const player *p) {
    if (p->wanted->class_name)
        return cy_registry_find_class(p->world->registry, p->wanted->class_name);
    const cy_class *cls;
    for (size_t i = 0; (cls = cy_registry_class(p->world->registry, i)) != NULL; i++)
        if (cls->shape.origin == CY_ORIGIN_DOCUMENT &&
            (cls->shape.kind == CY_CLASS_OBJECT ||
             (cls->shape.kind == CY_CLASS_LIBRARY && p->wanted->call && find_call(p, cls))))
            break;
    return cls;
}

static void parse(player *p, const cy_field *field, const char *literal, void *value) {
    require(cy_value_parse(p->world->registry, field->type, literal, value, &p->logged), p);
}

static void show_output(player *p, const cy_field *output, const void *value) {
    cy_text line = {.heap = &p->heap};
    cy_text_format(&line, "%s=", output->name);
    spell(p, &line, output->type, value);
    add_line(&p->output_lines, line.chars);
    add_field(p, &p->outputs, output, value);
    cy_text_free(&line);
}

static cy_status call(player *p, cy_instance *instance, const cy_function *function) {
    void *values[MAX_PARAMETERS];
    require(function->parameter_count <= MAX_PARAMETERS, p);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const cy_field *parameter = &function->parameters[i];
        values[i] = calloc(1, parameter->type->size);
        parse(p, parameter, parameter->literal, values[i]);
        for (const char *const *given = p->wanted->arguments; *given; given += 2)
            if (i < function->input_count && cy_equal_folded(given[0], parameter->name))
                parse(p, parameter, given[1], values[i]);
    }
    cy_status status = cy_object_start_ticking(p->world, instance);
    if (status == CY_OK)
        status = cy_invoke(p->world, instance, function, values);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        if (status == CY_OK && i >= function->input_count)
            show_output(p, &function->parameters[i], values[i]);
        cy_value_destroy(&p->world->heap, function->parameters[i].type, values[i]);
        free(values[i]);
    }
    return status;
}

static cy_status start(player *p) {
    const cy_class *cls = pick_class(p);
    require(cls != NULL, p);
    cy_instance *instance = cy_object_create(p->world, cls);
    require(instance && cy_object_hold(p->world, instance->handle), p);
    p->object = instance->handle;
    for (const char *const *given = p->wanted->sets; *given; given += 2) {
        const cy_field *variable = cy_class_find_variable(cls, NULL, given[0]);
        require(variable != NULL, p);
        parse(p, variable, given[1], cy_instance_variable(instance, variable));
    }
    if (!p->wanted->call)
        return cy_begin_play(p->world, p->object);
    const cy_function *function = find_call(p, cls);
    require(function != NULL, p);
    cy_status status =
        cy_equal(function->name, "UserConstructionScript") ? CY_OK : cy_actor_construct(p->world, instance);
    instance = cy_objects_find(&p->world->objects, p->object);
    return status == CY_OK && instance ? call(p, instance, function) : status;
}

#ifdef CROSS_SAVES
static bool keep_bytes(void *text, const void *bytes, size_t size) {
    cy_text_add_chars(text, bytes, size);
    return true;
}

static void change_worlds(player *p) {
    if (!p->other) {
        size_t logged = p->logged.length;
        p->other = open_world(p);
        for (const char *const *path = p->wanted->paths; *path; path++)
            require(cy_load(p->other, *path) == CY_OK, p);
        require(cy_reload(p->other, 0) == CY_OK, p);
        cy_text_truncate(&p->logged, logged); // `cyano build` has given the same warnings
    }
    cy_text saved = {.heap = &p->heap};
    cy_world *from = p->world;
    require(cy_save(from, keep_bytes, &saved) == CY_OK &&
                cy_restore(p->other, saved.chars, saved.length) == CY_OK,
            p);
    p->world = p->other;
    p->other = from;
    cy_text_free(&saved);
}
#endif

static cy_status tick(player *p) {
    const ship_case *wanted = p->wanted;
    bool has_seconds = wanted->seconds >= 0;
    long long most = llround((has_seconds ? wanted->seconds : MAX_WAITING_SECONDS) * wanted->fps);
    cy_status status = CY_OK;
    for (long long i = 0; i < most && status == CY_OK && (has_seconds || cy_world_is_waiting(p->world));
         i++) {
#ifdef CROSS_SAVES
        change_worlds(p);
#endif
        status = cy_tick(p->world, 1 / wanted->fps);
    }
    return status;
}

static void play(const ship_case *wanted) {
    player p = {wanted};
    cy_text variables = p.printed = p.logged = p.outputs = p.output_lines = (cy_text){.heap = &p.heap};
    p.world = open_world(&p);
    require(cy_load_program(p.world, wanted->program) == CY_OK, &p);
    cy_status status = start(&p);
    size_t early = p.printed.length;
    if (status == CY_OK)
        status = tick(&p);
    cy_instance *instance = cy_objects_find(&p.world->objects, p.object);
    for (uint32_t i = 0; instance && i < instance->cls->shape.variable_count; i++) {
        const cy_field *variable = &instance->cls->shape.variables[i];
        add_field(&p, &variables, variable, cy_instance_variable(instance, variable));
    }
    bool has_crossed = p.other != NULL;
    cy_close(p.world);
    cy_close(p.other);
    const char *printed = cy_text_string(&p.printed);
    printf("{\"exit\":%d,\"early\":[%.*s],\"printed\":[%s],\"output_lines\":[%s],\"outputs\":{%s},"
           "\"variables\":{%s},\"logged\":[%s],\"crossed\":%d}\n",
           status != CY_OK, (int)early, printed, printed, cy_text_string(&p.output_lines),
           cy_text_string(&p.outputs), cy_text_string(&variables), cy_text_string(&p.logged), has_crossed);
    fflush(stdout);
    cy_text *texts[] = {&variables, &p.printed, &p.logged, &p.outputs, &p.output_lines};
    for (size_t i = 0; i < CY_COUNT(texts); i++)
        cy_text_free(texts[i]);
}

int main(void) {
    for (size_t i = 0; i < ship_case_count; i++)
        play(&ship_cases[i]);
    return 0;
}
