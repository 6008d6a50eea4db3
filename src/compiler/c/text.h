// Users' text in C source, where it must stay data. All three write only printable ASCII, on one line.
#ifndef CY_COMPILER_C_TEXT_H
#define CY_COMPILER_C_TEXT_H

#include "base/text.h"

// A string literal, with its quotes, of exactly these bytes. C promises only 4095 of them to one literal.
void cy_c_add_string(cy_text *text, const char *chars, size_t length);
// `/* words */`. Whatever could end, nest or continue a comment is replaced, and a long one is cut short.
void cy_c_add_comment(cy_text *text, const char *words);
// At most 32 letters, digits and single inner underscores that recall the name, which may be NULL. Different
// names may give the same, or nothing, so the caller puts a prefix of its own before it, and a number.
void cy_c_add_identifier(cy_text *text, const char *name);

#endif
