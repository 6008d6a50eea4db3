// Numbers to and from text, whatever the host's locale.
#ifndef CY_BASE_NUMBER_H
#define CY_BASE_NUMBER_H

#include "base/text.h"

// Both read the number that `chars` starts with, and return how many bytes it took: 0 for none.
// An integer too large for 64 bits saturates. A real may be `inf` or `nan`.
size_t cy_read_integer(const char *chars, size_t length, int64_t *value);
size_t cy_read_real(const char *chars, size_t length, double *value);

// As printf's %.*f.
void cy_text_add_fixed(cy_text *text, double value, int decimals);
// As Unreal prints a float: six decimals at most and one at least, such as 1.0 and 0.333333.
void cy_text_add_real(cy_text *text, double value);
// The fewest digits that read back as the same double, or as the same float if `single`.
void cy_text_add_exact(cy_text *text, double value, bool single);

#endif
