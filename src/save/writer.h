// What the parts of saving share. Out of memory, they all go on, and the world's heap says so.
#ifndef CY_SAVE_WRITER_H
#define CY_SAVE_WRITER_H

#include "runtime/world.h"

// One of the lists that a save starts with. Entries are added as they are first used.
typedef struct cy_save_list {
    cy_text bytes;
    cy_table numbers; // From 1, by pointer
} cy_save_list;

typedef struct cy_save_writer {
    cy_world *world;
    cy_save_list names, types, classes;
    cy_text body;
} cy_save_writer;

// The low `size` bytes, lowest first.
void cy_save_put(cy_text *out, uint64_t number, size_t size);
void cy_save_put_double(cy_text *out, double value);

// Writes a value to the body.
void cy_save_write_value(cy_save_writer *writer, const cy_type *type, const void *value);
void cy_save_write_fields(cy_save_writer *writer, const cy_field *fields, uint32_t count, const void *values);

// The class's number in `classes`.
uint32_t cy_save_describe_class(cy_save_writer *writer, const cy_class *cls);

#endif
