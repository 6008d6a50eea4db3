// The dispatch loop.
#ifndef CY_RUNTIME_INTERPRETER_LOOP_H
#define CY_RUNTIME_INTERPRETER_LOOP_H

#include "runtime/machine.h"

// Runs the innermost frame from `pc` until a HALT. A stop sets world->status and leaves the frames standing.
void cy_dispatch_loop(cy_world *world, cy_instance *self, const cy_word *pc);

#endif
