// The host's handlers of dispatchers.
#include "embed/handles.h"
#include "runtime/delegates.h"
#include "runtime/observers.h"

cy_binding cy_bind(cy_world *world, cy_object object, cy_handle dispatcher, cy_callback *callback,
                   void *user) {
    if (!cy_embed_may_change(world, __func__) ||
        !cy_embed_is_given(world, __func__, "callback", callback ? world : NULL))
        return 0;
    const cy_instance *self = cy_embed_object(world, __func__, object);
    const cy_handle_entry *entry = self ? cy_handle_check(world, __func__, self, dispatcher) : NULL;
    if (!entry)
        return 0;
    if (!entry->variable || !cy_function_is_dispatcher(entry->function)) {
        cy_embed_fail(world, CY_INVALID, "unknown-dispatcher", "cy_bind: %s is not a dispatcher",
                      entry->name);
        return 0;
    }
    cy_binding binding = cy_observer_add(world, object, entry->variable, callback, user);
    if (!binding)
        cy_embed_out_of_memory(world);
    return binding;
}

cy_status cy_unbind(cy_world *world, cy_binding binding) {
    if (!cy_embed_may_change(world, __func__))
        return CY_INVALID;
    return cy_observer_remove(world, binding) ? CY_OK
                                              : cy_embed_fail(world, CY_INVALID, "stale-binding",
                                                              "cy_unbind: the binding has already ended");
}
