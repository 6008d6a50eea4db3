// Puts the draft's statements in reverse postorder, and gives each connected part of it a unit.
#include "compiler/terms.h"

typedef struct spot {
    uint32_t group; // Leads, as in union-find, to the statement that stands for its part
    uint32_t position;
    uint32_t size; // Of a part, with the gotos that it gains
    uint8_t visited_edges;
    bool is_seen;
    cy_unit *unit; // Of the statement that stands for a part
} spot;

typedef struct splitter {
    cy_lowerer *lowerer;
    spot *spots; // By statement
    uint32_t *stack;
    uint32_t *order; // Filled from its end, down to `first`
    uint32_t first;
} splitter;

static bool is_latent_call(const cy_statement *statement) {
    return statement->kind == CY_STATEMENT_CALL_FUNCTION && statement->resume;
}

static uint32_t group_of(const splitter *split, uint32_t at) {
    spot *spots = split->spots;
    while (spots[at].group != at) {
        spots[at].group = spots[spots[at].group].group;
        at = spots[at].group;
    }
    return at;
}

// What is visited first ends up last. So a pushed target, the far side of a branch and what follows a wait
// all come after what the next statement leads to.
static void order_from(splitter *split, uint32_t root) {
    uint32_t depth = 0;
    if (!split->spots[root].is_seen)
        split->stack[depth++] = root;
    split->spots[root].is_seen = true;
    while (depth) {
        uint32_t at = split->stack[depth - 1];
        if (split->spots[at].visited_edges == 2) {
            split->order[--split->first] = at;
            depth--;
            continue;
        }
        uint32_t next = cy_draft_successor(split->lowerer, at, split->spots[at].visited_edges++);
        if (next == CY_NO_TARGET)
            continue;
        split->spots[group_of(split, next)].group = group_of(split, at);
        if (!split->spots[next].is_seen)
            split->stack[depth++] = next;
        split->spots[next].is_seen = true;
    }
}

static cy_unit *unit_of(const splitter *split, uint32_t at) {
    return split->spots[group_of(split, at)].unit;
}

static cy_slot *slot_in(cy_lowerer *lowerer, cy_unit *unit, cy_draft_slot *draft) {
    if (draft->copied_to == unit)
        return draft->copy;
    // Nearly all slots are temporaries, which only one unit uses.
    if (!draft->copied_to && draft->slot.storage == CY_STORAGE_TEMPORARY) {
        draft->slot.index = unit->slots.count;
        draft->copy = CY_PUSH(&lowerer->module.arena.heap, unit->slots, &draft->slot) ? &draft->slot : NULL;
    } else {
        draft->copy = cy_unit_add_slot(&lowerer->module, unit, draft->slot);
    }
    draft->copied_to = unit;
    return draft->copy;
}

static bool open_units(splitter *split) {
    cy_module *module = &split->lowerer->module;
    CY_EACH (cy_start, start, split->lowerer->body->starts) {
        spot *part = &split->spots[group_of(split, cy_label_statement(split->lowerer, start->label))];
        if (part->unit)
            continue;
        part->unit = CY_NEW(&module->arena, cy_unit);
        if (!part->unit || !CY_PUSH(&module->arena.heap, module->units, part->unit))
            return false;
        part->unit->name = start->function->name;
    }
    return true;
}

// A statement that is parted from the one after it does.
static bool gains_goto(const splitter *split, uint32_t i) {
    const cy_lowerer *lowerer = split->lowerer;
    uint32_t at = split->order[i];
    bool is_followed = i + 1 < lowerer->draft.count && split->order[i + 1] == at + 1;
    return cy_statement_goes_on(&lowerer->draft.items[at]) && !is_followed;
}

// Targets still count in the draft.
static bool deal_statements(splitter *split) {
    cy_lowerer *lowerer = split->lowerer;
    cy_heap *heap = &lowerer->module.arena.heap;
    for (uint32_t i = split->first; i < lowerer->draft.count; i++)
        split->spots[group_of(split, split->order[i])].size += 1 + gains_goto(split, i);
    for (uint32_t i = split->first; i < lowerer->draft.count; i++) {
        uint32_t at = split->order[i];
        const cy_statement *statement = &lowerer->draft.items[at];
        cy_unit *unit = unit_of(split, at);
        split->spots[at].position = unit->statements.count;
        if (!CY_RESERVE(heap, unit->statements, split->spots[group_of(split, at)].size) ||
            !CY_PUSH(heap, unit->statements, *statement))
            return false;
        cy_statement jump = {.kind = CY_STATEMENT_GOTO, .target = at + 1, .site = statement->site};
        if (gains_goto(split, i) && !CY_PUSH(heap, unit->statements, jump))
            return false;
    }
    return true;
}

static bool add_entries(splitter *split) {
    cy_lowerer *lowerer = split->lowerer;
    cy_class_code *code = lowerer->module.code;
    CY_EACH (cy_start, start, lowerer->body->starts) {
        uint32_t at = cy_label_statement(lowerer, start->label);
        start->compiled = CY_NEW(&code->arena, cy_compiled_function);
        cy_unit_entry entry = {.function = start->compiled, .statement = split->spots[at].position};
        cy_unit *unit = unit_of(split, at);
        if (!start->compiled || !CY_PUSH(&code->arena.heap, code->functions, start->compiled) ||
            !CY_PUSH(&lowerer->module.arena.heap, unit->entries, entry))
            return false;
        start->compiled->function = start->function;
    }
    return true;
}

// A unit has a slot for each parameter, used or not.
static void add_parameters(cy_lowerer *lowerer, cy_unit *unit) {
    for (uint32_t i = 0; i < unit->entries.count; i++) {
        const cy_function *function = unit->entries.items[i].function->function;
        for (uint32_t k = 0; k < function->parameter_count; k++) {
            cy_operand parameter =
                cy_term_place(lowerer, cy_lower_parameter(lowerer, &function->parameters[k]));
            if (parameter.slot)
                slot_in(lowerer, unit, cy_draft_of(parameter));
        }
    }
}

static void close_unit(splitter *split, cy_unit *unit) {
    cy_lowerer *lowerer = split->lowerer;
    add_parameters(lowerer, unit);
    for (uint32_t i = 0; i < unit->statements.count; i++) {
        cy_statement *statement = &unit->statements.items[i];
        for (uint32_t k = 0; k < statement->operand_count; k++)
            statement->operands[k].slot = slot_in(lowerer, unit, cy_draft_of(statement->operands[k]));
        if (statement->target != CY_NO_TARGET)
            statement->target = split->spots[statement->target].position;
        if (is_latent_call(statement)) {
            cy_unit_entry entry = {.resume = (cy_resume_point *)statement->resume,
                                   .statement = statement->target};
            (void)CY_PUSH(&lowerer->module.arena.heap, unit->entries, entry);
            statement->target = CY_NO_TARGET;
        }
    }
}

void cy_make_units(cy_lowerer *lowerer) {
    uint32_t count = lowerer->draft.count, first_unit = lowerer->module.units.count;
    cy_arena arena;
    cy_arena_init(&arena, lowerer->heap);
    splitter split = {lowerer, CY_NEW_ARRAY(&arena, spot, count), CY_NEW_ARRAY(&arena, uint32_t, count),
                      CY_NEW_ARRAY(&arena, uint32_t, count), count};
    if (split.spots && split.stack && split.order) {
        for (uint32_t i = 0; i < count; i++)
            split.spots[i].group = i;
        for (uint32_t i = lowerer->body->starts.count; i-- > 0;)
            order_from(&split, cy_label_statement(lowerer, lowerer->body->starts.items[i]->label));
        if (open_units(&split) && deal_statements(&split) && add_entries(&split))
            for (uint32_t i = first_unit; i < lowerer->module.units.count; i++)
                close_unit(&split, lowerer->module.units.items[i]);
    }
    cy_arena_free(&arena);
}
