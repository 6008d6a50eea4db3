#include "compiler/optimise/calls.h"

#include "runtime/bytecode.h"
#include "types/overrides.h"

// What the call reaches on an object of this very class. NULL if that is not a graph's function.
static const cy_function *own_version(const cy_class *cls, const cy_function *function) {
    if (!cy_function_is_overridable(function) || !cy_class_is_a(cls, function->cls))
        return NULL;
    const cy_function *own = function->cls->shape.kind == CY_CLASS_INTERFACE
                                 ? cy_class_function_of(cls, function->key)
                                 : cls->shape.methods[function->slot];
    return own && !own->native && cy_function_is_overridable(own) ? own : NULL;
}

void cy_devirtualise(cy_module *module, const cy_table *overrides) {
    const cy_class *cls = module->code->cls;
    CY_EACH (cy_unit, unit, module->units) {
        for (uint32_t i = 0; i < unit->statements.count; i++) {
            cy_statement *call = &unit->statements.items[i];
            if (call->kind != CY_STATEMENT_CALL_FUNCTION || call->dispatch != CY_DISPATCH_SELF)
                continue;
            const cy_function *own = own_version(cls, call->function);
            if (own && !cy_is_overridden(module->registry, overrides, cls, own->slot)) {
                call->function = own;
                call->dispatch = CY_DISPATCH_DIRECT;
            }
        }
    }
}
