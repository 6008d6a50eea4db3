// Cyanotype's debugger. The runtime library lacks it.
//
// The rules of cyanotype.h hold, but for one: a list or text that a function gives is good until that same
// function is next called, or the debugger is detached. Looking at a program runs no graph and changes
// nothing.
#ifndef CYANOTYPE_DEBUG_H
#define CYANOTYPE_DEBUG_H

#include "cyanotype.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cy_debugger cy_debugger;

// A node where its author drew it, so a macro's nodes are in the macro's own graph and file.
typedef struct cy_debug_place {
    const char *file;  // As it was loaded
    const char *graph; // Its id. That of a collapsed graph is "Graph.node", after the node that holds it.
    const char *node;  // Its id
} cy_debug_place;

// A node, or one of its execution outputs.
typedef struct cy_debug_site {
    cy_debug_place place;
    const char *output; // The pin's id, or NULL for the node itself
} cy_debug_site;

// ---- Attaching

typedef enum cy_pause_reason {
    CY_PAUSE_ASKED,
    CY_PAUSE_BREAKPOINT,
    CY_PAUSE_STEP,
    CY_PAUSE_BAD_CONDITION, // A breakpoint's condition could not be evaluated
} cy_pause_reason;

// The node is about to run. Its inputs have been evaluated, unless it reads them as it goes, as a loop, a
// gate or a macro does.
typedef struct cy_pause {
    cy_pause_reason reason;
    cy_debug_place place;
    cy_object object;    // 0 in a library's function that you have called
    const char *problem; // Of a bad condition, and otherwise NULL
} cy_pause;

// A step that runs off the end of a call from you pauses at whatever runs next.
typedef enum cy_debug_action {
    CY_DEBUG_CONTINUE,
    CY_DEBUG_STEP_OVER, // To the next node of this graph or of a caller
    CY_DEBUG_STEP_INTO, // To the next node anywhere: in a function, a macro or a collapsed graph too
    CY_DEBUG_STEP_OUT,  // To the next node of a caller
    CY_DEBUG_STOP,      // Stops the call, and the tick that it is part of
} cy_debug_action;

// Start one as `cy_debug_config config = CY_DEBUG_CONFIG;`. Each callback may be NULL. They are called on the
// thread that runs the graphs, and may use this header, cy_load, cy_load_memory and cy_reload. A reload waits
// until the call has returned. They must not run graphs.
typedef struct cy_debug_config {
    size_t size; // Lets later versions add fields
    void *user;
    // The program stands still until this returns. Without it, nothing pauses.
    cy_debug_action (*paused)(void *user, cy_debugger *debugger, const cy_pause *pause);
    // Every few thousand nodes, so that a host with one thread can ask a runaway loop to pause.
    void (*poll)(void *user, cy_debugger *debugger);
    // As each node is about to run, and as each execution output fires, whatever the chosen object.
    void (*trace)(void *user, const cy_debug_site *site, cy_object object);
} cy_debug_config;

// clang-format off
#define CY_DEBUG_CONFIG {sizeof(cy_debug_config), 0, 0, 0, 0}
// clang-format on

// Has the world's graphs compiled for debugging from now on: unoptimised, and on the VM. Those that are
// running are reloaded, with their state kept. NULL if that fails, from inside a call, or if the world has a
// debugger. cy_close frees one that is still attached.
CY_API cy_debugger *cy_debug_attach(cy_world *world, const cy_debug_config *config);
// Frees it, and reloads the graphs as they were. If that fails they run on, slowly, until a forced reload
// succeeds. From inside a call it is refused, and nothing is freed.
CY_API cy_status cy_debug_detach(cy_debugger *debugger);

// ---- Pausing

// Pauses at the next node to run. This one function may be called from any thread.
CY_API void cy_debug_pause(cy_debugger *debugger);
// Forgets a pause that was asked for, or a step, that has not yet come to a node.
CY_API void cy_debug_continue(cy_debugger *debugger);
// Breakpoints then pause in this object alone, as does a step that has run off the end of a call. 0 is any.
CY_API void cy_debug_choose(cy_debugger *debugger, cy_object object);

typedef struct cy_breakpoint {
    cy_debug_place place;  // It need not exist yet
    const char *condition; // Such as "Health < 10 && !Item.IsHeavy". NULL or empty for none.
    bool is_disabled;
} cy_breakpoint;

// Replaces any at that place. CY_INVALID for a condition with bad syntax, and nothing then changes.
CY_API cy_status cy_debug_set_breakpoint(cy_debugger *debugger, const cy_breakpoint *breakpoint);
// NULL removes them all.
CY_API void cy_debug_remove_breakpoint(cy_debugger *debugger, const cy_debug_place *place);

// ---- Looking. Those that give a list return its length, which is 0 when out of memory.

// In the order that they were first set.
CY_API size_t cy_debug_breakpoints(cy_debugger *debugger, const cy_breakpoint **breakpoints);

typedef struct cy_debug_value {
    const char *name, *type, *value;
} cy_debug_value;

// A call of a function or event, or an instance of a macro or collapsed graph inside one.
typedef struct cy_debug_frame {
    cy_debug_place place; // The node that it has come to
    cy_object object;
    const char *function;         // Or the event, macro or collapsed graph. After a wait, the event graph.
    const cy_debug_value *locals; // Parameters first
    size_t local_count;
    const cy_debug_place
        *pending; // The Sequences and loops that it has yet to go back to, the next one first
    size_t pending_count;
} cy_debug_frame;

// The innermost first. There are none unless it is paused.
CY_API size_t cy_debug_stack(cy_debugger *debugger, const cy_debug_frame **frames);

typedef struct cy_debug_pin {
    cy_debug_place place;
    const char *pin; // Its id
    bool is_output;
} cy_debug_pin;

// An input's literal or its source's value, an output's last value, or the variable that a Get node reads.
// NULL if it has none now. While paused it looks in that frame of the stack and then in its callers.
// Otherwise, and failing that, it looks in the event graphs of `object`, where a pure node's value is kept
// once it has been asked for.
CY_API const char *cy_debug_pin_value(cy_debugger *debugger, const cy_debug_pin *pin, size_t frame,
                                      cy_object object);

CY_API size_t cy_debug_variables(cy_debugger *debugger, cy_object object, const cy_debug_value **variables);

typedef struct cy_debug_wait {
    cy_debug_place place;
    cy_object object;
    double seconds; // That remain. Negative if it waits for you, with a ticket.
} cy_debug_wait;

// The soonest first.
CY_API size_t cy_debug_waits(cy_debugger *debugger, const cy_debug_wait **waits);

// The execution outputs that have fired since it was last called, each once: the first 4,096 of them. Only
// the chosen object's count, if there is one.
CY_API size_t cy_debug_fired(cy_debugger *debugger, const cy_debug_site **sites);

// All that `trace` could be told of in the program that is running, each once.
CY_API size_t cy_debug_sites(cy_debugger *debugger, const cy_debug_site **sites);

#ifdef __cplusplus
}
#endif

#endif
