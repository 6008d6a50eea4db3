#include "review/appearance.h"
#include "review/layout.h"
#include "support/editing.h"

typedef struct rect {
    int64_t left, top, right, bottom;
} rect;

static cy_node_look look_of(desk *at, const cy_node *node) {
    cy_node_look look;
    assert_true(cy_node_look_of(&at->arena, &at->scope, node, &look));
    return look;
}

static rect rect_of(desk *at, const cy_node *node) {
    cy_node_look look = look_of(at, node);
    return (rect){node->x, node->y, (int64_t)node->x + look.width, (int64_t)node->y + look.height};
}

static rect named(desk *at, const char *id) {
    return rect_of(at, desk_node(at, id));
}

static int64_t pin_y(desk *at, const char *path) {
    const cy_pin *pin = desk_pin(at, path);
    cy_node_look look = look_of(at, pin->node);
    for (uint32_t i = 0; i < look.pin_count; i++)
        if (look.pins[i].pin == pin)
            return pin->node->y + look.pins[i].y;
    fail_msg("%s does not show", path);
    return 0;
}

static void set_size(desk *at, cy_node *node, int32_t width, int32_t height) {
    cy_edit_set_property(at->blueprint, &node->properties, "NodeWidth",
                         cy_arena_format(&at->arena, "%d", width));
    cy_edit_set_property(at->blueprint, &node->properties, "NodeHeight",
                         cy_arena_format(&at->arena, "%d", height));
}

static void lay_out(desk *at, const bool *moves) {
    const cy_position *positions = cy_lay_out(&at->arena, &at->scope, at->graph, moves);
    const cy_position *again = cy_lay_out(&at->arena, &at->scope, at->graph, moves);
    assert_memory_equal(positions, again, at->graph->nodes.count * sizeof *positions);
    CY_EACH (cy_node, node, at->graph->nodes) {
        cy_position to = positions[node_index];
        assert_true(cy_command_move_node(node, to.x, to.y));
        if (to.width)
            set_size(at, node, to.width, to.height);
    }
}

static void assert_no_overlaps(desk *at) {
    rect *rects = CY_NEW_ARRAY(&at->arena, rect, at->graph->nodes.count);
    CY_EACH (const cy_node, node, at->graph->nodes) {
        rect a = rects[node_index] = rect_of(at, node);
        for (const rect *b = rects; b < rects + node_index; b++)
            if (a.left < b->right && b->left < a.right && a.top < b->bottom && b->top < a.bottom)
                fail_msg("%s covers %s", node->id, at->graph->nodes.items[b - rects]->id);
    }
}

static const char *const BRANCHING =
    "{'id': 'join', 'node': 'Call', 'target': 'PrintString'},"
    "{'id': 'no', 'node': 'Set', 'target': 'Count', 'next': {'then': 'join'}},"
    "{'id': 'yes', 'node': 'Call', 'target': 'PrintString', 'next': {'then': 'join'}},"
    "{'id': 'if', 'node': 'Branch', 'from': {'Condition': 'less'}, 'next': {'then': 'yes', 'else': 'no'}},"
    "{'id': 'less', 'node': 'Call', 'target': 'Less_IntInt', 'from': {'A': 'count'}},"
    "{'id': 'count', 'node': 'Get', 'target': 'Count'},"
    "{'id': 'start', 'node': 'CustomEvent', 'target': 'Start', 'next': {'then': 'if'}},"
    "{'id': 'other', 'node': 'CustomEvent', 'target': 'Other'}";

TEST(execution_runs_straight_with_branches_below_and_sources_beside) {
    desk at;
    desk_open(&at, BRANCHING);
    lay_out(&at, NULL);
    assert_no_overlaps(&at);
    assert_int_equal(pin_y(&at, "start.then"), pin_y(&at, "if.execute"));
    assert_int_equal(pin_y(&at, "if.then"), pin_y(&at, "yes.execute"));
    assert_int_equal(pin_y(&at, "yes.then"), pin_y(&at, "join.execute"));
    assert_true(named(&at, "no").top > named(&at, "yes").bottom);
    assert_true(named(&at, "join").left > named(&at, "no").right);
    assert_in_range(named(&at, "if").left - named(&at, "less").right, 1, 64);
    assert_in_range(named(&at, "less").left - named(&at, "count").right, 1, 64);
    assert_true(named(&at, "less").top > pin_y(&at, "if.execute"));
    assert_true(named(&at, "other").top > named(&at, "no").bottom);
    desk_close(&at);
}

TEST(an_unplaced_node_stands_near_its_neighbour_which_stays) {
    desk at;
    desk_open(&at, BRANCHING);
    cy_command_move_node(desk_node(&at, "if"), 5000, -3000);
    lay_out(&at, NULL);
    assert_no_overlaps(&at);
    assert_int_equal(named(&at, "if").left, 5000);
    assert_in_range(named(&at, "yes").left - named(&at, "if").right, 1, 128);
    assert_in_range(named(&at, "if").left - named(&at, "less").right, 1, 128);
    assert_in_range(named(&at, "less").top + 3000, 0, 256);
    desk_close(&at);
}

TEST(comments_stay_around_what_they_held) {
    desk at;
    desk_open(&at, BRANCHING);
    CY_EACH (cy_node, node, at.graph->nodes)
        cy_command_move_node(node, (int32_t)node_index * 300, 1000);
    cy_node *inner = desk_add(&at, "Comment", "inner", NULL),
            *outer = desk_add(&at, "Comment", "outer", NULL);
    cy_command_move_node(inner, 880, 950);
    set_size(&at, inner, 600, 300);
    cy_command_move_node(outer, 860, 900);
    set_size(&at, outer, 900, 400);
    const bool all[] = {true, true, true, true, true, true, true, true, true, true};
    lay_out(&at, all);
    static const char *const pairs[][2] = {
        {"inner", "if"}, {"inner", "less"}, {"outer", "inner"}, {"outer", "count"}};
    for (size_t i = 0; i < CY_COUNT(pairs); i++) {
        rect a = named(&at, pairs[i][0]), b = named(&at, pairs[i][1]);
        assert_true(a.left < b.left && a.top < b.top && a.right > b.right && a.bottom > b.bottom);
    }
    assert_true(named(&at, "inner").right < named(&at, "yes").left);
    desk_close(&at);
}

// With cycles of execution and of data.
static void add_random_nodes(desk *at, uint64_t *seed, uint32_t count) {
    static const char *const kinds[][2] = {{"Branch"},
                                           {"Sequence"},
                                           {"ForLoop"},
                                           {"Gate"},
                                           {"Reroute"},
                                           {"Get", "Count"},
                                           {"Set", "Count"},
                                           {"Get", "Flag"},
                                           {"Call", "Add_IntInt"},
                                           {"Call", "Less_IntInt"},
                                           {"Call", "SelectInt"},
                                           {"CustomEvent", "Go"}};
    uint32_t first = at->graph->nodes.count;
    for (uint32_t i = 0; i < count; i++) {
        const char *const *kind = kinds[random_below(seed, CY_COUNT(kinds))];
        assert_non_null(desk_add(at, kind[0], NULL, kind[1]));
    }
    for (uint32_t tries = random_below(seed, count * 24); tries--;) {
        const cy_node *a = at->graph->nodes.items[first + random_below(seed, count)];
        const cy_node *b = at->graph->nodes.items[random_below(seed, first + count)];
        cy_pin *own = a->pins.items[random_below(seed, a->pins.count)];
        cy_pin *other = b->pins.items[random_below(seed, b->pins.count)];
        // A wire to its target would make a node that has been placed grow.
        if (!cy_equal(other->name, "self"))
            cy_command_connect(&at->scope, own, other);
    }
}

TEST(random_graphs_never_overlap) {
    for (uint64_t round = 0; round < 120; round++) {
        uint64_t seed = round;
        desk at;
        desk_open(&at, "");
        add_random_nodes(&at, &seed, 1 + random_below(&seed, 60));
        lay_out(&at, NULL);
        assert_no_overlaps(&at);
        add_random_nodes(&at, &seed, 1 + random_below(&seed, 12));
        lay_out(&at, NULL);
        assert_no_overlaps(&at);
        bool moves[80];
        for (size_t i = 0; i < CY_COUNT(moves); i++)
            moves[i] = random_below(&seed, 2);
        lay_out(&at, moves);
        assert_no_overlaps(&at);
        desk_close(&at);
    }
}

TEST(long_chains_need_no_stack) {
    enum { LENGTH = 20000 };
    desk at;
    desk_open(&at,
              "{'id': 'step', 'node': 'Branch'}, {'id': 'not', 'node': 'Call', 'target': 'Not_PreBool'}");
    const cy_graph pair = *at.graph;
    cy_graph *graph = at.graph = cy_edit_add_graph(at.blueprint, CY_EVENT_GRAPH, NULL, "Long");
    for (uint32_t i = 0; i < LENGTH; i++)
        assert_true(cy_edit_copy_nodes(graph, &pair));
    cy_node **nodes = graph->nodes.items;
    for (uint32_t i = 2; i < graph->nodes.count; i += 2) {
        cy_edit_link(cy_node_output(nodes[i - 2], "then"), cy_node_input(nodes[i], "execute"));
        cy_edit_link(cy_node_output(nodes[i - 1], "ReturnValue"), cy_node_input(nodes[i + 1], "A"));
    }
    const cy_position *positions = cy_lay_out(&at.arena, &at.scope, graph, NULL);
    for (uint32_t i = 2; i < graph->nodes.count; i++)
        assert_true(positions[i].x > positions[i - 2].x && positions[i].y == positions[i - 2].y);
    desk_close(&at);
}

TEST(running_out_of_memory_gives_no_positions) {
    desk at;
    desk_open(&at, BRANCHING);
    const cy_position *positions = NULL;
    for (size_t limit = 1; !positions; limit += 512) {
        cy_heap heap = {.limit = limit};
        cy_arena arena;
        cy_arena_init(&arena, &heap);
        positions = cy_lay_out(&arena, &at.scope, at.graph, NULL);
        assert_true(!positions == heap.failed);
        cy_arena_free(&arena);
    }
    desk_close(&at);
}

TEST(a_look_is_not_given_in_part_when_the_document_is_out_of_memory) {
    desk at;
    desk_open(&at, "{'id':'steps','node':'Sequence'}");
    const cy_node *node = desk_node(&at, "steps");
    assert_true(look_of(&at, node).can_add_pin);
    at.heap.limit = 1;
    assert_false(cy_node_look_of(&at.arena, &at.scope, node, &(cy_node_look){0}));
    assert_true(at.arena.parent->failed);
    desk_close(&at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(execution_runs_straight_with_branches_below_and_sources_beside),
        cmocka_unit_test(an_unplaced_node_stands_near_its_neighbour_which_stays),
        cmocka_unit_test(comments_stay_around_what_they_held),
        cmocka_unit_test(random_graphs_never_overlap),
        cmocka_unit_test(long_chains_need_no_stack),
        cmocka_unit_test(running_out_of_memory_gives_no_positions),
        cmocka_unit_test(a_look_is_not_given_in_part_when_the_document_is_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
