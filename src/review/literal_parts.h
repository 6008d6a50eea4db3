// The parts of a literal, as they are spelled.
#ifndef CY_REVIEW_LITERAL_PARTS_H
#define CY_REVIEW_LITERAL_PARTS_H

#include "types/span.h"
#include "types/type.h"

// `span` is part of the literal. With a `member` of the struct `type` it is that member's key, which is empty
// if the literal goes by position. Without, it is a value that has no parts.
typedef void cy_literal_visitor(void *user, const cy_type *type, const cy_field *member, cy_span span);

// From left to right. The type and the literal may be NULL.
void cy_literal_visit(cy_arena *arena, const cy_type *type, const char *literal, cy_literal_visitor *visit,
                      void *user);
// What a span stands for, without its quotes.
const char *cy_literal_part_word(cy_arena *arena, cy_span span);

#endif
