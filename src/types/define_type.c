// Adding structs and enums to a registry.
#include "base/limits.h"
#include "types/definitions.h"
#include "types/value.h"

#include <string.h>

void cy_type_free(cy_type *type) {
    cy_fields_destroy(type->arena->parent, type->members, type->member_count, (void *)type->initial);
    cy_definition_arena_free(type->arena);
}

static const char *describe(cy_kind kind, cy_origin origin) {
    static const char *const WORDS[][2] = {
        [CY_ORIGIN_NATIVE] = {"native struct", "native enum"},
        [CY_ORIGIN_DOCUMENT] = {"declared struct", "declared enum"},
        [CY_ORIGIN_INFERRED] = {"inferred struct", "inferred enum"},
    };
    return WORDS[origin][kind == CY_KIND_ENUM];
}

static bool check_name(const cy_registry *registry, cy_terminal named, cy_origin origin, cy_text *problem) {
    if (!named.name || !*named.name)
        return cy_refuse(problem, "the %s has no name", describe(named.kind, origin));
    const cy_type *other = cy_registry_find_type(registry, named.name);
    return !other ||
           cy_refuse(problem, "the %s %s has the same name as the %s %s", describe(named.kind, origin),
                     named.name, describe(other->kind, other->origin), other->name);
}

static cy_type *start_type(cy_registry *registry, cy_terminal named, cy_origin origin, cy_text *problem) {
    if (!check_name(registry, named, origin, problem))
        return NULL;
    cy_arena *arena = cy_definition_arena(registry->heap);
    cy_type *type = arena ? CY_NEW(arena, cy_type) : NULL;
    if (type) {
        *type =
            (cy_type){.kind = named.kind, .origin = origin, .alignment = 1, .is_plain = true, .arena = arena};
        type->name = cy_arena_string(arena, named.name);
        type->ref.item = (cy_terminal){named.kind, type->name, cy_arena_string(arena, named.path)};
        if (!arena->heap.failed)
            return type;
    }
    cy_definition_arena_free(arena);
    cy_refuse_for_memory(problem);
    return NULL;
}

// Registers the type, or frees it.
static const cy_type *finish_type(cy_registry *registry, cy_type *type, bool ok, cy_text *problem) {
    cy_heap *heap = registry->heap;
    if (ok && !type->arena->heap.failed &&
        CY_RESERVE(heap, registry->types, (size_t)registry->types.count + 1) &&
        cy_table_put(heap, &registry->types_by_name, cy_index_name(CY_BY_NAME, type->name), type)) {
        registry->types.items[registry->types.count++] = type;
        return type;
    }
    if (ok)
        cy_refuse_for_memory(problem);
    cy_type_free(type);
    return NULL;
}

static bool check_c_layout(const cy_struct_def *def, cy_text *problem) {
    if (def->size > CY_MAX_LAYOUT_SIZE)
        return cy_refuse(problem, "%s is larger than the limit of %d MiB", def->name,
                         CY_MAX_LAYOUT_SIZE >> 20);
    if (def->alignment && (8 % def->alignment || def->size % def->alignment))
        return cy_refuse(problem,
                         "%s has the alignment %u, which is not 1, 2, 4 or 8 or does not divide its size",
                         def->name, (unsigned)def->alignment);
    return true;
}

static bool check_c_offset(const cy_struct_def *def, const cy_field *member, cy_text *problem) {
    uint32_t alignment = member->type->alignment;
    if (member->offset >= 0 && (uint32_t)member->offset + member->type->size <= def->size &&
        (uint32_t)member->offset % alignment == 0 && def->size % alignment == 0)
        return true;
    return cy_refuse(problem, "member %s of %s, at offset %d, is misaligned or outside the struct's %u bytes",
                     member->name, def->name, (int)member->offset, (unsigned)def->size);
}

static bool add_member(cy_type *type, cy_field *member, const cy_struct_def *def, cy_text *problem) {
    cy_field_owner owner = {"member", type->name};
    if (!cy_field_copy(type->arena, member, &def->members[type->member_count], owner, problem) ||
        !cy_field_check_storable(member, owner, problem) ||
        !cy_field_index(type->arena, &type->index, member, owner, problem) ||
        !(def->size ? check_c_offset(def, member, problem)
                    : cy_field_place(member, &type->size, owner, problem)))
        return false;
    const cy_type *inner = member->type;
    if (inner->nesting >= CY_MAX_NESTING)
        return cy_refuse(problem, "member %s nests %s past the limit of %d levels", member->name, type->name,
                         CY_MAX_NESTING);
    type->nesting = inner->nesting < type->nesting ? type->nesting : inner->nesting + 1;
    type->alignment = inner->alignment < type->alignment ? type->alignment : inner->alignment;
    type->is_plain &= inner->is_plain;
    type->holds_objects |= inner->holds_objects;
    type->member_count++;
    cy_span label = {member->name, cy_member_label_length(member->name)};
    return cy_index_offer(&type->arena->heap, &type->index, cy_index_span(CY_BY_LABEL, label), member) ||
           cy_refuse_for_memory(problem);
}

static bool add_members(cy_type *type, const cy_struct_def *def, cy_text *problem) {
    cy_field *members = CY_NEW_ARRAY(type->arena, cy_field, def->member_count);
    if (!members)
        return cy_refuse_for_memory(problem);
    type->members = members;
    type->nesting = 1;
    type->alignment = def->size && def->alignment ? def->alignment : 1;
    for (uint32_t i = 0; i < def->member_count; i++)
        if (!add_member(type, &members[i], def, problem))
            return false;
    type->size = def->size ? def->size : cy_align_offset(type->size ? type->size : 1, type->alignment);
    return true;
}

static bool build_initial(cy_registry *registry, cy_type *type, cy_text *problem) {
    char *initial = NULL;
    for (const cy_field *member = type->members; member < type->members + type->member_count; member++) {
        if (!member->literal && !member->type->initial)
            continue;
        if (!initial)
            type->initial = initial = cy_arena_alloc(type->arena, 1, type->size);
        if (!initial)
            return cy_refuse_for_memory(problem);
        if (!cy_field_set_default(registry, member, initial, (cy_field_owner){"member", type->name}, problem))
            return false;
    }
    bool is_all_zero = initial && !initial[0] && memcmp(initial, initial + 1, type->size - 1) == 0;
    if (is_all_zero)
        type->initial = NULL;
    return true;
}

const cy_type *cy_registry_add_struct(cy_registry *registry, const cy_struct_def *def, cy_text *problem) {
    cy_type *type =
        start_type(registry, (cy_terminal){CY_KIND_STRUCT, def->name, def->path}, def->origin, problem);
    if (!type)
        return NULL;
    type->maker = cy_arena_string(type->arena, def->maker);
    type->breaker = cy_arena_string(type->arena, def->breaker);
    bool ok = check_c_layout(def, problem) && add_members(type, def, problem) &&
              build_initial(registry, type, problem);
    return finish_type(registry, type, ok, problem);
}

static bool add_enumerator(cy_type *type, cy_enumerator *added, const cy_enumerator *from, cy_text *problem) {
    if (!from->name || !*from->name)
        return cy_refuse(problem, "an enumerator of %s has no name", type->name);
    cy_key by_name = cy_index_name(CY_BY_NAME, from->name);
    const cy_enumerator *other = cy_table_get(&type->index, by_name);
    if (other)
        return cy_refuse(problem, "%s has two enumerators with one name: %s = %d and %s = %d", type->name,
                         other->name, (int)other->value, from->name, (int)from->value);
    cy_heap *heap = &type->arena->heap;
    added->name = cy_arena_string(type->arena, from->name);
    added->label = from->label && *from->label ? cy_arena_string(type->arena, from->label) : added->name;
    added->value = from->value;
    cy_table_put(heap, &type->index, by_name, added);
    cy_index_offer(heap, &type->index, cy_index_name(CY_BY_LABEL, added->label), added);
    cy_index_offer(heap, &type->index, cy_index_key(CY_BY_VALUE, (uint32_t)added->value), added);
    return !heap->failed || cy_refuse_for_memory(problem);
}

const cy_type *cy_registry_add_enum(cy_registry *registry, const cy_enum_def *def, cy_text *problem) {
    cy_type *type =
        start_type(registry, (cy_terminal){CY_KIND_ENUM, def->name, def->path}, def->origin, problem);
    if (!type)
        return NULL;
    cy_enumerator *enumerators = CY_NEW_ARRAY(type->arena, cy_enumerator, def->enumerator_count);
    bool ok = enumerators || cy_refuse_for_memory(problem);
    for (uint32_t i = 0; ok && i < def->enumerator_count; i++)
        ok = add_enumerator(type, &enumerators[i], &def->enumerators[i], problem);
    type->size = type->alignment = sizeof(int32_t);
    type->enumerators = enumerators;
    type->enumerator_count = def->enumerator_count;
    if (ok && def->enumerator_count && enumerators[0].value)
        type->initial = &enumerators[0].value;
    return finish_type(registry, type, ok, problem);
}
