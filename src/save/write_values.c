// Writing values, and the types and classes that describe them. Recursion goes only as deep as those nest.
#include "runtime/timelines.h"
#include "save/writer.h"

#include <string.h>

void cy_save_put(cy_text *out, uint64_t number, size_t size) {
    uint8_t bytes[sizeof number];
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(number >> 8 * i);
    cy_text_add_chars(out, (const char *)bytes, size);
}

// A number of 1, 4 or 8 bytes, whole or real.
static void put_bits(cy_text *out, const void *value, size_t size) {
    uint32_t half = 0;
    uint64_t whole = *(const uint8_t *)value;
    if (size == sizeof half)
        whole = *(const uint32_t *)memcpy(&half, value, size);
    else if (size == sizeof whole)
        memcpy(&whole, value, size);
    cy_save_put(out, whole, size);
}

void cy_save_put_double(cy_text *out, double value) {
    put_bits(out, &value, sizeof value);
}

static void put_chars(cy_text *out, const char *chars, size_t length) {
    cy_save_put(out, length, 4);
    cy_text_add_chars(out, chars, length);
}

static void put_name(cy_text *out, const char *name) {
    put_chars(out, name, strlen(name));
}

// 0 if it is not listed yet.
static uint32_t number_in(const cy_save_list *list, const void *entry) {
    return (uint32_t)(uintptr_t)cy_table_get(&list->numbers, cy_key_of_pointer(entry));
}

static uint32_t enlist(cy_save_list *list, const void *entry) {
    uint32_t number = list->numbers.count + 1;
    cy_table_put(list->bytes.heap, &list->numbers, cy_key_of_pointer(entry), (void *)(uintptr_t)number);
    return number;
}

static uint32_t name_class(cy_save_writer *writer, const cy_class *cls) {
    if (!cls || number_in(&writer->names, cls))
        return number_in(&writer->names, cls);
    put_name(&writer->names.bytes, cls->name);
    cy_save_put(&writer->names.bytes, cls->shape.origin, 1);
    return enlist(&writer->names, cls);
}

// Its type has been described.
static void put_field(const cy_save_writer *writer, cy_text *out, const cy_field *field) {
    cy_save_put(out, field->key, 8);
    put_name(out, field->name);
    cy_save_put(out, number_in(&writer->types, field->type), 4);
    cy_save_put(out, (field->flags & CY_FIELD_PARKED) != 0, 1);
}

static void put_fields(const cy_save_writer *writer, cy_text *out, const cy_field *fields, uint32_t count) {
    cy_save_put(out, count, 4);
    for (uint32_t i = 0; i < count; i++)
        put_field(writer, out, &fields[i]);
}

static void put_enumerators(cy_text *out, const cy_type *type) {
    cy_save_put(out, type->enumerator_count + type->parked_count, 4);
    cy_save_put(out, type->parked_count, 4);
    for (uint32_t i = 0; i < type->enumerator_count + type->parked_count; i++) {
        const cy_enumerator *enumerator = &type->enumerators[i];
        put_name(out, enumerator->id);
        put_name(out, enumerator->name);
        put_name(out, enumerator->label);
        cy_save_put(out, (uint32_t)enumerator->value, 4);
    }
}

// Each comes after those that it holds.
static void describe_type(cy_save_writer *writer, const cy_type *type) {
    if (!type || number_in(&writer->types, type) || writer->world->heap.failed)
        return;
    describe_type(writer, type->item);
    describe_type(writer, type->value);
    for (uint32_t i = 0; type->kind == CY_KIND_STRUCT && i < cy_type_stored_count(type); i++)
        describe_type(writer, type->members[i].type);
    cy_text *out = &writer->types.bytes;
    cy_save_put(out, type->kind, 1);
    if (type->kind == CY_KIND_STRUCT) {
        put_name(out, type->name);
        put_fields(writer, out, type->members, cy_type_stored_count(type));
    } else if (type->kind == CY_KIND_ENUM) {
        put_name(out, type->name);
        put_enumerators(out, type);
    } else if (type->cls) {
        cy_save_put(out, name_class(writer, type->cls), 4);
    }
    if (type->item)
        cy_save_put(out, number_in(&writer->types, type->item), 4);
    if (type->value)
        cy_save_put(out, number_in(&writer->types, type->value), 4);
    enlist(&writer->types, type);
}

static void put_code(cy_save_writer *writer, cy_text *out, const cy_class_code *code) {
    cy_save_put(out, code->state.count, 4);
    CY_EACH (const cy_field, field, code->state) {
        describe_type(writer, field->type);
        put_field(writer, out, field);
    }
    cy_save_put(out, code->timelines.count, 4);
    CY_EACH (const cy_timeline, timeline, code->timelines) {
        cy_save_put(out, timeline->component, 8);
        put_bits(out, &timeline->length, 4);
        put_bits(out, &timeline->play_rate, 4);
        cy_save_put(out, timeline->is_looping, 1);
    }
}

uint32_t cy_save_describe_class(cy_save_writer *writer, const cy_class *cls) {
    if (!cls || number_in(&writer->classes, cls))
        return number_in(&writer->classes, cls);
    const cy_shape *shape = &cls->shape;
    uint32_t parent = cy_save_describe_class(writer, shape->parent);
    cy_text *out = &writer->classes.bytes;
    cy_save_put(out, name_class(writer, cls), 4);
    cy_save_put(out, parent, 4);
    cy_save_put(out, (uintptr_t)cy_table_get(&writer->world->objects.created, cy_key_of_pointer(cls)), 8);
    for (uint32_t i = 0; i < cy_shape_stored_count(shape); i++)
        describe_type(writer, shape->variables[i].type);
    put_fields(writer, out, shape->variables, cy_shape_stored_count(shape));
    cy_save_put(out, shape->method_count, 4);
    for (uint32_t i = 0; i < shape->method_count; i++) {
        cy_save_put(out, shape->methods[i]->key, 8);
        put_name(out, shape->methods[i]->name);
    }
    put_code(writer, out, cls->code ? cls->code : &(cy_class_code){0});
    return enlist(&writer->classes, cls);
}

void cy_save_write_fields(cy_save_writer *writer, const cy_field *fields, uint32_t count,
                          const void *values) {
    for (uint32_t i = 0; i < count; i++) {
        cy_save_write_value(writer, fields[i].type, (const char *)values + fields[i].offset);
        if (fields[i].flags & CY_FIELD_PARKED)
            put_bits(&writer->body, (const char *)values + cy_parked_flag_offset(&fields[i]), 1);
    }
}

static void write_map(cy_save_writer *writer, const cy_type *type, const cy_map *map) {
    cy_save_put(&writer->body, (uint32_t)cy_map_count(map), 4);
    for (cy_map_cursor at = {0}; cy_map_next(type, map, &at);) {
        cy_save_write_value(writer, type->item, at.key);
        if (type->value)
            cy_save_write_value(writer, type->value, at.value);
    }
}

void cy_save_write_value(cy_save_writer *writer, const cy_type *type, const void *value) {
    cy_text *out = &writer->body;
    switch (type->kind) {
    case CY_KIND_NAME:
    case CY_KIND_STRING:
    case CY_KIND_TEXT:
        put_chars(out, cy_string_chars(*(cy_string *const *)value),
                  cy_string_length(*(cy_string *const *)value));
        break;
    case CY_KIND_STRUCT:
        // Every value takes a byte, so that a save's size bounds the memory that it needs.
        if (!cy_type_stored_count(type))
            cy_save_put(out, 0, 1);
        cy_save_write_fields(writer, type->members, cy_type_stored_count(type), value);
        break;
    case CY_KIND_CLASS: cy_save_put(out, name_class(writer, *(const cy_class *const *)value), 4); break;
    case CY_KIND_DELEGATE:
        cy_save_put(out, ((const cy_delegate *)value)->object, 8);
        cy_save_put(out, ((const cy_delegate *)value)->function, 8);
        break;
    case CY_KIND_ARRAY:
        cy_save_put(out, (uint32_t)((const cy_array *)value)->count, 4);
        for (int32_t i = 0; i < ((const cy_array *)value)->count; i++)
            cy_save_write_value(writer, type->item, cy_array_at(value, type->item, i));
        break;
    case CY_KIND_SET:
    case CY_KIND_MAP: write_map(writer, type, *(cy_map *const *)value); break;
    default: put_bits(out, value, type->size);
    }
}
