// Format Text's patterns: `{Count} {Count}|plural(one=cat,other=cats)`.
#ifndef CY_LIBRARY_PATTERN_H
#define CY_LIBRARY_PATTERN_H

#include "types/array.h"
#include "types/span.h"

// Takes everything up to and including the next `{name}` off `rest`, and gives the name: empty if there is
// none. What came before is added to `text`, without its escapes, unless that is NULL.
cy_span cy_pattern_next(cy_span *rest, cy_text *text);

// `names` and `values` are arrays of strings, of one length.
void cy_pattern_format(cy_text *text, cy_span pattern, const cy_array *names, const cy_array *values);

#endif
