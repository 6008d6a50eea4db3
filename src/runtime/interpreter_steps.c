#include "runtime/interpreter_steps.h"

#include "runtime/call.h"
#include "runtime/enter.h"
#include "runtime/faults.h"
#include "types/move.h"

#include <string.h>

const cy_site *cy_step_site(const cy_world *world, const cy_word *pc) {
    const cy_routine *routine = cy_frame_header_of(world->machine->frame)->routine;
    return cy_routine_site(routine, (uint32_t)(pc - 1 - routine->code));
}

void cy_step_bad_index(cy_world *world, const cy_word *pc, const cy_array *array, int32_t index,
                       const cy_type *type, void *item) {
    cy_fault_index(world, cy_step_site(world, pc), index, array->count);
    cy_value_reset(&world->heap, type, item);
}

void cy_step_no_field(cy_world *world, const cy_word *pc, const cy_field *variable, void *spare) {
    cy_fault_none(world, cy_step_site(world, pc), variable->name);
    cy_value_reset(&world->heap, variable->type, spare);
}

void cy_step_create_array(cy_world *world, cy_instance *self, cy_array *array, const cy_type *type,
                          const cy_word *items) {
    // An item may be a reference into the array that is being replaced.
    cy_array made = {0};
    uint32_t taken = (uint32_t)*items++;
    cy_word count = *items++;
    bool fits = cy_array_reserve(&world->heap, type->item, &made, count);
    for (; fits && count--; items += CY_LOCATION_WORDS, taken >>= 1) {
        void *item = cy_locate(items, world->machine->frame, self);
        fits = taken & 1 ? cy_array_add_taken(&world->heap, type->item, &made, item)
                         : cy_array_add(&world->heap, type->item, &made, item);
    }
    cy_value_destroy(&world->heap, type, array);
    *array = made;
}

const cy_function *cy_step_find_override(const cy_function *function, const cy_instance *target) {
    if (!target || (function->cls && !cy_class_is_a(target->cls, function->cls)))
        return NULL;
    if (!cy_function_is_overridable(function))
        return function;
    if (function->cls->shape.kind != CY_CLASS_INTERFACE)
        return target->cls->shape.methods[function->slot];
    const cy_function *found = cy_class_function_of(target->cls, function->key);
    return found ? found : function;
}

static bool any_parameter_owns_memory(const cy_function *function) {
    for (uint32_t i = 0; i < function->parameter_count; i++)
        if (cy_parameter_owns_memory(&function->parameters[i]))
            return true;
    return false;
}

static void call_with_addresses(cy_world *world, cy_instance *self, const cy_function *callee,
                                const cy_call_point *point, char *frame) {
    bool owns = any_parameter_owns_memory(callee);
    if (owns)
        cy_parameters_own(&world->heap, callee, frame);
    void **arguments = (void **)(frame + callee->parameters_size);
    for (uint32_t i = 0; i < callee->parameter_count; i++) {
        const cy_field *parameter = &callee->parameters[i];
        char *value = frame + parameter->offset;
        arguments[i] = (parameter->flags & CY_FIELD_REFERENCE) ? *(void **)value : value;
    }
    if (!world->heap.failed && callee->entry.aot)
        cy_enter_from(world, self, callee, arguments, point->site);
    else if (!world->heap.failed)
        callee->native(&(cy_call){arguments, world, callee, self, point->site, point->resume});
    if (owns)
        cy_parameters_release(&world->heap, callee, frame, cy_step_failed(world));
}

static void give_zero_values(cy_world *world, const cy_function *function, char *frame) {
    for (uint32_t i = function->input_count; i < function->parameter_count; i++)
        cy_value_init(&world->heap, function->parameters[i].type, frame + function->parameters[i].offset);
    for (uint32_t i = function->input_count; i < function->parameter_count && cy_step_failed(world); i++)
        cy_value_destroy(&world->heap, function->parameters[i].type, frame + function->parameters[i].offset);
}

void cy_step_call_uncompiled(cy_world *world, cy_instance *self, const cy_function *callee,
                             const cy_call_point *point, char *frame) {
    if (callee && (callee->entry.aot || callee->native))
        call_with_addresses(world, self, callee, point, frame);
    else
        give_zero_values(world, point->function, frame);
}

char *cy_step_enter_chunk(cy_world *world, const cy_function *callee, char *frame, const cy_word *return_to) {
    char *moved = cy_machine_push_chunk(&world->heap, world->machine, callee->entry.routine->frame_size);
    if (!moved)
        return NULL;
    cy_chunk *chunk = world->machine->chunk;
    chunk->parameters = frame;
    chunk->parameters_size = callee->parameters_size;
    chunk->return_to = return_to;
    return memcpy(moved, frame, callee->parameters_size);
}

const cy_word *cy_step_leave_chunk(cy_machine *machine) {
    cy_chunk *chunk = machine->chunk;
    memcpy(chunk->parameters, cy_chunk_first_frame(chunk), chunk->parameters_size);
    cy_machine_return_to_chunk(machine, chunk->previous);
    return chunk->return_to;
}

static bool is_allowed_on(cy_world *world, const cy_site *site) {
    if (!world->config.interrupt || !world->config.interrupt(world->config.user))
        return true;
    world->was_interrupted = true;
    cy_stop(world, site, "interrupted", "the host has interrupted the graphs");
    return false;
}

bool cy_step_review_native(cy_world *world, const cy_site *site, int64_t passes) {
    if (passes <= world->config.max_loops)
        return is_allowed_on(world, site);
    cy_stop_loop_limit(world, site);
    return false;
}

bool cy_step_more_loops(cy_world *world, const cy_site *site) {
    world->loops_left = 0;
    if (world->loops_beyond <= 0) {
        cy_stop_loop_limit(world, site);
        return false;
    }
    int64_t slice = cy_loop_slice(world->loops_beyond);
    world->loops_beyond -= slice;
    world->loops_left = slice - 1;
    return is_allowed_on(world, site);
}

bool cy_step_review_call(cy_world *world, const cy_site *site, const cy_function *callee) {
    if (world->loops_left < 0 && !cy_step_more_loops(world, site))
        return false;
    if (!callee || world->depth < world->config.max_depth)
        return true;
    cy_stop_depth_limit(world, site, callee);
    return false;
}
