// Gives each member of a struct in the frame a slot of its own, so that only those in use are copied:
//     t = ArrayGet(a, i); n = t.Count    becomes   r = ArrayGetByRef(a, i); tCount = r.Count; n = tCount
//     t.X = a; t.Y = b; v = t            becomes   tX = a; tY = b; v.X = tX; v.Y = tY
// A small plain struct is copied by one instruction, so it is split only where that adds none.
#include "compiler/optimise/blocks.h"

enum { MOST_MEMBERS = 64, SMALL_SIZE = 64 };

typedef struct candidate {
    bool is_refused, is_mentioned;
    bool starts_whole; // Its first mention writes all of it
    bool spans_runs;
    bool is_element;
    uint32_t run; // Of its first mention. A run of statements is entered only at its start.
    uint32_t whole_reads, whole_writes, member_copies, member_results;
    uint64_t read, written; // Members
    cy_slot **members;      // If it is split
} candidate;

typedef struct splitter {
    cy_pass *pass;
    candidate *candidates; // By slot index
    uint32_t count;
    cy_table spares; // By type
    cy_insertions insertions;
} splitter;

static bool is_whole_struct(cy_operand operand) {
    return operand.type == operand.slot->type;
}

// The member count if it lies in none.
static uint32_t member_of(cy_operand operand) {
    const cy_type *type = operand.slot->type;
    uint32_t i = 0;
    for (; i < type->member_count; i++) {
        uint32_t start = (uint32_t)type->members[i].offset;
        if (start <= operand.offset &&
            operand.offset + operand.type->size <= start + type->members[i].type->size)
            break;
    }
    return i;
}

static void note_whole(candidate *c, const cy_statement *statement, uint32_t operand) {
    const cy_operand *operands = statement->operands;
    bool is_copy = statement->kind == CY_STATEMENT_ASSIGNMENT && operands[0].slot != operands[1].slot &&
                   operands[0].type == operands[1].type;
    bool is_element = statement->kind == CY_STATEMENT_ARRAY_GET && operands[0].slot != operands[2].slot &&
                      !cy_is_constant(operands[1]);
    c->is_refused |= !is_copy && !is_element;
    c->is_element |= is_element;
    c->starts_whole |= !c->is_mentioned && operand == 0;
    c->whole_writes += operand == 0;
    c->whole_reads += operand != 0;
}

static void note_member(candidate *c, const cy_statement *statement, uint32_t operand) {
    uint32_t member = member_of(statement->operands[operand]);
    if (member == statement->operands[operand].slot->type->member_count) {
        c->is_refused = true;
        return;
    }
    unsigned access = cy_statement_access(statement, operand);
    if (access & CY_READS)
        c->read |= (uint64_t)1 << member;
    if (access & CY_WRITES) {
        c->written |= (uint64_t)1 << member;
        c->member_copies += statement->kind == CY_STATEMENT_ASSIGNMENT;
        c->member_results += statement->kind != CY_STATEMENT_ASSIGNMENT;
    }
}

static void note_mentions(candidate *candidates, const cy_statement *statement, uint32_t run) {
    for (uint32_t i = 0; i < statement->operand_count; i++) {
        candidate *c = &candidates[statement->operands[i].slot->index];
        if (c->is_refused)
            continue;
        if (is_whole_struct(statement->operands[i]))
            note_whole(c, statement, i);
        else
            note_member(c, statement, i);
        c->run = c->is_mentioned ? c->run : run;
        c->spans_runs |= c->run != run;
        c->is_mentioned = true;
    }
}

// Parked members, and what a host's struct does not declare, travel only with a copy of the whole.
static bool is_only_its_members(const cy_type *type) {
    uint32_t size = 0;
    for (uint32_t i = 0; i < type->member_count; i++)
        size += type->members[i].type->size;
    return !type->parked_count && (type->origin != CY_ORIGIN_NATIVE || size == type->size);
}

// A member's own slot starts as the zero value of its type, and not as the struct's default for it.
static bool has_defaults(const cy_type *type) {
    bool has = type->initial;
    for (uint32_t i = 0; i < type->member_count; i++)
        has |= type->members[i].type->initial != NULL;
    return has;
}

static bool should_split(const candidate *c, const cy_slot *slot) {
    const cy_type *type = slot->type;
    if (c->is_refused || !c->is_mentioned || (has_defaults(type) && (!c->starts_whole || c->spans_runs)))
        return false;
    if (c->whole_reads)
        return c->whole_reads == 1 && !c->whole_writes && !c->spans_runs && c->member_results <= 1 &&
               c->member_copies + c->member_results == type->member_count && is_only_its_members(type);
    bool is_small = type->is_plain && type->size <= SMALL_SIZE, reads_several = c->read & (c->read - 1);
    return !is_small || !c->whole_writes || !(c->is_element || reads_several);
}

static bool add_member_slots(cy_pass *pass, candidate *c, const cy_slot *slot) {
    const cy_type *type = slot->type;
    c->read = c->whole_reads ? UINT64_MAX : c->read;
    c->members = CY_NEW_ARRAY(&pass->scratch, cy_slot *, type->member_count);
    for (uint32_t i = 0; c->members && i < type->member_count; i++) {
        cy_slot like = {
            .storage = slot->storage, .type = type->members[i].type, .name = type->members[i].name};
        if (((c->read | c->written) >> i & 1) &&
            (c->members[i] = cy_unit_add_slot(pass->module, pass->unit, like)) == NULL)
            return false;
    }
    return c->members;
}

static const candidate *split_of(const splitter *s, const cy_slot *slot) {
    return slot->index < s->count && s->candidates[slot->index].members ? &s->candidates[slot->index] : NULL;
}

// Where the operand is now, unless it is the whole of a slot that is split.
static cy_operand moved(const splitter *s, cy_operand operand) {
    const candidate *c = split_of(s, operand.slot);
    if (!c || is_whole_struct(operand))
        return operand;
    uint32_t member = member_of(operand);
    return (cy_operand){c->members[member], operand.type,
                        operand.offset - (uint32_t)operand.slot->type->members[member].offset};
}

static cy_operand member_operand(const splitter *s, cy_operand whole, uint32_t index) {
    const cy_field *member = &whole.type->members[index];
    return moved(s, (cy_operand){whole.slot, member->type, whole.offset + (uint32_t)member->offset});
}

static bool copy_members(splitter *s, uint32_t at, cy_operand to, cy_operand from) {
    const candidate *c = split_of(s, to.slot);
    for (uint32_t i = 0; i < to.type->member_count; i++) {
        if (c && !(c->read >> i & 1))
            continue;
        cy_statement copy = cy_assignment(CY_NEW_ARRAY(&s->pass->module->arena, cy_operand, 2),
                                          s->pass->unit->statements.items[at].site);
        if (!copy.operands || !cy_pass_insert(s->pass, &s->insertions, at, CY_AFTER, copy))
            return false;
        copy.operands[0] = member_operand(s, to, i);
        copy.operands[1] = member_operand(s, from, i);
    }
    return true;
}

// The reference is used at once, so all those to one type can have the same spare.
static bool read_in_place(splitter *s, uint32_t at) {
    cy_pass *pass = s->pass;
    cy_statement *get = &pass->unit->statements.items[at];
    cy_operand element = get->operands[0];
    cy_slot like = {.storage = CY_STORAGE_TEMPORARY, .type = element.type};
    cy_slot *spare = cy_table_get(&s->spares, cy_key_of_pointer(like.type));
    if (!spare && (spare = cy_unit_add_slot(pass->module, pass->unit, like)) != NULL)
        cy_table_put(&pass->scratch.heap, &s->spares, cy_key_of_pointer(like.type), spare);
    like.is_reference = true;
    cy_slot *reference = cy_unit_add_slot(pass->module, pass->unit, like);
    cy_operand *operands = CY_NEW_ARRAY(&pass->module->arena, cy_operand, 4);
    if (!spare || !reference || !operands)
        return false;
    operands[0] = cy_operand_of(reference);
    operands[1] = get->operands[1];
    operands[2] = get->operands[2];
    operands[3] = cy_operand_of(spare);
    get->kind = CY_STATEMENT_ARRAY_GET_BY_REF;
    get->operands = operands;
    get->operand_count = 4;
    return copy_members(s, at, element, operands[0]);
}

static bool rewrite(splitter *s, uint32_t at) {
    cy_statement *statement = &s->pass->unit->statements.items[at];
    bool has_whole = false;
    for (uint32_t i = 0; i < statement->operand_count; i++) {
        statement->operands[i] = moved(s, statement->operands[i]);
        has_whole |= split_of(s, statement->operands[i].slot) != NULL;
    }
    if (!has_whole)
        return true;
    if (statement->kind == CY_STATEMENT_ARRAY_GET)
        return read_in_place(s, at);
    const cy_operand *operands = statement->operands;
    cy_statement_remove(statement);
    return copy_members(s, at, operands[0], operands[1]);
}

void cy_pass_split_structs(cy_pass *pass) {
    const cy_unit *unit = pass->unit;
    splitter s = {pass, CY_NEW_ARRAY(&pass->scratch, candidate, unit->slots.count), unit->slots.count};
    const cy_slot_use *uses = cy_pass_count_uses(pass);
    const bool *joins = cy_pass_find_joins(pass);
    if (!s.candidates || !uses || !joins)
        return;
    CY_EACH (const cy_slot, slot, unit->slots)
        s.candidates[slot_index].is_refused = !slot->type->member_count ||
                                              slot->type->member_count > MOST_MEMBERS ||
                                              !cy_slot_is_unshared(slot, uses);
    for (uint32_t i = 0, run = 0; i < unit->statements.count; i++) {
        run += joins[i];
        note_mentions(s.candidates, &unit->statements.items[i], run);
    }
    bool ok = true;
    for (uint32_t i = 0; ok && i < s.count; i++)
        if (should_split(&s.candidates[i], unit->slots.items[i]))
            ok = add_member_slots(pass, &s.candidates[i], unit->slots.items[i]);
    for (uint32_t i = 0; ok && i < unit->statements.count; i++)
        ok = rewrite(&s, i);
    if (ok && s.insertions.count)
        cy_pass_apply_insertions(pass, &s.insertions);
}
