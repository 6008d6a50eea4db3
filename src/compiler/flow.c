// The draft: adding statements, labels and jumps, and resolving the labels.
#include "base/limits.h"
#include "compiler/probing.h"
#include "compiler/terms.h"

cy_statement *cy_draft_add(cy_lowerer *lowerer, cy_statement_kind kind, const cy_operand *operands,
                           uint32_t count) {
    if (++lowerer->statement_count > CY_MAX_STATEMENTS)
        cy_front_exceed(lowerer, lowerer->node, CY_MAX_STATEMENTS, "statements");
    cy_statement statement = {.kind = kind,
                              .target = CY_NO_TARGET,
                              .operand_count = count,
                              .operands =
                                  count ? CY_NEW_ARRAY(&lowerer->module.arena, cy_operand, count) : NULL,
                              .site = cy_front_site(lowerer)};
    if (cy_front_must_stop(lowerer) || (count && !statement.operands))
        return NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (!operands[i].slot) {
            // Only an error leaves an operand without a slot, and no statement may go missing in silence.
            if (!cy_front_has_failed(lowerer))
                cy_lower_error(lowerer, NULL, "missing-pin", "one of this node's values is missing");
            return NULL;
        }
        statement.operands[i] = operands[i];
    }
    return CY_PUSH(&lowerer->arena.heap, lowerer->draft, statement)
               ? &lowerer->draft.items[lowerer->draft.count - 1]
               : NULL;
}

void cy_lower_debug_site(cy_lowerer *lowerer, const char *comment) {
    cy_statement *statement = cy_draft_add(lowerer, CY_STATEMENT_DEBUG_SITE, NULL, 0);
    if (statement)
        statement->comment = cy_front_keep(lowerer, comment ? comment : "");
}

cy_label cy_lower_new_label(cy_lowerer *lowerer) {
    return CY_PUSH(&lowerer->arena.heap, lowerer->labels, CY_NO_TARGET) ? lowerer->labels.count : 0;
}

void cy_lower_place(cy_lowerer *lowerer, cy_label label) {
    if (!label)
        return;
    lowerer->labels.items[label - 1] = lowerer->draft.count;
    lowerer->last_placed = lowerer->draft.count;
    if (label == lowerer->pushed)
        cy_add_probe(lowerer, CY_PROBE_REVISIT);
}

static cy_label label_of(cy_lowerer *lowerer, const cy_pin *input) {
    if (!input->scratch) {
        cy_label *label = CY_NEW(&lowerer->arena, cy_label);
        if (!label)
            return 0;
        *label = cy_lower_new_label(lowerer);
        cy_pin_note(input, label);
    }
    return *(cy_label *)input->scratch;
}

void cy_lower_enter(cy_lowerer *lowerer, const cy_pin *input) {
    if (input && cy_pin_is_exec(input))
        cy_lower_place(lowerer, label_of(lowerer, input));
}

cy_label cy_lower_exit(cy_lowerer *lowerer, const cy_pin *output) {
    if (output && cy_pin_is_exec(output) && output->links.count)
        return label_of(lowerer, output->links.items[0]);
    cy_label probed = cy_probe_loose_end(lowerer, output);
    if (probed)
        return probed;
    if (!lowerer->end)
        lowerer->end = cy_lower_new_label(lowerer);
    return lowerer->end;
}

uint32_t cy_draft_target(cy_lowerer *lowerer, cy_label label) {
    label = label ? label : cy_lower_exit(lowerer, NULL);
    lowerer->needs_end = lowerer->needs_end || label == lowerer->end;
    return label;
}

static cy_statement *add_jump(cy_lowerer *lowerer, cy_statement_kind kind, const cy_operand *condition,
                              cy_label label) {
    cy_statement *statement = cy_draft_add(lowerer, kind, condition, condition != NULL);
    if (statement)
        statement->target = cy_draft_target(lowerer, label);
    return statement;
}

void cy_lower_goto(cy_lowerer *lowerer, cy_label label) {
    if (!label || label == lowerer->end)
        cy_lower_end_thread(lowerer);
    else
        add_jump(lowerer, CY_STATEMENT_GOTO, NULL, label);
}

void cy_lower_goto_if_not(cy_lowerer *lowerer, cy_term *condition, cy_label label) {
    cy_operand operand =
        cy_term_read(lowerer, cy_term_convert(lowerer, NULL, condition, cy_type_of_kind(CY_KIND_BOOL)));
    add_jump(lowerer, CY_STATEMENT_GOTO_IF_NOT, &operand, label);
}

void cy_lower_push(cy_lowerer *lowerer, cy_label label, const char *name) {
    cy_statement *statement = add_jump(lowerer, CY_STATEMENT_PUSH_STATE, NULL, label);
    lowerer->pushed = label;
    if (statement)
        statement->key = cy_key_join(statement->site->key, cy_key_of(name));
}

void cy_lower_end_thread(cy_lowerer *lowerer) {
    cy_draft_add(lowerer, CY_STATEMENT_END_OF_THREAD, NULL, 0);
}

void cy_lower_return(cy_lowerer *lowerer) {
    cy_draft_add(lowerer, CY_STATEMENT_RETURN, NULL, 0);
}

void cy_lower_fire(cy_lowerer *lowerer, const char *output) {
    cy_lower_goto(lowerer, cy_lower_exit(lowerer, cy_node_output(lowerer->node, output)));
}

void cy_draft_end_node(cy_lowerer *lowerer) {
    CY_EACH (cy_pin, pin, lowerer->node->pins) {
        cy_label label = pin->direction == CY_INPUT && cy_pin_is_exec(pin) && pin->links.count
                             ? label_of(lowerer, pin)
                             : 0;
        if (label && cy_label_statement(lowerer, label) == CY_NO_TARGET)
            cy_lower_error(lowerer, pin, "unknown-pin", "the node has no such pin as this execution input");
    }
    uint32_t count = lowerer->draft.count;
    bool is_open =
        !count || lowerer->last_placed == count || cy_statement_goes_on(&lowerer->draft.items[count - 1]);
    if (is_open || (lowerer->needs_end && lowerer->draft.items[count - 1].kind != CY_STATEMENT_END_OF_THREAD))
        cy_lower_end_thread(lowerer);
    if (lowerer->end)
        lowerer->labels.items[lowerer->end - 1] = lowerer->draft.count - 1;
    lowerer->end = 0;
    lowerer->needs_end = false;
}

void cy_resolve_labels(cy_lowerer *lowerer) {
    for (uint32_t i = 0; i < lowerer->draft.count; i++) {
        cy_statement *statement = &lowerer->draft.items[i];
        if (statement->target != CY_NO_TARGET)
            statement->target = cy_label_statement(lowerer, statement->target);
    }
}
