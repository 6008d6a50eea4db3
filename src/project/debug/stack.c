// The call stack, and the variables of objects.
#include "project/debug/state.h"
#include "runtime/suspension.h"

typedef CY_LIST(cy_debug_value) value_list;
typedef CY_LIST(cy_debug_place) place_list;

static void step_to_caller(cy_stack_walk *walk) {
    const cy_frame_header *header = cy_frame_header_of(walk->frame);
    if (header->routine->is_managed)
        walk->flow_end = header->flow_base;
    walk->frame = header->caller;
}

bool cy_stack_next(const cy_debugger *debugger, cy_stack_walk *walk) {
    if (!debugger->is_paused)
        return false;
    if (walk->node && walk->node->graph->instance) {
        walk->node = walk->node->graph->instance;
        return true;
    }
    if (walk->node)
        step_to_caller(walk);
    else
        *walk = (cy_stack_walk){debugger->world->machine->frame, NULL, debugger->world->machine->flow.count};
    // A program that was built ahead of time has no probes.
    while (walk->frame &&
           !(cy_frame_header_of(walk->frame)->routine->probes && cy_frame_note_of(walk->frame)->node))
        step_to_caller(walk);
    walk->node = walk->frame ? cy_frame_note_of(walk->frame)->node : NULL;
    return walk->node != NULL;
}

static void add_value(cy_arena *answer, value_list *list, const cy_world *world, const char *name,
                      cy_found found) {
    if (!found.value)
        return;
    cy_text text = {.heap = &answer->heap};
    cy_found_write(&text, world, found);
    cy_debug_value value = {cy_arena_string(answer, name), cy_arena_string(answer, found.type->name),
                            cy_text_string(&text)};
    (void)CY_PUSH(&answer->heap, *list, value);
}

static value_list locals_of(cy_arena *answer, const cy_world *world, const cy_stack_walk *walk) {
    value_list list = {0};
    cy_viewpoint from = {world, walk->frame, cy_frame_note_of(walk->frame)->self};
    const cy_drawn_graph *graph = walk->node->graph;
    if (graph->instance) {
        const cy_drawn_pin *last;
        CY_EACH (const cy_drawn_pin, pin, graph->instance->data_pins)
            add_value(answer, &list, world, pin->name, cy_find_pin(&from, pin, &last));
        return list;
    }
    const cy_function *function = cy_frame_header_of(walk->frame)->function;
    for (uint32_t i = 0; function && i < function->parameter_count; i++)
        add_value(answer, &list, world, function->parameters[i].name,
                  cy_find_parameter(walk->frame, &function->parameters[i]));
    for (uint32_t i = 0; i < graph->body->locals.count; i++)
        add_value(answer, &list, world, graph->body->locals.items[i].name,
                  cy_follow_route(&from, graph->body->locals.items[i].route));
    return list;
}

// A macro's frame has what is pending in that macro, and the call's has the rest.
static void add_pending(cy_arena *answer, place_list *list, const cy_stack_walk *walk, const cy_site *site) {
    const cy_drawn_class *drawn = cy_frame_header_of(walk->frame)->routine->probes->drawn;
    const cy_drawn_node *node = site ? cy_table_get(&drawn->nodes, site->key) : NULL;
    if (!node)
        return;
    const cy_drawn_graph *owner = cy_frame_note_of(walk->frame)->node->graph;
    while (owner != node->graph && owner->instance)
        owner = owner->instance->graph;
    cy_debug_place place;
    if (owner == walk->node->graph && cy_debug_copy_place(answer, &place, &node->place))
        (void)CY_PUSH(&answer->heap, *list, place);
}

static const cy_site *site_of_resume_point(const cy_class *cls, cy_key key) {
    const cy_resume_point *point = NULL;
    for (; cls && !point; cls = cls->shape.parent)
        point = cy_class_find_resume_point(cls, key);
    return point ? point->site : NULL;
}

static place_list pending_of(cy_arena *answer, const cy_world *world, const cy_stack_walk *walk) {
    place_list list = {0};
    const cy_frame_header *header = cy_frame_header_of(walk->frame);
    uint32_t noted =
        0; // Pushes that are in the world's list too. Their targets call the step that drops them.
    for (uint32_t i = walk->flow_end; i-- > header->flow_base;) {
        const cy_word *target = world->machine->flow.items[i];
        noted += *target == CY_OP_CALL_NATIVE;
        add_pending(answer, &list, walk,
                    cy_routine_site(header->routine, (uint32_t)(target - header->routine->code)));
    }
    // After a Wait, what waited with it lies under those.
    uint32_t count = 0;
    while (!header->function && count < world->pending.count &&
           world->pending.items[count].depth == world->pending.items[0].depth &&
           world->pending.items[0].depth <= 1)
        count++;
    for (uint32_t i = count > noted ? count - noted : 0; i-- > 0;)
        add_pending(
            answer, &list, walk,
            site_of_resume_point(cy_frame_note_of(walk->frame)->self->cls, world->pending.items[i].key));
    return list;
}

static cy_debug_frame describe_frame(cy_arena *answer, const cy_world *world, const cy_stack_walk *walk) {
    const cy_function *function = cy_frame_header_of(walk->frame)->function;
    const cy_instance *self = cy_frame_note_of(walk->frame)->self;
    const cy_drawn_graph *graph = walk->node->graph;
    value_list locals = locals_of(answer, world, walk);
    place_list pending = pending_of(answer, world, walk);
    cy_debug_frame frame = {
        .object = self ? self->handle : 0,
        .function = cy_arena_string(answer, function && !graph->instance ? function->name : graph->name),
        .locals = locals.items,
        .local_count = locals.count,
        .pending = pending.items,
        .pending_count = pending.count};
    cy_debug_copy_place(answer, &frame.place, &walk->node->place);
    return frame;
}

size_t cy_debug_stack(cy_debugger *debugger, const cy_debug_frame **frames) {
    if (!debugger)
        return 0;
    cy_arena *answer = cy_debug_answer(debugger, CY_ANSWER_STACK);
    CY_LIST(cy_debug_frame) list = {0};
    for (cy_stack_walk walk = {0}; cy_stack_next(debugger, &walk);)
        (void)CY_PUSH(&answer->heap, list, describe_frame(answer, debugger->world, &walk));
    *frames = list.items;
    return cy_debug_count(answer, list.count);
}

size_t cy_debug_variables(cy_debugger *debugger, cy_object object, const cy_debug_value **variables) {
    if (!debugger)
        return 0;
    cy_arena *answer = cy_debug_answer(debugger, CY_ANSWER_VARIABLES);
    cy_instance *self = cy_objects_find(&debugger->world->objects, object);
    value_list list = {0};
    for (uint32_t i = 0; self && i < self->cls->shape.variable_count; i++) {
        const cy_field *variable = &self->cls->shape.variables[i];
        if (!(variable->flags & (CY_FIELD_HIDDEN | CY_FIELD_DISPATCHER)))
            add_value(answer, &list, debugger->world, variable->name,
                      (cy_found){variable->type, cy_instance_variable(self, variable)});
    }
    *variables = list.items;
    return cy_debug_count(answer, list.count);
}
