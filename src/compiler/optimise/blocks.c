#include "compiler/optimise/blocks.h"

static bool ends_block(const cy_statement *statement) {
    return !cy_statement_goes_on(statement) || statement->kind == CY_STATEMENT_GOTO_IF_NOT;
}

// Counts the edge, and records it once the lists have room.
static void add_edge(cy_blocks *blocks, uint32_t from, uint32_t to) {
    cy_block *source = &blocks->items[from], *destination = &blocks->items[to];
    if (source->successors) {
        source->successors[source->successor_count] = to;
        destination->predecessors[destination->predecessor_count] = from;
    }
    source->successor_count++;
    destination->predecessor_count++;
}

static void add_edges(const cy_unit *unit, cy_blocks *blocks) {
    uint32_t stack = blocks->count - 1;
    for (uint32_t i = 0; i < unit->statements.count; i++) {
        const cy_statement *statement = &unit->statements.items[i];
        uint32_t block = blocks->of_statement[i];
        if (cy_statement_goes_on(statement) && i + 1 == blocks->items[block].end &&
            i + 1 < unit->statements.count)
            add_edge(blocks, block, block + 1);
        if (statement->target != CY_NO_TARGET)
            add_edge(blocks, statement->kind == CY_STATEMENT_PUSH_STATE ? stack : block,
                     blocks->of_statement[statement->target]);
        if (statement->kind == CY_STATEMENT_END_OF_THREAD)
            add_edge(blocks, block, stack);
    }
}

static bool link_blocks(cy_pass *pass, cy_blocks *blocks) {
    add_edges(pass->unit, blocks);
    size_t edges = 0;
    for (uint32_t i = 0; i < blocks->count; i++)
        edges += blocks->items[i].successor_count;
    uint32_t *room = CY_NEW_ARRAY(&pass->scratch, uint32_t, 2 * edges + 1);
    if (!room)
        return false;
    for (cy_block *block = blocks->items; block < blocks->items + blocks->count; block++) {
        block->successors = room;
        block->predecessors = room + block->successor_count;
        room = block->predecessors + block->predecessor_count;
        block->successor_count = block->predecessor_count = 0;
    }
    add_edges(pass->unit, blocks);
    return true;
}

bool cy_pass_find_blocks(cy_pass *pass, cy_blocks *blocks) {
    const cy_unit *unit = pass->unit;
    const cy_statement *statements = unit->statements.items;
    uint32_t count = unit->statements.count;
    const bool *joins = cy_pass_find_joins(pass);
    *blocks = (cy_blocks){.of_statement = CY_NEW_ARRAY(&pass->scratch, uint32_t, count)};
    if (!joins || !blocks->of_statement)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        blocks->count += i == 0 || joins[i] || ends_block(&statements[i - 1]);
        blocks->of_statement[i] = blocks->count - 1;
    }
    blocks->items = CY_NEW_ARRAY(&pass->scratch, cy_block, ++blocks->count);
    if (!blocks->items)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        cy_block *block = &blocks->items[blocks->of_statement[i]];
        block->first = block->end ? block->first : i;
        block->end = i + 1;
        block->is_exit = statements[i].kind == CY_STATEMENT_RETURN;
    }
    blocks->items[blocks->count - 1] = (cy_block){.first = count, .end = count, .is_exit = true};
    for (uint32_t i = 0; i < unit->entries.count; i++)
        blocks->items[blocks->of_statement[unit->entries.items[i].statement]].is_entry = true;
    return link_blocks(pass, blocks);
}

bool cy_pass_insert(cy_pass *pass, cy_insertions *insertions, uint32_t at, cy_insertion_point position,
                    cy_statement statement) {
    return CY_PUSH(&pass->scratch.heap, *insertions, (cy_insertion){at, position, statement});
}

// Where an old statement, and what is inserted around it, go.
typedef struct placement {
    uint32_t start, loop_start, itself;
    uint32_t next[CY_AFTER + 1]; // By cy_insertion_point: at first a count
} placement;

static void lay_out(placement *places, uint32_t count, const cy_insertions *insertions) {
    for (uint32_t i = 0; i < insertions->count; i++)
        places[insertions->items[i].at].next[insertions->items[i].position]++;
    for (uint32_t i = 0, start = 0; i < count; i++) {
        uint32_t loop_start = start + places[i].next[CY_BEFORE_LOOP];
        uint32_t itself = loop_start + places[i].next[CY_BEFORE];
        uint32_t end = itself + 1 + places[i].next[CY_AFTER];
        places[i] = (placement){start, loop_start, itself, {start, loop_start, itself + 1}};
        start = end;
    }
}

static cy_statement retargeted(cy_statement statement, uint32_t at, const placement *places) {
    uint32_t target = statement.target;
    if (target != CY_NO_TARGET)
        statement.target = target <= at ? places[target].loop_start : places[target].start;
    return statement;
}

bool cy_pass_apply_insertions(cy_pass *pass, const cy_insertions *insertions) {
    cy_unit *unit = pass->unit;
    uint32_t count = unit->statements.count;
    if (!insertions->count)
        return true;
    placement *places = CY_NEW_ARRAY(&pass->scratch, placement, count);
    if (!places ||
        !CY_RESERVE(&pass->module->arena.heap, unit->statements, (size_t)count + insertions->count))
        return false;
    lay_out(places, count, insertions);
    cy_statement *statements = unit->statements.items;
    for (uint32_t i = count; i-- > 0;)
        statements[places[i].itself] = retargeted(statements[i], i, places);
    for (uint32_t i = 0; i < insertions->count; i++) {
        const cy_insertion *added = &insertions->items[i];
        statements[places[added->at].next[added->position]++] =
            retargeted(added->statement, added->at, places);
    }
    unit->statements.count += insertions->count;
    for (uint32_t i = 0; i < unit->entries.count; i++)
        unit->entries.items[i].statement = places[unit->entries.items[i].statement].start;
    return true;
}
