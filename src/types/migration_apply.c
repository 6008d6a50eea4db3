// Running a migration. Each step runs over a batch of values, so that an array pays for choosing it only
// once.
#include "types/definitions.h"
#include "types/literal.h"
#include "types/migration_steps.h"

// Small enough to stay in the cache from the first step to the last.
enum { BATCH_BYTES = 8 * 1024 };

typedef struct batch {
    char *to;
    const char *from;
    size_t to_stride, from_stride, count;
} batch;

static bool run(const cy_migration *migration, batch values, cy_text *problem);

bool cy_migration_apply(const cy_migration *migration, void *to, const void *from, cy_text *problem) {
    return run(migration, (batch){to, from, .count = 1}, problem);
}

// Copies the first and last `part` bytes of each, which cover it. A constant `part` needs no call.
static inline void copy_ends(batch values, size_t size, size_t part) {
    for (size_t i = 0; i < values.count; i++) {
        char *to = values.to + i * values.to_stride;
        const char *from = values.from + i * values.from_stride;
        memcpy(to, from, part);
        if (size > part)
            memcpy(to + size - part, from + size - part, part);
    }
}

static void copy_bytes(batch values, size_t size) {
    if (size <= 2)
        copy_ends(values, size, 1);
    else if (size >= 4 && size < 8)
        copy_ends(values, size, 4);
    else if (size >= 8 && size < 16)
        copy_ends(values, size, 8);
    else if (size >= 16 && size <= 32)
        copy_ends(values, size, 16);
    else
        copy_ends(values, size, size);
}

static void widen(const cy_migration_step *step, batch values) {
    bool is_int_to_double = step->from_type->kind == CY_KIND_INT && step->to_type->kind == CY_KIND_DOUBLE;
    for (size_t i = 0; i < values.count; i++) {
        void *to = values.to + i * values.to_stride;
        const void *from = values.from + i * values.from_stride;
        if (is_int_to_double) // By far the commonest
            *(double *)to = *(const int32_t *)from;
        else
            cy_value_convert(NULL, step->to_type, to, step->from_type, from);
    }
}

static bool spell(cy_heap *heap, const cy_type *type, cy_string **to, const void *from) {
    if (cy_type_is_string(type) && cy_string_length(*(cy_string *const *)from)) {
        cy_string_assign(heap, to, *(cy_string *const *)from);
        return true;
    }
    if (type->kind == CY_KIND_INT)
        return cy_string_set_integer(heap, to, *(const int32_t *)from);
    // The arena shows whether this text, and no earlier one, was cut short.
    cy_arena scratch;
    cy_arena_init(&scratch, heap);
    cy_text text = {.heap = &scratch.heap};
    cy_value_write(&text, type, from, &(cy_write_options){.exact = true});
    bool ok = !scratch.heap.failed && cy_string_set(heap, to, cy_text_string(&text), text.length);
    cy_arena_free(&scratch);
    return ok;
}

// A number that no enumerator has stays as it is.
static int32_t renumber(const cy_migration_step *step, int32_t value) {
    const cy_type *type = step->from_type;
    if ((uint32_t)value < type->enumerator_count && type->enumerators[value].value == value)
        return step->values[value];
    const cy_enumerator *old = cy_type_enumerator_of(type, value);
    return old ? step->values[old - type->enumerators] : value;
}

// The array has room. What it counts is always valid, so it can be destroyed after a failure.
static bool append(const cy_migration_step *step, cy_array *to, const char *from, size_t from_stride,
                   int32_t count, cy_text *problem) {
    const cy_type *item = step->to_type->item;
    int32_t most = (int32_t)(BATCH_BYTES / item->size) + 1;
    for (int32_t done = 0; done < count;) {
        int32_t size = count - done < most ? count - done : most;
        batch values = {cy_array_at(to, item, to->count), from + (size_t)done * from_stride, item->size,
                        from_stride, (size_t)size};
        memset(values.to, 0, values.count * item->size);
        to->count += size;
        done += size;
        if (!run(step->first, values, problem))
            return false;
    }
    return true;
}

static bool fill_array(cy_heap *heap, const cy_migration_step *step, cy_array *to, const void *from,
                       cy_text *problem) {
    const cy_type *type = step->from_type;
    const cy_array *array = type->kind == CY_KIND_ARRAY ? from : NULL;
    const cy_map *set = type->kind == CY_KIND_SET ? *(cy_map *const *)from : NULL;
    int32_t count = array ? array->count : type->item ? cy_map_count(set) : 1;
    if (!cy_array_reserve(heap, step->to_type->item, to, count))
        return cy_refuse_for_memory(problem);
    if (array)
        return append(step, to, array->items, type->item->size, count, problem);
    if (!type->item)
        return append(step, to, from, 0, 1, problem);
    for (cy_map_cursor at = {0}; cy_map_next(type, set, &at);)
        if (!append(step, to, at.key, 0, 1, problem))
            return false;
    return true;
}

static bool refuse_collision(const cy_type *type, const void *key, cy_text *problem) {
    cy_refuse(problem, "two %s of a %s would become one: ", type->value ? "keys" : "items", type->name);
    if (problem)
        cy_value_write(problem, type->item, key, &(cy_write_options){.exact = true});
    return false;
}

static bool add_entry(cy_heap *heap, const cy_migration_step *step, cy_map **to, cy_map_cursor old,
                      cy_text *problem) {
    const cy_type *type = step->to_type;
    cy_map_cursor added = cy_map_start_entry(*to);
    bool ok = cy_migration_apply(step->first, added.key, old.key, problem) &&
              (!type->value || cy_migration_apply(step->second, added.value, old.value, problem)) &&
              (cy_map_finish_entry(type, *to) || refuse_collision(type, added.key, problem));
    if (!ok)
        cy_map_abandon_entry(heap, type, *to);
    return ok;
}

static bool fill_map(cy_heap *heap, const cy_migration_step *step, cy_map **to, const void *from,
                     cy_text *problem) {
    const cy_type *type = step->from_type;
    const cy_map *map = type->item ? *(cy_map *const *)from : NULL;
    int32_t count = type->item ? cy_map_count(map) : 1;
    if (count && !(*to = cy_map_create(heap, step->to_type, count)))
        return cy_refuse_for_memory(problem);
    if (!type->item)
        return add_entry(heap, step, to, (cy_map_cursor){.key = (void *)from}, problem);
    for (cy_map_cursor at = {0}; cy_map_next(type, map, &at);)
        if (!add_entry(heap, step, to, at, problem))
            return false;
    return true;
}

static bool run_one(cy_heap *heap, const cy_migration_step *step, void *to, const void *from,
                    cy_text *problem) {
    switch (step->kind) {
    case CY_STEP_COPY:
        return cy_value_init_copy(heap, step->to_type, to, from) || cy_refuse_for_memory(problem);
    case CY_STEP_SPELL: return spell(heap, step->from_type, to, from) || cy_refuse_for_memory(problem);
    case CY_STEP_ARRAY: return fill_array(heap, step, to, from, problem);
    case CY_STEP_MAP: return fill_map(heap, step, to, from, problem);
    default: *(int32_t *)to = renumber(step, *(const int32_t *)from); return true;
    }
}

// Neighbours were mostly made at the same time, so they go the same way as one batch.
static bool run_choice(const cy_migration_step *step, batch values, cy_text *problem) {
    const char *flags = values.from + step->flag;
    for (size_t start = 0, end = 0; start < values.count; start = end) {
        char is_held = flags[start * values.from_stride];
        while (end < values.count && flags[end * values.from_stride] == is_held)
            end++;
        batch alike = {values.to + start * values.to_stride, values.from + start * values.from_stride,
                       values.to_stride, values.from_stride, end - start};
        if (!run(is_held ? step->first : step->second, alike, problem))
            return false;
    }
    return true;
}

static bool run_step(cy_heap *heap, const cy_migration_step *step, batch values, cy_text *problem) {
    switch (step->kind) {
    case CY_STEP_BYTES: copy_bytes(values, step->size); return true;
    case CY_STEP_WIDEN: widen(step, values); return true;
    case CY_STEP_IF_PARKED: return run_choice(step, values, problem);
    default:
        for (size_t i = 0; i < values.count; i++)
            if (!run_one(heap, step, values.to + i * values.to_stride, values.from + i * values.from_stride,
                         problem))
                return false;
        return true;
    }
}

static bool run(const cy_migration *migration, batch values, cy_text *problem) {
    for (uint32_t i = 0; i < migration->steps.count; i++) {
        const cy_migration_step *step = &migration->steps.items[i];
        batch part = {values.to + step->to, (step->constant ? step->constant : values.from) + step->from,
                      values.to_stride, step->constant ? 0 : values.from_stride, values.count};
        if (!run_step(migration->heap, step, part, problem))
            return false;
    }
    return true;
}
