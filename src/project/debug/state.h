// What the parts of the debugger share.
#ifndef CY_PROJECT_DEBUG_STATE_H
#define CY_PROJECT_DEBUG_STATE_H

#include "compiler/probes.h"
#include "project/debug/attach.h"
#include "project/debug/condition.h"
#include "runtime/machine.h"

#include <stdatomic.h>

// Each function that gives a list or text has an arena for it.
typedef enum cy_answer {
    CY_ANSWER_BREAKPOINTS,
    CY_ANSWER_STACK,
    CY_ANSWER_PIN,
    CY_ANSWER_VARIABLES,
    CY_ANSWER_WAITS,
    CY_ANSWER_FIRED,
    CY_ANSWER_SITES,
    CY_ANSWER_COUNT
} cy_answer;

// Copies, so they outlast a reload.
typedef struct cy_site_set {
    CY_LIST(cy_debug_site) list;
    cy_table known;
} cy_site_set;

// Where the step in hand began.
typedef struct cy_debug_step {
    cy_debug_action action;
    uint64_t frame;              // When it started
    const cy_drawn_graph *graph; // Only compared, and only while that frame lasts
} cy_debug_step;

struct cy_debugger {
    cy_project *project;
    cy_world *world;
    cy_debug_config config;
    cy_heap heap; // Its own, so that it neither counts against the world's limit nor stops a graph by failing
    cy_arena answers[CY_ANSWER_COUNT];
    char problem[CY_CONDITION_PROBLEM_SIZE];

    atomic_bool is_pause_asked;
    bool is_in_callback, is_paused;
    cy_object chosen;
    cy_debug_step step;
    uint64_t clock;        // Counts probes
    uint64_t call_started; // When the outermost frame did
    uint32_t nodes_since_poll;

    CY_LIST(struct cy_kept_breakpoint *) breakpoints;
    cy_table breakpoints_by_place;
    cy_table watches; // By pin and object
    cy_arena fired_arena;
    cy_site_set fired;
};

// debugger.c

// Emptied.
cy_arena *cy_debug_answer(cy_debugger *debugger, cy_answer answer);
// Gives the public functions their result: `count`, unless the arena ran out of memory.
static inline size_t cy_debug_count(const cy_arena *answer, size_t count) {
    return answer->heap.failed ? 0 : count;
}
// Copies the strings too. False when out of memory.
bool cy_debug_copy_place(cy_arena *arena, cy_debug_place *to, const cy_debug_place *from);

// breakpoints.c

// NULL if there is none, or it is disabled.
const cy_breakpoint *cy_debug_armed_breakpoint(const cy_debugger *debugger, const cy_drawn_node *node);

// stepping.c

void cy_debug_on_probe(cy_debugger *debugger, cy_instance *self, const cy_probe *probe);

// sites.c

void cy_debug_note_fired(cy_debugger *debugger, const cy_probe *probe);
// NULL unless its own code was compiled for debugging.
const cy_drawn_class *cy_drawn_class_of(const cy_class *cls);

// values.c

// Where values are looked for. Either may be NULL.
typedef struct cy_viewpoint {
    const cy_world *world;
    char *frame;
    cy_instance *self;
} cy_viewpoint;

cy_found cy_follow_route(const cy_viewpoint *from, const cy_route *route);
// Of the function or event that the frame is a call of.
cy_found cy_find_parameter(char *frame, const cy_field *parameter);
// A local or a parameter, or else a variable.
cy_found cy_find_named(const cy_viewpoint *from, const char *name);
// Failing that, `last` is the pin at which its sources end.
cy_found cy_find_pin(const cy_viewpoint *from, const cy_drawn_pin *pin, const cy_drawn_pin **last);
void cy_found_write(cy_text *text, const cy_world *world, cy_found found);

// stack.c

// Steps outward through calls, and through the instances of macros inside each. Start it zeroed.
typedef struct cy_stack_walk {
    char *frame;
    const cy_drawn_node *node;
    uint32_t flow_end; // Of the frame's part of the flow stack
} cy_stack_walk;

// False at once unless it is paused.
bool cy_stack_next(const cy_debugger *debugger, cy_stack_walk *walk);

// watches.c

// Remembers the values that have been asked for, which a pure node keeps only during its call.
void cy_debug_note_values(cy_debugger *debugger, const cy_viewpoint *from, const cy_probe *probe);
void cy_debug_free_watches(cy_debugger *debugger);

#endif
