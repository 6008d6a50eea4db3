#include "support/editing.h"

#include <stdlib.h>
#include <string.h>

TEST(nested_commands_are_one_and_a_refusal_takes_all_back) {
    desk at;
    desk_open(&at, "{'id': 'a', 'node': 'Branch'}");
    assert_false(cy_edit_undo(at.blueprint));
    cy_edit_begin(at.blueprint);
    desk_add(&at, "Sequence", "s", NULL);
    desk_connect(&at, "s.then_1", "a.execute");
    assert_true(cy_edit_end(at.blueprint));
    cy_node *undone = desk_node(&at, "s");
    assert_true(cy_edit_undo(at.blueprint));
    assert_false(cy_command_move_node(undone, 1, 2));

    cy_edit_begin(at.blueprint);
    assert_non_null(desk_add(&at, "Sequence", "t", NULL));
    assert_null(desk_add(&at, "Sequence", "a", NULL));
    assert_null(desk_add(&at, "Sequence", "b.c", NULL));
    assert_false(cy_edit_end(at.blueprint));
    assert_string_equal(cy_edit_problem(at.blueprint), "Main already has a node with the id a");
    assert_int_equal(cy_blueprint_count_nodes(at.blueprint), 1);
    assert_true(cy_edit_redo(at.blueprint));
    assert_string_equal(desk_pins(&at, "s"), "execute, then_0, then_1>a.execute");
    desk_close(&at);
}

TEST(a_new_command_ends_redo_and_an_unrecorded_change_ends_undo) {
    desk at;
    desk_open(&at, "");
    cy_node *node = desk_add(&at, "Branch", "a", NULL);
    assert_true(cy_command_set_comment(node, "first") && cy_edit_undo(at.blueprint));
    assert_true(cy_command_move_node(node, 3, 4));
    assert_false(cy_edit_redo(at.blueprint));
    assert_true(cy_edit_remove_node(node));
    assert_false(cy_edit_undo(at.blueprint));
    desk_close(&at);
}

TEST(fresh_ids_follow_from_the_history) {
    const char *earlier[] = {"Count", "Count", "Ratio"};
    char ids[3][16] = {{0}};
    for (int i = 0; i < 3; i++) {
        desk at;
        desk_open(&at, "");
        desk_add(&at, "Get", "g", earlier[i]);
        const char *id = desk_add(&at, "Branch", NULL, NULL)->id;
        assert_in_range(strlen(id), 1, 8);
        memcpy(ids[i], id, strlen(id) + 1);
        assert_string_not_equal(desk_add(&at, "Branch", NULL, NULL)->id, id);
        desk_close(&at);
    }
    assert_string_equal(ids[0], ids[1]);
    assert_string_not_equal(ids[0], ids[2]);
}

// Random commands

#define PICK(list) ((list).items[random_below(seed, (list).count)])

static cy_pin *random_pin(const desk *at, uint64_t *seed) {
    const cy_node *node = PICK(at->graph->nodes);
    return PICK(node->pins);
}

static bool connect_something(desk *at, uint64_t *seed, cy_pin *pin) {
    cy_text why = {.heap = &at->arena.heap};
    cy_pin *other = random_pin(at, seed);
    cy_realloc_fn *reallocate = at->heap.reallocate; // Only the command is to run out of memory
    at->heap.reallocate = NULL;
    for (int tries = 0; tries < 20 && !cy_pins_can_connect(&at->scope, pin, other, &why); tries++)
        other = random_pin(at, seed);
    at->heap.reallocate = reallocate;
    return cy_command_connect(&at->scope, pin, other);
}

static bool random_command(desk *at, uint64_t *seed) {
    static const char *const nodes[][2] = {
        {"Sequence"},    {"Reroute"},       {"MakeArray"},       {"ForEachLoop"},    {"Select"},
        {"SwitchInt"},   {"Get", "Points"}, {"Get", "Count"},    {"Get", "Where"},   {"Set", "Place"},
        {"Set", "Held"}, {"Get", "Ages"},   {"Call", "Map_Add"}, {"Operator", "Add"}};
    static const char *const literals[] = {"1", "2.5", "(X=1,Y=2,Z=3)", "(Amount=5)", NULL};
    const cy_scope *scope = &at->scope;
    if (at->graph->nodes.count < 4 + random_below(seed, 8)) {
        const char *const *kind = nodes[random_below(seed, CY_COUNT(nodes))];
        return desk_add(at, kind[0], NULL, kind[1]);
    }
    cy_pin *pin = random_pin(at, seed);
    switch (random_below(seed, 18)) {
    case 0: return cy_command_remove_node(scope, pin->node);
    case 1: return cy_command_move_node(pin->node, (int32_t)random_below(seed, 3), 7);
    case 2: return cy_command_set_comment(pin->node, literals[random_below(seed, CY_COUNT(literals))]);
    case 3: return cy_command_rebuild_node(scope, pin->node);
    case 4: return cy_command_disconnect(scope, pin, pin->links.count ? PICK(pin->links) : pin);
    case 5:
    case 6: return cy_command_set_literal(scope, pin, literals[random_below(seed, CY_COUNT(literals))]);
    case 7:
    case 8: return cy_command_split_pin(scope, pin);
    case 9: return cy_command_recombine_pin(scope, pin);
    case 10: return cy_command_add_pin(scope, pin->node);
    case 11: return cy_command_insert_pin_before(scope, pin);
    case 12: return cy_command_insert_pin_after(scope, pin);
    case 13: return cy_command_remove_pin(scope, pin);
    default: return connect_something(at, seed, pin);
    }
}

TEST(random_commands_undo_and_redo_exactly) {
    enum { TRIES = 250 };
    for (uint64_t round = 1; round <= 12; round++) {
        uint64_t seed = round;
        desk at;
        desk_open(&at, "");
        const char *dumps[TRIES + 1] = {desk_dump(&at, at.graph)};
        unsigned done = 0;
        for (int i = 0; i < TRIES; i++) {
            bool is_accepted = random_command(&at, &seed);
            const char *dump = desk_dump(&at, at.graph);
            if (!is_accepted)
                assert_string_equal(dump, dumps[done]);
            else if (!cy_equal(dump, dumps[done]))
                dumps[++done] = dump;
            if (done && random_below(&seed, 20) == 0 && cy_edit_undo(at.blueprint))
                assert_string_equal(desk_dump(&at, at.graph), dumps[--done]);
        }
        assert_true(done > TRIES / 5);
        cy_blueprint *clone = cy_blueprint_clone(&at.heap, at.blueprint);
        at.heap.limit = 1;
        for (unsigned i = done; i > 0; i--) {
            assert_true(cy_edit_undo(at.blueprint));
            assert_string_equal(desk_dump(&at, at.graph), dumps[i - 1]);
        }
        assert_false(cy_edit_undo(at.blueprint));
        assert_string_equal(desk_dump(&at, clone->graphs.items[0]), dumps[done]);
        for (unsigned i = 1; i <= done; i++) {
            assert_true(cy_edit_redo(at.blueprint));
            assert_string_equal(desk_dump(&at, at.graph), dumps[i]);
        }
        cy_blueprint_destroy(clone);
        desk_close(&at);
    }
}

// `user` counts down the allocations before the one that fails.
static void *fail_once(void *user, void *block, size_t old_size, size_t new_size) {
    (void)old_size;
    if (new_size)
        return (*(int *)user)-- == 0 ? NULL : realloc(block, new_size);
    free(block);
    return NULL;
}

// An arena hides most allocations from its heap, so the document's own are made to fail too.
typedef struct saboteur {
    cy_heap inner;
    int countdown;
} saboteur;

static void *fail_once_in_arena(void *user, void *block, size_t old_size, size_t new_size) {
    saboteur *trap = user;
    return new_size && trap->countdown-- == 0
               ? NULL
               : trap->inner.reallocate(trap->inner.user, block, old_size, new_size);
}

TEST(a_command_that_runs_out_of_memory_changes_nothing) {
    uint64_t seed = 99;
    unsigned failures = 0;
    desk at;
    desk_open(&at, "");
    saboteur trap = {at.blueprint->arena.heap, -1};
    at.blueprint->arena.heap.reallocate = fail_once_in_arena;
    at.blueprint->arena.heap.user = &trap;
    at.heap.reallocate = fail_once;
    at.heap.user = &trap.countdown;
    for (int i = 0; i < 150; i++) {
        const char *before = desk_dump(&at, at.graph);
        const uint64_t start = seed;
        for (int allowed = 0;; allowed++, failures++) {
            seed = start;
            trap.countdown = allowed;
            bool is_accepted = random_command(&at, &seed);
            if (trap.countdown >= 0)
                break;
            assert_false(is_accepted);
            assert_string_equal(cy_edit_problem(at.blueprint), "out of memory");
            assert_string_equal(desk_dump(&at, at.graph), before);
        }
    }
    assert_true(failures > 500);
    assert_false(at.heap.failed || at.blueprint->arena.heap.failed);
    desk_close(&at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_commands_are_one_and_a_refusal_takes_all_back),
        cmocka_unit_test(a_new_command_ends_redo_and_an_unrecorded_change_ends_undo),
        cmocka_unit_test(fresh_ids_follow_from_the_history),
        cmocka_unit_test(random_commands_undo_and_redo_exactly),
        cmocka_unit_test(a_command_that_runs_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
