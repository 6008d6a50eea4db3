// Words for people: lists, reasons, searches, and the room that they take.
#ifndef CY_REVIEW_WORDS_H
#define CY_REVIEW_WORDS_H

#include "graph/wording.h"

// Adds `item` to a list with commas.
void cy_list_word(cy_text *list, const char *item);
// Gives false. Unlike cy_refuse it keeps only the first reason, so a caller may add a vaguer one blindly.
bool cy_explain(cy_text *problem, const char *format, ...) CY_PRINTF(2, 3);
// Whatever the case. `text` may be NULL.
bool cy_contains_folded(const char *text, const char *part);
// Of text too long to read, its start and "...": one default may be shown at thousands of pins. NULL gives
// NULL.
const char *cy_abridged(cy_arena *arena, const char *text);

// In pixels, at 13 px, with a little to spare.
int32_t cy_text_width(const char *text);
// How many of its bytes, in whole characters, fit that width.
size_t cy_text_fitting(const char *text, int64_t width);

#endif
