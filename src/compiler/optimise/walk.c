#include "compiler/optimise/walk.h"

// Looking ahead may cost this many times the unit's size. Past that, nothing is known on entering a loop.
enum { LOOKS_AHEAD = 16 };

static size_t size_of_block(const cy_walk *walk, const cy_block *block) {
    size_t size = 1 + (size_t)block->predecessor_count;
    for (uint32_t i = block->first; i < block->end; i++)
        size += 1 + (size_t)walk->pass->unit->statements.items[i].operand_count;
    return size;
}

bool cy_walk_start(cy_walk *walk, cy_pass *pass) {
    uint32_t count = pass->unit->slots.count;
    *walk = (cy_walk){.pass = pass,
                      .uses = {cy_pass_count_uses(pass), count, count},
                      .slots = {CY_NEW_ARRAY(&pass->scratch, cy_slot_history, count), count, count}};
    if (!walk->uses.items || !walk->slots.items || !cy_pass_find_blocks(pass, &walk->blocks))
        return false;
    for (uint32_t i = 0; i < walk->blocks.count; i++)
        walk->budget += LOOKS_AHEAD * size_of_block(walk, &walk->blocks.items[i]);
    walk->dominators = CY_NEW_ARRAY(&pass->scratch, uint32_t, walk->blocks.count);
    walk->dominates = CY_NEW_ARRAY(&pass->scratch, bool, walk->blocks.count);
    return walk->dominators && walk->dominates;
}

cy_slot *cy_walk_add_slot(cy_walk *walk, cy_slot like) {
    cy_heap *heap = &walk->pass->scratch.heap;
    if (!CY_PUSH(heap, walk->uses, (cy_slot_use){0}) || !CY_PUSH(heap, walk->slots, (cy_slot_history){0}))
        return NULL;
    return cy_unit_add_slot(walk->pass->module, walk->pass->unit, like);
}

static uint32_t later(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static bool is_within_reach(const cy_walk *walk, const cy_slot *slot) {
    return !cy_slot_is_out_of_reach(slot, walk->uses.items);
}

static void stamp(cy_walk *walk, const cy_statement *statement) {
    uint32_t clock = walk->now.clock;
    if (cy_statement_calls_out(statement))
        walk->called_out = clock;
    for (uint32_t i = 0; i < statement->operand_count; i++) {
        const cy_slot *slot = statement->operands[i].slot;
        unsigned access = cy_statement_access(statement, i);
        if (access & (CY_WRITES | CY_BINDS))
            walk->slots.items[slot->index].written = clock;
        if ((access & CY_WRITES) && is_within_reach(walk, slot))
            *(slot->is_reference ? &walk->wrote_through_reference : &walk->wrote_within_reach) = clock;
    }
}

void cy_walk_step(cy_walk *walk, const cy_statement *statement) {
    walk->now.clock++;
    stamp(walk, statement);
}

uint32_t cy_walk_changed(const cy_walk *walk, const cy_slot *slot) {
    uint32_t changed = walk->slots.items[slot->index].written;
    if (is_within_reach(walk, slot))
        changed = later(changed, later(walk->called_out, walk->wrote_through_reference));
    return slot->is_reference ? later(changed, walk->wrote_within_reach) : changed;
}

// Predecessors are listed in the order of their statements. CY_NO_TARGET if none jumps back.
static uint32_t last_jump_back(const cy_walk *walk, uint32_t index) {
    const cy_block *block = &walk->blocks.items[index];
    uint32_t last = block->predecessor_count ? block->predecessors[block->predecessor_count - 1] : 0;
    return block->predecessor_count && last >= index ? last : CY_NO_TARGET;
}

bool cy_walk_starts_loop(const cy_walk *walk, uint32_t statement) {
    return last_jump_back(walk, walk->blocks.of_statement[statement]) != CY_NO_TARGET;
}

static bool is_pushed(const cy_walk *walk, uint32_t index) {
    const cy_block *block = &walk->blocks.items[index];
    for (uint32_t i = 0; i < block->predecessor_count; i++)
        if (block->predecessors[i] == walk->blocks.count - 1)
            return true;
    return false;
}

// The earliest block that leads to this one, or CY_NO_TARGET if it can be reached from anywhere.
static uint32_t first_source(const cy_walk *walk, uint32_t index) {
    const cy_block *block = &walk->blocks.items[index];
    bool has_source = !block->is_entry && !is_pushed(walk, index) && block->predecessor_count &&
                      block->predecessors[0] < index;
    return has_source ? block->predecessors[0] : CY_NO_TARGET;
}

// Stamps the loop's writes. False if it has another way in, or the budget has run out.
static bool enter_loop(cy_walk *walk, cy_loop loop) {
    loop.entered = ++walk->now.clock;
    for (uint32_t index = loop.first; index <= loop.last; index++) {
        const cy_block *block = &walk->blocks.items[index];
        size_t size = walk->budget ? size_of_block(walk, block) : 1;
        walk->budget = size < walk->budget ? walk->budget - size : 0;
        if (!walk->budget)
            return false;
        uint32_t source = first_source(walk, index), back = last_jump_back(walk, index);
        if (index > loop.first && (source == CY_NO_TARGET || source < loop.first))
            return false;
        loop.last = back == CY_NO_TARGET ? loop.last : later(loop.last, back);
        for (uint32_t i = block->first; i < block->end; i++)
            stamp(walk, &walk->pass->unit->statements.items[i]);
    }
    return CY_PUSH(&walk->pass->scratch.heap, walk->loops, loop);
}

void cy_walk_enter(cy_walk *walk, uint32_t block) {
    while (walk->loops.count && walk->loops.items[walk->loops.count - 1].last < block)
        walk->loops.count--;
    uint32_t source = first_source(walk, block), back = last_jump_back(walk, block);
    if (back != CY_NO_TARGET && (is_pushed(walk, block) || !enter_loop(walk, (cy_loop){block, back})))
        source = CY_NO_TARGET;
    // A block that has dominated all since, and is no later than any source, dominates this one too.
    while (walk->dominator_count &&
           (source == CY_NO_TARGET || walk->dominators[walk->dominator_count - 1] > source))
        walk->dominates[walk->dominators[--walk->dominator_count]] = false;
    walk->dominators[walk->dominator_count++] = block;
    walk->dominates[block] = true;
    walk->now = (cy_moment){walk->now.clock + 1, block};
}

void cy_walk_note_copy(cy_walk *walk, cy_operand copy, cy_operand original) {
    // The frame is nearer than an object. What an object owns is left to it, so the frame's can be moved.
    bool is_nearer = original.slot->storage != CY_STORAGE_OBJECT && !original.slot->is_reference &&
                     (copy.slot->storage != CY_STORAGE_OBJECT || copy.type->is_plain);
    if (!is_nearer || copy.slot->is_reference)
        return;
    cy_slot_history *history = &walk->slots.items[copy.slot->index];
    *history = (cy_slot_history){history->written, copy, original, walk->now};
}

cy_operand cy_walk_original(const cy_walk *walk, cy_operand operand) {
    const cy_slot_history *known = &walk->slots.items[operand.slot->index];
    if (!known->copy.slot || !walk->dominates[known->copied.block] || operand.offset < known->copy.offset ||
        operand.offset + operand.type->size > known->copy.offset + known->copy.type->size ||
        cy_walk_changed(walk, operand.slot) > known->copied.clock ||
        cy_walk_changed(walk, known->original.slot) >= known->copied.clock)
        return operand;
    return (cy_operand){known->original.slot, operand.type,
                        known->original.offset + (operand.offset - known->copy.offset)};
}
