// A file that is being read, in any format.
#ifndef CY_FORMATS_INPUT_H
#define CY_FORMATS_INPUT_H

#include "formats/formats.h"
#include "types/span.h"

// What reading needs at every stage. What is read points into the source and the arena.
typedef struct cy_file_input {
    const cy_source *source;
    cy_diagnostics *diagnostics;
    cy_arena *arena;
} cy_file_input;

// Reports an error and returns false. Running out of memory gives false too, but is left for the caller to
// report.
bool cy_file_fail(const cy_file_input *input, const char *code, uint32_t line, const char *format, ...)
    CY_PRINTF(4, 5);

// The source as well-formed UTF-8, with no byte-order mark. Outside quotes, a no-break space becomes a space
// and a lone CR an LF. It refuses git's conflict markers.
bool cy_file_decode(const cy_file_input *input, cy_span *text);

#endif
