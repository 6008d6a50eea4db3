// Lists of words, and the room that they take.
#ifndef CY_REVIEW_WORDS_H
#define CY_REVIEW_WORDS_H

#include "graph/wording.h"

// Adds `item` to a list with commas.
void cy_list_word(cy_text *list, const char *item);

// In pixels, at 13 px, with a little to spare.
int32_t cy_text_width(const char *text);
// How many of its bytes, in whole characters, fit that width.
size_t cy_text_fitting(const char *text, int64_t width);

#endif
