// Reading the host's declarations.
#ifndef CY_EMBED_HOST_READER_H
#define CY_EMBED_HOST_READER_H

#include "types/offers.h"
#include "types/span.h"

// Every span is a part of `text`. What is read goes in `arena`. A function that gives false has added the
// cause to `problem`, unless the arena is out of memory.
typedef struct cy_host_reader {
    cy_registry *registry;
    cy_arena *arena;
    const char *text;
    cy_text *problem;
} cy_host_reader;

// Adds the column of `at`, and the text. Gives false.
bool cy_host_refuse(const cy_host_reader *reader, const char *at, const char *format, ...) CY_PRINTF(3, 4);

// Whether the whole text is UTF-8, with its quotes and brackets closed.
bool cy_host_check_text(const cy_host_reader *reader);
// Takes the word off `rest`, if a space follows it there.
bool cy_host_take_word(cy_span *rest, const char *word);
// A name, which is in quotes if it has punctuation.
bool cy_host_read_name(const cy_host_reader *reader, cy_span span, const char **name);
// `int Points = 1`
bool cy_host_read_field(const cy_host_reader *reader, cy_span span, cy_offered_field *field);
// `Name(int A) -> exec Done, int B`: the name, whole, and the three lists.
bool cy_host_read_signature(const cy_host_reader *reader, cy_span span, cy_offer *offer);
// The whole text, as cy_add_function takes it.
bool cy_host_read_function(const cy_host_reader *reader, cy_offer *offer);

#endif
