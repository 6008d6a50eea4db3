// A world: objects, their classes, and a clock. Worlds share nothing.
#ifndef CY_RUNTIME_WORLD_H
#define CY_RUNTIME_WORLD_H

#include "runtime/code.h"
#include "runtime/object.h"
#include "runtime/timers.h"
#include "runtime/waits.h"
#include "types/registry.h"

static inline cy_status cy_first_failure(cy_status earlier, cy_status later) {
    return earlier != CY_OK ? earlier : later;
}

enum { CY_DEFAULT_MAX_LOOPS = 1000000, CY_DEFAULT_MAX_DEPTH = 250 };

// Zero gives the default for each. The callbacks must not call into the world.
typedef struct cy_world_config {
    cy_realloc_fn *reallocate;
    void (*print)(void *user, const char *chars, size_t length); // One Print String
    void (*log)(void *user, const cy_diagnostic *diagnostic);
    bool (*interrupt)(void *user); // True stops the call
    void *user;
    size_t max_memory;
    int64_t max_loops;  // Backward jumps and calls of Blueprint functions, in one call from the host
    uint32_t max_depth; // Nested calls, through natives too
    uint64_t seed;
    bool stub_externals; // An external logs its call and gives zero values, where it would stop the run
} cy_world_config;

// The faults that have been logged, so that their repeats are only counted.
typedef struct cy_fault_log {
    cy_arena arena;
    CY_LIST(struct cy_logged_fault *) list;
    cy_table by_site_and_code;
} cy_fault_log;

// runtime/observers.h
typedef struct cy_observers {
    cy_table by_binding, by_object;
    cy_binding issued;
} cy_observers;

// Generated C reads this as far as `objects`: see runtime/aot_prelude.h.
struct cy_world {
    cy_heap heap;
    // The call from the host that is running.
    cy_status status;     // Once it is not CY_OK, every level of the call unwinds
    int64_t loops_left;   // Until the interrupt is next asked. It runs on from one call to the next.
    int64_t loops_beyond; // What the call may use after those
    uint32_t depth;
    bool is_running;
    bool was_interrupted;                   // Set by the interrupt, for the tick to see
    const struct cy_aot_services *services; // For generated C
    uintptr_t stack_start;                  // Where the call began on the C stack
    cy_world_config config;
    cy_objects objects;

    CY_LIST(cy_delegate) snapshots;          // Of the dispatchers that are being called
    CY_LIST(struct cy_pending_flow) pending; // runtime/suspension.h
    struct cy_machine *machine;
    cy_registry *registry;
    double time, tick_seconds;
    cy_waits waits;
    uint32_t tickets_issued; // runtime/tickets.h
    cy_observers observers;
    cy_timers timers;
    CY_LIST(cy_object) playheads;      // The TimelineComponents that may be playing
    CY_LIST(cy_object) ticking;        // In the order that they began play
    cy_table binding_indexes, rosters; // runtime/indexes.h
    cy_fault_log faults;
    uint64_t random_state;
    struct cy_held *held; // runtime/held.h
    // Set for work that has to wait until no call is running, such as a reload. Cleared as it is called.
    void (*when_idle)(void *user);
    void *idle_user;
    // Told as the memory of an object with CY_INSTANCE_WATCHED is freed, but not as the world is destroyed.
    void (*when_freed)(cy_world *world, cy_object object);
    struct cy_embedding *embedding; // embed/embed.h. NULL unless cy_open made the world.
};

// NULL when out of memory. The library is added separately.
cy_world *cy_world_create(const cy_world_config *config);
// Destroys its objects, its classes' installed code and its registry.
void cy_world_destroy(cy_world *world);
// Frees its objects, with their waits, timers and observers. Nothing is fired.
void cy_world_free_running(cy_world *world);

// Calls exactly this function, native or compiled: cy_class_find_function picks the override. `self` is NULL
// for one that needs no object. `arguments` points at a valid value for each parameter; inputs are only read
// unless they are references, and outputs are replaced. Natives may call back in, and then share the limits.
cy_status cy_invoke(cy_world *world, cy_instance *self, const cy_function *function, void *const *arguments);

// Fires BeginPlay, and from then on Tick.
cy_status cy_object_begin_play(cy_world *world, cy_instance *instance);
// The same without BeginPlay, which is then never fired.
cy_status cy_object_start_ticking(cy_world *world, cy_instance *instance);
// For an object that had begun play before a reload gave its class a Tick. The second is false when out of
// memory.
bool cy_object_lacks_ticks(const cy_instance *instance);
bool cy_object_list_for_ticks(cy_world *world, cy_instance *instance);

// Advances the clock, resumes the waiting nodes that are due, runs timers and Timelines, then fires Tick.
// Each of those is a call of its own: one that is stopped does not hold up the rest. Returns the first
// failure. A native must not tick its own world: that stops the call.
cy_status cy_world_tick(cy_world *world, double seconds);
// Does the work that was put off during a call, unless one is still running. A reload moves every object and
// replaces types and functions, so a host calls this once it has taken its results and holds only handles and
// cy_held values. A tick ends with it.
void cy_world_idle(cy_world *world);
// Whether ticking on would resume a node, fire a timer or move a Timeline.
bool cy_world_is_waiting(const cy_world *world);
// Ends the object's waits, timers and observers, and destroys its Timelines.
void cy_world_cancel(cy_world *world, cy_instance *instance);

static inline double cy_world_time_after(const cy_world *world, double seconds) {
    return world->time + (seconds > 0 ? seconds : 0);
}

// One Print String.
void cy_world_print(cy_world *world, const char *chars, size_t length);

// The next of the numbers that config.seed decides, the same on every machine.
uint64_t cy_world_random(cy_world *world);
// From 0 to bound - 1.
uint32_t cy_world_random_below(cy_world *world, uint32_t bound);

#endif
