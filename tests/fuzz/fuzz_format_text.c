// The input is a Format Text pattern: the literal of one node, and a variable that is wired to another.
#include "fuzz/sandbox.h"
#include "library/pattern.h"

#include <stdlib.h>

static const char START[] =
    "{\"cyanotype\": 1, \"class\": \"BP_Test\", \"variables\": [{\"name\": \"Pattern\", \"type\": \"text\"},"
    "{\"name\": \"Wired\", \"type\": \"text\"}, {\"name\": \"Literal\", \"type\": \"text\"}],"
    "\"graphs\": [{\"events\": \"EventGraph\", \"nodes\": ["
    "{\"id\": \"start\", \"node\": \"Event\", \"target\": \"BeginPlay\", \"next\": {\"then\": \"a\"}},"
    "{\"id\": \"a\", \"node\": \"Set\", \"target\": \"Wired\", \"from\": {\"Wired\": \"wired\"}, \"next\": {\"then\": \"b\"}},"
    "{\"id\": \"b\", \"node\": \"Set\", \"target\": \"Literal\", \"from\": {\"Literal\": \"literal\"}},"
    "{\"id\": \"pattern\", \"node\": \"Get\", \"target\": \"Pattern\"},"
    "{\"id\": \"wired\", \"node\": \"FormatText\", \"from\": {\"Format\": \"pattern\"},"
    "\"values\": {\"0\": \"1\", \"N\": \"22\", \"n\": \"1,013\", \"G\": \"Feminine\", \"W\": \"{N}\"}},"
    "{\"id\": \"literal\", \"node\": \"FormatText\", \"values\": {\"Format\": ";
static const char *const WIRED_ARGUMENTS[][2] = {
    {"0", "1"}, {"N", "22"}, {"n", "1,013"}, {"G", "Feminine"}, {"W", "{N}"}};

// Enough for the names to be indexed, where the node scans its few.
enum { PADDING = 40 };

typedef struct arguments {
    cy_heap *heap;
    cy_array names, values;
} arguments;

static void push(cy_heap *heap, cy_array *array, cy_span span) {
    const cy_type *text = cy_type_of_kind(CY_KIND_TEXT);
    REQUIRE(cy_array_resize(heap, text, array, array->count + 1) &&
            cy_string_set(heap, cy_array_at(array, text, array->count - 1), span.chars, span.length));
}

static void add_argument(arguments *list, cy_span name, const char *value) {
    push(list->heap, &list->names, name);
    push(list->heap, &list->values, cy_span_of(value));
}

static void check_variable(cy_world *world, cy_object object, const char *variable, const char *pattern,
                           arguments *list) {
    for (int i = 0; i < PADDING; i++)
        add_argument(list, cy_span_of("}"), "No pattern can name this");
    cy_text expected = {.heap = list->heap}, found = expected;
    cy_pattern_format(&expected, cy_span_of(pattern), &list->names, &list->values);
    fuzz_add_variable(&found, world, object, variable);
    REQUIRE(fuzz_same_text(&expected, &found) && fuzz_is_utf8(cy_text_string(&found)));
    REQUIRE(strchr(pattern, '{') || strchr(pattern, '`') || cy_equal(cy_text_string(&found), pattern));
}

static void try_pattern(cy_heap *heap, const char *pattern) {
    cy_text json = {.heap = heap};
    cy_text_add(&json, START);
    fuzz_add_json_string(&json, pattern);
    cy_text_add(&json, "}}]}]}");
    fuzz_sandbox sandbox;
    cy_world *world = fuzz_sandbox_open(&sandbox);
    if (fuzz_sandbox_load(&sandbox, "BP_Test.bp.json", json.chars, json.length) != CY_OK)
        fuzz_fail(__FILE__, __LINE__, cy_last_error(world));
    cy_object object = cy_create(world, "BP_Test");
    REQUIRE(cy_set(world, object, cy_find(world, "BP_Test", "Pattern"), cy_from_string(pattern)) == CY_OK);
    REQUIRE(cy_begin_play(world, object) == CY_OK);

    arguments wired = {heap}, literal = {heap};
    for (size_t i = 0; i < CY_COUNT(WIRED_ARGUMENTS); i++)
        add_argument(&wired, cy_span_of(WIRED_ARGUMENTS[i][0]), WIRED_ARGUMENTS[i][1]);
    check_variable(world, object, "Wired", pattern, &wired);
    // Each name has become an empty input, but for that of the pattern's own pin.
    for (cy_span rest = cy_span_of(pattern); rest.length;) {
        cy_span name = cy_pattern_next(&rest, NULL);
        if (name.length && !cy_span_is(name, "Format"))
            add_argument(&literal, name, "");
    }
    check_variable(world, object, "Literal", pattern, &literal);
    fuzz_sandbox_close(&sandbox);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *pattern = fuzz_terminated(data, size);
    cy_heap heap = {0};
    cy_arena arena;
    cy_arena_init(&arena, &heap);
    if (fuzz_is_utf8(pattern)) // As every string in a world is
        try_pattern(&arena.heap, pattern);
    cy_arena_free(&arena);
    free(pattern);
    return 0;
}
