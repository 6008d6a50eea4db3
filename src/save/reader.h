// What the parts of restoring share.
//
// Nothing that is read is trusted. After the first failure every read gives zeros, so code need only check
// before it follows what it has read. A function that gives false or NULL has failed the reader, or run out
// of memory.
#ifndef CY_SAVE_READER_H
#define CY_SAVE_READER_H

#include "runtime/world.h"
#include "types/migration.h"

typedef struct cy_saved_name {
    const char *name;
    cy_origin origin;
    const cy_class *loaded; // NULL if the program lacks it
} cy_saved_name;

typedef struct cy_saved_class {
    cy_class former; // A stand-in for the class as it was saved
    cy_class_code code;
    const cy_saved_name *name;
    const cy_class *cls; // The loaded class, or else the stand-in
    uint64_t created;
} cy_saved_class;

typedef struct cy_save_reader {
    cy_world *world;
    cy_diagnostics *diagnostics;
    cy_status status;
    const uint8_t *start, *next, *end;
    uint64_t allowance; // Of memory for values

    cy_arena arena;
    cy_text problem;
    cy_migrator migrator;
    cy_saved_name *names;
    const cy_type **types;
    cy_saved_class *classes;
    uint32_t name_count, type_count, class_count;
    cy_table classes_by_cls;
    const cy_class *component; // TimelineComponent, whose layout the runtime relies on
    cy_table used;             // The classes, structs, parked fields and enumerators that values have used
} cy_save_reader;

static inline bool cy_save_is_sound(const cy_save_reader *reader) {
    return reader->status == CY_OK && !reader->world->heap.failed;
}

// Each fails the reader, and gives false. Only the first failure is reported.
bool cy_save_refuse(cy_save_reader *reader, cy_status status, const char *code, const char *format, ...)
    CY_PRINTF(4, 5);
bool cy_save_damaged(cy_save_reader *reader, const char *what);
// Gives whether the reader is still sound.
bool cy_save_expect(cy_save_reader *reader, bool condition, const char *otherwise);

uint64_t cy_save_get(cy_save_reader *reader, size_t size);
// Into a number of 1, 4 or 8 bytes, whole or real.
void cy_save_get_bits(cy_save_reader *reader, void *value, size_t size);
double cy_save_get_double(cy_save_reader *reader);
bool cy_save_get_bool(cy_save_reader *reader);
// Of items that each take at least `least` bytes.
uint32_t cy_save_get_count(cy_save_reader *reader, size_t least);
// From 1 to `count`, or 0 for none.
uint32_t cy_save_get_number(cy_save_reader *reader, uint32_t count);
// The same, where there must be one: 0 is a failure.
uint32_t cy_save_get_entry(cy_save_reader *reader, uint32_t count);
// These point into the save, and into the arena. Neither is NULL.
const char *cy_save_get_chars(cy_save_reader *reader, uint32_t *length);
const char *cy_save_get_name(cy_save_reader *reader);
// Before `size` bytes are allocated for values that are yet to be read.
bool cy_save_afford(cy_save_reader *reader, uint64_t size);
void cy_save_note_use(cy_save_reader *reader, const void *part);
// The class that an object or a class value needs.
const cy_class *cy_save_need_class(cy_save_reader *reader, const cy_saved_name *name);

// The names, types and classes.
bool cy_save_read_descriptions(cy_save_reader *reader);
// Both fill zeroed memory, which has to be destroyed after a failure too.
void cy_save_read_value(cy_save_reader *reader, const cy_type *type, void *value);
void cy_save_read_fields(cy_save_reader *reader, const cy_field *fields, uint32_t count, void *values);
// Into a world that has none. An object's class is the stand-in, but for a TimelineComponent's.
bool cy_save_read_objects(cy_save_reader *reader);
// The object in the slot whose number comes next.
cy_instance *cy_save_get_object(cy_save_reader *reader);
bool cy_save_read_waits(cy_save_reader *reader);
// Warns of the values that the present program has no place for.
bool cy_save_warn_of_losses(cy_save_reader *reader);

#endif
