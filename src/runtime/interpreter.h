// Runs bytecode.
//
// It keeps the world's `depth` and `loops_left`, and on a stop sets its `status` and unwinds its own frames.
// Starting and finishing a call from the host is cy_invoke's job. Natives may re-enter it.
#ifndef CY_RUNTIME_INTERPRETER_H
#define CY_RUNTIME_INTERPRETER_H

#include "runtime/world.h"

// The interpreter's stacks.
typedef struct cy_machine cy_machine;

cy_machine *cy_machine_create(cy_heap *heap);
void cy_machine_destroy(cy_heap *heap, cy_machine *machine);

// The entry has bytecode, and the call has been counted: see enter.h. `function` is NULL for a resume point.
void cy_interpret(cy_world *world, cy_instance *self, const cy_entry *entry, const cy_function *function,
                  void *const *arguments);

#endif
