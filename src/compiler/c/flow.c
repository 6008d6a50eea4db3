// Statements in order, with their labels and jumps.
//
// A jump whose target is known only as it runs, or lies in another part of a spread unit, sets `at` to the
// target's index and goes through a dispatch.
#include "compiler/c/generator.h"

enum { BY_GOTO = 1, BY_DISPATCH = 2 };

static bool is_spread(const cy_c_generator *g) {
    return g->routine->style == CY_C_SPREAD;
}

bool cy_c_find_arrivals(cy_c_generator *g) {
    const cy_unit *unit = g->routine->unit;
    g->arrivals = CY_NEW_ARRAY(&g->scratch, uint8_t, unit->statements.count);
    if (!g->arrivals)
        return false;
    for (uint32_t i = 0; i < unit->entries.count; i++)
        if (g->routine->style != CY_C_TYPED || unit->entries.items[i].statement)
            g->arrivals[unit->entries.items[i].statement] |= is_spread(g) ? BY_DISPATCH : BY_GOTO;
    for (uint32_t i = 0; i < unit->statements.count; i++) {
        const cy_statement *statement = &unit->statements.items[i];
        if (is_spread(g) && i % CY_C_PART_LENGTH == 0)
            g->arrivals[i] |= BY_DISPATCH;
        bool is_far = is_spread(g) && statement->target / CY_C_PART_LENGTH != i / CY_C_PART_LENGTH;
        if (statement->kind == CY_STATEMENT_PUSH_STATE)
            g->arrivals[statement->target] |= BY_DISPATCH;
        else if (statement->kind == CY_STATEMENT_GOTO || statement->kind == CY_STATEMENT_GOTO_IF_NOT)
            g->arrivals[statement->target] |= is_far ? BY_DISPATCH : BY_GOTO;
    }
    return true;
}

static const char *label_name(unsigned label) {
    return label == CY_C_STOP    ? "stop"
           : label == CY_C_DONE  ? "done"
           : label == CY_C_LEAVE ? "leave"
                                 : "dispatch";
}

bool cy_c_label(cy_c_generator *g, unsigned label) {
    if (g->labels_used & label)
        cy_text_format(g->out, "%s:;\n", label_name(label));
    return g->labels_used & label;
}

static const char *go_to(cy_c_generator *g, unsigned label) {
    g->labels_used |= label;
    return cy_c_format(g, "goto %s;", label_name(label));
}

static const char *is_out_of_loops(cy_c_generator *g) {
    return cy_c_format(g, "!cy_aot_turn(run, &loops, %u)", (unsigned)cy_c_site_index(g));
}

static void write_jump(cy_c_generator *g, uint32_t from, uint32_t target) {
    if (target <= from)
        cy_c_stop_if(g, is_out_of_loops(g));
    if (target >= g->first && target < g->end)
        cy_c_line(g, "goto s%u;", (unsigned)target);
    else
        cy_c_line(g, "at = %u; %s", (unsigned)target, go_to(g, CY_C_LEAVE));
}

static void write_branch(cy_c_generator *g, uint32_t index, const cy_statement *statement) {
    const char *condition = cy_c_value(g, statement->operands[0]);
    if (statement->target > index && statement->target < g->end) {
        cy_c_line(g, "if (!%s) goto s%u;", condition, (unsigned)statement->target);
        return;
    }
    cy_c_line(g, "if (!%s) {", condition);
    write_jump(g, index, statement->target);
    cy_c_line(g, "}");
}

static void write_pop(cy_c_generator *g, uint32_t index) {
    cy_c_line(g, "if (!flow->count) %s", go_to(g, CY_C_DONE));
    cy_c_line(g, "at = flow->items[--flow->count];");
    cy_c_stop_if(g, cy_c_format(g, "at <= %u && %s", (unsigned)index, is_out_of_loops(g)));
    cy_c_line(g, "%s", go_to(g, CY_C_DISPATCH));
}

static void write_statement(cy_c_generator *g, uint32_t index, const cy_statement *statement) {
    switch (statement->kind) {
    case CY_STATEMENT_NOP:
    case CY_STATEMENT_DEBUG_SITE: break;
    case CY_STATEMENT_CALL_FUNCTION: cy_c_call(g, statement); break;
    case CY_STATEMENT_GOTO: write_jump(g, index, statement->target); break;
    case CY_STATEMENT_GOTO_IF_NOT: write_branch(g, index, statement); break;
    case CY_STATEMENT_PUSH_STATE:
        cy_c_stop_if(g, cy_c_format(g, "!cy_aot_push(run, flow, %u, %u)", (unsigned)statement->target,
                                    (unsigned)cy_c_site_index(g)));
        break;
    case CY_STATEMENT_END_OF_THREAD:
    case CY_STATEMENT_RETURN:
        if (statement->kind == CY_STATEMENT_END_OF_THREAD && g->usage.pushes)
            write_pop(g, index);
        else
            cy_c_line(g, "%s", go_to(g, CY_C_DONE));
        break;
    default: cy_c_value_statement(g, statement);
    }
}

// The node, the function that it calls and the object's variables that it uses.
static void write_comment(cy_c_generator *g, const cy_statement *statement) {
    enum { MOST_NAMES = 4 };
    cy_text words = {.heap = &g->scratch.heap};
    if (statement->site->place.node)
        cy_text_add(&words, statement->site->place.node);
    size_t bare = words.length;
    if (statement->kind == CY_STATEMENT_CALL_FUNCTION)
        cy_text_format(&words, ": %s", statement->function->name);
    if (statement->kind == CY_STATEMENT_FIELD_BY_REF)
        cy_text_format(&words, ": %s", statement->variable->name);
    for (uint32_t i = 0; i < statement->operand_count && i < MOST_NAMES; i++) {
        const cy_slot *slot = statement->operands[i].slot;
        if (slot->storage == CY_STORAGE_OBJECT && slot->name)
            cy_text_format(&words, ", %s", slot->name);
    }
    if (words.length > (statement->site == g->site ? bare : 0))
        cy_c_comment(g, cy_text_string(&words));
}

static void write_dispatch(cy_c_generator *g) {
    cy_c_label(g, CY_C_DISPATCH);
    cy_c_line(g, "switch (at) {");
    for (uint32_t i = g->first; i < g->end; i++)
        if (g->arrivals[i] & BY_DISPATCH)
            cy_c_line(g, "case %u: goto s%u;", (unsigned)i, (unsigned)i);
    cy_c_line(g, "default: %s", go_to(g, is_spread(g) ? CY_C_LEAVE : CY_C_DONE));
    cy_c_line(g, "}");
}

void cy_c_statements(cy_c_generator *g) {
    const cy_statement *statements = g->routine->unit->statements.items;
    if (is_spread(g))
        cy_c_line(g, "%s", go_to(g, CY_C_DISPATCH));
    g->site = NULL;
    for (uint32_t i = g->first; i < g->end; i++) {
        if (g->arrivals[i])
            cy_text_format(g->out, "s%u:;\n", (unsigned)i);
        write_comment(g, &statements[i]);
        g->site = statements[i].site;
        write_statement(g, i, &statements[i]);
    }
    if (cy_statement_goes_on(&statements[g->end - 1]))
        write_jump(g, g->end - 1, g->end);
    if (is_spread(g) || g->usage.pushes)
        write_dispatch(g);
}
