// Working out a migration. Nested structs are flattened, so that runs of plain bytes become one copy.
#include "types/field_match.h"
#include "types/migration_steps.h"

// Out of memory, these add nothing, and the arena says so.
static cy_migration *start(cy_migrator *migrator) {
    cy_migration *migration = CY_NEW(migrator->arena, cy_migration);
    if (migration)
        migration->heap = migrator->heap;
    return migration;
}

static bool continues(const cy_migration_step *last, const cy_migration_step *step) {
    return last->kind == CY_STEP_BYTES && step->kind == CY_STEP_BYTES && last->constant == step->constant &&
           last->to + (int32_t)last->size == step->to && last->from + (int32_t)last->size == step->from;
}

static void add(cy_migrator *migrator, cy_migration *migration, cy_migration_step step) {
    if (!migration)
        return;
    uint32_t count = migration->steps.count;
    if (count && continues(&migration->steps.items[count - 1], &step))
        migration->steps.items[count - 1].size += step.size;
    else
        (void)CY_PUSH(&migrator->arena->heap, migration->steps, step);
}

static cy_migration_step copy_step(const cy_type *type) {
    return (cy_migration_step){type->is_plain ? CY_STEP_BYTES : CY_STEP_COPY, .size = type->size,
                               .to_type = type};
}

static void add_constant(cy_migrator *migrator, cy_migration *migration, const cy_field *to,
                         const char *constant, int32_t offset) {
    cy_migration_step step = copy_step(to->type);
    step.to = to->offset;
    step.from = offset;
    step.constant = constant;
    if (constant)
        add(migrator, migration, step);
}

static void add_conversion(cy_migrator *migrator, cy_migration *migration, const cy_field *to,
                           const cy_field *from) {
    static const bool HELD = true;
    const cy_migration *inner = cy_migration_of(migrator, to->type, from->type);
    if (!inner)
        return;
    for (uint32_t i = 0; i < inner->steps.count; i++) {
        cy_migration_step step = inner->steps.items[i];
        step.to += to->offset;
        step.from += step.constant ? 0 : from->offset;
        add(migrator, migration, step);
    }
    if (to->flags & CY_FIELD_PARKED)
        add(migrator, migration,
            (cy_migration_step){CY_STEP_BYTES, cy_parked_flag_offset(to), .size = sizeof HELD,
                                .constant = (const char *)&HELD});
}

// Where a field that gets no old value finds one.
typedef struct fallback {
    const char *values; // Laid out as the new fields are. NULL: all zeros.
    bool is_by_type;    // Each has its type's zero value instead
} fallback;

// A parked source may hold nothing, and then the next best is tried.
static void add_field(cy_migrator *migrator, cy_migration *migration, const cy_field_match *match,
                      const cy_field *to, fallback defaults) {
    const cy_old_field *source = cy_next_source(match, to, NULL);
    for (; source && source->field->flags & CY_FIELD_PARKED; source = cy_next_source(match, to, source)) {
        cy_migration *held = start(migrator), *otherwise = start(migrator);
        add_conversion(migrator, held, to, source->field);
        add(migrator, migration,
            (cy_migration_step){CY_STEP_IF_PARKED, .flag = cy_parked_flag_offset(source->field),
                                .first = held, .second = otherwise});
        migration = otherwise;
    }
    if (source)
        add_conversion(migrator, migration, to, source->field);
    else if (!(to->flags & CY_FIELD_PARKED))
        add_constant(migrator, migration, to, defaults.is_by_type ? to->type->initial : defaults.values,
                     defaults.is_by_type ? 0 : to->offset);
}

static const cy_migration *plan_fields(cy_migrator *migrator, const cy_field *to, uint32_t to_count,
                                       fallback defaults, const cy_field *from, uint32_t from_count) {
    cy_migration *migration = start(migrator);
    cy_field_match match;
    if (!cy_match_fields(migrator->arena, &match, to, to_count, from, from_count))
        return NULL;
    for (uint32_t i = 0; i < to_count; i++)
        add_field(migrator, migration, &match, &to[i], defaults);
    return migrator->arena->heap.failed ? NULL : migration;
}

const cy_migration *cy_migration_of_fields(cy_migrator *migrator, const cy_field *to, uint32_t to_count,
                                           const void *defaults, const cy_field *from, uint32_t from_count) {
    return plan_fields(migrator, to, to_count, (fallback){defaults, !defaults}, from, from_count);
}

// An enumerator that has been purged gives the zero value.
static cy_migration_step enum_step(cy_migrator *migrator, const cy_type *to, const cy_type *from) {
    uint32_t count = from->enumerator_count + from->parked_count;
    int32_t *values = CY_NEW_ARRAY(migrator->arena, int32_t, count);
    int32_t zero = to->initial ? *(const int32_t *)to->initial : 0;
    bool is_same = true;
    for (uint32_t i = 0; values && i < count; i++) {
        const cy_enumerator *heir = cy_enumerator_heir(to, from, &from->enumerators[i]);
        values[i] = heir ? heir->value : zero;
        is_same &= values[i] == from->enumerators[i].value;
    }
    return is_same ? copy_step(to) : (cy_migration_step){CY_STEP_ENUM, .from_type = from, .values = values};
}

static cy_migration_step value_step(cy_migrator *migrator, const cy_type *to, const cy_type *from) {
    if (cy_type_same_layout(to, from))
        return copy_step(to);
    if (to->kind == CY_KIND_ENUM)
        return enum_step(migrator, to, from);
    cy_migration_step step = {to->kind == CY_KIND_STRING ? CY_STEP_SPELL : CY_STEP_WIDEN, .to_type = to,
                              .from_type = from};
    if (to->item) {
        step.kind = to->kind == CY_KIND_ARRAY ? CY_STEP_ARRAY : CY_STEP_MAP;
        step.first = cy_migration_of(migrator, to->item, from->item ? from->item : from);
        step.second = to->value ? cy_migration_of(migrator, to->value, from->value) : NULL;
    }
    return step;
}

const cy_migration *cy_migration_of(cy_migrator *migrator, const cy_type *to, const cy_type *from) {
    cy_key key = cy_key_join(cy_key_of_pointer(to), cy_key_of_pointer(from));
    const cy_migration *migration = cy_table_get(&migrator->known, key);
    if (migration)
        return migration;
    if (to != from && to->kind == CY_KIND_STRUCT) {
        migration = plan_fields(migrator, to->members, cy_type_stored_count(to), (fallback){to->initial},
                                from->members, cy_type_stored_count(from));
    } else {
        cy_migration *single = start(migrator);
        add(migrator, single, value_step(migrator, to, from));
        migration = single;
    }
    cy_heap *heap = &migrator->arena->heap;
    return !heap->failed && cy_table_put(heap, &migrator->known, key, migration) ? migration : NULL;
}
