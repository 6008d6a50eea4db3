// Running out of memory in each of the library's functions: it stops the call, or gives the usual result.
#include "allocation/sweep.h"
#include "library/library.h"
#include "runtime/world.h"
#include "support/testing.h"
#include "types/literal.h"

#include <string.h>

enum { MOST_PARAMETERS = 32 };

typedef struct row {
    const char *owner, *name;
} row;

static void ignore_line(void *user, const char *chars, size_t length) {
    (void)user, (void)chars, (void)length;
}

static void ignore_message(void *user, const cy_diagnostic *diagnostic) {
    (void)user, (void)diagnostic;
}

static cy_world *open_world(void) {
    cy_world *world = cy_world_create(&(cy_world_config){.print = ignore_line, .log = ignore_message});
    require(world && cy_library_register(world->registry), "no world");
    return world;
}

// Wildcards become strings, which have memory of their own.
static const cy_function *find_function(cy_registry *registry, const row *wanted) {
    const cy_function *function = cy_registry_find_function(registry, wanted->owner, wanted->name);
    if (!(function->flags & CY_FUNCTION_GENERIC))
        return function;
    static const char *const spellings[] = {
        [CY_ARRAY_OF] = "Array<string>", [CY_SET_OF] = "Set<string>", [CY_MAP_OF] = "Map<string, string>"};
    const cy_type *types[MOST_PARAMETERS] = {0};
    cy_arena arena;
    cy_arena_init(&arena, &steady_heap);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const char *spelling = spellings[function->parameters[i].type->ref.container];
        spelling = spelling ? spelling : "string";
        types[i] = cy_registry_resolve(registry, cy_type_ref_parse(&arena, spelling, strlen(spelling)));
    }
    cy_arena_free(&arena);
    return cy_registry_instantiate(registry, function, types);
}

// The first input is the one that is searched, split or added to.
static const char *sample_of(const cy_field *input, bool is_first) {
    switch (input->type->kind) {
    case CY_KIND_STRING:
    case CY_KIND_NAME:
    case CY_KIND_TEXT: return is_first ? " One, two\\n{three}, 4.5, é " : ", ";
    case CY_KIND_ARRAY:
    case CY_KIND_SET: return is_first ? "(3,1,2,1)" : "(2,4,5,6,7,8,9,10,11)";
    case CY_KIND_MAP: return "((1,2),(3,4),(5,6),(7,8))";
    case CY_KIND_INT: return "2";
    case CY_KIND_FLOAT:
    case CY_KIND_DOUBLE: return "1234.5";
    default: return input->literal ? input->literal : "";
    }
}

static void call_function(const void *data) {
    cy_world *world = open_world();
    const cy_function *function = find_function(world->registry, data);
    require(function, "%s has no instance", ((const row *)data)->name);
    cy_object actor = cy_object_create(world, cy_registry_find_class(world->registry, "Actor"))->handle;
    cy_text text = {&steady_heap};
    void *arguments[MOST_PARAMETERS];
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const cy_field *parameter = &function->parameters[i];
        arguments[i] = cy_alloc_zeroed(&steady_heap, parameter->type->size);
        // One that the sample does not suit keeps its zero value.
        if (i < function->input_count)
            cy_value_parse(world->registry, parameter->type, sample_of(parameter, !i), arguments[i], &text);
    }
    begin_step("library");
    cy_status status = cy_invoke(world, cy_objects_find(&world->objects, actor), function, arguments);
    bool has_failed = end_step();
    cy_text_format(&text, "status %d", (int)status);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const cy_type *type = function->parameters[i].type;
        cy_value_write(&text, type, arguments[i], &(cy_write_options){0});
        cy_value_destroy(&world->heap, type, arguments[i]);
        cy_free(&steady_heap, arguments[i], type->size);
    }
    if (!has_failed || status != CY_OUT_OF_MEMORY)
        note(text.chars);
    cy_text_free(&text);
    cy_world_destroy(world);
}

static bool may_allocate(const cy_function_def *def) {
    static const char *const words[] = {"string", "name", "text", "<", "?"};
    for (size_t i = 0; i < CY_COUNT(words); i++)
        if (strstr(def->signature, words[i]))
            return true;
    return false;
}

// Those that wait, and methods, need a graph or an object around them, and the other sweeps have those.
TEST(each_function) {
    cy_world *world = open_world();
    size_t faults = 0;
    const cy_function_table *table;
    for (size_t i = 0; (table = cy_registry_function_table(world->registry, i)); i++)
        for (const cy_function_def *def = table->rows; def != table->rows + table->count; def++)
            if (may_allocate(def) && !(def->flags & (CY_FUNCTION_LATENT | CY_FUNCTION_METHOD)))
                faults += sweep(def->name, call_function, &(row){table->owner, def->name}, 2);
    cy_world_destroy(world);
    assert_int_equal(faults, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_function)};
    return cmocka_run_group_tests(tests, prepare_sweeps, print_stages);
}
