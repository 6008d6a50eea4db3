// Adding structs and enums to a registry.
#include "base/limits.h"
#include "types/parking.h"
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

// A struct or enum that is being defined.
typedef struct draft {
    cy_registry *registry;
    cy_change *change; // Or NULL
    cy_type *type;
    cy_type *old; // What it replaces, or NULL
    cy_text *problem;
} draft;

static cy_type *type_under(const draft *d, cy_index_part part, const char *name) {
    return cy_table_get(&d->registry->types_by_name, cy_index_name(part, name));
}

static bool is_unclaimed(const draft *d, const cy_type *type) {
    return type && d->change && !cy_table_get(&d->change->defined, cy_key_of_pointer(type));
}

// The type that has one of the draft's former names, the latest first; or the one that was renamed from its
// name.
static cy_type *renamed_type(const draft *d) {
    cy_type *found = type_under(d, CY_BY_FORMER_NAME, d->type->name);
    found = is_unclaimed(d, found) ? found : NULL;
    for (const char *const *former = d->type->former_names; former && *former; former++) {
        cy_type *other = type_under(d, CY_BY_NAME, *former);
        found = is_unclaimed(d, other) ? other : found;
    }
    return found;
}

static bool find_old(draft *d) {
    const cy_type *type = d->type;
    cy_type *namesake = type_under(d, CY_BY_NAME, type->name);
    d->old = namesake ? namesake : renamed_type(d);
    if (!d->old || (is_unclaimed(d, d->old) && d->old->origin != CY_ORIGIN_NATIVE && d->old->is_replaceable))
        return true;
    return cy_refuse(d->problem, "the %s %s %s the %s %s", describe(type->kind, type->origin), type->name,
                     namesake ? "has the same name as" : "cannot replace",
                     describe(d->old->kind, d->old->origin), d->old->name);
}

static bool start_type(draft *d, cy_terminal named, cy_origin origin, const char *const *former_names) {
    if (!named.name || !*named.name)
        return cy_refuse(d->problem, "the %s has no name", describe(named.kind, origin));
    cy_arena *arena = cy_definition_arena(d->registry->heap);
    cy_type *type = d->type = arena ? CY_NEW(arena, cy_type) : NULL;
    if (type) {
        *type = (cy_type){.kind = named.kind,
                          .origin = origin,
                          .alignment = 1,
                          .is_plain = true,
                          .former_names = former_names,
                          .arena = arena,
                          .registry = d->registry,
                          .is_replaceable = origin != CY_ORIGIN_NATIVE || d->change};
        type->name = cy_arena_string(arena, named.name);
        type->ref.item = (cy_terminal){named.kind, type->name, cy_arena_string(arena, named.path)};
        cy_former_names_copy(arena, &type->former_names);
    }
    if (!type || arena->heap.failed)
        cy_refuse_for_memory(d->problem);
    else if (find_old(d))
        return true;
    cy_definition_arena_free(arena);
    return false;
}

// The old type, if what has gone from it is to be parked.
static const cy_type *parking_source(const draft *d) {
    return d->old && d->old->kind == d->type->kind && !d->change->options.purge ? d->old : NULL;
}

// Gives `to` each of the type's names that `from` has. Either may be NULL, for nothing.
static bool move_names(const draft *d, const cy_type *type, const cy_type *from, const cy_type *to) {
    cy_table *names = &d->registry->types_by_name;
    bool ok = cy_registry_set_name(d->registry, names, cy_index_name(CY_BY_NAME, type->name), to);
    for (const char *const *former = type->former_names; ok && former && *former; former++)
        if (type_under(d, CY_BY_FORMER_NAME, *former) == from)
            ok = cy_registry_set_name(d->registry, names, cy_index_name(CY_BY_FORMER_NAME, *former), to);
    return ok;
}

static bool claim(const draft *d, const cy_type *type) {
    return !d->change || cy_table_put(d->registry->heap, &d->change->defined, cy_key_of_pointer(type), type);
}

static bool register_type(const draft *d) {
    cy_registry *registry = d->registry;
    uint32_t edits = registry->name_edits.count;
    if (!CY_RESERVE(registry->heap, registry->types, (size_t)registry->types.count + 1) ||
        (d->old && !move_names(d, d->old, d->old, NULL)) || !move_names(d, d->type, NULL, d->type) ||
        !claim(d, d->type)) {
        cy_registry_undo_names(registry, edits);
        return false;
    }
    registry->types.items[registry->types.count++] = d->type;
    if (d->old)
        d->old->successor = d->type;
    if (!d->change)
        registry->name_edits.count = 0;
    return true;
}

// Registers the type, or frees it.
static const cy_type *finish_type(const draft *d, bool ok) {
    const cy_type *result = NULL;
    if (ok && !d->type->arena->heap.failed) {
        if (d->old && !d->change->options.force && cy_types_equal(d->type, d->old))
            result = claim(d, d->old) ? d->old : NULL;
        else if (register_type(d))
            return d->type;
    }
    if (ok && !result)
        cy_refuse_for_memory(d->problem);
    cy_type_free(d->type);
    return result;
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

// A C struct may be given more alignment than its members show, and the struct that holds it knows better.
static uint32_t shown_alignment(const cy_type *type) {
    uint32_t alignment = type->kind == CY_KIND_STRUCT ? 1 : type->alignment;
    for (uint32_t i = 0; i < type->member_count && alignment < type->alignment; i++) {
        uint32_t own = shown_alignment(type->members[i].type);
        alignment = own > alignment ? own : alignment;
    }
    return alignment;
}

static bool check_c_offset(const cy_struct_def *def, const cy_field *member, cy_text *problem) {
    uint32_t alignment = shown_alignment(member->type);
    if (member->offset >= 0 && (uint32_t)member->offset + member->type->size <= def->size &&
        (uint32_t)member->offset % alignment == 0 && def->size % alignment == 0)
        return true;
    return cy_refuse(problem, "member %s of %s, at offset %d, is misaligned or outside the struct's %u bytes",
                     member->name, def->name, (int)member->offset, (unsigned)def->size);
}

bool cy_type_hold_member(cy_type *type, const cy_field *member, cy_text *problem) {
    const cy_type *inner = member->type;
    if (inner->nesting >= CY_MAX_NESTING)
        return cy_refuse(problem, "member %s nests %s past the limit of %d levels", member->name, type->name,
                         CY_MAX_NESTING);
    type->nesting = inner->nesting < type->nesting ? type->nesting : inner->nesting + 1;
    type->alignment = inner->alignment < type->alignment ? type->alignment : inner->alignment;
    type->is_plain &= inner->is_plain;
    type->holds_objects |= inner->holds_objects;
    return true;
}

static bool add_member(cy_type *type, cy_field *member, const cy_struct_def *def, cy_text *problem) {
    cy_field_owner owner = {"member", type->name};
    if (!cy_field_copy(type->arena, member, &def->members[type->member_count], owner, problem) ||
        !cy_field_check_storable(member, owner, problem) ||
        !cy_field_index(type->arena, &type->index, member, owner, problem) ||
        !(def->size ? check_c_offset(def, member, problem)
                    : cy_field_place(member, &type->size, owner, problem)) ||
        !cy_type_hold_member(type, member, problem))
        return false;
    type->member_count++;
    cy_span label = {member->name, cy_member_label_length(member->name)};
    return cy_index_offer(&type->arena->heap, &type->index, cy_index_span(CY_BY_LABEL, label), member) ||
           cy_refuse_for_memory(problem);
}

static bool park_members(const draft *d, cy_field *members, const cy_type *old) {
    cy_type *type = d->type;
    cy_parking parking = {.registry = d->registry,
                          .arena = type->arena,
                          .owner = {"member", type->name},
                          .old_owner = old,
                          .fields = members,
                          .count = type->member_count,
                          .size = &type->size,
                          .problem = d->problem};
    bool ok = cy_park_fields(&parking, old->members, cy_type_stored_count(old));
    type->parked_count = parking.count - type->member_count;
    for (uint32_t i = type->member_count; ok && i < parking.count; i++)
        ok = cy_type_hold_member(type, &members[i], d->problem);
    return ok;
}

static bool add_members(const draft *d, const cy_struct_def *def) {
    cy_type *type = d->type;
    cy_text *problem = d->problem;
    const cy_type *old = parking_source(d);
    cy_field *members = CY_NEW_ARRAY(type->arena, cy_field,
                                     (size_t)def->member_count + (old ? cy_type_stored_count(old) : 0));
    if (!members)
        return cy_refuse_for_memory(problem);
    type->members = members;
    type->nesting = 1;
    type->size = def->size;
    type->alignment = def->size && def->alignment ? def->alignment : 1;
    for (uint32_t i = 0; i < def->member_count; i++)
        if (!add_member(type, &members[i], def, problem))
            return false;
    if (old && !park_members(d, members, old))
        return false;
    while (def->size % type->alignment)
        type->alignment /= 2;
    type->size = cy_align_offset(type->size ? type->size : 1, type->alignment);
    return true;
}

static bool build_initial(cy_registry *registry, cy_type *type, cy_text *problem) {
    char *initial = NULL;
    // Defaults that hold containers of structs can double at each level, while the layouts stay small.
    size_t most_used = registry->heap->used + type->size + CY_MAX_LAYOUT_SIZE;
    for (const cy_field *member = type->members; member < type->members + type->member_count; member++) {
        if (!member->literal && !member->type->initial)
            continue;
        if (!initial)
            type->initial = initial = cy_arena_alloc(type->arena, 1, type->size);
        if (!initial)
            return cy_refuse_for_memory(problem);
        if (!cy_field_set_default(registry, member, initial, (cy_field_owner){"member", type->name}, problem))
            return false;
        if (registry->heap->used > most_used)
            return cy_refuse(problem, "the default of member %s takes %s past the limit of %d MiB",
                             member->name, type->name, CY_MAX_LAYOUT_SIZE >> 20);
    }
    bool is_all_zero = initial && !initial[0] && memcmp(initial, initial + 1, type->size - 1) == 0;
    if (is_all_zero)
        type->initial = NULL;
    return true;
}

const cy_type *cy_registry_add_struct(cy_registry *registry, const cy_struct_def *def, cy_text *problem) {
    draft d = {registry, cy_open_change(registry), .problem = problem};
    if (!start_type(&d, (cy_terminal){CY_KIND_STRUCT, def->name, def->path}, def->origin, def->former_names))
        return NULL;
    cy_type *type = d.type;
    type->maker = cy_arena_string(type->arena, def->maker);
    type->breaker = cy_arena_string(type->arena, def->breaker);
    bool ok = check_c_layout(def, problem) && add_members(&d, def) && build_initial(registry, type, problem);
    return finish_type(&d, ok);
}

static bool add_enumerator(cy_type *type, cy_enumerator *added, const cy_enumerator *from, cy_text *problem) {
    if (!from->name || !*from->name)
        return cy_refuse(problem, "an enumerator of %s has no name", type->name);
    cy_key by_name = cy_index_name(CY_BY_NAME, from->name);
    cy_key by_key = cy_index_key(CY_BY_KEY, cy_key_of(from->id ? from->id : from->name));
    const cy_enumerator *namesake = cy_table_get(&type->index, by_name);
    const cy_enumerator *other = namesake ? namesake : cy_table_get(&type->index, by_key);
    if (other)
        return cy_refuse(problem, "%s has two enumerators with one %s: %s = %d and %s = %d", type->name,
                         namesake ? "name" : "id", other->name, (int)other->value, from->name,
                         (int)from->value);
    cy_heap *heap = &type->arena->heap;
    added->name = cy_arena_string(type->arena, from->name);
    added->label = from->label && *from->label ? cy_arena_string(type->arena, from->label) : added->name;
    added->value = from->value;
    added->id = from->id ? cy_arena_string(type->arena, from->id) : added->name;
    added->former_names = from->former_names;
    cy_former_names_copy(type->arena, &added->former_names);
    for (const char *const *name = added->former_names; name && *name; name++)
        cy_index_offer(heap, &type->index, cy_index_name(CY_BY_FORMER_NAME, *name), added);
    if (added->id && !cy_equal(added->id, added->name))
        cy_index_offer(heap, &type->index, cy_index_name(CY_BY_FORMER_NAME, added->id), added);
    cy_table_put(heap, &type->index, by_name, added);
    cy_table_put(heap, &type->index, by_key, added);
    cy_index_offer(heap, &type->index, cy_index_name(CY_BY_LABEL, added->label), added);
    cy_index_offer(heap, &type->index, cy_index_key(CY_BY_VALUE, (uint32_t)added->value), added);
    return !heap->failed || cy_refuse_for_memory(problem);
}

const cy_type *cy_registry_add_enum(cy_registry *registry, const cy_enum_def *def, cy_text *problem) {
    draft d = {registry, cy_open_change(registry), .problem = problem};
    if (!start_type(&d, (cy_terminal){CY_KIND_ENUM, def->name, def->path}, def->origin, def->former_names))
        return NULL;
    cy_type *type = d.type;
    const cy_type *old = parking_source(&d);
    size_t room = (size_t)def->enumerator_count + (old ? old->enumerator_count + old->parked_count : 0);
    cy_enumerator *enumerators = CY_NEW_ARRAY(type->arena, cy_enumerator, room);
    bool ok = enumerators || cy_refuse_for_memory(problem);
    for (uint32_t i = 0; ok && i < def->enumerator_count; i++)
        ok = add_enumerator(type, &enumerators[i], &def->enumerators[i], problem);
    type->size = type->alignment = sizeof(int32_t);
    type->enumerators = enumerators;
    type->enumerator_count = def->enumerator_count;
    if (ok && def->enumerator_count && enumerators[0].value)
        type->initial = &enumerators[0].value;
    if (ok && old)
        ok = cy_park_enumerators(type, enumerators, old) || cy_refuse_for_memory(problem);
    return finish_type(&d, ok);
}
