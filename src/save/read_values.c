// Reading values in their saved layouts. Recursion goes only as deep as types nest, which has been checked.
#include "save/reader.h"

void cy_save_read_fields(cy_save_reader *reader, const cy_field *fields, uint32_t count, void *values) {
    for (uint32_t i = 0; i < count && cy_save_is_sound(reader); i++) {
        cy_save_read_value(reader, fields[i].type, (char *)values + fields[i].offset);
        if (fields[i].flags & CY_FIELD_PARKED && cy_save_get_bool(reader)) {
            ((bool *)values)[cy_parked_flag_offset(&fields[i])] = true;
            cy_save_note_use(reader, &fields[i]);
        }
    }
}

static void read_string(cy_save_reader *reader, const cy_type *type, cy_string **string) {
    uint32_t length;
    const char *chars = cy_save_get_chars(reader, &length);
    if (length)
        (type->kind == CY_KIND_NAME ? cy_name_set : cy_string_set)(&reader->world->heap, string, chars,
                                                                   length);
}

static void read_array(cy_save_reader *reader, const cy_type *item, cy_array *array) {
    int32_t count = (int32_t)cy_save_get_count(reader, 1);
    if (cy_save_afford(reader, (uint64_t)count * item->size) &&
        cy_array_resize(&reader->world->heap, item, array, count))
        for (int32_t i = 0; i < count && cy_save_is_sound(reader); i++)
            cy_save_read_value(reader, item, cy_array_at(array, item, i));
}

static bool read_entry(cy_save_reader *reader, const cy_type *type, cy_map *map) {
    cy_map_cursor entry = cy_map_start_entry(map);
    cy_save_read_value(reader, type->item, entry.key);
    if (type->value)
        cy_save_read_value(reader, type->value, entry.value);
    if (cy_save_is_sound(reader) && cy_map_finish_entry(type, map))
        return true;
    cy_map_abandon_entry(&reader->world->heap, type, map);
    return cy_save_damaged(reader, "a map or set has the same key twice");
}

static void read_map(cy_save_reader *reader, const cy_type *type, cy_map **map) {
    uint32_t count = cy_save_get_count(reader, 1);
    uint64_t entry_size = (uint64_t)type->item->size + (type->value ? type->value->size : 0);
    if (count && cy_save_afford(reader, count * entry_size))
        *map = cy_map_create(&reader->world->heap, type, (int32_t)count);
    while (*map && count && read_entry(reader, type, *map))
        count--;
}

static void read_struct(cy_save_reader *reader, const cy_type *type, void *value) {
    if (!cy_type_stored_count(type))
        cy_save_expect(reader, !cy_save_get(reader, 1), "an empty struct holds something");
    cy_save_read_fields(reader, type->members, cy_type_stored_count(type), value);
    cy_save_note_use(reader, type);
}

static const cy_class *get_class(cy_save_reader *reader) {
    uint32_t number = cy_save_get_number(reader, reader->name_count);
    return number ? cy_save_need_class(reader, &reader->names[number - 1]) : NULL;
}

// Any handle is a valid object value: one that names no object reads as None, and every use of an object
// checks its class.
void cy_save_read_value(cy_save_reader *reader, const cy_type *type, void *value) {
    switch (type->kind) {
    case CY_KIND_BOOL: *(bool *)value = cy_save_get_bool(reader); break;
    case CY_KIND_NAME:
    case CY_KIND_STRING:
    case CY_KIND_TEXT: read_string(reader, type, value); break;
    case CY_KIND_ENUM:
        cy_save_get_bits(reader, value, type->size);
        cy_save_note_use(reader, cy_type_enumerator_of(type, *(int32_t *)value));
        break;
    case CY_KIND_STRUCT: read_struct(reader, type, value); break;
    case CY_KIND_CLASS: *(const cy_class **)value = get_class(reader); break;
    case CY_KIND_DELEGATE:
        ((cy_delegate *)value)->object = cy_save_get(reader, 8);
        ((cy_delegate *)value)->function = cy_save_get(reader, 8);
        break;
    case CY_KIND_ARRAY: read_array(reader, type->item, value); break;
    case CY_KIND_SET:
    case CY_KIND_MAP: read_map(reader, type, value); break;
    default: cy_save_get_bits(reader, value, type->size);
    }
}
