#include "compiler/bytecode/emitter.h"

#include <string.h>

void cy_put_word(cy_emitter *e, cy_word word) {
    (void)CY_PUSH(&e->arena->heap, e->words, word);
}

void cy_put_opcode(cy_emitter *e, cy_opcode opcode) {
    cy_routine *routine = e->routine;
    if (!routine->marks.count || routine->marks.items[routine->marks.count - 1].site != e->site)
        (void)CY_PUSH(&e->arena->heap, routine->marks, (cy_site_mark){e->words.count, e->site});
    e->previous = e->words.count;
    cy_put_word(e, (cy_word)opcode);
}

bool cy_extend_move(cy_emitter *e, cy_opcode move, cy_opcode longer) {
    if (!e->optimise || e->previous >= e->words.count || e->words.items[e->previous] != (cy_word)move)
        return false;
    e->words.items[e->previous] = (cy_word)longer;
    return true;
}

static void put_bytes(cy_emitter *e, const void *bytes, size_t size, size_t word_count) {
    cy_word words[CY_WORDS(CY_SCRATCH_SIZE)] = {0};
    memcpy(words, bytes, size);
    for (size_t i = 0; i < word_count; i++)
        cy_put_word(e, words[i]);
}

void cy_put_pointer(cy_emitter *e, const void *pointer) {
    put_bytes(e, &pointer, sizeof pointer, CY_POINTER_WORDS);
}

void cy_put_jump(cy_emitter *e, uint32_t statement) {
    (void)CY_PUSH(&e->arena->heap, e->jumps, e->words.count);
    cy_put_word(e, (cy_word)statement);
}

void cy_put_location(cy_emitter *e, cy_located source) {
    if (source.constant) {
        source.location.offset = (cy_word)e->routine->constants.count;
        (void)CY_PUSH(&e->code->heap, e->routine->constants,
                      (cy_constant){source.type, (void *)source.constant});
    }
    cy_put_word(e, source.location.base);
    cy_put_word(e, source.location.offset);
}

void cy_put_value(cy_emitter *e, cy_located source) {
    if (source.constant)
        put_bytes(e, source.constant, source.type->size, CY_WORDS(source.type->size));
    else
        cy_put_word(e, source.location.offset);
}

void cy_put_flag(cy_emitter *e, bool flag) {
    put_bytes(e, &flag, sizeof flag, 1);
}

void cy_put_locations(cy_emitter *e, const cy_operand *operands, uint32_t count) {
    cy_put_word(e, (cy_word)count);
    for (uint32_t i = 0; i < count; i++)
        cy_put_location(e, cy_source_of(e, operands[i]));
}

cy_located cy_source_in_frame(cy_word offset, const cy_type *type) {
    return (cy_located){{CY_IN_FRAME, offset}, type};
}

cy_located cy_source_of(const cy_emitter *e, cy_operand operand) {
    const cy_slot *slot = operand.slot;
    cy_word member = (cy_word)operand.offset;
    if (slot->storage == CY_STORAGE_CONSTANT)
        return (cy_located){{CY_IN_CONSTANTS}, operand.type, (const char *)slot->value + member};
    if (slot->storage == CY_STORAGE_OBJECT)
        return (cy_located){{CY_IN_SELF, slot->offset + member}, operand.type};
    cy_word offset = cy_frame_offset(&e->layout, slot);
    if (slot->is_reference)
        return (cy_located){{offset, member}, operand.type};
    return cy_source_in_frame(offset + member, operand.type);
}

cy_located cy_source_of_length(const cy_emitter *e, cy_operand array) {
    array.type = cy_type_of_kind(CY_KIND_INT);
    array.offset += (uint32_t)offsetof(cy_array, count);
    return cy_source_of(e, array);
}

cy_opcode cy_sized_opcode(cy_opcode first, uint32_t size) {
    switch (size) {
#define SIZE_CASE(bytes, constant) \
    case bytes: return (cy_opcode)(first + CY_OP_MOVE_##bytes - CY_OP_MOVE_1);
        CY_VALUE_SIZES(SIZE_CASE)
    default: return 0;
    }
}

// For size 1. 0 if no opcode moves between the two.
static cy_opcode move_opcode(cy_located to, cy_located from) {
    if (to.location.base == CY_IN_FRAME)
        switch (from.location.base) {
        case CY_IN_FRAME: return CY_OP_MOVE_1;
        case CY_IN_CONSTANTS: return CY_OP_MOVE_K_1;
        case CY_IN_SELF: return CY_OP_LOAD_SELF_1;
        default: return CY_OP_LOAD_1;
        }
    if (cy_source_is_register(from))
        return to.location.base == CY_IN_SELF ? CY_OP_STORE_SELF_1 : CY_OP_STORE_1;
    return to.location.base == CY_IN_SELF && from.constant ? CY_OP_STORE_SELF_K_1 : 0;
}

void cy_emit_move(cy_emitter *e, cy_located to, cy_located from) {
    if (cy_sources_coincide(to, from))
        return;
    cy_opcode opcode = move_opcode(to, from);
    if (!cy_sized_opcode(CY_OP_MOVE_1, from.type->size)) {
        cy_put_opcode(e, CY_OP_COPY);
        cy_put_location(e, to);
        cy_put_location(e, from);
        cy_put_word(e, (cy_word)from.type->size);
    } else if (opcode) {
        cy_put_opcode(e, cy_sized_opcode(opcode, from.type->size));
        (opcode == CY_OP_STORE_1 ? cy_put_location : cy_put_value)(e, to);
        (opcode == CY_OP_LOAD_1 ? cy_put_location : cy_put_value)(e, from);
    } else {
        cy_located between = cy_result_register(e, to);
        cy_emit_move(e, between, from);
        cy_emit_move(e, to, between);
    }
}

cy_located cy_emit_load(cy_emitter *e, cy_located source) {
    if (cy_source_is_register(source))
        return source;
    cy_located scratch =
        cy_source_in_frame(e->layout.scratch + (cy_word)(e->scratch_used++ * CY_SCRATCH_SIZE), source.type);
    cy_emit_move(e, scratch, source);
    return scratch;
}

cy_located cy_emit_load_variable(cy_emitter *e, cy_located source) {
    return source.constant && e->optimise ? source : cy_emit_load(e, source);
}

// An instruction reads its inputs first, so its result can take the place of one.
cy_located cy_result_register(const cy_emitter *e, cy_located to) {
    return cy_source_is_register(to) ? to : cy_source_in_frame(e->layout.scratch, to.type);
}
