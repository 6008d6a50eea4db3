#include "fuzz/projects.h"

#include "fuzz/fuzzing.h"
#include "library/library.h"
#include "types/literal.h"

cy_project *open_project(const cy_world_config *config) {
    cy_world *world = cy_world_create(config);
    REQUIRE(world && cy_library_register(world->registry));
    cy_project *project = cy_project_create(world);
    REQUIRE(project);
    return project;
}

void close_project(cy_project *project) {
    cy_world *world = project->world;
    cy_project_destroy(project);
    cy_world_destroy(world);
}

static void write_field(cy_world *world, cy_text *text, const cy_field *field, const void *value) {
    cy_text_format(text, "%s=", field->name);
    cy_value_write(text, field->type, value, &(cy_write_options){true, cy_object_write_name, world});
    cy_text_add_char(text, '\n');
}

cy_status call_with_defaults(cy_world *world, cy_instance *self, const cy_function *function, cy_text *text) {
    cy_heap heap = {0};
    cy_arena arena;
    cy_arena_init(&arena, &heap);
    void **values = CY_NEW_ARRAY(&arena, void *, function->parameter_count + 1);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const cy_field *parameter = &function->parameters[i];
        values[i] = cy_arena_alloc(&arena, 1, parameter->type->size + 1);
        cy_value_init(&world->heap, parameter->type, values[i]);
        if (parameter->literal)
            cy_value_parse(world->registry, parameter->type, parameter->literal, values[i],
                           &(cy_text){.heap = &arena.heap});
    }
    cy_status status = cy_invoke(world, self, function, values);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        if (status == CY_OK)
            write_field(world, text, &function->parameters[i], values[i]);
        cy_value_destroy(&world->heap, function->parameters[i].type, values[i]);
    }
    cy_arena_free(&arena);
    return status;
}

void write_objects(cy_world *world, cy_text *text) {
    for (uint32_t i = 0; i < world->objects.slots.count; i++) {
        const cy_object_slot *slot = &world->objects.slots.items[i];
        cy_instance *each = slot->instance;
        if (!each || cy_objects_find(&world->objects, each->handle) != each)
            continue;
        for (uint32_t j = 0; j < each->cls->shape.variable_count; j++) {
            const cy_field *variable = &each->cls->shape.variables[j];
            write_field(world, text, variable, cy_instance_variable(each, variable));
        }
    }
}
