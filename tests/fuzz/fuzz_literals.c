// The first byte picks what the rest is: a literal of one of many types, a type's spelling, or a host's
// declaration.
#include "fuzz/sandbox.h"
#include "types/literal.h"

#include <stdlib.h>
#include <string.h>

// Seeds pick by these letters, from A.
static const char *const TYPES[] = {"bool",
                                    "byte",
                                    "int",
                                    "int64",
                                    "float",
                                    "double",
                                    "name",
                                    "string",
                                    "EMood",
                                    "Class<Actor>",
                                    "Actor",
                                    "Vector",
                                    "Rotator",
                                    "Transform",
                                    "LinearColor",
                                    "DateTime",
                                    "Timespan",
                                    "RandomStream",
                                    "Bag",
                                    "Array<text>",
                                    "Array<Class<Object>>",
                                    "Set<name>",
                                    "Set<Vector>",
                                    "Map<string, Bag>",
                                    "Map<EMood, float>",
                                    "Map<Item, int64>"};
enum { TYPE_SPELLING = CY_COUNT(TYPES), FUNCTION, CLASS, ENUM, STRUCT, CHOICES };

static const char *const FILES[][2] = {
    {"EMood.bp.json",
     "{'cyanotype': 1, 'enum': 'EMood', 'enumerators': ['Calm', 'Very, very angry', ' Odd ', '7']}"},
    {"Item.bp.json",
     "{'cyanotype': 1, 'struct': 'Item', 'members': [{'name': 'Count', 'type': 'int', 'default': 3},"
     "{'name': 'Full name', 'type': 'string'}, {'name': 'Mood', 'type': 'EMood'}]}"},
    {"Bag.bp.json", "{'cyanotype': 1, 'struct': 'Bag', 'members': [{'name': 'Items', 'type': 'Array<Item>'},"
                    "{'name': 'Best', 'type': 'Item'}, {'name': 'Where', 'type': 'Transform'},"
                    "{'name': 'Tags', 'type': 'Map<name, bool>'}, {'name': 'When', 'type': 'DateTime'}]}"}};

static fuzz_sandbox shared;

static void close_shared(void) {
    fuzz_sandbox_close(&shared);
}

static void open_shared(void) {
    fuzz_sandbox_open(&shared);
    for (size_t i = 0; i < CY_COUNT(FILES); i++) {
        char *json = fuzz_terminated((const uint8_t *)FILES[i][1], strlen(FILES[i][1]));
        for (char *quote = json; (quote = strchr(quote, '\''));)
            *quote = '"';
        REQUIRE(fuzz_sandbox_load(&shared, FILES[i][0], json, strlen(json)) == CY_OK);
        free(json);
    }
}

static size_t count_classes(void) {
    size_t count = 0;
    while (cy_registry_class(shared.world->registry, count))
        count++;
    return count;
}

// Adds the exact spelling of the value that it reads, or else the problem.
static bool respell(const cy_type *type, const char *literal, cy_text *text) {
    void *value = calloc(1, type->size);
    bool is_read = cy_value_parse(shared.world->registry, type, literal, value, text);
    if (is_read) {
        REQUIRE(text->length == 0);
        cy_value_write(text, type, value, &(cy_write_options){.exact = true});
    }
    cy_value_destroy(&shared.world->heap, type, value);
    free(value);
    REQUIRE((is_read || text->length) && fuzz_is_utf8(cy_text_string(text)));
    return is_read;
}

static void read_literal(cy_arena *arena, const char *spelling, const char *literal) {
    if (!shared.world) {
        open_shared();
        atexit(close_shared);
    }
    const cy_type *type =
        cy_registry_resolve(shared.world->registry, cy_type_ref_parse(arena, spelling, strlen(spelling)));
    size_t bytes = shared.bytes, classes = count_classes();
    cy_text first = {.heap = &arena->heap}, second = first;
    if (respell(type, literal, &first)) {
        respell(type, cy_text_string(&first), &second);
        REQUIRE(fuzz_same_text(&first, &second));
    }
    if (count_classes() == classes) {
        REQUIRE(shared.bytes == bytes);
    } else { // A path has added a class, which the next input must not see
        close_shared();
        open_shared();
    }
}

static void read_type(cy_arena *arena, const char *spelling) {
    const cy_type_ref *type = cy_type_ref_parse(arena, spelling, strlen(spelling));
    if (!type)
        return;
    cy_text text = {.heap = &arena->heap};
    cy_type_ref_write(&text, type);
    REQUIRE(cy_type_ref_equal(type, cy_type_ref_parse(arena, text.chars, text.length)));
}

static void do_nothing(cy_call *call, void *user) {
    (void)call, (void)user;
}

static cy_status declare(cy_world *world, int choice, const char *text) {
    switch (choice) {
    case FUNCTION: return cy_add_function(world, text, do_nothing, NULL);
    case CLASS: return cy_add_class(world, "Thing", "Actor", text);
    case ENUM: return cy_add_enum(world, "EThing", text);
    default: return cy_add_struct(world, "Thing", 64, &(cy_struct_member){text, 8}, 1);
    }
}

static bool add_bytes(void *text, const void *bytes, size_t size) {
    cy_text_add_chars(text, bytes, size);
    return true;
}

// What is accepted must be accepted again from the host file that describes it.
static void read_declaration(cy_arena *arena, int choice, const char *text) {
    fuzz_sandbox sandbox;
    cy_text host_file = {.heap = &arena->heap};
    cy_status status = declare(fuzz_sandbox_open(&sandbox), choice, text);
    REQUIRE(status == CY_OK || (status == CY_INVALID && sandbox.errors));
    REQUIRE(cy_export(sandbox.world, add_bytes, &host_file) == CY_OK);
    fuzz_sandbox_close(&sandbox);
    if (status != CY_OK)
        return;
    fuzz_sandbox_open(&sandbox);
    REQUIRE(fuzz_sandbox_load(&sandbox, "game.host.json", host_file.chars, host_file.length) == CY_OK);
    fuzz_sandbox_close(&sandbox);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size)
        return 0;
    int choice = (uint8_t)(data[0] - 'A') % CHOICES;
    char *text = fuzz_terminated(data + 1, size - 1);
    cy_heap heap = {0};
    cy_arena arena;
    cy_arena_init(&arena, &heap);
    if (choice < TYPE_SPELLING)
        read_literal(&arena, TYPES[choice], text);
    else if (choice == TYPE_SPELLING)
        read_type(&arena, text);
    else
        read_declaration(&arena, choice, text);
    cy_arena_free(&arena);
    REQUIRE(heap.used == 0);
    free(text);
    return 0;
}
