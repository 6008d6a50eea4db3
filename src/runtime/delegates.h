// Delegates and event dispatchers.
//
// A delegate is an object and the key of one of its functions, so it points at no code. A dispatcher is a
// variable that holds an array of them, and a native method with the same id and name that calls them.
#ifndef CY_RUNTIME_DELEGATES_H
#define CY_RUNTIME_DELEGATES_H

#include "runtime/call.h"

// An override answers to several keys, and this picks one, so that equal bindings compare equal. Empty if
// the object is None or has no such function.
cy_delegate cy_delegate_make(const cy_world *world, cy_object object, cy_key function);

static inline cy_key cy_delegate_key(cy_delegate delegate) {
    return cy_key_join(delegate.function, delegate.object);
}

// Whether the function can be called with these inputs, and gives nothing back.
bool cy_delegate_fits(const cy_function *function, const cy_field *inputs, uint32_t count);
// Calls it with no arguments. One whose object has been destroyed does nothing.
cy_status cy_delegate_fire(cy_world *world, cy_delegate delegate);

// Adds the delegate unless it is there or empty. Bindings may have gaps: ones whose object is not alive.
void cy_dispatcher_bind(cy_world *world, cy_array *bindings, cy_delegate delegate);
void cy_dispatcher_unbind(cy_world *world, cy_array *bindings, cy_delegate delegate);
// The native of every dispatcher's method.
void cy_dispatcher_call(cy_call *call);

static inline bool cy_function_is_dispatcher(const cy_function *function) {
    return function && function->native == cy_dispatcher_call;
}

static inline bool cy_type_holds_bindings(const cy_type *type) {
    return type->kind == CY_KIND_ARRAY && type->item->kind == CY_KIND_DELEGATE;
}

#endif
