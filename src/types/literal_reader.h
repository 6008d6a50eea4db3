// What the two halves of cy_value_parse share. Not for other layers.
#ifndef CY_TYPES_LITERAL_READER_H
#define CY_TYPES_LITERAL_READER_H

#include "types/definitions.h"
#include "types/literal.h"

typedef struct cy_literal_reader {
    cy_registry *registry;
    cy_heap *heap;
    cy_text *problem;
    cy_text word;      // Scratch
    uint32_t inferred; // How many inferred structs enclose the value in hand
} cy_literal_reader;

// Starts the problem with the offending text, cut short if it is long, and gives false.
bool cy_literal_refuse(cy_literal_reader *reader, cy_span text, const char *format, ...) CY_PRINTF(3, 4);
// Ends the problem with the type's members or enumerators, and the nearest to `written`, which may be NULL.
// Gives false.
bool cy_literal_list_choices(cy_literal_reader *reader, const cy_type *type, const char *written);
// The span without its quotes, terminated. Valid until the next call. NULL when out of memory.
const char *cy_literal_word(cy_literal_reader *reader, cy_span span);

// The characters as they stand.
bool cy_literal_set_string(cy_literal_reader *reader, const cy_type *type, cy_span chars, void *value);
// A string inside brackets: bare, quoted, or one of Unreal's text macros.
bool cy_literal_read_string(cy_literal_reader *reader, const cy_type *type, cy_span span, void *value);
// Anything but a string, struct or container. The span is trimmed and not empty.
bool cy_literal_read_scalar(cy_literal_reader *reader, const cy_type *type, cy_span span, void *value);

#endif
