#include "nodes/picked_class.h"

#include "types/literal.h"

const cy_class *cy_picked_class(const cy_scope *scope, const cy_pin *pin) {
    if (pin && pin->links.count) {
        const cy_type *type = cy_scope_resolve(scope, pin->links.items[0]->type);
        return type && type->kind == CY_KIND_CLASS ? type->cls : NULL;
    }
    const cy_class *picked = NULL;
    cy_text problem = {.heap = cy_registry_heap(scope->registry)}; // Reported when the pin is read
    if (pin && pin->literal)
        cy_value_parse(scope->registry, &cy_scope_find_class(scope, "Object")->class_type, pin->literal,
                       (void *)&picked, &problem);
    cy_text_free(&problem);
    return picked;
}
