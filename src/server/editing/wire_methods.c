// Wires and pins.
#include "graph/commands.h"
#include "graph/edit.h"
#include "nodes/catalog.h"
#include "nodes/pins.h"
#include "project/editing/adding.h"
#include "project/editing/wiring.h"
#include "server/editing/arranging.h"

typedef struct wire {
    cy_pin *from, *to;
} wire;

static bool read_wire(cy_request *request, wire *ends) {
    ends->from = cy_param_pin(request, "from", CY_OUTPUT);
    ends->to = ends->from ? cy_param_pin(request, "to", CY_INPUT) : NULL;
    return ends->to != NULL;
}

// A wire may be held over a pin on the wrong side, which is an answer and not an error.
static cy_pin *read_either_side(cy_request *request, const char *name, cy_direction likely) {
    cy_pin *pin = cy_param_pin(request, name, likely);
    pin = pin ? pin : cy_param_pin(request, name, likely == CY_INPUT ? CY_OUTPUT : CY_INPUT);
    if (pin)
        cy_text_truncate(&request->problem, 0);
    return pin;
}

static json_t *check_wire(cy_request *request) {
    const cy_pin *from = read_either_side(request, "from", CY_OUTPUT);
    const cy_pin *to = from ? read_either_side(request, "to", CY_INPUT) : NULL;
    if (!to)
        return NULL;
    cy_text message = {.heap = &request->arena->heap};
    bool ok = from->direction == CY_OUTPUT || to->direction == CY_INPUT;
    if (ok)
        ok = cy_check_wire(&request->scope, from, to, &message);
    else
        cy_text_add(&message, "a wire goes from an output to an input");
    return json_pack("{sbss}", "ok", ok, "message", cy_text_string(&message));
}

static bool make_wire(cy_request *request, cy_pin *a, cy_pin *b) {
    cy_node *conversion;
    return cy_command_wire(&request->scope, a, b, &conversion) &&
           (!conversion || cy_put_between(request, conversion, a, b));
}

static json_t *connect_wire(cy_request *request) {
    wire ends;
    return cy_done(read_wire(request, &ends) && make_wire(request, ends.from, ends.to));
}

static json_t *disconnect_wire(cy_request *request) {
    wire ends;
    return cy_done(read_wire(request, &ends) && cy_command_disconnect(&request->scope, ends.from, ends.to));
}

static json_t *reroute_wire(cy_request *request) {
    wire ends;
    bool ok = read_wire(request, &ends);
    cy_node *node = ok ? cy_command_reroute(&request->scope, ends.from, ends.to) : NULL;
    ok = node && cy_put_node(node, cy_param_int(request, "x", 0), cy_param_int(request, "y", 0));
    return ok ? json_pack("{ss}", "node", node->id) : NULL;
}

// Pins

static json_t *at_pin(cy_request *request, bool (*command)(const cy_scope *scope, cy_pin *pin)) {
    cy_pin *pin = cy_param_own_pin(request);
    return cy_done(pin && command(&request->scope, pin));
}

// With no `value`, it goes back to its default.
static json_t *set_pin(cy_request *request) {
    cy_pin *pin = cy_param_own_pin(request);
    return cy_done(pin && cy_command_type_literal(&request->scope, pin, cy_param_string(request, "value")));
}

static json_t *break_pin(cy_request *request) {
    return at_pin(request, cy_command_break_pin);
}

static json_t *split_pin(cy_request *request) {
    return at_pin(request, cy_command_split_pin);
}

static json_t *recombine_pin(cy_request *request) {
    return at_pin(request, cy_command_recombine_pin);
}

static json_t *remove_pin(cy_request *request) {
    return at_pin(request, cy_command_remove_pin);
}

static json_t *insert_before(cy_request *request) {
    cy_pin *pin = cy_param_own_pin(request);
    return cy_done(pin && cy_command_insert_pin_before(&request->scope, pin));
}

static json_t *insert_after(cy_request *request) {
    cy_pin *pin = cy_param_own_pin(request);
    return cy_done(pin && cy_command_insert_pin_after(&request->scope, pin));
}

static json_t *rename_pin(cy_request *request) {
    cy_pin *pin = cy_param_own_pin(request);
    const char *name = cy_param_string(request, "name");
    int32_t number;
    if (pin && cy_equal(pin->node->cls->name, "SwitchInt") && !cy_text_is_int(name, &number))
        return cy_decline(request, "a case of this Switch must be named by an int");
    return cy_done(pin && cy_command_rename_pin(&request->scope, pin, name));
}

static json_t *move_wires(cy_request *request) {
    cy_pin *pin = cy_param_own_pin(request);
    cy_pin *onto = pin ? cy_param_pin(request, "onto", pin->direction) : NULL;
    cy_pins ends = {0};
    if (!onto || onto == pin)
        return cy_done(onto);
    bool ok = true;
    CY_EACH (cy_pin, far, pin->links)
        ok = ok && CY_PUSH(&request->arena->heap, ends, far);
    ok = ok && cy_command_break_pin(&request->scope, pin);
    CY_EACH (cy_pin, far, ends)
        ok = ok && make_wire(request, far, onto);
    return cy_done(ok);
}

// Promoting

static const char *name_for(cy_request *request, const cy_pin *pin, const cy_graph *function) {
    bool is_telling = *pin->name && !cy_equal(pin->name, "ReturnValue") && !cy_equal(pin->name, "self") &&
                      !cy_equal(pin->name, "Output_Get") && *pin->name != '[';
    const char *stem =
        is_telling ? cy_arena_chars(request->arena, pin->name, cy_member_label_length(pin->name)) : "NewVar";
    const char *name = stem;
    for (unsigned number = 1; name && (cy_name_is_taken(&request->scope, name) ||
                                       cy_graph_find_local(function, &(cy_reference){.name = name}));
         number++)
        name = cy_arena_format(request->arena, "%s_%u", stem, number);
    return name;
}

// Gives its name, in the request's arena.
static const char *declare_variable(cy_request *request, const cy_pin *pin, bool is_local) {
    cy_graph *function = (cy_graph *)cy_graph_outermost(request->graph);
    if (cy_pin_is_exec(pin) || cy_type_ref_has_wildcard(pin->type) ||
        pin->type->item.kind == CY_KIND_DELEGATE)
        return cy_decline(request, "only a pin with a known type of data can be promoted");
    if (is_local && function->kind != CY_FUNCTION_GRAPH)
        return cy_decline(request, "only a function has locals");
    const char *name = cy_param_string(request, "name");
    cy_declaration like = {.name = name ? name : name_for(request, pin, function), .type = pin->type};
    if (pin->direction == CY_INPUT)
        like.literal = pin->literal ? pin->literal : pin->default_literal;
    cy_section section = is_local ? (cy_section){request->blueprint, &function->locals, function}
                                  : (cy_section){request->blueprint, &request->blueprint->variables};
    return like.name && cy_command_add_declaration(&request->scope, section, &like) ? like.name : NULL;
}

// A Set runs straight after the node whose output it keeps.
static bool splice_set(cy_request *request, cy_node *set, const cy_node *source) {
    cy_pin *then = cy_node_output(source, "then"), *own;
    cy_node *conversion;
    then = then ? then : cy_first_visible_pin(source, CY_OUTPUT, true);
    return !then || cy_command_autowire(&request->scope, set, then, &own, &conversion);
}

static json_t *promote_pin(cy_request *request) {
    bool is_local = cy_param_bool(request, "local", false);
    cy_pin *pin = cy_param_own_pin(request);
    const char *name = pin ? declare_variable(request, pin, is_local) : NULL;
    if (!name || !cy_request_redeclare(request) || !(pin = cy_param_own_pin(request)))
        return NULL;
    bool is_input = pin->direction == CY_INPUT;
    cy_node_order order = {cy_node_class_named(is_input ? "Get" : "Set"), .owner = is_local ? NULL : "self",
                           .target = name};
    cy_node *node = cy_command_create_node(&request->scope, request->graph, &order);
    cy_pin *value = node ? cy_node_find_pin(node, is_input ? CY_OUTPUT : CY_INPUT, "value") : NULL;
    bool ok = value && cy_command_connect(&request->scope, pin, value) &&
              (is_input || splice_set(request, node, pin->node)) && cy_put_beside(request, value, pin);
    return ok ? json_pack("{ssss}", "node", node->id, "variable", name) : NULL;
}

#define WIRE "file:s graph:s from:s to:s"
#define PIN "file:s graph:s pin:s output?:b"

const cy_method cy_wire_methods[] = {
    {"wire.check", WIRE, check_wire, CY_READS_ONLY},
    {"wire.connect", WIRE, connect_wire, CY_EDITS_NODES, "Connect"},
    {"wire.disconnect", WIRE, disconnect_wire, CY_EDITS_NODES, "Disconnect"},
    {"wire.reroute", WIRE " x:i y:i", reroute_wire, CY_EDITS_NODES, "Add reroute"},
    {"pin.set", PIN " value:s", set_pin, CY_EDITS_NODES, "Set value"},
    {"pin.reset", PIN, set_pin, CY_EDITS_NODES, "Reset value"},
    {"pin.break", PIN, break_pin, CY_EDITS_NODES, "Break wires"},
    {"pin.split", PIN, split_pin, CY_EDITS_NODES, "Split pin"},
    {"pin.recombine", PIN, recombine_pin, CY_EDITS_NODES, "Recombine pin"},
    {"pin.remove", PIN, remove_pin, CY_EDITS_NODES, "Remove pin"},
    {"pin.insertBefore", PIN, insert_before, CY_EDITS_NODES, "Insert pin"},
    {"pin.insertAfter", PIN, insert_after, CY_EDITS_NODES, "Insert pin"},
    {"pin.rename", PIN " name:s", rename_pin, CY_EDITS_NODES, "Rename pin"},
    {"pin.moveWires", PIN " onto:s", move_wires, CY_EDITS_NODES, "Move wires"},
    {"pin.promote", PIN " name?:s local?:b", promote_pin, CY_EDITS_DECLARATIONS, "Promote to variable"},
    {0},
};
