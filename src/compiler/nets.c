// Gives each pin, parameter, local and piece of node state its term.
#include "compiler/terms.h"
#include "graph/literals.h"
#include "runtime/node_state.h"

// In an event graph it outlives the call, so it is the object's.
static cy_term *lasting(cy_lowerer *lowerer, const cy_node *node, const char *sort, const char *id,
                        const char *label, const cy_type *type) {
    cy_key key = cy_node_storage_key(cy_facts(node)->key, sort, id);
    cy_term *known = type ? cy_term_recall(lowerer, key, type) : cy_term_void();
    if (known)
        return known;
    const char *name = cy_arena_format(&lowerer->module.arena, "%s.%s", node->name, label);
    cy_slot slot = {.storage = CY_STORAGE_LOCAL, .type = type, .name = name};
    if (!lowerer->body->graph) {
        const cy_field *state = name ? cy_class_code_add_state(lowerer->module.code, key, name, type) : NULL;
        if (!state)
            return cy_term_void();
        slot.storage = CY_STORAGE_OBJECT;
        slot.offset = state->offset;
    }
    return cy_term_remember(lowerer, key, cy_term_of_slot(lowerer, slot, true));
}

cy_term *cy_lower_state(cy_lowerer *lowerer, const char *name, const cy_type *type) {
    return lasting(lowerer, lowerer->node, CY_OWN_STATE, name, name, type);
}

// An unwired pin whose own type is unknown does no harm while the handler knows a type for it.
static const cy_type *type_of(cy_lowerer *lowerer, const cy_pin *pin, const cy_type *otherwise) {
    if (!pin || (otherwise && !pin->links.count && !cy_front_resolve(lowerer, pin->type)))
        return otherwise;
    return cy_lower_type(lowerer, pin);
}

cy_term *cy_lower_output(cy_lowerer *lowerer, const cy_pin *pin, const cy_type *type) {
    if (!pin || cy_pin_is_exec(pin))
        return cy_lower_temporary(lowerer, type);
    if (!pin->scratch) {
        type = type_of(lowerer, pin, type);
        cy_pin_note(pin, cy_facts(pin->node)->is_pure
                             ? cy_lower_temporary(lowerer, type)
                             : lasting(lowerer, pin->node, "output", pin->id, pin->name, type));
    }
    return pin->scratch;
}

void cy_lower_alias(cy_lowerer *lowerer, const cy_pin *pin, cy_term *term) {
    if (pin && !cy_pin_is_exec(pin))
        cy_pin_note(pin, pin->links.count ? cy_term_convert(lowerer, pin, term, cy_lower_type(lowerer, pin))
                                          : term);
}

static cy_term *wired_value(cy_lowerer *lowerer, const cy_pin *input) {
    const cy_pin *source = input->links.items[0];
    const cy_node_facts *facts = cy_facts(source->node);
    if (!facts->is_live)
        return cy_term_parse(lowerer, input, cy_lower_type(lowerer, input), NULL);
    if (facts->is_pure && !source->scratch) {
        cy_lower_error(lowerer, input, "unknown-pin", "this pin is read before it has been evaluated");
        return cy_term_void();
    }
    return cy_lower_output(lowerer, source, NULL);
}

cy_term *cy_lower_input(cy_lowerer *lowerer, const cy_pin *pin, const cy_type *type, const char *otherwise) {
    if (!pin && !type) {
        cy_lower_error(lowerer, NULL, "missing-pin", "the node lacks one of its inputs");
        return cy_term_void();
    }
    if (!pin)
        return cy_term_parse(lowerer, NULL, type, otherwise);
    if (cy_pin_is_exec(pin)) {
        cy_lower_error(lowerer, pin, "type-mismatch", "this pin should take a value, not execution");
        return cy_term_void();
    }
    if (pin->scratch)
        return cy_term_void();
    const cy_type *own = type_of(lowerer, pin, type);
    const char *literal = pin->literal ? pin->literal : pin->default_literal;
    cy_term *value = pin->links.count ? wired_value(lowerer, pin)
                                      : cy_term_parse(lowerer, pin, own, literal ? literal : otherwise);
    return cy_term_convert(lowerer, pin, value, type ? type : own);
}

cy_term *cy_lower_member_input(cy_lowerer *lowerer, const cy_pin *pin, const cy_type *owner,
                               const cy_field *member) {
    cy_registry *registry = lowerer->scope.registry;
    if (!cy_type_is_declared(owner) || !pin->literal || pin->links.count || pin->scratch)
        return cy_lower_input(lowerer, pin, member->type, member->literal);
    cy_text left_out = {.heap = &lowerer->arena.heap}, problem = left_out;
    const char *usable = cy_literal_usable(registry, &lowerer->arena, member->type, pin->literal, &left_out);
    if (cy_literal_fits(registry, member->type, usable, &problem))
        return cy_lower_input(lowerer, pin, member->type, member->literal);
    cy_lower_warning(lowerer, pin, "stale-literal",
                     "%s.%s takes its default, since this value does not fit it: %s", owner->name,
                     member->name, cy_text_string(&problem));
    return cy_lower_literal(lowerer, member->type, member->literal);
}

cy_term *cy_lower_parameter(cy_lowerer *lowerer, const cy_field *parameter) {
    cy_key key = cy_key_of_pointer(parameter);
    cy_term *known = cy_term_recall(lowerer, key, parameter->type);
    if (known)
        return known;
    bool is_output = parameter->flags & CY_FIELD_OUTPUT;
    bool is_reference = !is_output && (parameter->flags & CY_FIELD_REFERENCE);
    cy_slot slot = {.storage = CY_STORAGE_PARAMETER,
                    .is_reference = is_reference,
                    .is_output = is_output,
                    .type = parameter->type,
                    .name = parameter->name,
                    .offset = parameter->offset};
    bool is_writable = !is_reference || !(parameter->flags & CY_FIELD_READ_ONLY);
    return cy_term_remember(lowerer, key, cy_term_of_slot(lowerer, slot, is_writable));
}

static void register_parameters(cy_lowerer *lowerer, const cy_declarations *list, bool are_outputs) {
    const cy_function *function = lowerer->body->function;
    uint32_t first = are_outputs ? function->input_count : 0;
    uint32_t end = are_outputs ? function->parameter_count : function->input_count;
    CY_EACH (cy_declaration, declaration, *list) {
        // An override has its parent's signature, which it may list in another order.
        uint32_t at = first + declaration_index;
        const cy_field *parameter =
            at < end && cy_equal(function->parameters[at].name, declaration->name)
                ? &function->parameters[at]
                : cy_function_find_parameter(function, declaration->name, are_outputs);
        if (!parameter && at < end)
            parameter = &function->parameters[at];
        if (parameter)
            cy_term_remember(lowerer, cy_key_of_pointer(declaration), cy_lower_parameter(lowerer, parameter));
    }
}

void cy_register_locals(cy_lowerer *lowerer) {
    const cy_graph *graph = lowerer->body->graph;
    if (!graph)
        return;
    register_parameters(lowerer, &graph->inputs, false);
    register_parameters(lowerer, &graph->outputs, true);
}

cy_term *cy_lower_local(cy_lowerer *lowerer, const cy_declaration *declaration) {
    cy_key key = cy_key_of_pointer(declaration);
    cy_term *known = cy_table_get(&lowerer->terms, key);
    if (known)
        return known;
    cy_slot slot = {.storage = CY_STORAGE_LOCAL,
                    .type = cy_front_resolve(lowerer, declaration->type),
                    .name = cy_front_keep(lowerer, declaration->name)};
    if (!slot.type)
        cy_lower_error(lowerer, NULL, "unknown-type", "the local %s has the unknown type %s",
                       declaration->name, cy_front_spell(lowerer, declaration->type));
    return cy_term_remember(lowerer, key, cy_term_of_slot(lowerer, slot, true));
}

void cy_initialise_locals(cy_lowerer *lowerer) {
    if (!lowerer->body->graph)
        return;
    CY_EACH (cy_declaration, declaration, lowerer->body->graph->locals) {
        if (!declaration->literal || !*declaration->literal)
            continue;
        // It stands in for a pin, so that a bad default is reported under the local's name.
        const cy_pin named = {.node = lowerer->node, .id = declaration->id, .name = declaration->name};
        cy_term *local = cy_lower_local(lowerer, declaration);
        cy_lower_assign(lowerer, local, cy_term_parse(lowerer, &named, local->type, declaration->literal));
    }
}
