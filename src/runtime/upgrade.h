// Moving a running world to new types and code. All that can fail is done beside the old state first.
#ifndef CY_RUNTIME_UPGRADE_H
#define CY_RUNTIME_UPGRADE_H

#include "runtime/world.h"
#include "types/change.h"

// A class whose installed code has been replaced during the change. Either code may be NULL.
typedef struct cy_replaced_code {
    const cy_class *cls;
    const cy_class_code *old;
} cy_replaced_code;

typedef struct cy_upgrade cy_upgrade;

typedef struct cy_upgrade_counts {
    size_t objects;         // Whose memory was rebuilt
    size_t held_values;     // That were migrated
    size_t cancelled_waits; // Waiting nodes, timers and Timelines whose node or function has gone
} cy_upgrade_counts;

// No call is running, the change is open and complete, and the new code is installed. Builds each affected
// object's variables and graph state, and each held value, in the new layouts, and warns of each wait that
// will be cancelled. On failure it reports why, has changed nothing, and gives NULL.
cy_upgrade *cy_upgrade_prepare(cy_world *world, cy_change *change, const cy_replaced_code *replaced,
                               size_t count, cy_diagnostics *diagnostics);

// A class, and a stand-in for it as it was: see cy_class_plan.former.
typedef struct cy_former_class {
    const cy_class *cls, *former;
} cy_former_class;

// The same with no change, for objects that have come from elsewhere in their classes' former layouts.
cy_upgrade *cy_upgrade_prepare_from(cy_world *world, const cy_former_class *formers, size_t count,
                                    cy_diagnostics *diagnostics);

// Frees the upgrade, and never fails. It comes before the change ends and before any code is destroyed.
cy_upgrade_counts cy_upgrade_commit(cy_upgrade *upgrade);

#endif
