// Values as the tools show them to people.
#ifndef CY_PROJECT_SPELLING_H
#define CY_PROJECT_SPELLING_H

#include "runtime/world.h"

void cy_value_spell(cy_text *text, cy_world *world, const cy_type *type, const void *value);
// NULL unless the value is one of an enum's enumerators.
const char *cy_enumerator_spelling(const cy_type *type, const void *value);

// The double that has the float's digits: 0.1 and not 0.10000000149. The heap says if memory ran out.
double cy_widen_digits(cy_heap *heap, float single);

#endif
