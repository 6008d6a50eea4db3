// Both sides of a call.
#include "compiler/bytecode/emitter.h"

static void put_call_point(cy_emitter *e, const cy_statement *statement) {
    cy_call_point *point = CY_NEW(e->code, cy_call_point);
    if (point)
        *point = (cy_call_point){statement->function, statement->site, statement->resume};
    cy_put_pointer(e, point);
}

static void emit_native_call(cy_emitter *e, const cy_statement *statement) {
    cy_put_opcode(e, CY_OP_CALL_NATIVE);
    cy_put_word(e, e->layout.outgoing);
    put_call_point(e, statement);
    cy_put_locations(e, statement->operands, statement->function->parameter_count);
}

static cy_located outgoing(const cy_emitter *e, const cy_field *parameter) {
    return cy_source_in_frame(e->layout.outgoing + parameter->offset, parameter->type);
}

// The callee copies what owns memory, so nothing is lost if the call never starts.
static void lend_input(cy_emitter *e, const cy_field *parameter, cy_located input) {
    if (parameter->flags & CY_FIELD_REFERENCE) {
        cy_put_opcode(e, CY_OP_ADDRESS);
        cy_put_value(e, outgoing(e, parameter));
        cy_put_location(e, input);
    } else {
        cy_emit_move(e, outgoing(e, parameter), input);
    }
}

static void take_output(cy_emitter *e, const cy_field *parameter, cy_located output) {
    if (parameter->type->is_plain) {
        cy_emit_move(e, output, outgoing(e, parameter));
    } else {
        cy_put_opcode(e, CY_OP_TAKE);
        cy_put_location(e, output);
        cy_put_value(e, outgoing(e, parameter));
        cy_put_pointer(e, parameter->type);
    }
}

static void put_target_call(cy_emitter *e, cy_located target, bool faults) {
    cy_put_opcode(e, CY_OP_CALL_TARGET);
    cy_put_word(e, e->layout.outgoing);
    cy_put_location(e, target);
    cy_put_flag(e, faults);
}

static void put_call(cy_emitter *e, const cy_statement *statement) {
    const cy_function *function = statement->function;
    if (cy_dispatch_has_target(statement->dispatch)) {
        put_target_call(e, cy_source_of(e, statement->operands[function->parameter_count]),
                        statement->dispatch == CY_DISPATCH_TARGET);
    } else if (statement->dispatch == CY_DISPATCH_DIRECT || !cy_function_is_overridable(function)) {
        // A stop in the call must still name the call's node.
        const cy_routine *routine = e->routine;
        bool has_site =
            routine->marks.count && routine->marks.items[routine->marks.count - 1].site == e->site;
        if (!has_site || !cy_extend_move(e, CY_OP_MOVE_4, CY_OP_MOVE_4_CALL))
            cy_put_opcode(e, CY_OP_CALL_DIRECT);
        cy_put_word(e, e->layout.outgoing);
    } else if (function->cls->shape.kind == CY_CLASS_INTERFACE) {
        put_target_call(e, (cy_located){{CY_IN_SELF, offsetof(cy_instance, handle)}}, true);
    } else {
        cy_put_opcode(e, CY_OP_CALL_SELF);
        cy_put_word(e, e->layout.outgoing);
        cy_put_word(e, (cy_word)function->slot);
    }
    put_call_point(e, statement);
}

// Only a reference could let the callee reach the caller's frame.
static bool is_steady(const cy_statement *call, const cy_slot *slot) {
    for (uint32_t i = 0; i < call->function->input_count; i++) {
        const cy_slot *other = call->operands[i].slot;
        if ((call->function->parameters[i].flags & CY_FIELD_REFERENCE) &&
            (other == slot || other->is_reference))
            return false;
    }
    return slot->storage != CY_STORAGE_OBJECT && !slot->is_reference;
}

// Returns how many it has made. To share a string costs less than to offer it.
static uint32_t make_offers(cy_emitter *e, const cy_statement *call) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < call->function->input_count && cy_bit_for(i) && count < CY_MOST_OFFERS; i++) {
        const cy_field *parameter = &call->function->parameters[i];
        cy_operand input = call->operands[i];
        if (!cy_parameter_owns_memory(parameter) ||
            !(input.is_last_use || (!cy_type_is_string(input.type) && is_steady(call, input.slot))))
            continue;
        cy_put_opcode(e, CY_OP_OFFER);
        cy_put_value(e, outgoing(e, parameter));
        cy_put_location(e, cy_source_of(e, input));
        cy_put_word(e, input.is_last_use);
        cy_put_word(e, (cy_word)count++);
    }
    return count;
}

void cy_emit_call(cy_emitter *e, const cy_statement *statement) {
    if (!cy_statement_passes_frame(statement)) {
        if (!e->optimise || !cy_emit_shortcut(e, statement))
            emit_native_call(e, statement);
        return;
    }
    const cy_function *function = statement->function;
    for (uint32_t i = 0; i < function->input_count; i++)
        lend_input(e, &function->parameters[i], cy_source_of(e, statement->operands[i]));
    bool offers = e->optimise && make_offers(e, statement);
    put_call(e, statement);
    if (offers)
        cy_put_opcode(e, CY_OP_END_OFFERS);
    for (uint32_t i = function->input_count; i < function->parameter_count; i++)
        take_output(e, &function->parameters[i], cy_source_of(e, statement->operands[i]));
}

static void emit_clear(cy_emitter *e, cy_word offset, uint32_t size) {
    static const char zeros[CY_SCRATCH_SIZE];
    const cy_type bytes = {.size = size};
    if (cy_sized_opcode(CY_OP_MOVE_1, size)) {
        cy_emit_move(e, cy_source_in_frame(offset, &bytes), (cy_located){{CY_IN_CONSTANTS}, &bytes, zeros});
    } else if (size) {
        cy_put_opcode(e, CY_OP_CLEAR);
        cy_put_word(e, offset);
        cy_put_word(e, (cy_word)size);
    }
}

// Gives its zero value to each output that some path may leave unwritten, or that the unit never mentions.
static void reset_outputs(cy_emitter *e, const cy_function *function) {
    if (function->input_count == function->parameter_count)
        return;
    cy_table assigned = {0};
    CY_EACH (cy_slot, slot, e->usage.unit->slots)
        if (slot->is_output && !e->usage.slots[slot_index].reads_start)
            cy_table_put(&e->arena->heap, &assigned, (cy_key)slot->offset, slot);
    for (uint32_t i = function->input_count; i < function->parameter_count; i++) {
        const cy_field *output = &function->parameters[i];
        if (cy_table_get(&assigned, (cy_key)output->offset))
            continue;
        if (output->type->initial) {
            cy_put_opcode(e, CY_OP_RESET);
            cy_put_word(e, output->offset);
            cy_put_pointer(e, output->type);
        } else if (output->type->is_plain) {
            emit_clear(e, output->offset, output->type->size);
        }
    }
}

static void note_read_inputs(cy_emitter *e, const cy_function *function) {
    const cy_unit *unit = e->usage.unit;
    CY_EACH (cy_slot, slot, unit->slots)
        for (uint32_t i = 0; slot->is_only_read && i < function->input_count && cy_bit_for(i); i++)
            if (function->parameters[i].offset == slot->offset && function->parameters[i].type == slot->type)
                e->routine->only_read |= cy_bit_for(i);
    e->routine->borrowed = unit->spares_originals ? e->routine->only_read : 0;
}

void cy_emit_prologue(cy_emitter *e, const cy_unit_entry *entry) {
    const cy_function *function = entry->function ? entry->function->function : NULL;
    if (e->routine->is_managed) {
        cy_put_opcode(e, CY_OP_ENTER);
        cy_put_pointer(e, function);
    } else {
        emit_clear(e, (cy_word)e->routine->zeroed_offset, e->routine->zeroed_size);
    }
    if (function)
        reset_outputs(e, function);
    if (function && e->usage.unit->entries.count == 1)
        note_read_inputs(e, function);
}
