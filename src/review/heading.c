// A node's title, style and colour.
#include "review/heading.h"

#include "formats/unreal/values.h"
#include "graph/callee.h"
#include "graph/macros.h"
#include "nodes/enum.h"
#include "nodes/external.h"
#include "nodes/promotion.h"
#include "nodes/timeline.h"
#include "review/words.h"

enum {
    EVENT = 0x972120,
    CALL = 0x547A9C,
    PURE = 0x5F815A,
    FLOW = 0x969696,
    TERMINAL = 0x7E1C96,
    CAST = 0x2E686A,
    STRUCT = 0x205080,
    SWITCH = 0x9A9A2E,
    TIMELINE = 0xA8801C,
    PARENT = 0xA8561C,
};

typedef struct subject {
    cy_arena *arena;
    const cy_scope *scope;
    const cy_node *node;
} subject;

// What follows the title of a kind of node.
typedef enum ending { NOTHING, TARGET, FRIENDLY_TARGET, ENUM } ending;

// A kind that is not here is titled by its name, and is grey unless it is pure.
static const struct {
    const char *kind, *title;
    ending ending;
    uint32_t colour;
    const char *symbol;
} KINDS[] = {
    {"Cast", "Cast To ", TARGET, CAST},
    {"ClassCast", "Cast To Class ", TARGET, CAST},
    {"CallParent", "Parent: ", FRIENDLY_TARGET, PARENT},
    {"SwitchInt", "Switch on Int", NOTHING, SWITCH},
    {"SwitchString", "Switch on String", NOTHING, SWITCH},
    {"SwitchName", "Switch on Name", NOTHING, SWITCH},
    {"SwitchEnum", "Switch on ", ENUM, SWITCH},
    {"ForLoopWithBreak", "For Loop with Break", NOTHING, FLOW},
    {"ForEachLoopWithBreak", "For Each Loop with Break", NOTHING, FLOW},
    {"IncrementInt", "Increment Int", NOTHING, FLOW, "++"},
    {"DecrementInt", "Decrement Int", NOTHING, FLOW, "−−"},
    {"IncrementFloat", "Increment Float", NOTHING, FLOW, "++"},
    {"DecrementFloat", "Decrement Float", NOTHING, FLOW, "−−"},
    {"MakeStruct", "Make ", FRIENDLY_TARGET, STRUCT},
    {"BreakStruct", "Break ", FRIENDLY_TARGET, STRUCT},
    {"SetMembers", "Set members in ", FRIENDLY_TARGET, STRUCT},
    {"ArrayGet", "Get (a ref)", NOTHING, PURE, "GET"},
    {"SetByRef", "Set By-Ref Var", NOTHING, CALL},
    {"EnumEqual", "Equal (Enum)", NOTHING, PURE, "=="},
    {"EnumNotEqual", "Not Equal (Enum)", NOTHING, PURE, "!="},
    {"EnumToName", "Enum to Name", NOTHING, PURE, "•"},
    {"EnumToString", "Enum to String", NOTHING, PURE, "•"},
    {"EnumLiteral", "Literal enum ", ENUM, PURE},
    {"ByteToEnum", "Byte to Enum ", ENUM, PURE, "•"},
    {"EnumCount", "Get number of entries in ", ENUM, PURE},
    {"ForEachEnum", "For Each ", ENUM, FLOW},
    {"TemporaryVariable", "Local ", TARGET, PURE},
    {"AssignmentStatement", "Assign", NOTHING, CALL},
    {"Bind", "Bind Event to ", FRIENDLY_TARGET, CALL},
    {"Assign", "Assign ", FRIENDLY_TARGET, CALL},
    {"Unbind", "Unbind Event from ", FRIENDLY_TARGET, CALL},
    {"UnbindAll", "Unbind all Events from ", FRIENDLY_TARGET, CALL},
    {"CallDispatcher", "Call ", FRIENDLY_TARGET, CALL},
    {"Wait", "Wait", NOTHING, CALL},
};

static cy_heading header(const char *title, const char *subtitle, uint32_t colour) {
    return (cy_heading){.title = title, .subtitle = subtitle, .colour = colour};
}

static cy_heading worded(cy_wording wording, uint32_t colour) {
    return (cy_heading){wording.title, wording.symbol, NULL,
                        wording.symbol ? CY_STYLE_COMPACT : CY_STYLE_HEADER, colour};
}

static uint32_t call_colour(const cy_node *node) {
    return cy_node_is_pure(node) ? PURE : CALL;
}

static const char *target_name(const cy_node *node) {
    return node->target.name ? node->target.name : "None";
}

static const char *without_receive(const char *name) {
    return cy_starts_with(name, "Receive") && cy_is_upper(name[7]) ? name + 7 : name;
}

static const char *ending_of(const subject *it, ending which) {
    const cy_type *type = which == ENUM ? cy_enum_of(it->scope, it->node) : NULL;
    const char *name = type ? type->name : target_name(it->node);
    if (which == FRIENDLY_TARGET)
        return cy_friendly_name(it->arena, cy_node_is(it->node, "CallParent") ? without_receive(name) : name);
    return which == NOTHING ? "" : name;
}

static cy_heading of_kind(const subject *it) {
    for (size_t i = 0; i < CY_COUNT(KINDS); i++)
        if (cy_node_is(it->node, KINDS[i].kind)) {
            const char *title = cy_phrase(it->arena, "%s%s", KINDS[i].title, ending_of(it, KINDS[i].ending));
            return worded((cy_wording){title, KINDS[i].symbol}, KINDS[i].colour);
        }
    return header(cy_friendly_name(it->arena, it->node->cls->name), NULL,
                  cy_node_is_pure(it->node) ? PURE : FLOW);
}

bool cy_is_idle_target(const cy_scope *scope, const cy_pin *pin) {
    const cy_node *node = pin->node;
    if (pin->direction != CY_INPUT || pin->links.count || !cy_equal(pin->name, "self"))
        return false;
    if (cy_role_is_variable(node->cls->role))
        return !node->target.owner;
    bool is_call = node->cls->role == CY_ROLE_CALL && node->target.name;
    const cy_function *function = is_call ? cy_scope_find_callee(scope, node) : NULL;
    if (function && function->def)
        return !(function->flags & CY_FUNCTION_METHOD);
    // Unreal aims a static call at its class's default object.
    return pin->literal && strstr(pin->literal, "Default__");
}

static const char *target_is(const subject *it, const char *owner) {
    const cy_pin *self = cy_node_input(it->node, "self");
    if (!self || self->flags & CY_PIN_HIDDEN || cy_is_idle_target(it->scope, self))
        return NULL;
    owner = owner ? owner : it->node->target.owner ? it->node->target.owner : self->type->item.name;
    return owner ? cy_phrase(it->arena, "Target is %s", cy_friendly_name(it->arena, owner)) : NULL;
}

static cy_heading of_call(const subject *it) {
    const cy_node *node = it->node;
    const cy_function *function = node->target.name ? cy_scope_find_callee(it->scope, node) : NULL;
    bool is_engines = function ? function->def != NULL : node->unreal_class && node->target.owner;
    const char *name = target_name(node);
    cy_wording wording = {0};
    if ((is_engines && (function || cy_starts_with(node->target.owner, "Kismet"))) ||
        cy_starts_with(name, "K2_"))
        wording = cy_library_wording(it->arena, function ? function->name : name, function);
    else
        wording.title = cy_friendly_name(it->arena, name);
    cy_heading heading = worded(wording, call_colour(node));
    if (cy_node_is(node, "Message"))
        heading.title = cy_phrase(it->arena, "%s (Message)", heading.title);
    if (!wording.symbol)
        heading.subtitle = target_is(it, function ? function->owner : NULL);
    return heading;
}

static cy_heading of_operator(const subject *it) {
    cy_operator operation = cy_operator_of(it->node);
    cy_wording wording = cy_operator_wording(operation.name);
    return wording.title ? worded(wording, PURE) : of_call(it);
}

static cy_heading of_event(const subject *it) {
    const char *name = target_name(it->node);
    if (cy_node_is(it->node, "CustomEvent"))
        return header(name, "Custom Event", EVENT);
    const char *bare = without_receive(name);
    return header(cy_phrase(it->arena, "Event %s", bare == name ? cy_friendly_name(it->arena, name) : bare),
                  NULL, EVENT);
}

static cy_heading of_variable(const subject *it) {
    const cy_node *node = it->node;
    bool is_get = node->cls->role == CY_ROLE_GET;
    const cy_type_ref *type = NULL;
    CY_EACH (const cy_pin, pin, node->pins)
        if (!type && !cy_pin_is_exec(pin) && !cy_equal(pin->name, "self"))
            type = pin->type;
    const char *name = cy_friendly_variable(it->arena, target_name(node), type);
    cy_heading heading = header(cy_phrase(it->arena, "%s %s", is_get ? "Get" : "Set", name), NULL,
                                type ? cy_type_colour(type) : FLOW);
    // With no pins, only a title can say what is missing.
    if (type && is_get && cy_node_is_pure(node))
        heading.style = CY_STYLE_VARIABLE;
    else if (type)
        heading.face = is_get ? "GET" : "SET";
    return heading;
}

static cy_heading of_external(const subject *it) {
    cy_reference named = cy_external_reference(it->arena, it->scope, it->node);
    const char *name = cy_friendly_name(it->arena, named.name);
    if (!cy_node_is_external_event(it->node))
        return header(name, target_is(it, NULL), call_colour(it->node));
    if (!named.owner || cy_equal(named.owner, "K2Node") || cy_equal(named.owner, "InputKey"))
        return header(name, NULL, EVENT);
    if (cy_starts_with(named.owner, "Input"))
        return header(cy_phrase(it->arena, "%s %s", named.owner, named.name ? named.name : ""), NULL, EVENT);
    return header(cy_phrase(it->arena, "%s (%s)", name, named.owner), NULL, EVENT);
}

// SpawnActor and ConstructObject are titled by the class that they make.
static cy_heading of_maker(const subject *it, const char *verb, const char *otherwise) {
    const cy_pin *picker = cy_node_input(it->node, "Class"), *made = cy_node_output(it->node, "ReturnValue");
    if (!picker || !made || !made->type->item.name || !(picker->links.count || picker->literal))
        return header(otherwise, NULL, CALL);
    return header(cy_phrase(it->arena, "%s %s", verb, cy_friendly_name(it->arena, made->type->item.name)),
                  NULL, CALL);
}

static cy_heading of_plain(const subject *it) {
    const cy_node *node = it->node;
    const char *formula = cy_properties_get(&node->properties, "Expression");
    if (cy_node_is(node, "Operator"))
        return of_operator(it);
    if (cy_node_is(node, "CommutativeOperator") || cy_node_is(node, "Message"))
        return of_call(it);
    if (cy_node_is(node, "External"))
        return of_external(it);
    if (cy_node_is(node, "Timeline"))
        return header(cy_timeline_name(node), NULL, TIMELINE);
    if (cy_node_is(node, "SpawnActor"))
        return of_maker(it, "SpawnActor", "Spawn Actor from Class");
    if (cy_node_is(node, "ConstructObject"))
        return of_maker(it, "Construct", "Construct Object from Class");
    if (cy_node_is(node, "MathExpression") && formula)
        return header(cy_unreal_string(it->arena, cy_span_of(formula)), "Math Expression", PURE);
    if (cy_node_is(node, "CreateEvent"))
        return header("Create Event", node->target.name, PURE);
    if (cy_node_is(node, "Self") || (cy_node_is(node, "Literal") && node->pins.count))
        return (cy_heading){node->cls->name, .style = CY_STYLE_VARIABLE,
                            .colour = cy_type_colour(&(cy_type_ref){.item.kind = CY_KIND_OBJECT})};
    return of_kind(it);
}

cy_heading cy_heading_of(cy_arena *arena, const cy_scope *scope, const cy_node *node) {
    const subject it = {arena, scope, node};
    bool is_inlined = cy_graph_is_inlined(node->graph);
    switch (node->cls->role) {
    case CY_ROLE_COMMENT:
        return (cy_heading){node->comment ? node->comment : "", .style = CY_STYLE_COMMENT,
                            .colour = 0xFFFFFF};
    case CY_ROLE_REROUTE:
        return (cy_heading){"Reroute", .style = CY_STYLE_REROUTE,
                            .colour = node->pins.count ? cy_type_colour(node->pins.items[0]->type) : FLOW};
    case CY_ROLE_EVENT: return of_event(&it);
    case CY_ROLE_ENTRY:
        if (cy_equal(node->graph->name, "UserConstructionScript"))
            return header("Construction Script", NULL, TERMINAL);
        return header(is_inlined ? "Inputs" : cy_friendly_name(arena, node->graph->name), NULL,
                      is_inlined ? FLOW : TERMINAL);
    case CY_ROLE_RESULT:
        return header(is_inlined ? "Outputs" : "Return Node", NULL, is_inlined ? FLOW : TERMINAL);
    case CY_ROLE_GET:
    case CY_ROLE_SET: return of_variable(&it);
    case CY_ROLE_CALL: return cy_node_is(node, "CallParent") ? of_kind(&it) : of_call(&it);
    case CY_ROLE_INSTANCE:
        if (node->inner)
            return header(node->inner->name, "Collapsed Graph", FLOW);
        return header(cy_friendly_name(arena, target_name(node)), NULL, FLOW);
    default: return of_plain(&it);
    }
}

const char *cy_node_title(cy_arena *arena, const cy_scope *scope, const cy_node *node) {
    const char *title = cy_heading_of(arena, scope, node).title;
    return arena->heap.failed ? NULL : title;
}
