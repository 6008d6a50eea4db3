#include "support/library_calls.h"

#include "runtime/collect.h"

// An object with the variables `Map<int, Link> Next` and `delegate Listener`.
static const cy_class *define_link(cy_world *world) {
    cy_class *cls = cy_registry_name_class(world->registry, "Link", NULL);
    const cy_field variables[] = {
        {.name = "Next",
         .type = cy_registry_container(world->registry, CY_MAP_OF, cy_type_of_kind(CY_KIND_INT),
                                       &cls->object_type)},
        {.name = "Listener", .type = cy_type_of_kind(CY_KIND_DELEGATE)}};
    cy_class_def def = {.origin = CY_ORIGIN_DOCUMENT, .variables = variables, .variable_count = 2};
    assert_true(cy_registry_define_class(world->registry, cls, &def, NULL));
    return cls;
}

static void refer(cy_world *world, cy_instance *from, const cy_instance *to) {
    const cy_field *next = &from->cls->shape.variables[0];
    assert_true(
        cy_map_put(&world->heap, next->type, cy_instance_variable(from, next), &(int32_t){0}, &to->handle));
}

TEST(a_long_ring_lives_exactly_as_long_as_its_holder) {
    enum { LENGTH = 50000 };
    library_world f;
    library_world_open(&f, (cy_world_config){0});
    const cy_class *cls = define_link(f.world);
    cy_instance *first = cy_object_create(f.world, cls), *last = first;
    for (int i = 1; i < LENGTH; i++) {
        cy_instance *next = cy_object_create(f.world, cls);
        refer(f.world, last, next);
        last = next;
    }
    refer(f.world, last, first);
    cy_instance *holder = cy_object_create(f.world, cls);
    refer(f.world, holder, first);
    assert_true(cy_object_hold(f.world, holder->handle));
    cy_world_collect(f.world);
    assert_int_equal(f.world->objects.collectable, LENGTH + 1);
    cy_object_destroy(f.world, holder->handle);
    cy_world_collect(f.world);
    assert_int_equal(f.world->objects.collectable, 0);
    library_world_close(&f);
}

TEST(a_delegate_keeps_nothing_and_an_actor_needs_no_keeping) {
    library_world f;
    library_world_open(&f, (cy_world_config){0});
    const cy_class *cls = define_link(f.world);
    cy_instance *source = cy_object_create(f.world, cls);
    cy_object listener = cy_object_create(f.world, cls)->handle;
    cy_object actor = cy_object_create(f.world, cy_registry_find_class(f.world->registry, "Actor"))->handle;
    *(cy_delegate *)cy_instance_variable(source, &cls->shape.variables[1]) = (cy_delegate){listener, 1};
    assert_true(cy_object_hold(f.world, source->handle));
    cy_world_tick(f.world, 1);
    assert_null(cy_objects_find(&f.world->objects, listener));
    assert_non_null(cy_objects_find(&f.world->objects, actor));

    // Too little has been allocated since for another collection to pay.
    cy_object loose = cy_object_create(f.world, cls)->handle;
    cy_world_tick(f.world, 1);
    assert_non_null(cy_objects_find(&f.world->objects, loose));
    library_world_close(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_ring_lives_exactly_as_long_as_its_holder),
        cmocka_unit_test(a_delegate_keeps_nothing_and_an_actor_needs_no_keeping),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
