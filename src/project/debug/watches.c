// A pin's value, in a paused call or between calls.
#include "project/debug/state.h"

// Past this all are forgotten, and those that are still wanted come back as they are asked for.
enum { MOST_WATCHES = 1024 };

typedef struct watch {
    bool has_value;
    cy_text text;
} watch;

static cy_key watch_key(const cy_drawn_pin *pin, const cy_instance *self) {
    return cy_key_join(pin->key, self->handle);
}

void cy_debug_free_watches(cy_debugger *debugger) {
    for (uint32_t i = 0; i < debugger->watches.capacity; i++) {
        watch *one = debugger->watches.entries[i].value;
        if (!one)
            continue;
        cy_text_free(&one->text);
        cy_free(&debugger->heap, one, sizeof *one);
    }
    cy_table_free(&debugger->heap, &debugger->watches);
}

void cy_debug_note_values(cy_debugger *debugger, const cy_viewpoint *from, const cy_probe *probe) {
    for (uint32_t i = 0; debugger->watches.count && from->self && i < probe->binding_count; i++) {
        watch *one = cy_table_get(&debugger->watches, watch_key(probe->bindings[i].pin, from->self));
        if (!one)
            continue;
        cy_found found = cy_follow_route(from, probe->bindings[i].route);
        cy_text_truncate(&one->text, 0);
        debugger->heap.failed = false;
        if (found.value)
            cy_found_write(&one->text, from->world, found);
        one->has_value = found.value && !debugger->heap.failed;
    }
}

// What the pin last had, since it was first asked for.
static const char *remembered(cy_debugger *debugger, const cy_drawn_pin *pin, const cy_instance *self) {
    watch *one = cy_table_get(&debugger->watches, watch_key(pin, self));
    if (one)
        return one->has_value ? cy_text_string(&one->text) : NULL;
    if (debugger->watches.count == MOST_WATCHES)
        cy_debug_free_watches(debugger);
    one = cy_alloc_zeroed(&debugger->heap, sizeof *one);
    if (one && cy_table_put(&debugger->heap, &debugger->watches, watch_key(pin, self), one))
        one->text.heap = &debugger->heap;
    else if (one)
        cy_free(&debugger->heap, one, sizeof *one);
    return NULL;
}

static const char *value_of(cy_debugger *debugger, const cy_viewpoint *from, const cy_drawn_pin *pin) {
    cy_arena *answer = cy_debug_answer(debugger, CY_ANSWER_PIN);
    cy_found found = cy_find_pin(from, pin, &pin);
    bool can_watch = from->self && !pin->node->graph->body->is_function;
    const char *earlier =
        can_watch && !pin->variable && !pin->route ? remembered(debugger, pin, from->self) : NULL;
    if (!found.value)
        return cy_arena_string(answer, earlier);
    cy_text text = {.heap = &answer->heap};
    cy_found_write(&text, from->world, found);
    return answer->heap.failed ? NULL : cy_text_string(&text);
}

// The pin in that instance of its macro, or else in any that is in the same body.
static const cy_drawn_pin *pin_in_frame(const cy_stack_walk *walk, cy_key key, bool is_exact) {
    const cy_drawn_class *drawn = cy_frame_header_of(walk->frame)->routine->probes->drawn;
    const cy_drawn_graph *graph = walk->node->graph;
    const cy_drawn_pin *pin = cy_table_get(&drawn->pins, key);
    while (pin && (is_exact ? pin->node->graph != graph : pin->node->graph->body != graph->body))
        pin = pin->next_alike;
    return pin;
}

static const cy_drawn_pin *pin_in_events(const cy_class *cls, cy_key key) {
    for (; cls; cls = cls->shape.parent) {
        const cy_drawn_class *drawn = cy_drawn_class_of(cls);
        for (const cy_drawn_pin *pin = drawn ? cy_table_get(&drawn->pins, key) : NULL; pin;
             pin = pin->next_alike)
            if (!pin->node->graph->body->is_function)
                return pin;
    }
    return NULL;
}

const char *cy_debug_pin_value(cy_debugger *debugger, const cy_debug_pin *pin, size_t frame,
                               cy_object object) {
    if (!debugger || !pin || !pin->place.file || !pin->place.graph || !pin->place.node || !pin->pin)
        return NULL;
    cy_key key = cy_debug_pin_key(cy_debug_place_key(&pin->place), pin->pin, pin->is_output);
    for (int is_exact = 1; is_exact >= 0; is_exact--) {
        size_t depth = 0;
        for (cy_stack_walk walk = {0}; cy_stack_next(debugger, &walk); depth++) {
            const cy_drawn_pin *found = depth >= frame ? pin_in_frame(&walk, key, is_exact) : NULL;
            if (found)
                return value_of(
                    debugger,
                    &(cy_viewpoint){debugger->world, walk.frame, cy_frame_note_of(walk.frame)->self}, found);
        }
    }
    cy_instance *self = cy_objects_find(&debugger->world->objects, object);
    const cy_drawn_pin *found = self ? pin_in_events(self->cls, key) : NULL;
    return found ? value_of(debugger, &(cy_viewpoint){debugger->world, NULL, self}, found) : NULL;
}
