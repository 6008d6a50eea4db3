// The interpreter, which runs bytecode. enter.h starts it.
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

#endif
