// Saved games: all that a world is running, as bytes. docs/saved-games.md gives the format.
// No call may be running.
#ifndef CY_SAVE_SAVE_H
#define CY_SAVE_SAVE_H

#include "runtime/world.h"

// Replaces the contents of `bytes`, whose heap is the world's. False when out of memory.
bool cy_world_save(cy_world *world, cy_text *bytes);

// Gives CY_UNREADABLE for a damaged or newer save, and CY_REFUSED for one that the present program cannot
// hold. On any failure it reports why, and the world is as it was.
cy_status cy_world_restore(cy_world *world, const void *bytes, size_t size, cy_diagnostics *diagnostics);

#endif
