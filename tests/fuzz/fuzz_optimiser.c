// The bytes choose a well-typed program, which must do the same with the optimiser as without.
//
// With FUZZ_PROGRAM=FOLDER, the program is written there too, for `cyano show` and `cyano dump`.
#include "fuzz/fuzzing.h"
#include "fuzz/program_maker.h"
#include "fuzz/projects.h"
#include "runtime/faults.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FUEL = 40, TICKS = 3, MOST_LOOPS = 20000, MOST_DEPTH = 100, RUN_MEMORY = 1 << 20 };

static unsigned long programs, compared;

__attribute__((destructor)) static void say_share(void) {
    fprintf(stderr, "%lu of %lu programs stayed within the limits, and were compared\n", compared, programs);
}

static void note_line(void *transcript, const char *chars, size_t length) {
    cy_text_add_chars(transcript, chars, length);
    cy_text_add_char(transcript, '\n');
}

static void note_fault(void *transcript, const cy_diagnostic *diagnostic) {
    cy_diagnostic_write(transcript, diagnostic);
    cy_text_add_char(transcript, '\n');
}

static const char *name_of(const json_t *document) {
    // The name follows the version.
    return json_string_value(json_object_iter_value(
        json_object_iter_next((json_t *)document, json_object_iter((json_t *)document))));
}

static void load(cy_project *project, const json_t *document) {
    char *text = json_dumps(document, JSON_COMPACT), file[4096];
    const char *folder = getenv("FUZZ_PROGRAM");
    snprintf(file, sizeof file, "%s/%s.bp.json", folder ? folder : ".", name_of(document));
    REQUIRE(text && (!folder || json_dump_file(document, file, JSON_INDENT(1)) == 0));
    cy_project_load_memory(project, file, text, strlen(text));
    free(text);
}

// False if it is too large. Any other error is a finding.
static bool build(cy_project *project, const json_t *documents, bool optimise) {
    for (size_t i = 0; i < json_array_size(documents); i++)
        load(project, json_array_get(documents, i));
    bool is_built = !project->diagnostics.errors &&
                    cy_project_build(project, &(cy_compile_options){.optimise = optimise});
    CY_EACH (const cy_diagnostic, diagnostic, project->diagnostics.list) {
        if (diagnostic->severity != CY_ERROR || strstr(diagnostic->message, "limit"))
            continue;
        cy_text line = {.heap = &project->world->heap};
        cy_diagnostic_write(&line, diagnostic);
        fuzz_fail(__FILE__, __LINE__, cy_text_string(&line));
    }
    return is_built;
}

static void set(cy_instance *object, const char *name, const void *value) {
    const cy_field *variable = cy_class_find_variable(object->cls, NULL, name);
    memcpy(cy_instance_variable(object, variable), value, variable->type->size);
}

// False if a limit struck.
static bool play(cy_world *world, cy_text *transcript) {
    const cy_class *parent = cy_registry_find_class(world->registry, "BP_Parent");
    cy_instance *child = cy_object_create(world, cy_registry_find_class(world->registry, "BP_Child"));
    cy_instance *other = cy_object_create(world, parent);
    set(child, "Friend", &other->handle);
    set(other, "Friend", &child->handle);
    set(other, "Fuel", &(int32_t){FUEL});
    cy_object handle = child->handle;
    world->heap.limit = world->heap.used + RUN_MEMORY;
    for (unsigned i = 0; i < CALLEE_COUNT && (child = cy_objects_find(&world->objects, handle)); i++) {
        char name[16];
        snprintf(name, sizeof name, "Work%u", i);
        const cy_function *function = cy_class_find_function(child->cls, NULL, name);
        set(child, "Fuel", &(int32_t){FUEL});
        if (function && call_with_defaults(world, child, function, transcript) != CY_OK)
            return false;
    }
    write_objects(world, transcript);
    for (int i = 0; i < TICKS; i++)
        if (cy_world_tick(world, 0.1) != CY_OK)
            return false;
    write_objects(world, transcript);
    cy_faults_log_repeats(world);
    return true;
}

static bool run(const json_t *documents, bool optimise, cy_text *transcript) {
    cy_project *project = open_project(&(cy_world_config){.print = note_line,
                                                          .log = note_fault,
                                                          .user = transcript,
                                                          .max_loops = MOST_LOOPS,
                                                          .max_depth = MOST_DEPTH});
    bool is_whole = build(project, documents, optimise) && play(project->world, transcript);
    close_project(project);
    return is_whole;
}

static void require_same(const char *plain, const char *optimised) {
    size_t at = 0, line = 0;
    for (; plain[at] && plain[at] == optimised[at]; at++)
        line = plain[at] == '\n' ? at + 1 : line;
    if (plain[at] != optimised[at])
        fprintf(stderr, "At -O0:\n%.600s\n\nOptimised:\n%.600s\n\n", plain + line, optimised + line);
    REQUIRE(plain[at] == optimised[at]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static cy_project *library;
    if (!library)
        library = open_project(&(cy_world_config){0});
    json_t *documents = make_program(library->world->registry, data, size);
    cy_heap heap = {.limit = 16 << 20};
    cy_text plain = {.heap = &heap}, optimised = {.heap = &heap};
    programs++;
    if (run(documents, false, &plain) && run(documents, true, &optimised) && !heap.failed) {
        compared++;
        require_same(cy_text_string(&plain), cy_text_string(&optimised));
    }
    cy_text_free(&plain);
    cy_text_free(&optimised);
    json_decref(documents);
    return 0;
}
