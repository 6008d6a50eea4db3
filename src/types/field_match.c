#include "types/field_match.h"

#include "types/definitions.h"
#include "types/migration.h"

static bool has_name(const cy_type *type, const char *name) {
    for (const char *const *former = type->former_names; former && *former; former++)
        if (cy_equal_folded(*former, name))
            return true;
    return cy_equal_folded(type->name, name);
}

bool cy_type_is_version_of(const cy_type *to, const cy_type *from) {
    if (to == from || to->kind != from->kind)
        return to == from;
    if (to->item)
        return cy_type_is_version_of(to->item, from->item) &&
               (!to->value || cy_type_is_version_of(to->value, from->value));
    return to->registry == from->registry ? cy_type_latest(to) == cy_type_latest(from)
                                          : has_name(to, from->name);
}

bool cy_type_migrates(const cy_type *to, const cy_type *from) {
    cy_kind kind = from->kind;
    if (cy_type_is_version_of(to, from))
        return true;
    switch (to->kind) {
    case CY_KIND_INT:
    case CY_KIND_FLOAT: return kind == CY_KIND_BYTE;
    case CY_KIND_INT64: return kind == CY_KIND_BYTE || kind == CY_KIND_INT;
    case CY_KIND_DOUBLE: return kind == CY_KIND_BYTE || kind == CY_KIND_INT || kind == CY_KIND_FLOAT;
    case CY_KIND_STRING:
        return cy_type_is_number(from) || cy_type_is_string(from) || kind == CY_KIND_BOOL ||
               kind == CY_KIND_ENUM;
    case CY_KIND_OBJECT:
    case CY_KIND_CLASS: return kind == to->kind && cy_class_is_a(from->cls, to->cls);
    case CY_KIND_ARRAY:
        return kind != CY_KIND_MAP && cy_type_migrates(to->item, from->item ? from->item : from);
    case CY_KIND_SET: return cy_type_migrates(to->item, kind == CY_KIND_SET ? from->item : from);
    case CY_KIND_MAP:
        return kind == CY_KIND_MAP && cy_type_migrates(to->item, from->item) &&
               cy_type_migrates(to->value, from->value);
    default: return false;
    }
}

// A field's own type beats a conversion, and after that a present value beats a parked one.
typedef enum rank { SAME, SAME_PARKED, CONVERTED, CONVERTED_PARKED, UNFIT } rank;

static rank rank_of(const cy_old_field *old, const cy_field *to) {
    bool was_parked = old->field->flags & CY_FIELD_PARKED;
    if (old->taker && old->taker != to)
        return UNFIT;
    if (cy_type_is_version_of(to->type, old->field->type))
        return was_parked ? SAME_PARKED : SAME;
    if (to->flags & CY_FIELD_PARKED || !cy_type_migrates(to->type, old->field->type))
        return UNFIT;
    return was_parked ? CONVERTED_PARKED : CONVERTED;
}

cy_old_field *cy_next_source(const cy_field_match *match, const cy_field *to, const cy_old_field *after) {
    cy_old_field *first = cy_table_get(&match->groups, to->key), *old = after ? after->next : first;
    for (unsigned wanted = after ? rank_of(after, to) : SAME; wanted < UNFIT; wanted++, old = first)
        for (; old; old = old->next)
            if (rank_of(old, to) == (rank)wanted)
                return old;
    return NULL;
}

typedef struct matcher {
    cy_heap *heap;
    cy_table keys, names; // Old fields. Only those that no new one has the key of are among the names.
    cy_table heirs;       // By old key
    cy_table matched;     // By new key
} matcher;

// Graph state, at its negative offsets, has names that many pins share.
static bool goes_by_name(const cy_field *field) {
    return field->offset >= 0 && !(field->flags & CY_FIELD_PARKED);
}

static void inherit(matcher *m, const cy_field *to, const cy_field *old) {
    if (old && !cy_table_get(&m->heirs, old->key) && !cy_table_get(&m->matched, to->key)) {
        cy_table_put(m->heap, &m->heirs, old->key, to);
        cy_table_put(m->heap, &m->matched, to->key, to);
    }
}

static void inherit_by_name(matcher *m, const cy_field *to, const char *name) {
    if (goes_by_name(to))
        inherit(m, to, cy_table_get(&m->names, cy_index_name(CY_BY_NAME, name)));
}

static void find_heirs(matcher *m, const cy_field *to, uint32_t to_count, const cy_field *from,
                       uint32_t from_count) {
    for (uint32_t i = 0; i < from_count; i++)
        cy_index_offer(m->heap, &m->keys, from[i].key, &from[i]);
    for (uint32_t i = 0; i < to_count; i++)
        if (!(to[i].flags & CY_FIELD_PARKED))
            inherit(m, &to[i], cy_table_get(&m->keys, to[i].key));
    for (uint32_t i = 0; i < from_count; i++)
        if (from[i].offset >= 0 && !cy_table_get(&m->heirs, from[i].key))
            cy_index_offer(m->heap, &m->names, cy_index_name(CY_BY_NAME, from[i].name), &from[i]);
    for (uint32_t i = 0; i < to_count; i++)
        inherit_by_name(m, &to[i], to[i].name);
    for (uint32_t i = 0; i < to_count; i++) {
        size_t count = 0;
        while (to[i].former_names && to[i].former_names[count])
            count++;
        while (count)
            inherit_by_name(m, &to[i], to[i].former_names[--count]);
    }
}

// A hidden variable may share its key with a descendant's, so all take their own type before any converts.
static void find_takers(const cy_field_match *match, const cy_field *to, uint32_t to_count, rank worst) {
    for (uint32_t i = 0; i < to_count; i++) {
        cy_old_field *best = to[i].flags & CY_FIELD_PARKED ? NULL : cy_next_source(match, &to[i], NULL);
        if (best && rank_of(best, &to[i]) <= worst)
            best->taker = &to[i];
    }
}

bool cy_match_fields(cy_arena *arena, cy_field_match *match, const cy_field *to, uint32_t to_count,
                     const cy_field *from, uint32_t from_count) {
    *match = (cy_field_match){CY_NEW_ARRAY(arena, cy_old_field, from_count)};
    if (!match->olds)
        return false;
    matcher m = {&arena->heap};
    find_heirs(&m, to, to_count, from, from_count);
    for (uint32_t i = from_count; i--;) {
        const cy_field *heir = cy_table_get(&m.heirs, from[i].key);
        cy_key key = heir ? heir->key : from[i].key;
        match->olds[i] = (cy_old_field){&from[i], heir, NULL, cy_table_get(&match->groups, key)};
        cy_table_put(&arena->heap, &match->groups, key, &match->olds[i]);
    }
    find_takers(match, to, to_count, SAME_PARKED);
    find_takers(match, to, to_count, CONVERTED_PARKED);
    return !arena->heap.failed;
}

static const cy_enumerator *enumerator_with_id(const cy_type *type, const char *id) {
    return cy_table_get(&type->index, cy_index_key(CY_BY_KEY, cy_key_of(id)));
}

const cy_enumerator *cy_enumerator_heir(const cy_type *to, const cy_type *from, const cy_enumerator *old) {
    const cy_enumerator *heir = enumerator_with_id(to, old->id);
    if (heir)
        return heir;
    // Parked ones may share a name, and only one can have it back.
    const cy_enumerator *holder = cy_table_get(&from->index, cy_index_name(CY_BY_NAME, old->name));
    holder = holder ? holder : cy_table_get(&from->index, cy_index_name(CY_BY_FORMER_NAME, old->name));
    heir = cy_table_get(&to->index, cy_index_name(CY_BY_NAME, old->name));
    return holder == old && heir && !enumerator_with_id(from, heir->id) ? heir : NULL;
}
