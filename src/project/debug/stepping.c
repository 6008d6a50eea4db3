// What happens at each probe: taking notes, tracing, and deciding whether to pause.
#include "project/debug/state.h"
#include "runtime/faults.h"

enum { NODES_PER_POLL = 4096 };

void cy_debug_pause(cy_debugger *debugger) {
    if (debugger)
        atomic_store(&debugger->is_pause_asked, true);
}

void cy_debug_continue(cy_debugger *debugger) {
    if (!debugger)
        return;
    atomic_store(&debugger->is_pause_asked, false);
    debugger->step.action = CY_DEBUG_CONTINUE;
}

void cy_debug_choose(cy_debugger *debugger, cy_object object) {
    if (debugger)
        debugger->chosen = object;
}

static cy_object object_of(const cy_frame_note *note) {
    return note->self ? note->self->handle : 0;
}

static bool is_chosen(const cy_debugger *debugger, const cy_frame_note *note) {
    return !debugger->chosen || object_of(note) == debugger->chosen;
}

// Whether the instance path of `inner` passes through `graph`. All of the event graphs count as one.
static bool encloses(const cy_drawn_graph *graph, const cy_drawn_graph *inner) {
    for (; inner->instance; inner = inner->instance->graph)
        if (inner->instance->graph == graph || !graph->instance)
            return true;
    return false;
}

// Of the frames that are running, those that started before the step's are its callers.
static bool ends_step(const cy_debugger *debugger, const cy_frame_note *note) {
    const cy_debug_step *step = &debugger->step;
    if (step->action == CY_DEBUG_CONTINUE)
        return false;
    if (debugger->call_started > step->frame)
        return is_chosen(debugger, note);
    if (step->action == CY_DEBUG_STEP_INTO || note->started != step->frame)
        return step->action == CY_DEBUG_STEP_INTO || note->started < step->frame;
    const cy_drawn_graph *graph = note->node->graph;
    bool is_level = graph == step->graph || (!graph->instance && !step->graph->instance);
    return is_level ? step->action == CY_DEBUG_STEP_OVER : encloses(graph, step->graph);
}

// Pins come last, since a Set node's has the name of its variable.
static cy_found look_up(const void *user, const char *name) {
    const cy_viewpoint *from = user;
    cy_found found = cy_find_named(from, name);
    const cy_drawn_pin *last;
    CY_EACH (const cy_drawn_pin, pin, cy_frame_note_of(from->frame)->node->data_pins)
        if (!found.value && cy_equal_folded(pin->name, name))
            found = cy_find_pin(from, pin, &last);
    return found;
}

// `problem` has room for one.
static bool hits_breakpoint(const cy_debugger *debugger, const cy_frame_note *note, char *problem) {
    const cy_breakpoint *breakpoint = cy_debug_armed_breakpoint(debugger, note->node);
    if (!breakpoint || !is_chosen(debugger, note))
        return false;
    cy_viewpoint from = {debugger->world, debugger->world->machine->frame, note->self};
    cy_condition_scope scope = {&debugger->world->objects, look_up, &from};
    return !breakpoint->condition || cy_condition_holds(breakpoint->condition, &scope, problem) || *problem;
}

static void stop_call(cy_world *world, const cy_drawn_node *node) {
    cy_site site = {{.file = node->place.file, .graph = node->graph->name, .node = node->place.node}};
    world->was_interrupted = world->machine->is_tick_abandoned = true;
    cy_stop(world, &site, "interrupted", "the debugger has stopped the graphs");
}

static void pause_at(cy_debugger *debugger, const cy_frame_note *note, cy_pause_reason reason,
                     const char *problem) {
    cy_debug_continue(debugger);
    debugger->is_paused = true;
    cy_debug_action action = debugger->config.paused(
        debugger->config.user, debugger, &(cy_pause){reason, note->node->place, object_of(note), problem});
    debugger->is_paused = false;
    if (action == CY_DEBUG_STOP)
        stop_call(debugger->world, note->node);
    else
        debugger->step = (cy_debug_step){action, note->started, note->node->graph};
}

static void offer_pause(cy_debugger *debugger, const cy_frame_note *note, bool is_arrival) {
    if (++debugger->nodes_since_poll == NODES_PER_POLL) {
        debugger->nodes_since_poll = 0;
        if (debugger->config.poll)
            debugger->config.poll(debugger->config.user, debugger);
    }
    if (!debugger->config.paused)
        return;
    char problem[CY_CONDITION_PROBLEM_SIZE];
    *problem = 0;
    if (is_arrival && hits_breakpoint(debugger, note, problem))
        pause_at(debugger, note, *problem ? CY_PAUSE_BAD_CONDITION : CY_PAUSE_BREAKPOINT,
                 *problem ? problem : NULL);
    else if (atomic_load(&debugger->is_pause_asked))
        pause_at(debugger, note, CY_PAUSE_ASKED, NULL);
    else if (ends_step(debugger, note))
        pause_at(debugger, note, CY_PAUSE_STEP, NULL);
}

static void tell_host(cy_debugger *debugger, const cy_frame_note *note, const cy_probe *probe) {
    if (probe->kind != CY_PROBE_REVISIT && debugger->config.trace)
        debugger->config.trace(debugger->config.user, &probe->site, object_of(note));
    if (probe->kind != CY_PROBE_OUTPUT)
        offer_pause(debugger, note, probe->kind == CY_PROBE_NODE);
    else if (is_chosen(debugger, note))
        cy_debug_note_fired(debugger, probe);
}

void cy_debug_on_probe(cy_debugger *debugger, cy_instance *self, const cy_probe *probe) {
    char *frame = debugger->world->machine->frame;
    cy_frame_note *note = cy_frame_note_of(frame);
    debugger->clock++;
    if (!note->started) {
        note->started = debugger->clock;
        note->self = self;
        if (!cy_frame_header_of(frame)->caller)
            debugger->call_started = debugger->clock;
    }
    note->node = probe->node;
    if (probe->kind == CY_PROBE_VALUES) {
        note->stamps[probe->stamp] = debugger->clock;
        cy_debug_note_values(debugger, &(cy_viewpoint){debugger->world, frame, self}, probe);
    } else if (probe->kind != CY_PROBE_APPROACH && !debugger->is_in_callback) {
        debugger->is_in_callback = true;
        tell_host(debugger, note, probe);
        debugger->is_in_callback = false;
    }
}
