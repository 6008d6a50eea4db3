#include "types/parking.h"

#include "types/field_match.h"

// Whether a value of `type` can hold one of any layout of `wanted`. Out of memory, it says yes.
static bool holds(cy_heap *heap, cy_table *seen, const cy_type *type, const cy_type *wanted) {
    if (!type || !type->is_replaceable || cy_table_get(seen, cy_key_of_pointer(type)))
        return false;
    if (cy_type_latest(type) == wanted || !cy_table_put(heap, seen, cy_key_of_pointer(type), type))
        return true;
    for (uint32_t i = 0; type->kind == CY_KIND_STRUCT && i < cy_type_stored_count(type); i++)
        if (holds(heap, seen, type->members[i].type, wanted))
            return true;
    return holds(heap, seen, type->item, wanted) || holds(heap, seen, type->value, wanted);
}

// A parked value follows its type, except into one that would lose it, or that now holds its owner: that pair
// would nest one level deeper at every change.
static const cy_type *type_to_park(const cy_parking *parking, cy_arena *scratch, const cy_type *type) {
    const cy_type *latest = cy_change_successor(&parking->registry->change, type);
    if (!latest || latest == type)
        return latest;
    cy_table seen = {0};
    bool is_circular = parking->old_owner && holds(&scratch->heap, &seen, latest, parking->old_owner);
    return is_circular || !cy_type_is_version_of(latest, type) ? type : latest;
}

static cy_key storage_key(cy_key key, const cy_type *type) {
    return cy_key_join(key, cy_key_of_pointer(type));
}

static bool park(cy_parking *parking, cy_arena *scratch, cy_table *stored, const cy_old_field *old) {
    // It takes the identity of what it has become, so that it still can return once the old name is
    // forgotten.
    const cy_field *named = old->heir ? old->heir : old->field;
    cy_field parked = {named->id, named->name, type_to_park(parking, scratch, old->field->type),
                       .flags = CY_FIELD_PARKED | CY_FIELD_HIDDEN};
    if (!parked.type)
        return cy_refuse_for_memory(parking->problem);
    cy_key key = storage_key(named->key, parked.type);
    if (cy_table_get(stored, key))
        return true;
    cy_field *added = &parking->fields[parking->count];
    if (!cy_field_copy(parking->arena, added, &parked, parking->owner, parking->problem) ||
        !cy_field_place(added, parking->size, parking->owner, parking->problem))
        return false;
    *parking->size += sizeof(bool);
    parking->count++;
    cy_table_put(&scratch->heap, stored, key, added);
    return true;
}

bool cy_park_fields(cy_parking *parking, const cy_field *old, uint32_t old_count) {
    cy_arena scratch;
    cy_arena_init(&scratch, parking->registry->heap);
    cy_field_match match;
    cy_table stored = {0};
    bool ok = cy_match_fields(&scratch, &match, parking->fields, parking->count, old, old_count) ||
              cy_refuse_for_memory(parking->problem);
    for (const cy_field *field = parking->fields; ok && field < parking->fields + parking->count; field++)
        cy_table_put(&scratch.heap, &stored, storage_key(field->key, field->type), field);
    for (uint32_t i = 0; ok && i < old_count; i++)
        ok = match.olds[i].taker || park(parking, &scratch, &stored, &match.olds[i]);
    if (ok && scratch.heap.failed)
        ok = cy_refuse_for_memory(parking->problem);
    cy_arena_free(&scratch);
    return ok;
}

bool cy_park_enumerators(cy_type *type, cy_enumerator *enumerators, const cy_type *old) {
    cy_arena *arena = type->arena;
    uint32_t value = type->enumerator_count;
    for (uint32_t i = 0; i < old->enumerator_count + old->parked_count; i++) {
        const cy_enumerator *gone = &old->enumerators[i];
        if (cy_enumerator_heir(type, old, gone))
            continue;
        while (cy_type_enumerator_of(type, (int32_t)value))
            value++;
        cy_enumerator *added = &enumerators[type->enumerator_count + type->parked_count++];
        *added = (cy_enumerator){cy_arena_string(arena, gone->name), cy_arena_string(arena, gone->label),
                                 (int32_t)value, cy_arena_string(arena, gone->id)};
        cy_table_put(&arena->heap, &type->index, cy_index_key(CY_BY_VALUE, value), added);
        cy_table_put(&arena->heap, &type->index, cy_index_key(CY_BY_KEY, cy_key_of(gone->id)), added);
        cy_index_offer(&arena->heap, &type->index, cy_index_name(CY_BY_FORMER_NAME, gone->name), added);
        if (arena->heap.failed)
            return false;
    }
    return true;
}

static bool next_in_type(const cy_type *type, cy_parked *cursor) {
    if (type->successor || cursor->next >= type->parked_count)
        return false;
    uint32_t at = cursor->next++;
    const cy_field *member = type->kind == CY_KIND_STRUCT ? &type->members[type->member_count + at] : NULL;
    cursor->owner = type->name;
    cursor->name = member ? member->name : type->enumerators[type->enumerator_count + at].name;
    cursor->type = member ? member->type : NULL;
    return true;
}

static bool next_in_class(const cy_class *cls, cy_parked *cursor) {
    while (cursor->next < cls->shape.parked_count) {
        const cy_field *variable = &cls->shape.variables[cls->shape.variable_count + cursor->next++];
        if (cy_class_variable_owner(cls, variable) == cls) {
            cursor->owner = cls->name;
            cursor->name = variable->name;
            cursor->type = variable->type;
            return true;
        }
    }
    return false;
}

bool cy_registry_next_parked(const cy_registry *registry, cy_parked *cursor) {
    uint32_t types = registry->types.count;
    for (; cursor->next_owner < types + registry->classes.count; cursor->next_owner++, cursor->next = 0)
        if (cursor->next_owner < types
                ? next_in_type(registry->types.items[cursor->next_owner], cursor)
                : next_in_class(registry->classes.items[cursor->next_owner - types], cursor))
            return true;
    return false;
}
