// Lines of decoded text.
#ifndef CY_FORMATS_LINES_H
#define CY_FORMATS_LINES_H

#include "types/span.h"

// Takes the next line off `rest`, and gives it without its LF or CRLF.
cy_span cy_take_line(cy_span *rest);
// Counted from 1.
uint32_t cy_line_at(cy_span text, size_t offset);
// Anywhere, in quotes or not.
bool cy_span_holds(cy_span text, const char *word);

#endif
