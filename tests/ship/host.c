// A game that loads built programs. test_host.py makes them, and links it with each library.
#include <cyanotype/cyanotype.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

extern const cy_program hero_program, pasted_program;

typedef struct stats {
    int32_t health;
    float speed;
} stats;

typedef struct game {
    char printed[256];
    long allocations_left; // Negative: no end
} game;

static void print(void *user, const char *line) {
    char *printed = ((game *)user)->printed;
    size_t length = strlen(printed);
    snprintf(printed + length, sizeof((game *)user)->printed - length, "%s;", line);
}

static void ignore(void *user, const cy_message *message) {
    (void)user, (void)message;
}

static void *reallocate(void *user, void *block, size_t old_size, size_t new_size) {
    (void)old_size;
    if (!new_size) {
        free(block);
        return NULL;
    }
    return ((game *)user)->allocations_left-- == 0 ? NULL : realloc(block, new_size);
}

static cy_world *open_bare(game *g) {
    *g = (game){.allocations_left = -1};
    return cy_open(&(cy_config){sizeof(cy_config), g, reallocate, print, ignore});
}

static void greet(cy_call *call, void *user) {
    char text[64];
    snprintf(text, sizeof text, "%s %d", (const char *)user, (int)cy_input(call, 0).as.integer);
    cy_output(call, 0, cy_from_string(text));
}

static void add_types(cy_world *world, size_t health_offset, const char *members) {
    const cy_struct_member fields[] = {{"int Health = 3", health_offset}, {"float Speed", 4 - health_offset}};
    assert_int_equal(cy_add_struct(world, "Stats", sizeof(stats), fields, 2), CY_OK);
    assert_int_equal(cy_add_class(world, "Pawn", "Actor", members), CY_OK);
}

static cy_world *open_game(game *g) {
    cy_world *world = open_bare(g);
    add_types(world, 0, "Stats Base");
    assert_int_equal(cy_add_function(world, "Game.Greet(int  Times) -> string", greet, "hello"), CY_OK);
    return world;
}

static void assert_refused(cy_world *world, cy_status status, const char *words) {
    assert_int_equal(status, CY_REFUSED);
    if (!strstr(cy_last_error(world), words))
        fail_msg("%s", cy_last_error(world));
}

static void assert_hero_plays(cy_world *world, game *g) {
    g->printed[0] = '\0';
    cy_object hero = cy_spawn(world, "BP_Hero");
    assert_string_equal(g->printed, "hello 2;");
    const stats *base = cy_get(world, hero, cy_find(world, "BP_Hero", "Base")).as.data;
    assert_int_equal(base->health, 9);
    cy_value item = cy_get(world, hero, cy_find(world, "BP_Hero", "OldItem"));
    assert_int_equal(cy_member(item, "Count").as.integer, 5);
}

static void worlds_share_a_program(void **state) {
    (void)state;
    game first, second;
    cy_world *one = open_game(&first), *two = open_game(&second);
    assert_int_equal(cy_load_program(one, &hero_program), CY_OK);
    assert_int_equal(cy_load_program(two, &hero_program), CY_OK);
    assert_hero_plays(one, &first);
    cy_close(one);
    assert_refused(two, cy_load_program(two, &hero_program), "which the world already has");
    assert_hero_plays(two, &second);
    cy_close(two);
}

static void the_hosts_types_must_be_those_of_the_build(void **state) {
    (void)state;
    game g;
    cy_world *world = open_bare(&g);
    assert_refused(world, cy_load_program(world, &hero_program), "Pawn, which the host must add first");
    add_types(world, 4, "Stats Base");
    assert_refused(world, cy_load_program(world, &hero_program), "Stats is not as it was");
    assert_int_equal(cy_spawn(world, "BP_Hero"), 0);
    cy_close(world);
    world = open_bare(&g);
    add_types(world, 0, "int First; Stats Base");
    assert_refused(world, cy_load_program(world, &hero_program), "Pawn is not as it was");
    cy_close(world);
}

static void a_declared_function_is_the_same_or_unbound(void **state) {
    (void)state;
    game g;
    cy_world *world = open_bare(&g);
    add_types(world, 0, "Stats Base");
    assert_int_equal(cy_load_program(world, &hero_program), CY_OK);
    assert_int_equal(cy_spawn(world, "BP_Hero"), 0);
    assert_non_null(strstr(cy_last_error(world), "BP_Hero.bp.json"));
    assert_non_null(strstr(cy_last_error(world), "greet: the external Game.Greet is not bound"));
    cy_close(world);
    world = open_bare(&g);
    add_types(world, 0, "Stats Base");
    cy_add_function(world, "Game.Greet(string Times) -> string", greet, "");
    assert_refused(world, cy_load_program(world, &hero_program),
                   "but the host has `Game.Greet(string Times)");
    cy_close(world);
}

static void a_pasted_call_is_bound_by_the_names_of_its_pins(void **state) {
    (void)state;
    static const struct {
        const char *declaration, *printed;
    } hosts[] = {
        {"Probes.Probe(int Range, name Channel) -> string Found", "found 500;"},
        {"Probes.Probe(int Range) -> string Found, int Unused", "found 500;"},
        {"Probes.Probe(int Other = 4, name Channel) -> string Found", "found 4;"},
        {"Probes.Probe(int Other) -> string Found"},
        {"Probes.Probe(string Range) -> string Found"},
        {"Probes.Probe(int Range)"},
        {"latent Probes.Probe(int Range) -> string Found"},
    };
    for (size_t i = 0; i < sizeof hosts / sizeof *hosts; i++) {
        game g;
        cy_world *world = open_bare(&g);
        assert_int_equal(cy_add_function(world, hosts[i].declaration, greet, "found"), CY_OK);
        cy_status status = cy_load_program(world, &pasted_program);
        if (hosts[i].printed) {
            assert_int_not_equal(cy_spawn(world, "pasted"), 0);
            assert_string_equal(g.printed, hosts[i].printed);
        } else {
            assert_refused(world, status, hosts[i].declaration);
        }
        cy_close(world);
    }
}

static void another_version_is_refused(void **state) {
    (void)state;
    game g;
    cy_world *world = open_bare(&g);
    const uint64_t older[16] = {0};
    assert_refused(world, cy_load_program(world, (const void *)older), "run `cyano build` again");
    assert_int_equal(cy_load_program(world, NULL), CY_INVALID);
    cy_close(world);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    cy_status status = CY_OUT_OF_MEMORY;
    for (long allowed = 0; status != CY_OK; allowed++) {
        game g;
        cy_world *world = open_game(&g);
        g.allocations_left = allowed;
        status = cy_load_program(world, &hero_program);
        g.allocations_left = -1;
        if (status != CY_OK) {
            assert_int_equal(status, CY_OUT_OF_MEMORY);
            assert_int_equal(cy_spawn(world, "BP_Hero"), 0);
            assert_int_equal(cy_load_program(world, &hero_program), CY_OK);
        }
        assert_hero_plays(world, &g);
        cy_close(world);
    }
}

#ifdef FULL_LIBRARY
static cy_status reload_with(cy_world *world, const char *text) {
    assert_int_equal(cy_load_memory(world, "mod.bp.json", text, strlen(text)), CY_OK);
    return cy_reload(world, CY_RELOAD_FORCE | CY_RELOAD_PURGE);
}

static void loaded_graphs_use_a_program_but_never_change_it(void **state) {
    (void)state;
    static const char *const refused[][2] = {
        {"{\"cyanotype\": 1, \"class\": \"BP_Hero\"}", "came from cy_load_program"},
        {"{\"cyanotype\": 1, \"struct\": \"Item\"}", "came from cy_load_program"},
        {"{\"cyanotype\": 1, \"class\": \"BP_Mod\", \"parent\": \"BP_Hero\"}", "cannot inherit from BP_Hero"},
        {"{\"cyanotype\": 1, \"struct\": \"Thing\", \"formerNames\": [\"Item\"]}", "cannot replace"},
    };
    static const char mod[] =
        "{\"cyanotype\": 1, \"class\": \"BP_Mod\", \"variables\": [{\"name\": \"Own\", \"type\": \"Array<Item>\"}],"
        "\"graphs\": [{\"events\": \"EventGraph\", \"nodes\": ["
        "{\"id\": \"a\", \"node\": \"Event\", \"target\": \"ReceiveBeginPlay\", \"next\": {\"then\": \"b\"}},"
        "{\"id\": \"b\", \"node\": \"Call\", \"target\": \"Wave\", \"owner\": \"Tools\"}]}]}";
    game g;
    cy_world *world = open_game(&g);
    assert_int_equal(cy_load_program(world, &hero_program), CY_OK);
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        assert_refused(world, reload_with(world, refused[i][0]), refused[i][1]);
        assert_hero_plays(world, &g);
    }
    for (int round = 0; round < 2; round++) {
        assert_int_equal(reload_with(world, mod), CY_OK);
        assert_hero_plays(world, &g);
        assert_int_not_equal(cy_spawn(world, "BP_Mod"), 0);
        assert_string_equal(g.printed, "hello 2;wave;");
    }
    cy_close(world);

    world = open_game(&g);
    assert_int_equal(reload_with(world, refused[0][0]), CY_OK);
    assert_refused(world, cy_load_program(world, &hero_program), "BP_Hero, which the world already has");
    assert_int_not_equal(cy_spawn(world, "BP_Hero"), 0);
    cy_close(world);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
#ifdef FULL_LIBRARY
        cmocka_unit_test(loaded_graphs_use_a_program_but_never_change_it),
#endif
        cmocka_unit_test(worlds_share_a_program),
        cmocka_unit_test(the_hosts_types_must_be_those_of_the_build),
        cmocka_unit_test(a_declared_function_is_the_same_or_unbound),
        cmocka_unit_test(a_pasted_call_is_bound_by_the_names_of_its_pins),
        cmocka_unit_test(another_version_is_refused),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
