// Beginning and ending a change. Ending one frees the types and shapes that no present definition holds, so a
// definition that nobody gave again stays valid, and so does a parked value.
#include "types/definitions.h"

cy_change *cy_change_begin(cy_registry *registry, cy_change_options options) {
    if (cy_open_change(registry))
        return NULL;
    registry->change = (cy_change){registry, options, registry->types.count, registry->retired_shapes.count};
    return &registry->change;
}

const cy_type *cy_change_successor(cy_change *change, const cy_type *old) {
    if (!old->item || !old->is_replaceable)
        return cy_type_latest(old);
    return cy_registry_container(change->registry, old->ref.container, cy_type_latest(old->item),
                                 cy_type_latest(old->value));
}

const cy_shape *cy_change_old_shape(const cy_change *change, const cy_class *cls) {
    return cy_table_get(&change->old_shapes, cy_key_of_pointer(cls));
}

static void spare_type(const cy_type *type) {
    if (type && type->item) {
        spare_type(type->item);
        spare_type(type->value);
    } else if (type && type->is_doomed) {
        ((cy_type *)type)->is_doomed = false;
    }
}

static void spare_fields(const cy_field *fields, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        spare_type(fields[i].type);
}

static void spare_types_of(const cy_shape *shape) {
    spare_fields(shape->variables, cy_shape_stored_count(shape));
    for (uint32_t i = 0; i < shape->function_count; i++)
        spare_fields(shape->functions[i]->parameters, shape->functions[i]->parameter_count);
}

// The retired shape that this one is built on, if any.
static cy_retired_shape *retired_base(const cy_registry *registry, const cy_shape *shape) {
    if (!shape->base || shape->base == shape->parent->shape.arena)
        return NULL;
    CY_EACH (cy_retired_shape, retired, registry->retired_shapes)
        if (retired->shape.arena == shape->base)
            return retired;
    return NULL;
}

static void spare_what_is_held(cy_registry *registry) {
    CY_EACH (cy_class, cls, registry->classes) {
        spare_types_of(&cls->shape);
        for (cy_retired_shape *base = retired_base(registry, &cls->shape); base && !base->is_needed;
             base = retired_base(registry, &base->shape)) {
            base->is_needed = true;
            spare_types_of(&base->shape);
        }
    }
    // A type holds only earlier ones, so one pass backwards reaches them all.
    for (uint32_t i = registry->types.count; i--;) {
        const cy_type *type = registry->types.items[i];
        if (!type->is_doomed && type->kind == CY_KIND_STRUCT)
            spare_fields(type->members, cy_type_stored_count(type));
    }
}

static void sweep_shapes(cy_registry *registry) {
    uint32_t kept = 0;
    CY_EACH (cy_retired_shape, retired, registry->retired_shapes) {
        if (retired->is_needed) {
            retired->is_needed = false;
            registry->retired_shapes.items[kept++] = retired;
        } else {
            cy_shape_free(&retired->shape);
            cy_free(registry->heap, retired, sizeof *retired);
        }
    }
    registry->retired_shapes.count = kept;
}

static bool is_doomed(const cy_type *type) {
    return type->item ? type->item->is_doomed || (type->value && type->value->is_doomed) : type->is_doomed;
}

static bool is_derived_from_doomed(const cy_derived *derived) {
    for (uint32_t i = 0; derived->function && i < derived->function->parameter_count; i++)
        if (is_doomed(derived->function->parameters[i].type))
            return true;
    return derived->container && is_doomed(derived->container);
}

// Last first, since a function is judged by reading the containers that were made before it.
static void sweep_derived(cy_registry *registry) {
    cy_derived *all = registry->derived.items;
    for (uint32_t i = registry->derived.count; i--;) {
        if (is_derived_from_doomed(&all[i])) {
            cy_table_remove(all[i].container ? &registry->containers : &registry->instances, all[i].key);
            cy_definition_arena_free(all[i].arena);
            all[i].arena = NULL;
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < registry->derived.count; i++)
        if (all[i].arena)
            all[kept++] = all[i];
    registry->derived.count = kept;
}

// Destroying a default reads types, so all defaults go before any type does.
static void sweep_types(cy_registry *registry) {
    CY_EACH (cy_type, type, registry->types)
        if (type->is_doomed)
            cy_fields_destroy(registry->heap, type->members, type->member_count, (void *)type->initial);
    sweep_derived(registry);
    uint32_t kept = 0;
    CY_EACH (cy_type, type, registry->types) {
        if (type->is_doomed)
            cy_definition_arena_free(type->arena);
        else
            registry->types.items[kept++] = type;
    }
    registry->types.count = kept;
}

static void end_change(cy_change *change) {
    cy_registry *registry = change->registry;
    spare_what_is_held(registry);
    sweep_shapes(registry);
    sweep_types(registry);
    CY_EACH (cy_class, cls, registry->classes)
        cls->has_children = false;
    CY_EACH (cy_class, cls, registry->classes)
        if (cls->shape.arena && cls->shape.parent)
            ((cy_class *)cls->shape.parent)->has_children = true;
    registry->name_edits.count = 0;
    cy_table_free(registry->heap, &change->defined);
    cy_table_free(registry->heap, &change->old_shapes);
    change->registry = NULL;
}

void cy_change_commit(cy_change *change) {
    CY_EACH (cy_type, type, change->registry->types) {
        type->successor = cy_type_latest(type->successor);
        type->is_doomed = type->successor != NULL;
    }
    end_change(change);
}

void cy_change_roll_back(cy_change *change) {
    cy_registry *registry = change->registry;
    cy_registry_undo_names(registry, 0);
    for (uint32_t i = registry->retired_shapes.count; i-- > change->first_retired_shape;) {
        cy_retired_shape *retired = registry->retired_shapes.items[i];
        cy_class *cls = retired->cls;
        cy_shape rejected = cls->shape;
        cls->shape = retired->shape;
        cls->object_type.origin = cls->class_type.origin = cls->shape.origin;
        retired->shape = rejected;
    }
    // A successor comes after what it replaced.
    for (uint32_t i = registry->types.count; i--;) {
        cy_type *type = registry->types.items[i];
        type->is_doomed = i >= change->first_type;
        if (type->successor && type->successor->is_doomed)
            type->successor = NULL;
    }
    end_change(change);
}
