#include "project/spelling.h"

#include "base/number.h"
#include "types/literal.h"

// Unreal calls every enumerator of a user's enum NewEnumeratorN. Its label is the name that the user gave it.
const char *cy_enumerator_spelling(const cy_type *type, const void *value) {
    const cy_enumerator *found =
        type->kind == CY_KIND_ENUM ? cy_type_enumerator_of(type, *(const int32_t *)value) : NULL;
    return !found ? NULL : cy_starts_with(found->name, "NewEnumerator") ? found->label : found->name;
}

void cy_value_spell(cy_text *text, cy_world *world, const cy_type *type, const void *value) {
    const char *name = cy_enumerator_spelling(type, value);
    if (name)
        cy_text_add(text, name);
    else
        cy_value_write(text, type, value, &(cy_write_options){false, cy_object_write_name, world});
}

double cy_widen_digits(cy_heap *heap, float single) {
    cy_text digits = {.heap = heap};
    double value = single;
    cy_text_add_exact(&digits, value, true);
    if (digits.length)
        cy_read_real(digits.chars, digits.length, &value);
    cy_text_free(&digits);
    return value;
}
