// What the parts of instruction selection share. Nothing here fails: memory that runs out shows in the
// arenas.
#ifndef CY_COMPILER_BYTECODE_EMITTER_H
#define CY_COMPILER_BYTECODE_EMITTER_H

#include "compiler/bytecode/frame.h"
#include "compiler/bytecode/operations.h"

#define CY_NO_INSTRUCTION UINT32_MAX

typedef struct cy_emitter {
    cy_arena *arena, *code; // For this unit's working memory, and for what the routine keeps
    bool optimise;
    const struct cy_drawn_class *drawn; // As the module's
    const cy_statement *statements;
    cy_usage usage;
    cy_frame_layout layout;
    cy_routine *routine; // Without its code as yet

    CY_LIST(cy_word) words;
    CY_LIST(uint32_t) jumps; // The words that hold a statement's index, until offsets are known
    const cy_site *site;     // Of the next instruction
    uint32_t previous;       // Where the last instruction starts, unless a label has come since
    uint32_t scratch_used;
    uint32_t closing_test; // While a loop's test is repeated at its end, the GotoIfNot to turn round
} cy_emitter;

// Where an operand is.
typedef struct cy_located {
    cy_location location;
    const cy_type *type;
    const void *constant; // Or NULL
} cy_located;

// writer.c: words and operands

void cy_put_opcode(cy_emitter *e, cy_opcode opcode);
// If the last instruction is that move, turns it into the start of a longer one, which keeps its site.
bool cy_extend_move(cy_emitter *e, cy_opcode move, cy_opcode longer);
void cy_put_word(cy_emitter *e, cy_word word);
void cy_put_pointer(cy_emitter *e, const void *pointer);
void cy_put_jump(cy_emitter *e, uint32_t statement);
void cy_put_location(cy_emitter *e, cy_located source);
void cy_put_flag(cy_emitter *e, bool flag);
// A constant's bytes, or else the offset alone.
void cy_put_value(cy_emitter *e, cy_located source);
// A count, then the locations.
void cy_put_locations(cy_emitter *e, const cy_operand *operands, uint32_t count);

cy_located cy_source_of(const cy_emitter *e, cy_operand operand);
cy_located cy_source_in_frame(cy_word offset, const cy_type *type);

static inline bool cy_source_is_register(cy_located source) {
    return source.location.base == CY_IN_FRAME;
}

static inline bool cy_sources_coincide(cy_located a, cy_located b) {
    return a.location.base == b.location.base && a.location.offset == b.location.offset;
}

// Where the array keeps its length.
cy_located cy_source_of_length(const cy_emitter *e, cy_operand array);

// The opcode for a value of that size, given the one for size 1. 0 if the size has none.
cy_opcode cy_sized_opcode(cy_opcode first, uint32_t size);
// Copies the bytes alone.
void cy_emit_move(cy_emitter *e, cy_located to, cy_located from);
// The register that holds the value, which is loaded into a scratch one if it must be.
cy_located cy_emit_load(cy_emitter *e, cy_located source);
// The same, but a constant is left for an opcode that takes one.
cy_located cy_emit_load_variable(cy_emitter *e, cy_located source);
// The register in which to make a result. Follow the instruction with cy_emit_move(e, to, that register).
cy_located cy_result_register(const cy_emitter *e, cy_located to);

// Those below that return a count translate that many statements, from the one at `index`.

// arithmetic.c
void cy_emit_unary(cy_emitter *e, cy_intrinsic intrinsic, cy_located to, cy_located from);
void cy_emit_binary(cy_emitter *e, cy_intrinsic intrinsic, cy_located to, cy_located a, cy_located b);
uint32_t cy_emit_operation(cy_emitter *e, uint32_t index);

// values.c: assignments, casts, containers and strings
void cy_emit_value_statement(cy_emitter *e, const cy_statement *statement);
// Gives a recognised intrinsic its shorter way. True if that leaves no need to call its native.
bool cy_emit_shortcut(cy_emitter *e, const cy_statement *statement);

// strings.c
bool cy_compares_strings(cy_intrinsic intrinsic);
// Drops the copy of a string behind a reference, where all that reads it is a comparison just after.
// True if anything changed.
bool cy_compare_strings_in_place(cy_unit *unit, const cy_usage *usage);
// Puts off the moves before a branch on strings that only matter if it is not taken. True if there were any.
bool cy_compare_strings_first(cy_unit *unit, const cy_usage *usage);

// calls.c
void cy_emit_call(cy_emitter *e, const cy_statement *statement);
// What runs before the entry's first statement.
void cy_emit_prologue(cy_emitter *e, const cy_unit_entry *entry);

// probes.c
// Before the frame is laid out.
void cy_prepare_probes(cy_emitter *e, const struct cy_drawn_class *drawn);
void cy_emit_probe(cy_emitter *e, const cy_statement *statement);

// branches.c
// 0 unless a GotoIfNot is here, or what can be fused with one.
uint32_t cy_emit_branch(cy_emitter *e, uint32_t index);
// For a backward goto, the GotoIfNot that ends a short test at its target. Otherwise CY_NO_TARGET.
uint32_t cy_find_loop_test(const cy_emitter *e, uint32_t index);

#endif
