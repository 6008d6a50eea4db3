// Translates each unit into a routine, in one pass over its statements.
#include "compiler/emit.h"

#include "compiler/bytecode/emitter.h"
#include "compiler/bytecode/listing.h"

#include <string.h>

static void emit_jump(cy_emitter *e, cy_opcode opcode, uint32_t target) {
    cy_put_opcode(e, opcode);
    cy_put_jump(e, target);
}

static bool has_flow_stack(const cy_emitter *e) {
    return e->usage.pushes || !e->optimise;
}

static void emit_return(cy_emitter *e) {
    if (e->routine->is_managed)
        cy_put_opcode(e, CY_OP_LEAVE);
    else if (!cy_extend_move(e, CY_OP_MOVE_4, CY_OP_RETURN_4) &&
             !cy_extend_move(e, CY_OP_MOVE_8, CY_OP_RETURN_8))
        cy_put_opcode(e, CY_OP_RETURN);
}

// Returns how many statements it took. A goto is the caller's.
static uint32_t emit_statement(cy_emitter *e, uint32_t index) {
    const cy_statement *statement = &e->statements[index];
    e->site = statement->site;
    e->scratch_used = 0;
    uint32_t taken = cy_emit_branch(e, index);
    if (taken)
        return taken;
    if (cy_statement_operation(statement))
        return cy_emit_operation(e, index);
    switch (statement->kind) {
    case CY_STATEMENT_NOP: break;
    case CY_STATEMENT_DEBUG_SITE: cy_emit_probe(e, statement); break;
    case CY_STATEMENT_CALL_FUNCTION: cy_emit_call(e, statement); break;
    case CY_STATEMENT_PUSH_STATE: emit_jump(e, CY_OP_PUSH_EXECUTION_FLOW, statement->target); break;
    case CY_STATEMENT_RETURN: emit_return(e); break;
    case CY_STATEMENT_END_OF_THREAD:
        if (has_flow_stack(e))
            cy_put_opcode(e, CY_OP_POP_EXECUTION_FLOW);
        else
            emit_return(e);
        break;
    default: cy_emit_value_statement(e, statement);
    }
    return 1;
}

// A goto to a loop's test becomes a copy of the test, which jumps back only while the loop goes on.
static void emit_goto(cy_emitter *e, uint32_t index) {
    uint32_t target = e->statements[index].target;
    e->closing_test = e->optimise ? cy_find_loop_test(e, index) : CY_NO_TARGET;
    if (e->closing_test != CY_NO_TARGET) {
        for (uint32_t at = target; at <= e->closing_test;)
            at += emit_statement(e, at);
        target = e->statements[e->closing_test].target;
        e->closing_test = CY_NO_TARGET;
    }
    e->site = e->statements[index].site;
    if (target > index + 1 && cy_extend_move(e, CY_OP_MOVE_4, CY_OP_MOVE_4_JUMP))
        cy_put_jump(e, target);
    else if (!e->optimise || target != index + 1)
        emit_jump(e, CY_OP_JUMP, target);
}

static cy_entry *entry_of(const cy_unit_entry *entry) {
    return entry->function ? &entry->function->entry : &entry->resume->entry;
}

// Prologues come before all statements, so their jumps never count as loops. The first entry's is the last.
static void emit_prologues(cy_emitter *e, const cy_unit *unit) {
    for (uint32_t i = unit->entries.count; i--;) {
        const cy_unit_entry *entry = &unit->entries.items[i];
        e->site = e->statements[entry->statement].site;
        entry_of(entry)->offset = e->words.count;
        cy_emit_prologue(e, entry);
        if (i || entry->statement)
            emit_jump(e, CY_OP_JUMP, entry->statement);
    }
}

static void emit_code(cy_emitter *e, const cy_unit *unit) {
    uint32_t *offsets = CY_NEW_ARRAY(e->arena, uint32_t, unit->statements.count);
    if (!offsets)
        return;
    emit_prologues(e, unit);
    for (uint32_t at = 0; at < unit->statements.count;) {
        offsets[at] = e->words.count;
        if (e->usage.is_label[at])
            e->previous = CY_NO_INSTRUCTION;
        if (e->statements[at].kind == CY_STATEMENT_GOTO)
            emit_goto(e, at++);
        else
            at += emit_statement(e, at);
    }
    for (uint32_t i = 0; i < e->jumps.count && !e->arena->heap.failed; i++) {
        cy_word *jump = &e->words.items[e->jumps.items[i]];
        *jump = (cy_word)offsets[*jump] - (cy_word)e->jumps.items[i];
    }
}

static bool must_be_managed(const cy_emitter *e, const cy_unit *unit) {
    for (uint32_t i = 0; i < unit->entries.count; i++) {
        const cy_compiled_function *entry = unit->entries.items[i].function;
        for (uint32_t k = 0; entry && k < entry->function->parameter_count; k++)
            if (cy_parameter_owns_memory(&entry->function->parameters[k]))
                return true;
    }
    return has_flow_stack(e) || e->routine->owners.count || e->routine->initialised.count;
}

static bool has_memory(const cy_emitter *e) {
    return !e->arena->heap.failed && !e->code->heap.failed;
}

// Copies the routine out of the working memory. NULL when out of memory.
static const cy_routine *finish(cy_emitter *e, const cy_unit *unit) {
    cy_routine *routine = cy_arena_alloc(e->code, 1, sizeof *routine + e->words.count * sizeof(cy_word));
    cy_site_mark *marks = CY_NEW_ARRAY(e->code, cy_site_mark, e->routine->marks.count);
    if (!has_memory(e))
        return NULL;
    *routine = *e->routine;
    routine->length = e->words.count;
    memcpy(routine->code, e->words.items, e->words.count * sizeof(cy_word));
    routine->marks.items = memcpy(marks, routine->marks.items, routine->marks.count * sizeof *marks);
    routine->marks.capacity = routine->marks.count;
    for (uint32_t i = 0; i < unit->entries.count; i++)
        entry_of(&unit->entries.items[i])->routine = routine;
    return routine;
}

static bool analyse(cy_emitter *e, cy_unit *unit) {
    if (!cy_usage_analyse(&e->usage, e->arena, unit))
        return false;
    if (e->drawn)
        cy_prepare_probes(e, e->drawn);
    if (!e->optimise)
        return true;
    if (cy_compare_strings_in_place(unit, &e->usage) && !cy_usage_analyse(&e->usage, e->arena, unit))
        return false;
    return !cy_compare_strings_first(unit, &e->usage) || cy_usage_analyse(&e->usage, e->arena, unit);
}

// NULL after reporting an error.
static const cy_routine *emit_unit(cy_emitter *e, cy_unit *unit, cy_diagnostics *diagnostics) {
    cy_place place = unit->statements.items[0].site->place;
    const cy_routine *routine = NULL;
    e->routine = CY_NEW(e->arena, cy_routine);
    if (e->routine && analyse(e, unit) &&
        !cy_frame_lay_out(&e->layout, e->routine, &e->usage, e->arena, e->code)) {
        cy_report(diagnostics, CY_ERROR, "frame-limit", place,
                  "the variables of one call pass the limit of %d MiB", CY_MAX_FRAME_SIZE >> 20);
        return NULL;
    }
    if (has_memory(e)) {
        if (e->optimise) {
            cy_frame_forward_arguments(&e->layout, &e->usage);
            cy_frame_forward_lengths(&e->layout, &e->usage);
        }
        e->routine->is_managed = must_be_managed(e, unit);
        emit_code(e, unit);
        routine = finish(e, unit);
    }
    if (!routine)
        cy_report_out_of_memory(diagnostics, place);
    return routine;
}

bool cy_emit_bytecode(cy_module *module, bool optimise, cy_text *listing, cy_diagnostics *diagnostics) {
    CY_EACH (cy_unit, unit, module->units) {
        cy_arena arena;
        cy_arena_init(&arena, module->arena.parent);
        cy_emitter e = {.arena = &arena,
                        .code = &module->code->arena,
                        .optimise = optimise,
                        .drawn = module->drawn,
                        .statements = unit->statements.items,
                        .closing_test = CY_NO_TARGET};
        const cy_routine *routine = emit_unit(&e, unit, diagnostics);
        cy_arena_free(&arena);
        if (!routine)
            return false;
        if (listing)
            cy_routine_write(listing, routine);
    }
    return true;
}
