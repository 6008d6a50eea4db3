// What must hold for any input to the math library.
#include "support/library_calls.h"

#include "types/calendar.h"
#include "types/geometry.h"

#include <float.h>

enum { MAX_PARAMETERS = 24 };

static void fill_with_extremes(cy_heap *heap, uint64_t *seed, const cy_type *type, void *value) {
    static const double reals[] = {0,   -0.0,  1,       -1,       0.5,      360,       1e-30, 1e-300,
                                   3e9, -1e19, DBL_MAX, -DBL_MAX, INFINITY, -INFINITY, NAN};
    static const int64_t integers[] = {0,    1,         -1,        2,         12,       255,
                                       9999, INT32_MAX, INT32_MIN, INT64_MAX, INT64_MIN};
    double real = reals[random_below(seed, CY_COUNT(reals))];
    int64_t integer = integers[random_below(seed, CY_COUNT(integers))];
    switch (type->kind) {
    case CY_KIND_BOOL: *(bool *)value = random_below(seed, 2); break;
    case CY_KIND_BYTE: *(uint8_t *)value = (uint8_t)integer; break;
    case CY_KIND_ENUM:
    case CY_KIND_INT: *(int32_t *)value = (int32_t)integer; break;
    case CY_KIND_INT64: *(int64_t *)value = integer; break;
    case CY_KIND_FLOAT: *(float *)value = (float)real; break;
    case CY_KIND_DOUBLE: *(double *)value = real; break;
    case CY_KIND_STRUCT:
        for (uint32_t i = 0; i < type->member_count; i++)
            fill_with_extremes(heap, seed, type->members[i].type, (char *)value + type->members[i].offset);
        break;
    case CY_KIND_ARRAY:
        assert_true(cy_array_resize(heap, type->item, value, random_below(seed, 6)));
        for (int32_t i = 0; i < ((cy_array *)value)->count; i++)
            fill_with_extremes(heap, seed, type->item, cy_array_at(value, type->item, i));
        break;
    default: break;
    }
}

// Each value has a block of its own size, so the sanitizer sees a C struct that outgrows its row.
static void call_with_extremes(library_world *fixture, uint64_t *seed, const cy_function *function) {
    cy_world *world = fixture->world;
    void *arguments[MAX_PARAMETERS];
    for (uint32_t i = 0; i < function->parameter_count; i++)
        arguments[i] = cy_alloc_zeroed(&fixture->heap, function->parameters[i].type->size);
    for (int round = 0; round < 300; round++) {
        for (uint32_t i = 0; i < function->parameter_count; i++)
            fill_with_extremes(&world->heap, seed, function->parameters[i].type, arguments[i]);
        uint64_t random_state = world->random_state;
        assert_int_equal(cy_invoke(world, NULL, function, arguments), CY_OK);
        if ((function->flags & CY_FUNCTION_DETERMINISTIC) && world->random_state != random_state)
            fail_msg("%s draws random numbers, but claims to be deterministic", function->name);
    }
    if ((world->faults.list.count > 0) != !!(function->flags & CY_FUNCTION_MAY_FAULT))
        fail_msg("%s is wrong about whether it may fault", function->name);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        cy_value_destroy(&world->heap, function->parameters[i].type, arguments[i]);
        cy_free(&fixture->heap, arguments[i], function->parameters[i].type->size);
    }
}

TEST(every_row_survives_extreme_values_and_owns_up_to_its_effects) {
    library_world fixture;
    library_world_open(&fixture, (cy_world_config){0});
    uint64_t seed = 1;
    const cy_function_table *table;
    for (size_t t = 0; (table = cy_registry_function_table(fixture.world->registry, t)); t++) {
        for (size_t i = 0; cy_equal(table->owner, "KismetMathLibrary") && i < table->count; i++) {
            call_with_extremes(
                &fixture, &seed,
                cy_registry_find_function(fixture.world->registry, table->owner, table->rows[i].name));
            // A world logs each fault once.
            if (fixture.world->faults.list.count) {
                library_world_close(&fixture);
                library_world_open(&fixture, (cy_world_config){0});
            }
        }
    }
    library_world_close(&fixture);
}

static double any_real(uint64_t *seed, double size) {
    return size * (random_below(seed, 20001) / 10000.0 - 1);
}

static cy_vector any_vector(uint64_t *seed) {
    double x = any_real(seed, 50), y = any_real(seed, 50);
    return (cy_vector){x, y, any_real(seed, 50)};
}

static cy_rotator any_rotator(uint64_t *seed) {
    cy_vector angles = cy_vector_scale(any_vector(seed), 8);
    return (cy_rotator){angles.x, angles.y, angles.z};
}

static void invoke(library_world *fixture, const char *name, void *const *arguments) {
    const cy_function *function = cy_registry_find_function(fixture->world->registry, NULL, name);
    assert_int_equal(cy_invoke(fixture->world, NULL, function, arguments), CY_OK);
}

TEST(any_two_axes_of_a_rotator_give_it_back) {
    library_world fixture;
    library_world_open(&fixture, (cy_world_config){0});
    uint64_t seed = 2;
    for (int round = 0; round < 300; round++) {
        cy_rotator rotator = any_rotator(&seed), made;
        cy_vector axes[3];
        invoke(&fixture, "GetAxes", (void *[]){&rotator, &axes[0], &axes[1], &axes[2]});
        double pitch = rotator.pitch * CY_DEGREE, yaw = rotator.yaw * CY_DEGREE;
        assert_true(cy_vector_is_near(
            axes[0], (cy_vector){cos(pitch) * cos(yaw), cos(pitch) * sin(yaw), sin(pitch)}, 1e-9));
        int first = round % 3, second = (first + 1 + round / 3 % 2) % 3;
        char name[] = "MakeRotFrom__";
        name[11] = "XYZ"[first];
        name[12] = "XYZ"[second];
        invoke(&fixture, name, (void *[]){&axes[first], &axes[second], &made});
        assert_true(cy_quat_is_near(cy_quat_from_rotator(made), cy_quat_from_rotator(rotator), 1e-6));
    }
    library_world_close(&fixture);
}

TEST(transforms_compose_and_undo) {
    uint64_t seed = 3;
    for (int round = 0; round < 300; round++) {
        cy_transform child = {cy_quat_from_rotator(any_rotator(&seed)), .scale = {1, 2, -3}};
        cy_transform parent = {cy_quat_from_rotator(any_rotator(&seed)), .scale = {4, 4, 4}};
        child.translation = any_vector(&seed);
        parent.translation = any_vector(&seed);
        cy_transform both = cy_transform_compose(child, parent);
        cy_vector point = any_vector(&seed), local = cy_transform_point(child, point),
                  world = cy_transform_point(parent, local);
        assert_true(cy_vector_is_near(cy_transform_point(both, point), world, 1e-9));
        assert_true(cy_vector_is_near(cy_transform_point_back(both, world), point, 1e-9));
        assert_true(cy_vector_is_near(cy_transform_point(cy_transform_inverse(parent), world), local, 1e-9));
        assert_true(
            cy_vector_is_near(cy_transform_point(cy_transform_relative(both, parent), point), local, 1e-9));
    }
}

TEST(random_values_stay_in_their_ranges_and_reach_their_ends) {
    library_world fixture;
    library_world_open(&fixture, (cy_world_config){0});
    int32_t min = -1, max = 1, drawn;
    unsigned seen = 0;
    float degrees = 20;
    cy_vector axis = {0, 0.6, 0.8}, direction;
    for (int round = 0; round < 300; round++) {
        invoke(&fixture, "RandomIntegerInRange", (void *[]){&min, &max, &drawn});
        seen |= 1U << (drawn + 2);
        invoke(&fixture, "RandomUnitVectorInConeInDegrees", (void *[]){&axis, &degrees, &direction});
        assert_true(fabs(cy_vector_length(direction) - 1) < 1e-9);
        assert_true(cy_vector_dot(direction, axis) >= cos(degrees * CY_DEGREE));
    }
    assert_int_equal(seen, 0xE);
    library_world_close(&fixture);
}

TEST(dates_turn_into_ticks_and_back) {
    uint64_t seed = 4;
    for (int round = 0; round < 3000; round++) {
        int64_t ticks = random_below(&seed, 3652059) * CY_DAY, back;
        ticks += random_below(&seed, 86400000) * CY_MILLISECOND;
        assert_true(cy_date_to_ticks(cy_date_of_ticks(ticks), &back));
        assert_int_equal(back, ticks);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_survives_extreme_values_and_owns_up_to_its_effects),
        cmocka_unit_test(any_two_axes_of_a_rotator_give_it_back),
        cmocka_unit_test(transforms_compose_and_undo),
        cmocka_unit_test(random_values_stay_in_their_ranges_and_reach_their_ends),
        cmocka_unit_test(dates_turn_into_ticks_and_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
