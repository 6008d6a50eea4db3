#include "support/library_calls.h"

#include "library/library.h"
#include "types/literal.h"

#include <string.h>

enum { MAX_PARAMETERS = 22 };

static void record_print(void *user, const char *chars, size_t length) {
    cy_text_format(&((library_world *)user)->said, "%.*s\n", (int)length, chars);
}

static void record_log(void *user, const cy_diagnostic *diagnostic) {
    cy_text_format(&((library_world *)user)->said, "[%s] %s\n", diagnostic->code, diagnostic->message);
}

void library_world_open(library_world *fixture, cy_world_config config) {
    *fixture = (library_world){.said = {.heap = &fixture->heap}};
    config.print = record_print;
    config.log = record_log;
    config.user = fixture;
    fixture->world = cy_world_create(&config);
    assert_non_null(fixture->world);
    assert_true(cy_library_register(fixture->world->registry));
}

void library_world_close(library_world *fixture) {
    cy_world_destroy(fixture->world);
    cy_text_free(&fixture->said);
}

void assert_said(library_world *fixture, const char *expected) {
    assert_string_equal(cy_text_string(&fixture->said), expected);
    cy_text_truncate(&fixture->said, 0);
}

static const cy_type *parse_type(cy_registry *registry, cy_arena *arena, const char *chars, size_t length) {
    const cy_type_ref *ref = cy_type_ref_parse(arena, chars, length);
    assert_non_null(ref);
    return cy_registry_resolve(registry, ref);
}

// `Name`, or `Name<item>` or `Name<key,value>` for the container that is its first parameter.
static const cy_function *find_function(cy_registry *registry, cy_arena *arena, const char *spelling) {
    size_t length = strcspn(spelling, "<");
    const cy_function *function =
        cy_registry_find_function(registry, NULL, cy_arena_chars(arena, spelling, length));
    if (!function || !spelling[length])
        return function;
    cy_container container = function->parameters[0].type->ref.container;
    const char *name = container == CY_ARRAY_OF ? "Array" : container == CY_SET_OF ? "Set" : "Map";
    const char *type = cy_arena_format(arena, "%s%s", name, spelling + length);
    const cy_type *types[MAX_PARAMETERS] = {parse_type(registry, arena, type, strlen(type))};
    return cy_registry_instantiate(registry, function, types);
}

static void read_inputs(library_world *fixture, cy_arena *arena, const cy_function *function,
                        const char *inputs, cy_object actor, void **arguments) {
    for (uint32_t i = 0; i < function->input_count; i++) {
        const cy_field *input = &function->parameters[i];
        const char *literal = input->literal ? input->literal : "";
        if (inputs) {
            const char *end = strstr(inputs, " | ");
            literal = end ? cy_arena_chars(arena, inputs, (size_t)(end - inputs)) : inputs;
            inputs = end ? end + 3 : NULL;
        }
        if (input->type->kind == CY_KIND_OBJECT && cy_equal(literal, "@"))
            *(cy_object *)arguments[i] = actor;
        else if (!cy_value_parse(fixture->world->registry, input->type, literal, arguments[i],
                                 &fixture->said))
            fail_msg("%s: %s", input->name, cy_text_string(&fixture->said));
    }
    assert_null(inputs);
}

static void write_results(cy_text *text, const cy_function *function, void **arguments, const char *said) {
    const char *separator = "";
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        if (i < function->input_count && !(function->parameters[i].flags & CY_FIELD_REFERENCE))
            continue;
        cy_text_add(text, separator);
        cy_value_write(text, function->parameters[i].type, arguments[i], &(cy_write_options){0});
        separator = " | ";
    }
    for (const char *line = said; *line; line = strchr(line, '\n') + 1)
        if (*line == '[')
            cy_text_format(text, " %.*s", (int)strcspn(line, " "), line);
}

void assert_call_at(const char *function, const char *inputs, const char *expected, const char *file,
                    int line) {
    library_world fixture;
    library_world_open(&fixture, (cy_world_config){0});
    cy_world *world = fixture.world;
    cy_arena arena;
    cy_arena_init(&arena, &fixture.heap);
    const cy_function *callee = find_function(world->registry, &arena, function);
    _assert_true(callee != NULL, function, file, line);
    cy_object actor = cy_object_create(world, cy_registry_find_class(world->registry, "Actor"))->handle;

    void *arguments[MAX_PARAMETERS];
    for (uint32_t i = 0; i < callee->parameter_count; i++)
        arguments[i] = cy_alloc_zeroed(&fixture.heap, callee->parameters[i].type->size);
    for (int pass = 0; pass < 2; pass++) {
        read_inputs(&fixture, &arena, callee, *inputs ? inputs : NULL, actor, arguments);
        _assert_int_equal(cy_invoke(world, NULL, callee, arguments), CY_OK, file, line);
        cy_text results = {.heap = &arena.heap};
        write_results(&results, callee, arguments, cy_text_string(&fixture.said));
        _assert_string_equal(cy_text_string(&results), expected, file, line);
    }
    // The optimiser may drop or move a call that does not own up to its faults.
    if (world->faults.list.count)
        _assert_true(callee->flags & CY_FUNCTION_MAY_FAULT, "CY_FUNCTION_MAY_FAULT", file, line);

    for (uint32_t i = 0; i < callee->parameter_count; i++) {
        cy_value_destroy(&world->heap, callee->parameters[i].type, arguments[i]);
        cy_free(&fixture.heap, arguments[i], callee->parameters[i].type->size);
    }
    cy_arena_free(&arena);
    library_world_close(&fixture);
}
