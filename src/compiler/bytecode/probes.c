// Probes, and the frames that a debugger can read.
#include "compiler/probes.h"

#include "compiler/bytecode/emitter.h"

void cy_prepare_probes(cy_emitter *e, const cy_drawn_class *drawn) {
    const cy_unit *unit = e->usage.unit;
    cy_routine_probes *probes = CY_NEW(e->code, cy_routine_probes);
    if (!probes)
        return;
    probes->drawn = drawn;
    e->routine->probes = probes;
    uint32_t stamps = 0;
    for (uint32_t i = 0; i < unit->statements.count; i++) {
        cy_probe *probe = e->statements[i].kind == CY_STATEMENT_DEBUG_SITE ? e->statements[i].probe : NULL;
        if (probe && CY_PUSH(&e->code->heap, probes->list, probe) && probe->binding_count)
            probe->stamp = stamps++;
    }
    e->layout.note_size = sizeof(cy_frame_note) + stamps * sizeof(uint64_t);
    // Any slot may be looked at, at any time. So each has a place of its own, and starts with a value.
    for (uint32_t i = 0; i < unit->slots.count; i++) {
        const cy_slot *slot = unit->slots.items[i];
        if (cy_slot_is_private(slot) || slot->is_output)
            e->usage.slots[i].spans_blocks = e->usage.slots[i].reads_start = true;
    }
}

void cy_emit_probe(cy_emitter *e, const cy_statement *statement) {
    if (!statement->probe)
        return;
    for (uint32_t i = 0; i < statement->operand_count; i++)
        statement->probe->in_frame[i]->location = cy_source_of(e, statement->operands[i]).location;
    cy_put_opcode(e, CY_OP_DEBUG_SITE);
    cy_put_pointer(e, statement->probe);
}
