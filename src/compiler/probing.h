// The front end's part in debugging. Each of these does nothing unless the lowerer has `drawn`.
#ifndef CY_COMPILER_PROBING_H
#define CY_COMPILER_PROBING_H

#include "compiler/front.h"
#include "compiler/probes.h"

// probed_flow.c: where a debugger can stop, and what it is told has fired

// Puts a probe node on each execution wire's two ends, so that they outlast splicing and expansion.
void cy_insert_probes(cy_lowerer *lowerer, cy_graph *graph);
// For the node being lowered, once its inputs have been evaluated.
void cy_probe_node(cy_lowerer *lowerer);
// Where an unwired execution output leads. 0 if it needs no probe.
cy_label cy_probe_loose_end(cy_lowerer *lowerer, const cy_pin *output);
// After the node's last statement.
void cy_close_loose_ends(cy_lowerer *lowerer);
// Of the node being lowered. NULL if it could not be added.
cy_probe *cy_add_probe(cy_lowerer *lowerer, cy_probe_kind kind);

// probed_values.c: the graphs as they were drawn, and where their values are

void cy_record_drawing(cy_lowerer *lowerer, cy_graph *graph);
// NULL for a pin that nobody drew.
cy_drawn_pin *cy_drawn_pin_of(const cy_lowerer *lowerer, const cy_pin *pin);
// After the pure nodes in the schedule, which feed these inputs.
void cy_probe_values(cy_lowerer *lowerer, cy_pin *const *inputs, uint32_t count);
// After the whole body has been lowered.
void cy_record_storage(cy_lowerer *lowerer);

#endif
