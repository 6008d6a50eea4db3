// Long dispatchers and the lists of Actors by class, against plain walks.
#include "runtime/delegates.h"
#include "runtime/indexes.h"
#include "support/testing.h"

enum { LISTENERS = 150, STEPS = 20000 };

static bool is_alive(const cy_world *world, cy_object object) {
    return cy_objects_find(&world->objects, object) != NULL;
}

// `bound_at` has the step at which each listener was bound, or 0.
static void assert_bound_in_order(const cy_world *world, const cy_array *bindings, const cy_object *listeners,
                                  const int *bound_at) {
    int left = 0, latest = 0;
    for (int i = 0; i < LISTENERS; i++)
        left += bound_at[i] != 0;
    for (int32_t i = 0; i < bindings->count; i++) {
        cy_delegate binding = ((const cy_delegate *)bindings->items)[i];
        if (!is_alive(world, binding.object))
            continue;
        assert_true(binding.object == listeners[binding.function] && bound_at[binding.function] > latest);
        latest = bound_at[binding.function];
        left--;
    }
    assert_int_equal(left, 0);
}

TEST(bindings_stay_single_and_in_order) {
    cy_world *world = cy_open(NULL);
    cy_object listeners[LISTENERS];
    int bound_at[LISTENERS] = {0};
    for (int i = 0; i < LISTENERS; i++)
        listeners[i] = cy_spawn(world, "Actor");
    cy_array bindings = {0};
    uint64_t seed = 1;
    for (int step = 1; step < STEPS; step++) {
        uint32_t one = random_below(&seed, LISTENERS), choice = random_below(&seed, 1000);
        if (choice < 500) {
            cy_dispatcher_bind(world, &bindings, (cy_delegate){listeners[one], one});
            bound_at[one] = bound_at[one] ? bound_at[one] : step;
        } else if (choice < 850) {
            cy_dispatcher_unbind(world, &bindings, (cy_delegate){listeners[one], one});
            bound_at[one] = 0;
        } else if (choice < 998) {
            cy_destroy(world, listeners[one]);
            listeners[one] = cy_spawn(world, "Actor");
            bound_at[one] = 0;
        } else {
            bindings.count = 0;
            for (int i = 0; i < LISTENERS; i++)
                bound_at[i] = 0;
        }
        assert_bound_in_order(world, &bindings, listeners, bound_at);
        assert_true(bindings.capacity < 2 * LISTENERS);
    }
    assert_int_equal(world->binding_indexes.count, 1);
    cy_array_free(&world->heap, cy_type_of_kind(CY_KIND_DELEGATE), &bindings);
    cy_close(world);
}

// At one of these lengths the bindings get an index, which the changes that follow must not outdate.
TEST(a_binding_is_found_after_others_have_made_way_for_it) {
    for (cy_key length = 2; length < 70; length++) {
        cy_world *world = cy_open(NULL);
        cy_object listener = cy_spawn(world, "Actor");
        cy_delegate first = {listener, 1}, last = {listener, length}, newcomer = {listener, length + 1};
        cy_array bindings = {0};
        for (cy_key key = 1; key <= length; key++)
            cy_dispatcher_bind(world, &bindings, (cy_delegate){listener, key});
        cy_dispatcher_bind(world, &bindings, last);
        cy_dispatcher_unbind(world, &bindings, first);
        cy_dispatcher_unbind(world, &bindings, last);
        cy_dispatcher_bind(world, &bindings, newcomer);
        cy_dispatcher_bind(world, &bindings, last);
        int32_t count = bindings.count;
        cy_dispatcher_bind(world, &bindings, newcomer);
        assert_true(bindings.count <= count);
        cy_array_free(&world->heap, cy_type_of_kind(CY_KIND_DELEGATE), &bindings);
        cy_close(world);
    }
}

static void assert_roster(cy_world *world, const char *name, bool asks_for_all) {
    const cy_class *cls = cy_registry_find_class(world->registry, name);
    cy_object first = cy_first_actor_of(world, cls);
    const cy_roster *roster = asks_for_all ? cy_roster_of(world, cls) : NULL;
    uint32_t found = 0;
    for (uint32_t i = 0; i < world->objects.actors.count; i++) {
        cy_object actor = world->objects.actors.items[i];
        if (!cy_is_a(world, actor, name))
            continue;
        assert_true(found || actor == first);
        assert_true(!roster || (found < roster->actors.count && roster->actors.items[found] == actor));
        found++;
    }
    assert_true(found || !first);
    assert_true(!roster || roster->actors.count == found);
}

TEST(rosters_follow_spawning_and_destroying) {
    static const char *const names[] = {"Actor", "Beast", "Wolf"};
    cy_world *world = cy_open(NULL);
    assert_false(cy_add_class(world, "Beast", "Actor", "") || cy_add_class(world, "Wolf", "Beast", ""));
    cy_object actors[12] = {0};
    uint64_t seed = 2;
    for (int step = 0; step < STEPS; step++) {
        cy_object *actor = &actors[random_below(&seed, CY_COUNT(actors))];
        if (*actor)
            cy_destroy(world, *actor);
        *actor = *actor ? 0 : cy_spawn(world, names[random_below(&seed, 3)]);
        if (!random_below(&seed, 3))
            assert_roster(world, names[random_below(&seed, 3)], random_below(&seed, 2));
    }
    cy_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(bindings_stay_single_and_in_order),
                                       cmocka_unit_test(a_binding_is_found_after_others_have_made_way_for_it),
                                       cmocka_unit_test(rosters_follow_spawning_and_destroying)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
