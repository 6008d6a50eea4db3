#include "types/definitions.h"

#include "types/literal.h"

bool cy_refuse(cy_text *problem, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (problem)
        cy_text_vformat(problem, format, arguments);
    va_end(arguments);
    return false;
}

bool cy_refuse_for_memory(cy_text *problem) {
    return cy_refuse(problem, "out of memory");
}

cy_arena *cy_definition_arena(cy_heap *heap) {
    cy_arena *arena = cy_alloc(heap, sizeof *arena);
    if (arena)
        cy_arena_init(arena, heap);
    return arena;
}

void cy_definition_arena_free(cy_arena *arena) {
    if (!arena)
        return;
    cy_arena_free(arena);
    cy_free(arena->parent, arena, sizeof *arena);
}

bool cy_former_names_copy(cy_arena *arena, const char *const **names) {
    size_t count = 0;
    while (*names && (*names)[count])
        count++;
    const char **copy = count ? CY_NEW_ARRAY(arena, const char *, count + 1) : NULL;
    bool ok = copy || !count;
    for (size_t i = 0; ok && i < count; i++)
        ok = (copy[i] = cy_arena_string(arena, (*names)[i])) != NULL;
    *names = copy;
    return ok;
}

bool cy_field_copy(cy_arena *arena, cy_field *to, const cy_field *from, cy_field_owner owner,
                   cy_text *problem) {
    if (!from->name)
        return cy_refuse(problem, "a %s of %s has no name", owner.role, owner.name);
    if (!from->type)
        return cy_refuse(problem, "%s %s of %s has no type", owner.role, from->name, owner.name);
    *to = *from;
    to->name = cy_arena_string(arena, from->name);
    to->id = from->id ? cy_arena_string(arena, from->id) : to->name;
    to->literal = cy_arena_string(arena, from->literal);
    if (!to->name || !to->id || (from->literal && !to->literal) ||
        !cy_former_names_copy(arena, &to->former_names))
        return cy_refuse_for_memory(problem);
    to->key = cy_key_of(to->id);
    return true;
}

bool cy_field_check_storable(const cy_field *field, cy_field_owner owner, cy_text *problem) {
    if (field->type->kind != CY_KIND_EXEC && !cy_type_ref_has_wildcard(&field->type->ref))
        return true;
    return cy_refuse(problem, "%s %s of %s has the type %s, which no value has", owner.role, field->name,
                     owner.name, field->type->name);
}

bool cy_field_index(cy_arena *arena, cy_table *index, const cy_field *field, cy_field_owner owner,
                    cy_text *problem) {
    cy_key by_name = cy_index_name(CY_BY_NAME, field->name), by_key = cy_index_key(CY_BY_KEY, field->key);
    const cy_field *namesake = cy_table_get(index, by_name);
    const cy_field *other = namesake ? namesake : cy_table_get(index, by_key);
    if (other)
        return cy_refuse(problem, "%s has two %ss with one %s: %s %s and %s %s", owner.name, owner.role,
                         namesake ? "name" : "id", other->type->name, other->name, field->type->name,
                         field->name);
    for (const char *const *former = field->former_names; former && *former; former++)
        if (!cy_index_offer(&arena->heap, index, cy_index_name(CY_BY_FORMER_NAME, *former), field))
            return cy_refuse_for_memory(problem);
    return (cy_table_put(&arena->heap, index, by_name, field) &&
            cy_table_put(&arena->heap, index, by_key, field)) ||
           cy_refuse_for_memory(problem);
}

bool cy_field_place(cy_field *field, uint32_t *size, cy_field_owner owner, cy_text *problem) {
    uint32_t offset = cy_align_offset(*size, field->type->alignment);
    if (offset + field->type->size > CY_MAX_LAYOUT_SIZE)
        return cy_refuse(problem, "%s %s takes %s past the limit of %d MiB", owner.role, field->name,
                         owner.name, CY_MAX_LAYOUT_SIZE >> 20);
    field->offset = (int32_t)offset;
    *size = offset + field->type->size;
    return true;
}

bool cy_field_set_default(cy_registry *registry, const cy_field *field, void *values, cy_field_owner owner,
                          cy_text *problem) {
    return cy_value_parse(registry, field->type, field->literal, (char *)values + field->offset, problem) ||
           cy_refuse(problem, ", in the default of %s %s of %s", owner.role, field->name, owner.name);
}

void cy_fields_destroy(cy_heap *heap, const cy_field *fields, uint32_t count, void *values) {
    for (uint32_t i = 0; values && i < count; i++)
        cy_value_destroy(heap, fields[i].type, (char *)values + fields[i].offset);
}
