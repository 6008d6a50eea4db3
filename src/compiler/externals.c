// A node that nobody has supplied, as a call of a function with the signature that its pins show.
#include "compiler/externals.h"

#include "compiler/front.h"
#include "runtime/call.h"

// Parameters that no data pin stands for.
static const char TARGET[] = "self", ENTERED[] = CY_ENTERED_INPUT, FIRED[] = "ExecOut";

typedef struct external {
    cy_lowerer *lowerer;
    const cy_node *node;
    uint32_t flow_pins[2]; // By direction
    const cy_pin *target;  // The first, if it is a method
    const cy_pin *usual;   // The execution output that fires unless another is named
    bool is_latent;
} external;

static bool is_target(const cy_pin *pin) {
    return cy_pin_is_data_input(pin) && cy_equal(pin->name, TARGET) &&
           (pin->links.count || !(pin->flags & CY_PIN_HIDDEN) || !pin->node->target.owner);
}

static bool is_latent_info(const cy_pin *pin) {
    return pin->type->item.kind == CY_KIND_STRUCT && cy_equal(pin->type->item.name, "LatentActionInfo");
}

static bool is_parameter(const cy_pin *pin) {
    if (cy_pin_is_exec(pin) || is_latent_info(pin) ||
        (pin->direction == CY_INPUT && cy_equal(pin->name, TARGET)))
        return false;
    if (cy_type_ref_has_wildcard(pin->type))
        return pin->direction == CY_OUTPUT && pin->links.count;
    bool has_value = pin->literal && !cy_equal(pin->literal, pin->default_literal);
    return !(pin->flags & CY_PIN_HIDDEN) || pin->links.count || has_value;
}

static external survey(cy_lowerer *lowerer) {
    external shape = {lowerer, lowerer->node};
    CY_EACH (const cy_pin, pin, shape.node->pins) {
        shape.flow_pins[pin->direction] += cy_pin_is_exec(pin);
        shape.is_latent |= is_latent_info(pin) && !cy_facts(shape.node)->is_pure;
        if (!shape.target && is_target(pin))
            shape.target = pin;
        if (cy_pin_is_exec(pin) && pin->direction == CY_OUTPUT &&
            (!shape.usual || cy_equal(pin->name, "then")))
            shape.usual = pin;
    }
    return shape;
}

// The signature

static uint32_t flags_of(const cy_pin *pin) {
    if (pin->direction == CY_OUTPUT)
        return CY_FIELD_OUTPUT;
    return (pin->flags & CY_PIN_REFERENCE) && !(pin->flags & CY_PIN_CONST) ? CY_FIELD_REFERENCE : 0;
}

static void add_parameter(cy_function *function, const char *id, const char *name, const cy_type *type,
                          uint32_t flags) {
    function->parameters[function->parameter_count++] =
        (cy_field){.id = id, .name = name, .type = type, .key = id ? cy_key_of(id) : 0, .flags = flags};
}

// Unreal has checked the target's class, and engine classes are known here only by name.
static const cy_type *any_object(const cy_lowerer *lowerer) {
    return &cy_scope_find_class(&lowerer->scope, "Object")->object_type;
}

// The host need not take a pin that has no wire. A built program tells these by their literal.
static void add_pin(cy_function *function, const cy_pin *pin, const char *id, const char *name,
                    const cy_type *type, uint32_t flags) {
    add_parameter(function, id, name, type, flags);
    function->parameters[function->parameter_count - 1].literal = pin->links.count ? NULL : "";
}

static void add_side(const external *shape, cy_function *function, cy_direction direction) {
    cy_lowerer *lowerer = shape->lowerer;
    CY_EACH (const cy_pin, pin, shape->node->pins)
        if (pin->direction == direction && is_parameter(pin))
            add_pin(function, pin, cy_front_keep(lowerer, pin->id), cy_front_keep(lowerer, pin->name),
                    cy_lower_type(lowerer, pin), flags_of(pin));
    const char *name = direction == CY_INPUT ? ENTERED : FIRED;
    if (shape->flow_pins[direction] > 1)
        add_parameter(function, name, name, cy_type_of_kind(CY_KIND_NAME),
                      direction == CY_OUTPUT ? CY_FIELD_OUTPUT : 0);
}

static const cy_function *declare(const external *shape, cy_reference name) {
    cy_lowerer *lowerer = shape->lowerer;
    cy_class_code *code = lowerer->module.code;
    cy_function *function = CY_NEW(&code->arena, cy_function);
    cy_field *parameters = CY_NEW_ARRAY(&code->arena, cy_field, shape->node->pins.count + 1);
    const char *kept = cy_front_keep(lowerer, name.name);
    if (!function || !parameters || !kept)
        return NULL;
    *function = (cy_function){.native = cy_call_unbound,
                              .id = kept,
                              .name = kept,
                              .owner = cy_front_keep(lowerer, name.owner),
                              .key = cy_key_of(kept),
                              .flags = CY_FUNCTION_EXTERNAL | (shape->is_latent ? CY_FUNCTION_LATENT : 0) |
                                       (cy_facts(shape->node)->is_pure ? CY_FUNCTION_PURE : 0),
                              .parameters = parameters};
    if (shape->target)
        add_pin(function, shape->target, TARGET, TARGET, any_object(lowerer), 0);
    add_side(shape, function, CY_INPUT);
    function->input_count = function->parameter_count;
    add_side(shape, function, CY_OUTPUT);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        if (!parameters[i].type)
            return NULL;
    cy_function_lay_out(function);
    return CY_PUSH(&code->arena.heap, code->externals, function) ? function : NULL;
}

// The call

static cy_term *name_of(cy_lowerer *lowerer, const cy_pin *pin) {
    return cy_lower_literal(lowerer, cy_type_of_kind(CY_KIND_NAME), pin->name);
}

// Gives the name of the input that the pulse came by, if there are several.
static cy_term *enter(const external *shape) {
    cy_lowerer *lowerer = shape->lowerer;
    bool has_several = shape->flow_pins[CY_INPUT] > 1;
    cy_term *entered = has_several ? cy_lower_state(lowerer, ENTERED, cy_type_of_kind(CY_KIND_NAME)) : NULL;
    cy_label call = cy_lower_new_label(lowerer);
    CY_EACH (const cy_pin, pin, shape->node->pins) {
        if (pin->direction != CY_INPUT || !cy_pin_is_exec(pin))
            continue;
        cy_lower_enter(lowerer, pin);
        if (has_several) {
            cy_lower_assign(lowerer, entered, name_of(lowerer, pin));
            cy_lower_goto(lowerer, call);
        }
    }
    cy_lower_place(lowerer, call);
    cy_lower_evaluate(lowerer, shape->node->pins.items, shape->node->pins.count);
    return entered;
}

// In the order of add_side. Gives the end of what it filled.
static cy_term **pass_side(const external *shape, cy_direction direction, cy_term **at, cy_term *flow) {
    CY_EACH (const cy_pin, pin, shape->node->pins) {
        if (pin->direction != direction || !is_parameter(pin))
            continue;
        if (direction == CY_INPUT)
            *at++ = cy_lower_input(shape->lowerer, pin, NULL, NULL);
        else
            *at++ = pin->links.count ? cy_lower_output(shape->lowerer, pin, NULL) : NULL;
    }
    if (flow)
        *at++ = flow;
    return at;
}

static void call_each_target(const external *shape, cy_call_site call, cy_term **arguments) {
    cy_lowerer *lowerer = shape->lowerer;
    if (!shape->target)
        cy_lower_call(lowerer, &call);
    CY_EACH (const cy_pin, pin, shape->node->pins) {
        if (!is_target(pin))
            continue;
        if (shape->is_latent && pin != shape->target)
            cy_lower_error(lowerer, pin, "too-many-wires", "a latent call has one target");
        arguments[0] = pin->links.count ? cy_lower_input(lowerer, pin, NULL, NULL) : cy_lower_self(lowerer);
        cy_lower_call(lowerer, &call);
    }
    if (shape->is_latent) {
        cy_lower_end_thread(lowerer);
        cy_lower_place(lowerer, call.resume);
    }
}

static void leave(const external *shape, cy_term *fired) {
    cy_lowerer *lowerer = shape->lowerer;
    CY_EACH (const cy_pin, pin, shape->node->pins)
        if (pin->direction == CY_OUTPUT && cy_pin_is_exec(pin) && pin != shape->usual && *pin->name)
            cy_lower_goto_if_not(lowerer,
                                 cy_lower_apply(lowerer, "NotEqual_NameName", fired, name_of(lowerer, pin)),
                                 cy_lower_exit(lowerer, pin));
    cy_lower_goto(lowerer, cy_lower_exit(lowerer, shape->usual));
}

cy_term *cy_enter_external(cy_lowerer *lowerer) {
    external shape = survey(lowerer);
    return !cy_facts(shape.node)->is_pure && shape.node->cls->lowering->schedules_itself ? enter(&shape)
                                                                                         : NULL;
}

const cy_function **cy_external_function(cy_lowerer *lowerer) {
    return &cy_facts(lowerer->node)->external;
}

void cy_lower_external(cy_lowerer *lowerer, cy_reference name) {
    external shape = survey(lowerer);
    cy_node_facts *facts = cy_facts(shape.node);
    cy_term *entered = cy_enter_external(lowerer);
    if (!facts->external)
        facts->external = declare(&shape, name);
    cy_term **arguments = CY_NEW_ARRAY(&lowerer->arena, cy_term *, shape.node->pins.count + 1);
    if (!facts->external || !arguments)
        return;
    cy_term *fired =
        shape.flow_pins[CY_OUTPUT] > 1 ? cy_lower_state(lowerer, FIRED, cy_type_of_kind(CY_KIND_NAME)) : NULL;
    pass_side(&shape, CY_OUTPUT, pass_side(&shape, CY_INPUT, arguments + (shape.target != NULL), entered),
              fired);
    cy_call_site call = {.function = facts->external,
                         .arguments = arguments,
                         .resume = shape.is_latent ? cy_lower_new_label(lowerer) : 0};
    call_each_target(&shape, call, arguments);
    if (!facts->is_pure)
        leave(&shape, fired);
}
