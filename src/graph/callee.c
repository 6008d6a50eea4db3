#include "graph/callee.h"

#include "library/assertions.h"
#include "types/offers.h"

const cy_function *cy_scope_find_callee(const cy_scope *scope, const cy_node *node) {
    const cy_reference *target = &node->target;
    const cy_function *function = cy_scope_find_function(scope, target);
    if (function || !target->name || target->owner || node->brought_pins || node->unreal_class)
        return function;
    function = cy_registry_find_function(scope->registry, CY_ASSERTION_OWNER, target->name);
    return function && !cy_registry_find_offer(scope->registry, NULL, target->name) ? function : NULL;
}
