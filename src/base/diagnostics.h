// Errors and warnings, each with its cause and place.
#ifndef CY_BASE_DIAGNOSTICS_H
#define CY_BASE_DIAGNOSTICS_H

#include "base/arena.h"
#include "base/list.h"
#include "base/table.h"
#include "base/text.h"
#include "cyanotype/cyanotype.h"

// What does not apply is NULL or 0.
typedef struct cy_place {
    const char *file, *graph, *node, *pin;
    const char *node_id;
    uint32_t line;
} cy_place;

typedef struct cy_diagnostic {
    cy_severity severity;
    const char *code; // Stable, such as "type-mismatch"
    const char *message;
    cy_place place;
} cy_diagnostic;

typedef struct cy_diagnostics {
    cy_arena arena;
    CY_LIST(cy_diagnostic *) list;
    cy_table seen;
    size_t errors; // Counts repeats too, and whatever there was no memory to keep
} cy_diagnostics;

void cy_diagnostics_init(cy_diagnostics *diagnostics, cy_heap *heap);
void cy_diagnostics_free(cy_diagnostics *diagnostics);

// Copies its strings. An exact repeat is kept once. A message starts in lower case and has no full stop.
void cy_report(cy_diagnostics *diagnostics, cy_severity severity, const char *code, cy_place place,
               const char *format, ...) CY_PRINTF(5, 6);
void cy_vreport(cy_diagnostics *diagnostics, cy_severity severity, const char *code, cy_place place,
                const char *format, va_list arguments) CY_PRINTF(5, 0);
// It replaces all the others, and later ones are only counted.
void cy_report_out_of_memory(cy_diagnostics *diagnostics, cy_place place);

const char *cy_severity_name(cy_severity severity);
// One line, without its line break: `door.t3d:12: error: EventGraph: K2Node_0.Pin: message [code]`.
void cy_diagnostic_write(cy_text *text, const cy_diagnostic *diagnostic);

#endif
