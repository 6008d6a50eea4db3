// Indexes give what a scan would, whatever is edited or undone.
#include "graph/directory.h"
#include "graph/edit.h"
#include "graph/index.h"
#include "graph/macros.h"
#include "support/testing.h"

#include <stdio.h>

enum { NAMES = 60, DOCUMENTS = 2 * CY_SHORT_LIST, EDITS = 1500 };

typedef struct dice {
    uint64_t seed;
    char name[8];
} dice;

static uint32_t roll(dice *d, uint32_t sides) {
    return random_below(&d->seed, sides);
}

static const char *any_name(dice *d) {
    char letter = roll(d, 2) ? 'n' : 'N';
    snprintf(d->name, sizeof d->name, "%c%u", letter, (unsigned)roll(d, NAMES));
    return d->name;
}

// What has been edited is kept, refused, undone, or undone and done again.
static void finish(dice *d, cy_blueprint *blueprint) {
    uint32_t ending = roll(d, 8);
    if (ending == 0)
        cy_edit_refuse(blueprint, "no");
    cy_edit_end(blueprint);
    if (ending == 1)
        cy_edit_undo(blueprint);
    if (ending == 2)
        cy_edit_redo(blueprint);
}

TEST(declarations_are_found_as_by_a_scan) {
    cy_heap heap = {0};
    dice d = {0};
    cy_blueprint *blueprint = cy_blueprint_create(&heap, CY_BLUEPRINT_CLASS, "BP", "file");
    cy_declarations *list = &blueprint->variables;
    for (int i = 0; i < EDITS; i++) {
        bool is_recorded = roll(&d, 4);
        if (is_recorded)
            cy_edit_begin(blueprint);
        uint32_t at = list->count ? roll(&d, list->count) : 0;
        switch (list->count <= CY_SHORT_LIST ? 0 : roll(&d, 6)) {
        case 1: cy_edit_remove(blueprint, list, at); break;
        case 2: cy_edit_set_string(blueprint, &list->items[at]->name, any_name(&d)); break;
        case 3: cy_edit_set_string(blueprint, &list->items[at]->id, any_name(&d)); break;
        case 4: cy_edit_replace_all(blueprint, list, list->items + 1, list->count - 1); break;
        default: cy_edit_add_declaration(blueprint, list, &(cy_declaration){.name = any_name(&d)});
        }
        for (int look = 0; look < 20; look++) {
            if (look == 10 && is_recorded)
                finish(&d, blueprint);
            const char *name = any_name(&d);
            assert_ptr_equal(cy_index_find_declaration(blueprint, list, name, name),
                             cy_declarations_find(list, name, name));
        }
    }
    cy_blueprint_destroy(blueprint);
}

static void edit_macros(dice *d, cy_blueprint *library) {
    uint32_t count = library->graphs.count, at = count ? roll(d, count) : 0;
    switch (count ? roll(d, 3) : 0) {
    case 0:
        cy_edit_add_graph(library, roll(d, 4) ? CY_MACRO_GRAPH : CY_FUNCTION_GRAPH, NULL, any_name(d));
        break;
    case 1: cy_edit_remove(library, &library->graphs, at); break;
    default: cy_edit_set_string(library, &library->graphs.items[at]->name, any_name(d));
    }
}

TEST(a_directory_follows_edits_to_its_libraries) {
    cy_heap heap = {0};
    dice d = {0};
    cy_blueprint *all[DOCUMENTS];
    for (int i = 0; i < DOCUMENTS; i++)
        all[i] = cy_blueprint_create(&heap, i % 4 ? CY_BLUEPRINT_LIBRARY : CY_BLUEPRINT_CLASS, any_name(&d),
                                     "file");
    cy_directory directory = {0};
    cy_arena_init(&directory.arena, &heap);
    cy_scope scanned = {cy_registry_create(&heap), all[0], .documents = &(cy_blueprints){all, DOCUMENTS}};
    cy_scope indexed = scanned;
    indexed.directory = &directory;
    for (int i = 0; i < EDITS / 5; i++) {
        cy_blueprint *edited = all[roll(&d, DOCUMENTS)];
        cy_edit_begin(edited);
        edit_macros(&d, edited);
        for (int look = 0; look < 60; look++) {
            if (look == 30)
                finish(&d, edited);
            cy_reference target = {.name = any_name(&d)};
            assert_ptr_equal(cy_scope_find_macro(&indexed, all[0], &target),
                             cy_scope_find_macro(&scanned, all[0], &target));
        }
    }
    assert_true(directory.entries.count > 0);
    for (int i = 0; i < DOCUMENTS; i++)
        cy_blueprint_destroy(all[i]);
    cy_directory_drop(&directory);
    cy_registry_destroy(scanned.registry);
}

// Scanning would take many minutes.
TEST(many_locals_macros_and_libraries_are_each_found) {
    enum { COUNT = 20000, LOOKS = 300000 };
    cy_heap heap = {0};
    cy_blueprints all = {0};
    cy_blueprint *user = cy_blueprint_create(&heap, CY_BLUEPRINT_CLASS, "BP", "file");
    cy_graph *function = cy_edit_add_graph(user, CY_FUNCTION_GRAPH, NULL, "F");
    for (int i = 0; i < COUNT; i++) {
        const char *name = cy_arena_format(&user->arena, "Name%d", i);
        cy_edit_add_declaration(user, &function->locals, &(cy_declaration){.name = name});
        cy_edit_add_graph(user, CY_MACRO_GRAPH, NULL, name);
        assert_true(
            CY_PUSH(&user->arena.heap, all, cy_blueprint_create(&heap, CY_BLUEPRINT_LIBRARY, name, "file")));
    }
    const cy_graph *shared = cy_edit_add_graph(all.items[COUNT - 1], CY_MACRO_GRAPH, NULL, "Shared");
    cy_directory directory = {0};
    cy_arena_init(&directory.arena, &heap);
    cy_scope scope = {cy_registry_create(&heap), user, .documents = &all, .directory = &directory};
    for (int i = 0; i < LOOKS; i++) {
        const cy_declaration *local = function->locals.items[i % COUNT];
        assert_ptr_equal(cy_graph_find_local(function, &(cy_reference){.name = local->name}), local);
        assert_ptr_equal(cy_scope_find_macro(&scope, user, &(cy_reference){.name = "Shared"}), shared);
    }
    CY_EACH (cy_blueprint, library, all)
        cy_blueprint_destroy(library);
    cy_blueprint_destroy(user);
    cy_registry_destroy(scope.registry);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(declarations_are_found_as_by_a_scan),
                                       cmocka_unit_test(a_directory_follows_edits_to_its_libraries),
                                       cmocka_unit_test(many_locals_macros_and_libraries_are_each_found)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
