// What the steps of an upgrade share.
#ifndef CY_RUNTIME_UPGRADE_STEPS_H
#define CY_RUNTIME_UPGRADE_STEPS_H

#include "runtime/timelines.h"
#include "runtime/upgrade.h"
#include "types/migration.h"

#define CY_CANCELLED_CODE "cancelled-by-reload"

// One Timeline, before and after. Either may be NULL.
typedef struct cy_timeline_change {
    const cy_timeline *before, *after;
} cy_timeline_change;

// What happens to the objects of one class. It is worked out once, however many there are.
typedef struct cy_class_plan {
    // A stand-in for the class as it was, with stand-ins for its parents, so whatever works on a class works
    // on the old one. The class itself if it is untouched.
    const cy_class *former;
    bool is_touched;                       // It or an ancestor has a new shape or new code
    bool is_complete;                      // What follows is known. Only classes with objects need it.
    const cy_migration *variables, *state; // NULL if its objects stay where they are
    CY_LIST(cy_timeline_change) timelines;
    CY_LIST(const cy_field *) dispatchers;
} cy_class_plan;

typedef struct cy_held_move {
    struct cy_held *held;
    const cy_type *type;
    void *value;
} cy_held_move;

struct cy_upgrade {
    cy_arena arena;
    cy_world *world;
    cy_change *change; // NULL for a saved game
    cy_diagnostics *diagnostics;
    cy_migrator migrator;
    cy_table replaced, plans; // By class

    cy_instance **rebuilt; // By slot. NULL for an object that stays where it is.
    uint32_t slot_count;
    CY_LIST(cy_held_move) held;
    CY_LIST(cy_object) gained_components, lost_components; // Of Timelines
    cy_table bound; // The bindings of each dispatcher in which one moves to another function
    size_t cancelled;
};

// These give NULL when out of memory. Once every object has its plan, the first cannot fail for the class of
// an object or for its former ancestors.
cy_class_plan *cy_upgrade_plan(cy_upgrade *upgrade, const cy_class *cls);
const cy_class_plan *cy_upgrade_complete_plan(cy_upgrade *upgrade, const cy_class *cls);

// The object in that slot as it will be, or NULL.
static inline cy_instance *cy_upgrade_instance(const cy_upgrade *upgrade, uint32_t slot) {
    cy_instance *rebuilt = upgrade->rebuilt[slot];
    return rebuilt ? rebuilt : upgrade->world->objects.slots.items[slot].instance;
}

// Finds the waits, timers and bindings that the new code cannot serve. The first changes nothing and warns of
// them. The second ends them, points the others at their new functions, and never fails.
void cy_upgrade_warn_of_waits(cy_upgrade *upgrade);
void cy_upgrade_settle_waits(cy_upgrade *upgrade);

#endif
