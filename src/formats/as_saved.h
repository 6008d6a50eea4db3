// Files as people save them: under any name, and with a title, notes or a code fence around the document.
#ifndef CY_FORMATS_AS_SAVED_H
#define CY_FORMATS_AS_SAVED_H

#include "types/span.h"

typedef enum cy_format { CY_FORMAT_UNREAL, CY_FORMAT_JSON, CY_FORMAT_HOST } cy_format;

static inline cy_span cy_span_of_text(const cy_text *text) {
    return (cy_span){cy_text_string(text), text->length};
}

// Which reader the bytes are for, or which can best say what is wrong with them.
cy_format cy_format_of(cy_heap *heap, cy_span bytes);

// Puts around `document`, which has just been written, whatever was around the one in `old`. False when out
// of memory.
bool cy_keep_surroundings(cy_text *document, cy_span old);

#endif
