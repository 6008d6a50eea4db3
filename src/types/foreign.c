#include "types/foreign.h"

#include "types/definitions.h"
#include "types/field_match.h"

const cy_type *cy_foreign_container(cy_arena *arena, cy_kind kind, const cy_type *item,
                                    const cy_type *value) {
    cy_type *type = CY_NEW(arena, cy_type);
    if (!type)
        return NULL;
    *type = cy_container_type(arena,
                              kind == CY_KIND_ARRAY ? CY_ARRAY_OF
                              : value               ? CY_MAP_OF
                                                    : CY_SET_OF,
                              item, value);
    return type->name ? type : NULL;
}

// Counts the parked ones.
static bool place_fields(cy_field *fields, uint32_t count, cy_field_owner owner, uint32_t *size,
                         uint32_t *parked, cy_text *problem) {
    for (cy_field *field = fields; field < fields + count; field++) {
        bool is_parked = field->flags & CY_FIELD_PARKED;
        if (*parked && !is_parked)
            return cy_refuse(problem, "%s %s of %s follows a parked one", owner.role, field->name,
                             owner.name);
        if (!cy_field_place(field, size, owner, problem))
            return false;
        *size += is_parked ? sizeof(bool) : 0;
        *parked += is_parked;
    }
    return true;
}

static bool hold_members(cy_arena *arena, cy_type *type, cy_text *problem) {
    for (uint32_t i = 0; i < cy_type_stored_count(type); i++) {
        const cy_field *member = &type->members[i];
        if (!cy_type_hold_member(type, member, problem) ||
            (i < type->member_count &&
             !cy_field_index(arena, &type->index, member, (cy_field_owner){"member", type->name}, problem)))
            return false;
    }
    return true;
}

const cy_type *cy_foreign_struct(cy_arena *arena, const char *name, cy_field *members, uint32_t count,
                                 cy_text *problem) {
    cy_type *type = CY_NEW(arena, cy_type);
    if (!type)
        return NULL;
    *type = (cy_type){CY_KIND_STRUCT,   .name = name,       .alignment = 1,
                      .is_plain = true, .members = members, .nesting = 1};
    if (!place_fields(members, count, (cy_field_owner){"member", name}, &type->size, &type->parked_count,
                      problem))
        return NULL;
    type->member_count = count - type->parked_count;
    if (!hold_members(arena, type, problem))
        return NULL;
    type->size = cy_align_offset(type->size ? type->size : 1, type->alignment);
    return type;
}

const cy_type *cy_foreign_enum(cy_arena *arena, const char *name, const cy_enumerator *enumerators,
                               uint32_t count, uint32_t parked, cy_text *problem) {
    cy_type *type = CY_NEW(arena, cy_type);
    if (!type)
        return NULL;
    *type = (cy_type){CY_KIND_ENUM,
                      .name = name,
                      .size = sizeof(int32_t),
                      .alignment = sizeof(int32_t),
                      .is_plain = true,
                      .enumerators = enumerators,
                      .enumerator_count = count - parked,
                      .parked_count = parked};
    for (uint32_t i = 0; i < count; i++) {
        const cy_enumerator *enumerator = &enumerators[i];
        cy_key by_key = cy_index_key(CY_BY_KEY, cy_key_of(enumerator->id));
        if (cy_table_get(&type->index, by_key)) {
            cy_refuse(problem, "%s has two enumerators with the id %s", name, enumerator->id);
            return NULL;
        }
        cy_index_part part = i < type->enumerator_count ? CY_BY_NAME : CY_BY_FORMER_NAME;
        cy_table_put(&arena->heap, &type->index, by_key, enumerator);
        cy_index_offer(&arena->heap, &type->index, cy_index_name(part, enumerator->name), enumerator);
        cy_index_offer(&arena->heap, &type->index, cy_index_key(CY_BY_VALUE, (uint32_t)enumerator->value),
                       enumerator);
    }
    return arena->heap.failed ? NULL : type;
}

// A variable that hides an inherited one may have its key, and then takes its place in the index.
bool cy_foreign_variables(cy_arena *arena, cy_class *cls, cy_field *variables, uint32_t count,
                          cy_text *problem) {
    cy_shape *shape = &cls->shape;
    if (!place_fields(variables, count, (cy_field_owner){"variable", cls->name}, &shape->variables_size,
                      &shape->parked_count, problem))
        return false;
    shape->variables = variables;
    shape->variable_count = count - shape->parked_count;
    shape->variables_size = cy_align_offset(shape->variables_size, 8);
    for (uint32_t i = 0; i < shape->variable_count; i++)
        cy_table_put(&arena->heap, &shape->index, cy_index_key(CY_BY_KEY, variables[i].key), &variables[i]);
    return !arena->heap.failed;
}

bool cy_foreign_methods(cy_arena *arena, cy_class *cls, cy_function *methods, uint32_t count) {
    cy_shape *shape = &cls->shape;
    shape->methods = CY_NEW_ARRAY(arena, cy_function *, count);
    for (; shape->methods && shape->method_count < count; shape->method_count++) {
        cy_function *method = shape->methods[shape->method_count] = &methods[shape->method_count];
        method->slot = shape->method_count;
        cy_table_put(&arena->heap, &shape->index, cy_index_key(CY_BY_FUNCTION_KEY, method->key), method);
    }
    return !arena->heap.failed;
}

const bool *cy_lost_fields(cy_arena *arena, const cy_field *to, uint32_t to_count, const cy_field *from,
                           uint32_t from_count) {
    bool *lost = CY_NEW_ARRAY(arena, bool, from_count);
    cy_field_match match;
    if (!lost || !cy_match_fields(arena, &match, to, to_count, from, from_count))
        return NULL;
    for (uint32_t i = 0; i < from_count; i++)
        lost[i] = !match.olds[i].taker;
    for (uint32_t i = 0; i < to_count; i++)
        for (const cy_old_field *old = NULL;
             to[i].flags & CY_FIELD_PARKED && (old = cy_next_source(&match, &to[i], old));)
            lost[old - match.olds] = false;
    return lost;
}

bool cy_enumerator_is_lost(const cy_type *to, const cy_type *from, const cy_enumerator *old) {
    return !cy_enumerator_heir(to, from, old);
}
