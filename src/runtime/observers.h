// The host's handlers of dispatchers. They are kept apart from the dispatcher's variable, so graphs cannot
// unbind them and saved games leave them out.
#ifndef CY_RUNTIME_OBSERVERS_H
#define CY_RUNTIME_OBSERVERS_H

#include "runtime/call.h"

// 0 when out of memory.
cy_binding cy_observer_add(cy_world *world, cy_object object, const cy_field *dispatcher,
                           cy_callback *callback, void *user);
// False if there is no such binding.
bool cy_observer_remove(cy_world *world, cy_binding binding);
void cy_observers_cancel(cy_world *world, cy_object object);
// Ends them all.
void cy_observers_free(cy_world *world);

// Adds the dispatcher's to the world's snapshots, in the order bound, as delegates with no object.
void cy_observers_snapshot(cy_world *world, const cy_instance *self, const cy_field *dispatcher);
// Unless it has been removed since, when its `user` may be gone.
void cy_observer_call(cy_call *call, cy_binding binding);

#endif
