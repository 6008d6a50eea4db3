// A reload makes room for what has gone, but a restore cannot change the program. So it says what it drops.
#include "save/reader.h"
#include "types/foreign.h"

#define LOST_CODE "lost-in-restore"

static bool is_used(const cy_save_reader *reader, const void *part) {
    return cy_table_get(&reader->used, cy_key_of_pointer(part)) != NULL;
}

static void warn_of_fields(cy_save_reader *reader, const char *owner, const cy_field *to, uint32_t to_count,
                           const cy_field *from, uint32_t from_count) {
    const bool *lost = cy_lost_fields(&reader->arena, to, to_count, from, from_count);
    for (uint32_t i = 0; lost && i < from_count; i++)
        if (lost[i] && (!(from[i].flags & CY_FIELD_PARKED) || is_used(reader, &from[i])))
            cy_report(reader->diagnostics, CY_WARNING, LOST_CODE, (cy_place){0},
                      "%s has no place for the saved %s %s, so its values are dropped", owner,
                      from[i].type->name, from[i].name);
}

static void warn_of_enumerators(cy_save_reader *reader, const cy_type *to, const cy_type *from) {
    for (uint32_t i = 0; i < from->enumerator_count + from->parked_count; i++)
        if (is_used(reader, &from->enumerators[i]) && cy_enumerator_is_lost(to, from, &from->enumerators[i]))
            cy_report(reader->diagnostics, CY_WARNING, LOST_CODE, (cy_place){0},
                      "%s no longer has the saved enumerator %s, so its first takes that one's place",
                      to->name, from->enumerators[i].label);
}

// If a whole type has gone, the fields that held it are what is named.
static void warn_of_type(cy_save_reader *reader, const cy_type *from) {
    bool is_enum = from->kind == CY_KIND_ENUM;
    const cy_type *to =
        is_enum || is_used(reader, from) ? cy_registry_find_type(reader->world->registry, from->name) : NULL;
    if (!to || to->kind != from->kind)
        return;
    if (is_enum)
        warn_of_enumerators(reader, to, from);
    else
        warn_of_fields(reader, to->name, to->members, cy_type_stored_count(to), from->members,
                       cy_type_stored_count(from));
}

bool cy_save_warn_of_losses(cy_save_reader *reader) {
    for (uint32_t i = 0; i < reader->type_count; i++)
        warn_of_type(reader, reader->types[i]);
    for (uint32_t i = 0; i < reader->class_count; i++) {
        const cy_saved_class *saved = &reader->classes[i];
        const cy_shape *to = &saved->cls->shape, *from = &saved->former.shape;
        if (is_used(reader, saved))
            warn_of_fields(reader, saved->cls->name, to->variables, cy_shape_stored_count(to),
                           from->variables, cy_shape_stored_count(from));
    }
    return cy_save_is_sound(reader);
}
