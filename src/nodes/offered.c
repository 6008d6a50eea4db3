#include "nodes/offered.h"

#include "compiler/externals.h"
#include "nodes/call.h"
#include "nodes/external.h"
#include "nodes/stand_in.h"
#include "nodes/targets.h"

// Finding the offer

// A method is inherited. A call that was written by hand may leave out the owner, as for any library.
static const cy_offer *find_offer(const cy_scope *scope, const cy_node *node, cy_reference name) {
    if (!name.name || !name.owner)
        return NULL;
    const cy_offer *offer = cy_registry_find_offer(scope->registry, name.owner, name.name);
    const cy_offer *namesake = offer ? NULL : cy_registry_find_offer(scope->registry, NULL, name.name);
    if (!namesake)
        return offer;
    for (const cy_class *cls = cy_scope_find_class(scope, name.owner); cls; cls = cls->shape.parent) {
        offer = cy_registry_find_offer(scope->registry, cls->name, name.name);
        if (offer && offer->flags & CY_FUNCTION_METHOD)
            return offer;
    }
    return node->target.owner || node->unreal_class ? NULL : namesake;
}

const cy_offer *cy_node_offer(const cy_scope *scope, const cy_node *node) {
    cy_arena arena;
    cy_arena_init(&arena, cy_registry_heap(scope->registry));
    const cy_offer *offer = find_offer(scope, node, cy_external_reference(&arena, scope, node));
    cy_arena_free(&arena);
    return offer;
}

// Describing

static bool defaults_to_self(const cy_offered_field *field, const cy_type *type) {
    return type && type->kind == CY_KIND_OBJECT && cy_equal(field->literal, "self");
}

static cy_field field_of(const cy_scope *scope, const cy_offered_field *field, uint32_t flags) {
    const cy_type *type = cy_scope_resolve(scope, field->type);
    if (defaults_to_self(field, type))
        return (cy_field){field->name, field->name, type, .flags = CY_FIELD_DEFAULTS_TO_SELF};
    return (cy_field){field->name, field->name, type, field->literal, .flags = flags};
}

// A type that nobody declares is reported when the node is compiled.
static void plan_fields(cy_plan *plan, cy_direction direction, const cy_offered_fields *fields) {
    for (uint32_t i = 0; i < fields->count; i++) {
        cy_field field = field_of(cy_plan_scope(plan), &fields->items[i], 0);
        if (field.type)
            cy_plan_field(plan, direction, &field);
        else
            cy_plan_add(plan, (cy_pin_spec){direction, field.name, NULL, fields->items[i].type});
    }
}

bool cy_describe_offered(cy_plan *plan, const cy_node *node) {
    const cy_scope *scope = cy_plan_scope(plan);
    const cy_offer *offer = node->target.name && !node->unreal_class ? cy_node_offer(scope, node) : NULL;
    if (!offer)
        return false;
    if (offer->exits.count)
        cy_plan_input(plan, "execute", "exec", NULL);
    else if (!(offer->flags & CY_FUNCTION_PURE))
        cy_plan_execution(plan);
    for (uint32_t i = 0; i < offer->exits.count; i++)
        cy_plan_output(plan, offer->exits.items[i].name, "exec");
    if (offer->flags & CY_FUNCTION_METHOD) {
        const cy_class *owner = cy_scope_find_class(scope, offer->owner);
        cy_plan_target(plan, owner ? owner : cy_scope_find_class(scope, "Object"));
    }
    plan_fields(plan, CY_INPUT, &offer->inputs);
    plan_fields(plan, CY_OUTPUT, &offer->outputs);
    return true;
}

// The node's own function

static bool add_parameters(cy_lowerer *lowerer, cy_function *function, const cy_offered_fields *fields,
                           uint32_t flags) {
    for (uint32_t i = 0; i < fields->count; i++) {
        cy_field field = field_of(cy_lower_scope(lowerer), &fields->items[i], flags);
        if (!field.type) {
            cy_text spelling = {.heap = &cy_lower_arena(lowerer)->heap};
            cy_type_ref_write(&spelling, fields->items[i].type);
            cy_lower_error(lowerer, NULL, "unknown-type",
                           "the host's %s.%s uses the type %s, which nobody declares", function->owner,
                           function->name, cy_text_string(&spelling));
            return false;
        }
        function->parameters[function->parameter_count++] = field;
    }
    return true;
}

static void add_hidden(cy_function *function, const char *name, const cy_type *type, uint32_t flags) {
    function->parameters[function->parameter_count++] =
        (cy_field){name, name, type, .flags = flags | CY_FIELD_HIDDEN};
}

static const cy_function *declare(cy_lowerer *lowerer, const cy_offer *offer) {
    cy_class_code *code = cy_lower_code(lowerer);
    cy_function *function = CY_NEW(&code->arena, cy_function);
    cy_field *parameters =
        CY_NEW_ARRAY(&code->arena, cy_field, offer->inputs.count + offer->outputs.count + 2);
    if (!function || !parameters)
        return NULL;
    *function = (cy_function){.native = offer->native,
                              .id = offer->name,
                              .name = offer->name,
                              .owner = offer->owner,
                              .key = cy_key_of(offer->name),
                              .flags = (offer->flags & ~(uint32_t)CY_FUNCTION_METHOD) |
                                       (offer->callback ? 0 : CY_FUNCTION_EXTERNAL),
                              .parameters = parameters,
                              .user = (void *)offer};
    if (!add_parameters(lowerer, function, &offer->inputs, 0))
        return NULL;
    // As for any external, engine classes are known only by name.
    if (offer->flags & CY_FUNCTION_METHOD)
        add_hidden(function, "self", &cy_scope_find_class(cy_lower_scope(lowerer), "Object")->object_type, 0);
    function->input_count = function->parameter_count;
    if (!add_parameters(lowerer, function, &offer->outputs, CY_FIELD_OUTPUT))
        return NULL;
    if (offer->exits.count > 1)
        add_hidden(function, CY_CHOSEN_EXIT, cy_type_of_kind(CY_KIND_INT), CY_FIELD_OUTPUT);
    cy_function_lay_out(function);
    return offer->callback || CY_PUSH(&code->arena.heap, code->externals, function) ? function : NULL;
}

// The call

typedef struct calling {
    cy_lowerer *lowerer;
    const cy_node *node;
    const cy_offer *offer;
    const cy_function *function;
    cy_term **arguments;
} calling;

static bool read_inputs(const calling *c, cy_term *entered) {
    cy_lowerer *lowerer = c->lowerer;
    if (!cy_read_arguments(lowerer, c->node, c->function, c->arguments))
        return false;
    for (uint32_t i = 0; i < c->offer->inputs.count; i++) {
        const cy_field *input = &c->function->parameters[i];
        if (entered && cy_equal_folded(input->name, CY_ENTERED_INPUT)) {
            c->arguments[i] = entered;
        } else if (cy_type_is_string(input->type) && cy_has_wire(cy_node_input(c->node, input->name))) {
            // The host may keep the characters while it calls back in, and sets the variable that they came
            // from.
            cy_term *copy = cy_lower_temporary(lowerer, input->type);
            cy_lower_assign(lowerer, copy, c->arguments[i]);
            c->arguments[i] = copy;
        }
    }
    return true;
}

static void call_each_target(const calling *c, cy_call_site call) {
    if (!(c->offer->flags & CY_FUNCTION_METHOD)) {
        cy_lower_call(c->lowerer, &call);
        return;
    }
    uint32_t count = 0;
    for (cy_target_cursor at = {0}; cy_next_target(c->node, &at);) {
        if (call.resume && count++)
            cy_lower_error(c->lowerer, at.pin, "too-many-wires", "a latent call has one target");
        cy_term *target = cy_target_object(c->lowerer, at.pin, NULL);
        c->arguments[c->offer->inputs.count] = target ? target : cy_lower_self(c->lowerer);
        cy_lower_call(c->lowerer, &call);
    }
}

// The host writes the outputs to the node's state whenever it likes. Gives the choice, if there is one.
static cy_term *call_and_wait(const calling *c) {
    cy_lowerer *lowerer = c->lowerer;
    const cy_function *function = c->function;
    cy_term **results = cy_new_arguments(lowerer, function), *state = NULL;
    if (!results || !cy_place_results(lowerer, c->node, function, results))
        return NULL;
    cy_call_site call = {
        .function = function, .arguments = c->arguments, .resume = cy_lower_new_label(lowerer)};
    call_each_target(c, call);
    cy_lower_goto(lowerer, cy_lower_exit(lowerer, cy_offer_immediate_exit(c->offer, c->node)));
    cy_lower_place(lowerer, call.resume);
    for (uint32_t i = function->input_count; i < function->parameter_count; i++) {
        state = cy_lower_state(lowerer, function->parameters[i].name, function->parameters[i].type);
        if (results[i])
            cy_lower_assign(lowerer, results[i], state);
    }
    return state;
}

static cy_term *call_at_once(const calling *c) {
    cy_term *chosen = NULL;
    if (!cy_place_results(c->lowerer, c->node, c->function, c->arguments))
        return NULL;
    if (c->offer->exits.count > 1)
        chosen = c->arguments[c->function->parameter_count - 1] =
            cy_lower_temporary(c->lowerer, cy_type_of_kind(CY_KIND_INT));
    call_each_target(c, (cy_call_site){.function = c->function, .arguments = c->arguments});
    return chosen;
}

static void leave(const calling *c, cy_term *chosen) {
    cy_lowerer *lowerer = c->lowerer;
    for (uint32_t i = 1; chosen && i < c->offer->exits.count; i++)
        cy_lower_goto_if_not(
            lowerer, cy_lower_apply(lowerer, "NotEqual_IntInt", chosen, cy_lower_int(lowerer, (int32_t)i)),
            cy_lower_exit(lowerer, cy_offer_exit(c->offer, c->node, i)));
    cy_lower_goto(lowerer, cy_lower_exit(lowerer, cy_offer_exit(c->offer, c->node, 0)));
}

void cy_lower_offered_or_external(cy_lowerer *lowerer, const cy_node *node, cy_reference name) {
    const cy_offer *offer = find_offer(cy_lower_scope(lowerer), node, name);
    if (!offer) {
        cy_lower_external(lowerer, name);
        return;
    }
    cy_term *entered = cy_enter_external(lowerer), *chosen = NULL;
    const cy_function **own = cy_external_function(lowerer);
    if (!*own)
        *own = declare(lowerer, offer);
    calling c = {lowerer, node, offer, *own, *own ? cy_new_arguments(lowerer, *own) : NULL};
    if (c.arguments && cy_check_offer(lowerer, node, c.function) && read_inputs(&c, entered))
        chosen = offer->flags & CY_FUNCTION_LATENT ? call_and_wait(&c) : call_at_once(&c);
    if (!cy_node_is_pure(node))
        leave(&c, chosen);
}
