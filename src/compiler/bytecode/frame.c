#include "compiler/bytecode/frame.h"

#include "compiler/bytecode/operations.h"

// A place that confined slots of one kind take in turn.
typedef struct cell {
    struct cell *next_free;
    cy_word offset;
} cell;

typedef struct allocator {
    cy_frame_layout *layout;
    cy_routine *routine;
    const cy_usage *usage;
    cy_arena *arena, *code;
    cy_table free_cells; // By kind_of
    cell **cells;        // For each slot, the one that it holds
    uint64_t size;
} allocator;

static uint64_t aligned(uint64_t size) {
    return (size + 7) & ~(uint64_t)7;
}

static bool owns_memory(const cy_slot *slot) {
    return !slot->is_reference && !slot->type->is_plain;
}

static uint64_t size_of(const cy_slot *slot) {
    return aligned(slot->is_reference ? sizeof(void *) : slot->type->size);
}

// A place that owns memory keeps its type, so that it can be released whatever has run.
static cy_key kind_of(const cy_slot *slot) {
    return owns_memory(slot) ? cy_key_of_pointer(slot->type) : size_of(slot) + 1;
}

static bool starts_zeroed(const allocator *a, const cy_slot *slot) {
    return owns_memory(slot) || a->usage->slots[slot->index].reads_start;
}

static cy_word add_place(allocator *a, const cy_slot *slot) {
    cy_frame_slot place = {slot->type, (int32_t)(a->size & INT32_MAX)};
    a->size += size_of(slot);
    if (owns_memory(slot))
        (void)CY_PUSH(&a->code->heap, a->routine->owners, place);
    if (a->usage->slots[slot->index].reads_start && !slot->is_reference && slot->type->initial)
        (void)CY_PUSH(&a->code->heap, a->routine->initialised, place);
    return place.offset;
}

static void take_cell(allocator *a, const cy_slot *slot) {
    cell *taken = cy_table_get(&a->free_cells, kind_of(slot));
    if (taken && taken->next_free)
        cy_table_put(&a->arena->heap, &a->free_cells, kind_of(slot), taken->next_free);
    else if (taken)
        cy_table_remove(&a->free_cells, kind_of(slot));
    else if ((taken = CY_NEW(a->arena, cell)) != NULL)
        taken->offset = add_place(a, slot);
    a->cells[slot->index] = taken;
    a->layout->offsets[slot->index] = taken ? taken->offset : 0;
}

static void free_cell(allocator *a, const cy_slot *slot) {
    cell *freed = a->cells[slot->index];
    a->cells[slot->index] = NULL;
    freed->next_free = cy_table_get(&a->free_cells, kind_of(slot));
    cy_table_put(&a->arena->heap, &a->free_cells, kind_of(slot), freed);
}

// The operands of one statement never share, since a native's outputs must not overlap its inputs.
static void share_cells(allocator *a, uint32_t index, bool zeroed) {
    const cy_statement *statement = &a->usage->unit->statements.items[index];
    for (uint32_t i = 0; i < statement->operand_count; i++) {
        const cy_slot *slot = statement->operands[i].slot;
        if (cy_usage_is_confined(a->usage, slot) && starts_zeroed(a, slot) == zeroed &&
            !a->cells[slot->index])
            take_cell(a, slot);
    }
    for (uint32_t i = 0; i < statement->operand_count; i++) {
        const cy_slot *slot = statement->operands[i].slot;
        if (cy_slot_is_private(slot) && a->cells[slot->index] && a->usage->slots[slot->index].last == index)
            free_cell(a, slot);
    }
}

static void place_slots(allocator *a, bool zeroed) {
    const cy_unit *unit = a->usage->unit;
    CY_EACH (cy_slot, slot, unit->slots)
        if (cy_slot_is_private(slot) && !cy_usage_is_confined(a->usage, slot) &&
            starts_zeroed(a, slot) == zeroed)
            a->layout->offsets[slot_index] = add_place(a, slot);
    for (uint32_t i = 0; i < unit->statements.count; i++)
        share_cells(a, i, zeroed);
}

static uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

bool cy_frame_lay_out(cy_frame_layout *layout, cy_routine *routine, const cy_usage *usage, cy_arena *arena,
                      cy_arena *code) {
    const cy_unit *unit = usage->unit;
    allocator a = {layout, routine, usage,
                   arena,  code,    .cells = CY_NEW_ARRAY(arena, cell *, unit->slots.count)};
    layout->offsets = CY_NEW_ARRAY(arena, cy_word, unit->slots.count);
    if (!a.cells || !layout->offsets)
        return true;

    uint64_t needed = 0;
    for (uint32_t i = 0; i < unit->entries.count; i++) {
        const cy_compiled_function *entry = unit->entries.items[i].function;
        a.size = larger(a.size, entry ? aligned(entry->function->parameters_size) : 0);
        needed = larger(needed, entry ? cy_parameters_room(entry->function) : 0);
    }
    routine->zeroed_offset = (uint32_t)a.size;
    a.size += layout->note_size;
    place_slots(&a, true);
    routine->zeroed_size = (uint32_t)a.size - routine->zeroed_offset;
    place_slots(&a, false);

    uint64_t outgoing = a.size + CY_SCRATCH_COUNT * CY_SCRATCH_SIZE + aligned(sizeof(cy_frame_header));
    needed = larger(needed, outgoing);
    for (uint32_t i = 0; i < unit->statements.count; i++)
        if (cy_statement_calls(&unit->statements.items[i]))
            needed = larger(needed, outgoing + cy_parameters_room(unit->statements.items[i].function));
    if (needed > CY_MAX_FRAME_SIZE)
        return false;
    layout->scratch = (cy_word)a.size;
    layout->outgoing = (cy_word)outgoing;
    routine->frame_size = (uint32_t)aligned(needed);
    return true;
}

static void forward(cy_frame_layout *layout, const cy_statement *call, uint32_t operand) {
    layout->offsets[call->operands[operand].slot->index] =
        layout->outgoing + call->function->parameters[operand].offset;
}

void cy_frame_forward_arguments(cy_frame_layout *layout, const cy_usage *usage) {
    const cy_statement *statements = usage->unit->statements.items;
    uint32_t count = usage->unit->statements.count;
    uint32_t free_from = 0; // The first statement at which the outgoing parameters hold nothing of use
    for (uint32_t at = 0, next; at < count; at = next) {
        const cy_statement *call = &statements[at];
        for (next = at + 1; next < count && !cy_statement_calls(&statements[next]);)
            next++;
        uint32_t used_until = at;
        for (uint32_t i = 0; cy_statement_passes_frame(call) && i < call->function->parameter_count; i++) {
            if (!cy_usage_is_fleeting(usage, call->operands[i]))
                continue;
            const cy_slot_usage *use = &usage->slots[call->operands[i].slot->index];
            unsigned access = cy_statement_access(call, i);
            if (access == CY_READS && use->first >= free_from) {
                forward(layout, call, i);
            } else if (access == CY_WRITES && use->first == at && use->last < next) {
                forward(layout, call, i);
                used_until = use->last > used_until ? use->last : used_until;
            }
        }
        free_from = used_until + 1;
    }
}

void cy_frame_forward_lengths(cy_frame_layout *layout, const cy_usage *usage) {
    for (uint32_t at = 0; at < usage->unit->statements.count; at++) {
        const cy_statement *statement = &usage->unit->statements.items[at];
        if (cy_statement_intrinsic(statement) != CY_INTRINSIC_ARRAY_LENGTH)
            continue;
        cy_operand array = statement->operands[0], length = statement->operands[1];
        bool in_frame = cy_slot_is_private(array.slot) || array.slot->storage == CY_STORAGE_PARAMETER;
        if (in_frame && !array.slot->is_reference && cy_usage_is_fleeting(usage, length) &&
            usage->slots[length.slot->index].last == at + 1 && cy_statement_operation(statement + 1))
            layout->offsets[length.slot->index] =
                cy_frame_offset(layout, array.slot) + (cy_word)(array.offset + offsetof(cy_array, count));
    }
}
