// Only a slot that some block reads before writing it costs anything: it is followed backward from those
// blocks. One that would overdraw the budget is left untracked, which keeps the work linear.
#include "compiler/optimise/liveness.h"

enum { STEPS_PER_STATEMENT = 32, STEPS_PER_SLOT = 32, DEEPEST_REFERENCE = 8, MOST_MEMBERS = 63 };

typedef struct cy_index_link {
    struct cy_index_link *next;
    uint32_t index;
} index_link;

static void add_link(cy_liveness *liveness, index_link **list, uint32_t index) {
    index_link *added = CY_NEW(&liveness->pass->scratch, index_link);
    if (added) {
        *added = (index_link){*list, index};
        *list = added;
    }
}

// Members, as bits

static bool tells_members_apart(const cy_type *type) {
    return type->kind == CY_KIND_STRUCT && type->member_count && type->member_count <= MOST_MEMBERS &&
           cy_type_stored_count(type) == type->member_count;
}

static uint64_t all_members(const cy_slot *slot) {
    return tells_members_apart(slot->type) ? ((uint64_t)1 << slot->type->member_count) - 1 : 1;
}

// Those that the operand touches, or with `wholly` those that it covers.
static uint64_t members_of(cy_operand operand, bool wholly) {
    const cy_type *type = operand.slot->type;
    if (operand.type->size == type->size)
        return all_members(operand.slot);
    if (!tells_members_apart(type))
        return !wholly;
    uint64_t members = 0;
    uint32_t end = operand.offset + operand.type->size;
    for (uint32_t i = 0; i < type->member_count; i++) {
        uint32_t from = (uint32_t)type->members[i].offset, to = from + type->members[i].type->size;
        if (wholly ? operand.offset <= from && to <= end : operand.offset < to && from < end)
            members |= (uint64_t)1 << i;
    }
    return members;
}

// References

static cy_life *life_of(const cy_liveness *liveness, const cy_slot *slot) {
    return &liveness->slots[slot->index];
}

// False if one is bound to different slots in different places.
static bool note_bindings(cy_liveness *liveness) {
    const cy_unit *unit = liveness->pass->unit;
    for (uint32_t i = 0; i < unit->statements.count; i++) {
        const cy_statement *statement = &unit->statements.items[i];
        if (!statement->operand_count || cy_statement_access(statement, 0) != CY_BINDS)
            continue;
        cy_life *life = life_of(liveness, statement->operands[0].slot);
        const cy_slot *spare = statement->operands[statement->operand_count - 1].slot;
        const cy_slot *array =
            cy_statement_access(statement, 1) & CY_ADDRESSES ? statement->operands[1].slot : NULL;
        if (life->spare && (life->spare != spare || life->array != array))
            return false;
        life->array = array;
        life->spare = spare;
    }
    return true;
}

static bool bindings_are_shallow(const cy_liveness *liveness) {
    CY_EACH (cy_slot, slot, liveness->pass->unit->slots) {
        uint32_t depth = 0;
        for (const cy_slot *inner = slot; inner; inner = life_of(liveness, inner)->array)
            if (++depth > DEEPEST_REFERENCE)
                return false;
    }
    return true;
}

static void choose_tracked(cy_liveness *liveness, const cy_slot_use *uses) {
    bool follows_references = note_bindings(liveness) && bindings_are_shallow(liveness);
    CY_EACH (cy_slot, slot, liveness->pass->unit->slots) {
        cy_life *life = life_of(liveness, slot);
        life->first = UINT32_MAX;
        life->is_tracked = cy_slot_is_in_frame(slot) && !slot->is_reference &&
                           (follows_references || !uses[slot_index].is_addressed);
        if (!follows_references)
            life->array = life->spare = NULL;
    }
}

bool cy_reaches_slot(const cy_liveness *liveness, cy_operand operand, const cy_slot *slot) {
    for (const cy_slot *inner = operand.slot; inner; inner = life_of(liveness, inner)->array)
        if (inner == slot || life_of(liveness, inner)->spare == slot)
            return true;
    return false;
}

// Within a block

typedef void effect(cy_liveness *liveness, const cy_slot *slot, uint64_t members, uint32_t at);

static void read_operand(cy_liveness *liveness, cy_operand operand, effect *reads, uint32_t at) {
    if (life_of(liveness, operand.slot)->is_tracked)
        reads(liveness, operand.slot, members_of(operand, false), at);
    for (const cy_life *life = life_of(liveness, operand.slot); life->spare;
         life = life_of(liveness, life->array)) {
        reads(liveness, life->spare, all_members(life->spare), at);
        if (!life->array)
            break;
        reads(liveness, life->array, all_members(life->array), at);
    }
}

static void visit_reads(cy_liveness *liveness, const cy_statement *statement, effect *reads, uint32_t at) {
    for (uint32_t i = 0; i < statement->operand_count; i++) {
        unsigned access = cy_statement_access(statement, i);
        if ((access & CY_READS) || (statement->operands[i].slot->is_reference && access != CY_BINDS))
            read_operand(liveness, statement->operands[i], reads, at);
    }
}

static void visit_writes(cy_liveness *liveness, const cy_statement *statement, effect *writes, uint32_t at) {
    for (uint32_t i = 0; i < statement->operand_count; i++) {
        cy_operand operand = statement->operands[i];
        if ((cy_statement_access(statement, i) & CY_WRITES) && life_of(liveness, operand.slot)->is_tracked)
            writes(liveness, operand.slot, members_of(operand, true), at);
    }
}

// None at the start of each visit to a block.
static uint64_t *marked_members(cy_liveness *liveness, const cy_slot *slot) {
    cy_life *life = life_of(liveness, slot);
    life->members = life->visit == liveness->visit ? life->members : 0;
    life->visit = liveness->visit;
    return &life->members;
}

static void extend(cy_life *life, uint32_t at) {
    life->first = at < life->first ? at : life->first;
    life->last = at > life->last ? at : life->last;
}

static void note_block(cy_liveness *liveness, index_link **list, uint32_t at) {
    uint32_t block = liveness->blocks.of_statement[at];
    if (!*list || (*list)->index != block)
        add_link(liveness, list, block);
}

// Going forward, the marked members are those that the block has written.
static void note_read(cy_liveness *liveness, const cy_slot *slot, uint64_t members, uint32_t at) {
    cy_life *life = life_of(liveness, slot);
    extend(life, at);
    if (life->is_tracked && (members & ~*marked_members(liveness, slot)))
        note_block(liveness, &life->read_in, at);
}

static void note_write(cy_liveness *liveness, const cy_slot *slot, uint64_t members, uint32_t at) {
    cy_life *life = life_of(liveness, slot);
    extend(life, at);
    if ((*marked_members(liveness, slot) |= members) == all_members(slot))
        note_block(liveness, &life->written_in, at);
}

static void summarise_blocks(cy_liveness *liveness) {
    const cy_unit *unit = liveness->pass->unit;
    for (uint32_t at = 0; at < unit->statements.count; at++) {
        liveness->visit = liveness->blocks.of_statement[at] + 1;
        visit_reads(liveness, &unit->statements.items[at], note_read, at);
        visit_writes(liveness, &unit->statements.items[at], note_write, at);
    }
}

// Between blocks

// Each holds the index + 1 of the last slot of which it was true.
typedef struct block_marks {
    uint32_t writes, live_in, live_out;
} block_marks;

typedef struct search {
    cy_liveness *liveness;
    block_marks *marks;
    uint32_t *pending, pending_count;
    index_link *exits;
    int64_t budget;
    uint32_t slot;
} search;

static void mark_live_in(search *s, uint32_t index) {
    if (s->marks[index].live_in == s->slot + 1)
        return;
    s->marks[index].live_in = s->slot + 1;
    s->pending[s->pending_count++] = index;
    const cy_block *block = &s->liveness->blocks.items[index];
    cy_life *life = &s->liveness->slots[s->slot];
    life->reads_start |= block->is_entry;
    if (block->first < block->end)
        extend(life, block->first);
}

static void mark_live_out(search *s, uint32_t index) {
    s->budget--;
    if (s->marks[index].live_out == s->slot + 1)
        return;
    s->marks[index].live_out = s->slot + 1;
    (void)CY_PUSH(&s->liveness->pass->scratch.heap, s->liveness->live_out[index], s->slot);
    const cy_block *block = &s->liveness->blocks.items[index];
    if (block->first < block->end)
        extend(&s->liveness->slots[s->slot], block->end - 1);
    if (s->marks[index].writes != s->slot + 1)
        mark_live_in(s, index);
}

static void follow(search *s, const cy_slot *slot) {
    cy_life *life = life_of(s->liveness, slot);
    s->slot = slot->index;
    s->pending_count = 0;
    s->budget += STEPS_PER_SLOT;
    for (const index_link *block = life->written_in; block; block = block->next)
        s->marks[block->index].writes = s->slot + 1;
    for (const index_link *block = life->read_in; block; block = block->next)
        mark_live_in(s, block->index);
    for (const index_link *block = s->exits; slot->is_output && block && s->budget; block = block->next)
        mark_live_out(s, block->index);
    while (s->pending_count && s->budget) {
        const cy_block *block = &s->liveness->blocks.items[s->pending[--s->pending_count]];
        for (uint32_t i = 0; i < block->predecessor_count && s->budget; i++)
            mark_live_out(s, block->predecessors[i]);
    }
    life->is_tracked = s->budget > 0;
}

bool cy_pass_find_liveness(cy_pass *pass, cy_liveness *liveness) {
    const cy_unit *unit = pass->unit;
    *liveness =
        (cy_liveness){.pass = pass, .slots = CY_NEW_ARRAY(&pass->scratch, cy_life, unit->slots.count)};
    const cy_slot_use *uses = cy_pass_count_uses(pass);
    if (!uses || !liveness->slots || !cy_pass_find_blocks(pass, &liveness->blocks))
        return false;
    uint32_t count = liveness->blocks.count;
    liveness->live_out = CY_NEW_ARRAY(&pass->scratch, cy_slot_indices, count);
    search s = {.liveness = liveness,
                .marks = CY_NEW_ARRAY(&pass->scratch, block_marks, count),
                .pending = CY_NEW_ARRAY(&pass->scratch, uint32_t, count),
                .budget = (int64_t)unit->statements.count * STEPS_PER_STATEMENT};
    if (!liveness->live_out || !s.marks || !s.pending)
        return false;
    choose_tracked(liveness, uses);
    summarise_blocks(liveness);
    for (uint32_t i = 0; i < count; i++)
        if (liveness->blocks.items[i].is_exit)
            add_link(liveness, &s.exits, i);
    CY_EACH (cy_slot, slot, unit->slots)
        if (life_of(liveness, slot)->is_tracked && (life_of(liveness, slot)->read_in || slot->is_output))
            follow(&s, slot);
    return !pass->scratch.heap.failed;
}

// Walking backward, the marked members are those that are live.

static void revive(cy_liveness *liveness, const cy_slot *slot, uint64_t members, uint32_t at) {
    (void)at;
    *marked_members(liveness, slot) |= members;
}

static void end_life(cy_liveness *liveness, const cy_slot *slot, uint64_t members, uint32_t at) {
    (void)at;
    *marked_members(liveness, slot) &= ~members;
}

void cy_liveness_start(cy_liveness *liveness, uint32_t block) {
    liveness->visit++;
    const cy_slot_indices *live = &liveness->live_out[block];
    for (uint32_t i = 0; i < live->count; i++) {
        const cy_slot *slot = liveness->pass->unit->slots.items[live->items[i]];
        *marked_members(liveness, slot) = all_members(slot);
    }
}

void cy_liveness_step_back(cy_liveness *liveness, const cy_statement *statement) {
    visit_writes(liveness, statement, end_life, 0);
    visit_reads(liveness, statement, revive, 0);
}

bool cy_is_live(const cy_liveness *liveness, cy_operand operand) {
    const cy_life *life = life_of(liveness, operand.slot);
    return !life->is_tracked ||
           (life->visit == liveness->visit && (life->members & members_of(operand, false)));
}
