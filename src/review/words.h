// Names as people read them, and the room that they take.
#ifndef CY_REVIEW_WORDS_H
#define CY_REVIEW_WORDS_H

#include "graph/scope.h"

// What these make is in the arena, and is never NULL. The arena's heap says if memory ran out.

// "Max Health" for MaxHealth, max_health or MaxHealth_2_<GUID>.
const char *cy_friendly_name(cy_arena *arena, const char *name);
// The same, without the `b` that starts a boolean's name.
const char *cy_friendly_variable(cy_arena *arena, const char *name, const cy_type_ref *type);
const char *cy_phrase(cy_arena *arena, const char *format, ...) CY_PRINTF(2, 3);
// Adds `item` to a list with commas.
void cy_list_word(cy_text *list, const char *item);

// In pixels, at 13 px, with a little to spare.
int32_t cy_text_width(const char *text);
// How many of its bytes, in whole characters, fit that width.
size_t cy_text_fitting(const char *text, int64_t width);

typedef struct cy_wording {
    const char *title;  // "Add Unique", "int + int"
    const char *symbol; // What a compact node shows in its place: "ADDUNIQUE", "+". Otherwise NULL.
} cy_wording;

// Of a function of Unreal's libraries. `function` may be NULL.
cy_wording cy_library_wording(cy_arena *arena, const char *name, const cy_function *function);
// Of an operation such as Add or LessEqual. Both are NULL if there is none of that name.
cy_wording cy_operator_wording(const char *name);

#endif
