#include "compiler/bytecode/usage.h"

// These keep the work linear. Past them a slot is initialised, whether or not it need be.
enum { MAX_TRACKED = 64, MAX_PASSES = 4 };

static void find_labels(cy_usage *usage) {
    const cy_unit *unit = usage->unit;
    usage->is_label[0] = true;
    for (uint32_t i = 0; i < unit->entries.count; i++)
        usage->is_label[unit->entries.items[i].statement] = true;
    for (uint32_t i = 0; i < unit->statements.count; i++) {
        const cy_statement *statement = &unit->statements.items[i];
        usage->pushes |= statement->kind == CY_STATEMENT_PUSH_STATE;
        if (statement->target != CY_NO_TARGET)
            usage->is_label[statement->target] = true;
    }
}

// What the statement does to the slot itself, which for a reference is the address.
static unsigned slot_access(const cy_statement *statement, uint32_t operand) {
    unsigned access = cy_statement_access(statement, operand);
    if (statement->operands[operand].slot->is_reference)
        return access & CY_BINDS ? CY_WRITES : CY_READS;
    return access;
}

static bool is_whole(cy_operand operand) {
    return operand.slot->is_reference || operand.type->size == operand.slot->type->size;
}

static void note_mention(cy_slot_usage *use, uint32_t statement, uint32_t block) {
    if (!use->mentions++) {
        use->first = statement;
    } else if (use->block != block) {
        use->spans_blocks = true;
        use->written = 0;
    }
    use->last = statement;
    use->block = block;
}

// A struct that is written member by member, in order and with no gap, counts as written.
static void note_write(cy_slot_usage *use, cy_operand operand) {
    use->writes++;
    uint32_t end = is_whole(operand) ? UINT32_MAX : operand.offset + operand.type->size;
    if (operand.offset <= use->written && end > use->written)
        use->written = end;
}

static void scan_statement(cy_usage *usage, uint32_t index, uint32_t block) {
    const cy_statement *statement = &usage->unit->statements.items[index];
    for (uint32_t i = 0; i < statement->operand_count; i++) {
        cy_operand operand = statement->operands[i];
        if (!cy_slot_is_private(operand.slot))
            continue;
        cy_slot_usage *use = &usage->slots[operand.slot->index];
        unsigned access = slot_access(statement, i);
        note_mention(use, index, block);
        use->is_addressed |= (access & CY_ADDRESSES) != 0;
        use->reads_start |= (access & CY_READS) && operand.offset + operand.type->size > use->written;
    }
    for (uint32_t i = 0; i < statement->operand_count; i++) {
        cy_operand operand = statement->operands[i];
        if (cy_slot_is_private(operand.slot) && (slot_access(statement, i) & CY_WRITES))
            note_write(&usage->slots[operand.slot->index], operand);
    }
}

// Definite assignment, with one bit for each slot whose reads its own blocks do not explain.
typedef struct assignment {
    const cy_usage *usage;
    uint64_t *bits;  // For each slot; 0 if it is not tracked
    uint64_t *unset; // For each label, the slots that may be unwritten on a jump to it
    uint64_t outputs, read_unset;
} assignment;

static uint64_t step_over(assignment *state, const cy_statement *statement, uint64_t unset) {
    uint64_t written = 0;
    for (uint32_t i = 0; i < statement->operand_count; i++) {
        cy_operand operand = statement->operands[i];
        if (!cy_slot_is_private(operand.slot) && !operand.slot->is_output)
            continue;
        uint64_t bit = state->bits[operand.slot->index];
        if (slot_access(statement, i) & CY_READS)
            state->read_unset |= bit & unset;
        else if (is_whole(operand))
            written |= bit;
    }
    if (statement->kind == CY_STATEMENT_RETURN || statement->kind == CY_STATEMENT_END_OF_THREAD)
        state->read_unset |= state->outputs & unset;
    return unset & ~written;
}

// Returns whether a backward jump has changed anything. Whatever is written at a push still is at its pop.
static bool follow_paths(assignment *state) {
    const cy_unit *unit = state->usage->unit;
    bool changed = false;
    uint64_t unset = 0;
    for (uint32_t i = 0; i < unit->statements.count; i++) {
        const cy_statement *statement = &unit->statements.items[i];
        unset = step_over(state, statement, unset | state->unset[i]);
        if (statement->target != CY_NO_TARGET) {
            changed |= statement->target <= i && (unset & ~state->unset[statement->target]);
            state->unset[statement->target] |= unset;
        }
        unset = cy_statement_goes_on(statement) ? unset : 0;
    }
    return changed;
}

static bool prove_assignments(cy_usage *usage, cy_arena *arena) {
    const cy_unit *unit = usage->unit;
    assignment state = {.usage = usage,
                        .bits = CY_NEW_ARRAY(arena, uint64_t, unit->slots.count),
                        .unset = CY_NEW_ARRAY(arena, uint64_t, unit->statements.count)};
    if (!state.bits || !state.unset)
        return false;
    uint32_t tracked = 0;
    CY_EACH (cy_slot, slot, unit->slots) {
        usage->slots[slot_index].reads_start |= slot->is_output;
        if (usage->slots[slot_index].reads_start && tracked < MAX_TRACKED)
            state.bits[slot_index] = (uint64_t)1 << tracked++;
        state.outputs |= slot->is_output ? state.bits[slot_index] : 0;
    }
    for (uint32_t i = 0; i < unit->entries.count; i++)
        state.unset[unit->entries.items[i].statement] = UINT64_MAX;
    for (int pass = 1; follow_paths(&state); pass++)
        if (pass == MAX_PASSES)
            return true;
    for (uint32_t i = 0; i < unit->slots.count; i++)
        if (state.bits[i] & ~state.read_unset)
            usage->slots[i].reads_start = false;
    return true;
}

bool cy_usage_analyse(cy_usage *usage, cy_arena *arena, const cy_unit *unit) {
    *usage = (cy_usage){.unit = unit,
                        .is_label = CY_NEW_ARRAY(arena, bool, unit->statements.count),
                        .slots = CY_NEW_ARRAY(arena, cy_slot_usage, unit->slots.count)};
    if (!usage->is_label || !usage->slots)
        return false;
    find_labels(usage);
    for (uint32_t i = 0, block = 0; i < unit->statements.count; i++) {
        block += usage->is_label[i];
        scan_statement(usage, i, block);
    }
    return prove_assignments(usage, arena);
}

bool cy_usage_is_confined(const cy_usage *usage, const cy_slot *slot) {
    if (!cy_slot_is_private(slot))
        return false;
    const cy_slot_usage *use = &usage->slots[slot->index];
    return !use->spans_blocks && !use->is_addressed && !use->reads_start;
}

bool cy_usage_is_fleeting(const cy_usage *usage, cy_operand operand) {
    if (!cy_usage_is_confined(usage, operand.slot) || operand.slot->is_reference)
        return false;
    const cy_slot_usage *use = &usage->slots[operand.slot->index];
    return use->writes == 1 && use->mentions <= 2 && is_whole(operand) && operand.type->is_plain;
}

bool cy_usage_feeds(const cy_usage *usage, uint32_t statement, cy_operand from, cy_operand to) {
    return from.slot == to.slot && is_whole(to) && cy_usage_is_fleeting(usage, from) &&
           usage->slots[from.slot->index].first == statement;
}
