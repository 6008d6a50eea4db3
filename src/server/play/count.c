// How much of the running program a type's edit would touch.
#include "server/play/parts.h"

// It recurses as deep as types nest, which is limited.
static int64_t count_in(const cy_type *wanted, const cy_type *type, const void *value) {
    int64_t count = type == wanted;
    if (type == wanted || type->nesting < wanted->nesting)
        return count;
    if (type->kind == CY_KIND_STRUCT) {
        for (uint32_t i = 0; i < type->member_count; i++)
            count += count_in(wanted, type->members[i].type, (const char *)value + type->members[i].offset);
    } else if (type->kind == CY_KIND_ARRAY) {
        const cy_array *array = value;
        for (int32_t i = 0; i < array->count; i++)
            count += count_in(wanted, type->item, cy_array_at(array, type->item, i));
    } else if (type->kind == CY_KIND_SET || type->kind == CY_KIND_MAP) {
        for (cy_map_cursor at = {0}; cy_map_next(type, *(cy_map *const *)value, &at);)
            count += count_in(wanted, type->item, at.key) +
                     (type->kind == CY_KIND_MAP ? count_in(wanted, type->value, at.value) : 0);
    }
    return count;
}

static int64_t count_in_variables(const cy_type *wanted, cy_instance *instance) {
    const cy_shape *shape = &instance->cls->shape;
    int64_t count = 0;
    for (const cy_field *variable = shape->variables; variable != shape->variables + shape->variable_count;
         variable++)
        count += count_in(wanted, variable->type, cy_instance_variable(instance, variable));
    return count;
}

int64_t cy_player_count_values(cy_player *player, const char *type_name) {
    if (!player->run)
        return -1;
    const cy_world *world = player->run->world;
    const cy_class *cls = cy_registry_find_class(world->registry, type_name);
    const cy_type *type = cls ? NULL : cy_registry_find_type(world->registry, type_name);
    int64_t count = 0;
    for (uint32_t slot = 0; slot < world->objects.slots.count; slot++) {
        cy_instance *instance = cy_run_object_in(player->run, slot);
        if (instance && cls)
            count += cy_class_is_a(instance->cls, cls);
        else if (instance && type)
            count += count_in_variables(type, instance);
    }
    return count;
}
