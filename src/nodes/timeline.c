// The Timeline node. Its inputs call its component's methods, and its outputs become events and variables.
#include "nodes/timeline.h"

#include "graph/edit.h"
#include "nodes/catalog.h"
#include "nodes/families.h"
#include "nodes/pins.h"

#include <string.h>

static const char *const CONTROLS[] = {"Play",    "PlayFromStart",  "Stop",
                                       "Reverse", "ReverseFromEnd", "SetNewTime"};

static const cy_type_ref EXEC = {.item = {CY_KIND_EXEC}};
static const cy_type_ref DIRECTION = {
    .item = {CY_KIND_ENUM, "ETimelineDirection", "/Script/Engine.ETimelineDirection"}};

static const cy_timeline_output FIXED_OUTPUTS[] = {
    {"Update", &EXEC}, {"Finished", &EXEC}, {"Direction", &DIRECTION}};

// A track's setting is `<prefix><name>`.
static const struct track_kind {
    const char *prefix;
    cy_type_ref type;
} TRACK_KINDS[] = {
    {"FloatTrack.", {.item = {CY_KIND_FLOAT}}},
    {"VectorTrack.", {.item = {CY_KIND_STRUCT, "Vector", "/Script/CoreUObject.Vector"}}},
    {"ColorTrack.", {.item = {CY_KIND_STRUCT, "LinearColor", "/Script/CoreUObject.LinearColor"}}},
    {"EventTrack.", {.item = {CY_KIND_EXEC}}},
};

const char *cy_timeline_name(const cy_node *node) {
    return node->target.name ? node->target.name : node->name;
}

const char *cy_timeline_member_name(cy_arena *arena, const cy_node *node, const char *output) {
    return cy_arena_format(arena, "%s.%s", cy_timeline_name(node), output);
}

// The type of the track that the pin shows, or NULL.
static const cy_type_ref *track_type_of(const cy_pin *pin) {
    if (pin->direction != CY_OUTPUT || pin->parent || (pin->flags & (CY_PIN_PLACEHOLDER | CY_PIN_ORPHANED)))
        return NULL;
    for (size_t i = 0; i < CY_COUNT(FIXED_OUTPUTS); i++)
        if (cy_equal_folded(pin->name, FIXED_OUTPUTS[i].name))
            return NULL;
    const cy_type_ref *type =
        pin->type->item.kind == CY_KIND_DOUBLE ? cy_type_ref_of_kind(CY_KIND_FLOAT) : pin->type;
    for (size_t i = 0; i < CY_COUNT(TRACK_KINDS); i++)
        if (cy_type_ref_equal(type, &TRACK_KINDS[i].type))
            return &TRACK_KINDS[i].type;
    return NULL;
}

cy_timeline_outputs cy_timeline_outputs_of(cy_arena *arena, const cy_node *node) {
    cy_timeline_outputs outputs = {0};
    for (size_t i = 0; i < CY_COUNT(FIXED_OUTPUTS); i++)
        if (!CY_PUSH(&arena->heap, outputs, FIXED_OUTPUTS[i]))
            return outputs;
    CY_EACH (const cy_property, setting, node->properties)
        for (const struct track_kind *kind = TRACK_KINDS; kind < TRACK_KINDS + CY_COUNT(TRACK_KINDS); kind++)
            if (cy_starts_with(setting->key, kind->prefix))
                (void)CY_PUSH(
                    &arena->heap, outputs,
                    (cy_timeline_output){setting->key + strlen(kind->prefix), &kind->type, setting});
    if (outputs.count > CY_TIMELINE_FIRST_TRACK)
        return outputs;
    CY_EACH (const cy_pin, pin, node->pins)
        if (track_type_of(pin))
            (void)CY_PUSH(&arena->heap, outputs, (cy_timeline_output){pin->name, track_type_of(pin)});
    return outputs;
}

// Tracks that have no curves are known from their pins alone, so then the node keeps those that it has.
static bool describe_timeline(cy_plan *plan, const cy_node *node) {
    cy_timeline_outputs outputs = cy_timeline_outputs_of(cy_plan_arena(plan), node);
    if (outputs.count > CY_TIMELINE_FIRST_TRACK && !outputs.items[CY_TIMELINE_FIRST_TRACK].curves)
        return false;
    for (size_t i = 0; i < CY_COUNT(CONTROLS); i++)
        cy_plan_input(plan, CONTROLS[i], "exec", NULL);
    cy_plan_input(plan, "NewTime", "float", "0.0");
    for (uint32_t i = 0; i < outputs.count; i++)
        cy_plan_add(plan, (cy_pin_spec){.direction = CY_OUTPUT,
                                        .name = outputs.items[i].name,
                                        .type = outputs.items[i].type});
    return true;
}

// NULL unless the class has been given it, which it is only for a Timeline in an event graph.
static const cy_field *component_of(const cy_scope *scope, const cy_node *node) {
    const cy_graph *graph = cy_graph_outermost(node->graph);
    const cy_field *variable = cy_class_find_variable(scope->self, NULL, cy_timeline_name(node));
    bool is_component = variable && variable->type->kind == CY_KIND_OBJECT &&
                        variable->type->cls == cy_registry_find_class(scope->registry, "TimelineComponent");
    return is_component && graph->kind == CY_EVENT_GRAPH ? variable : NULL;
}

// Update has an event even when it is unwired, since a graph with no events is not compiled.
static void expand_timeline(cy_expander *expander, cy_node *node) {
    if (!component_of(cy_expand_scope(expander), node))
        return;
    cy_arena *arena = &node->graph->blueprint->arena;
    const cy_node_class *event_class = cy_node_class_named("CustomEvent");
    CY_EACH (cy_pin, pin, node->pins) {
        if (!cy_pin_is_flow(pin, CY_OUTPUT) || (!cy_has_wire(pin) && !cy_equal_folded(pin->name, "Update")))
            continue;
        cy_reference target = {.name = cy_timeline_member_name(arena, node, pin->name)};
        cy_node *event = target.name ? cy_expand_add_node(expander, event_class, target, pin->name) : NULL;
        if (event)
            cy_edit_move_wires(pin, cy_node_output(event, "then"));
    }
}

static const cy_field *variable_behind(cy_lowerer *lowerer, const cy_node *node, const char *output) {
    const char *name = cy_timeline_member_name(cy_lower_arena(lowerer), node, output);
    return cy_class_find_variable(cy_lower_scope(lowerer)->self, NULL, name);
}

static void register_timeline(cy_lowerer *lowerer, cy_node *node) {
    CY_EACH (const cy_pin, pin, node->pins) {
        const cy_field *variable =
            cy_pin_is_data(pin, CY_OUTPUT) ? variable_behind(lowerer, node, pin->name) : NULL;
        if (variable)
            cy_lower_alias(lowerer, pin,
                           cy_lower_variable(lowerer, NULL, cy_lower_scope(lowerer)->self, variable));
    }
}

static void lower_control(cy_lowerer *lowerer, const cy_node *node, const char *name) {
    const cy_scope *scope = cy_lower_scope(lowerer);
    const cy_field *component = component_of(scope, node);
    const cy_function *method = cy_registry_find_function(scope->registry, "TimelineComponent", name);
    cy_lower_enter(lowerer, cy_node_input(node, name));
    if (component && method) {
        cy_term *time =
            method->input_count ? cy_evaluate_input(lowerer, node, "NewTime", CY_KIND_FLOAT) : NULL;
        cy_lower_call(lowerer,
                      &(cy_call_site){.function = method,
                                      .arguments = &time,
                                      .dispatch = CY_DISPATCH_TARGET,
                                      .target = cy_lower_variable(lowerer, NULL, scope->self, component)});
    }
    cy_lower_end_thread(lowerer);
}

static void lower_timeline(cy_lowerer *lowerer, cy_node *node) {
    for (size_t i = 0; i < CY_COUNT(CONTROLS); i++)
        if (cy_has_wire(cy_node_input(node, CONTROLS[i])))
            lower_control(lowerer, node, CONTROLS[i]);
    if (component_of(cy_lower_scope(lowerer), node) && !cy_lower_graph(lowerer))
        cy_timeline_compile(lowerer, node, cy_timeline_outputs_of(cy_lower_arena(lowerer), node));
    else
        cy_lower_error(lowerer, NULL, "misplaced-node",
                       "a Timeline belongs in an event graph, not in a function or macro");
}

const cy_node_class cy_timeline_node = {
    .name = "Timeline",
    .unreal_class = "K2Node_Timeline",
    .description =
        "Plays curves over time. Each tick sets its tracks, fires the event keys passed, then `Update`.",
    .describe = describe_timeline,
    .lowering = &(const cy_lowering){.expand = expand_timeline,
                                     .register_nets = register_timeline,
                                     .lower = lower_timeline,
                                     .schedules_itself = true,
                                     .needs_no_pulse = true},
};

const cy_node_class *const cy_timeline_nodes[] = {&cy_timeline_node, NULL};
