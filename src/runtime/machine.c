#include "runtime/machine.h"

#include <string.h>

enum { FIRST_CHUNK_SIZE = 16 * 1024, LARGE_CHUNK_SIZE = 1024 * 1024 };

cy_machine *cy_machine_create(cy_heap *heap) {
    return cy_alloc_zeroed(heap, sizeof(cy_machine));
}

static cy_chunk **next_chunk(cy_machine *machine) {
    return machine->chunk ? &machine->chunk->next : &machine->first;
}

// Frees the chunks after the current one.
static void trim(cy_heap *heap, cy_machine *machine) {
    cy_chunk **link = next_chunk(machine);
    while (*link) {
        cy_chunk *chunk = *link;
        *link = chunk->next;
        cy_free(heap, chunk, chunk->size);
    }
}

void cy_machine_empty(cy_heap *heap, cy_machine *machine) {
    machine->chunk = NULL;
    trim(heap, machine);
    CY_LIST_FREE(heap, machine->flow);
}

void cy_machine_destroy(cy_heap *heap, cy_machine *machine) {
    if (!machine)
        return;
    cy_machine_empty(heap, machine);
    cy_free(heap, machine, sizeof *machine);
}

void cy_machine_return_to_chunk(cy_machine *machine, cy_chunk *chunk) {
    machine->chunk = chunk;
    machine->limit = chunk ? (char *)chunk + chunk->size : NULL;
}

char *cy_machine_push_chunk(cy_heap *heap, cy_machine *machine, size_t frame_size) {
    size_t needed = sizeof(cy_chunk) + sizeof(cy_frame_header) + frame_size;
    cy_chunk **link = next_chunk(machine);
    if (!*link || (*link)->size < needed) {
        trim(heap, machine);
        size_t size = machine->chunk ? machine->chunk->size * 2 : FIRST_CHUNK_SIZE;
        size = size < LARGE_CHUNK_SIZE ? size : LARGE_CHUNK_SIZE;
        size = size > needed ? size : needed;
        *link = cy_alloc(heap, size);
        if (!*link)
            return NULL;
        **link = (cy_chunk){.previous = machine->chunk, .size = size};
    }
    cy_machine_return_to_chunk(machine, *link);
    return cy_chunk_first_frame(*link);
}

void cy_parameters_take(cy_heap *heap, const cy_function *function, void *const *arguments, char *frame) {
    for (uint32_t i = function->input_count; i < function->parameter_count; i++) {
        const cy_field *parameter = &function->parameters[i];
        cy_value_destroy(heap, parameter->type, arguments[i]);
        memcpy(arguments[i], frame + parameter->offset, parameter->type->size);
    }
}

// Leaves alone the inputs that have a bit in `skipped`.
static void own_parameters(cy_heap *heap, const cy_function *function, char *frame, uint32_t skipped) {
    for (uint32_t i = 0; i < function->parameter_count; i++, skipped >>= 1) {
        const cy_field *parameter = &function->parameters[i];
        if (!cy_parameter_owns_memory(parameter) || (skipped & 1))
            continue;
        char *value = frame + parameter->offset;
        if (i >= function->input_count) {
            memset(value, 0, parameter->type->size);
            continue;
        }
        // A copy cannot be made in place, so the borrowed bytes go past the parameters, where frames leave
        // room.
        char *borrowed = frame + function->parameters_size;
        memcpy(borrowed, value, parameter->type->size);
        cy_value_init_copy(heap, parameter->type, value, borrowed);
    }
}

static void release_parameters(cy_heap *heap, const cy_function *function, char *frame, bool outputs_too,
                               uint32_t skipped) {
    uint32_t count = outputs_too ? function->parameter_count : function->input_count;
    for (const cy_field *parameter = function->parameters; count--; parameter++, skipped >>= 1)
        if (cy_parameter_owns_memory(parameter) && !(skipped & 1))
            cy_value_destroy(heap, parameter->type, frame + parameter->offset);
}

void cy_parameters_own(cy_heap *heap, const cy_function *function, char *frame) {
    own_parameters(heap, function, frame, 0);
}

void cy_parameters_release(cy_heap *heap, const cy_function *function, char *frame, bool outputs_too) {
    release_parameters(heap, function, frame, outputs_too, 0);
}

// Returns a bit for each input that it has taken. Offers that were made to a native, which has called this
// routine in turn, match none of its parameters.
static uint32_t accept_offers(cy_machine *machine, const cy_function *function, char *frame) {
    cy_frame_header *header = cy_frame_header_of(frame);
    const cy_input_offer *offer = machine->offers, *end = offer + machine->offer_count;
    uint32_t taken = 0;
    machine->offer_count = 0;
    for (uint32_t i = 0; offer < end && i < function->input_count; i++) {
        const cy_field *input = &function->parameters[i];
        if (offer->parameter != frame + input->offset || !cy_parameter_owns_memory(input))
            continue;
        if (header->routine->only_read & cy_bit_for(i)) {
            header->borrowed |= cy_bit_for(i);
        } else if (offer->is_given && cy_bit_for(i)) {
            memset(offer->original, 0, input->type->size);
            taken |= cy_bit_for(i);
        }
        offer++;
    }
    return taken;
}

void cy_frame_enter(cy_world *world, char *frame, const cy_function *function) {
    cy_frame_header *header = cy_frame_header_of(frame);
    const cy_routine *routine = header->routine;
    header->function = function;
    header->flow_base = world->machine->flow.count;
    header->borrowed = routine->borrowed;
    if (function) {
        uint32_t taken = accept_offers(world->machine, function, frame);
        own_parameters(&world->heap, function, frame, taken | header->borrowed);
    }
    memset(frame + routine->zeroed_offset, 0, routine->zeroed_size);
    for (uint32_t i = 0; i < routine->initialised.count; i++) {
        const cy_frame_slot *slot = &routine->initialised.items[i];
        cy_value_init(&world->heap, slot->type, frame + slot->offset);
    }
}

void cy_frame_leave(cy_world *world, char *frame) {
    const cy_frame_header *header = cy_frame_header_of(frame);
    const cy_routine *routine = header->routine;
    world->machine->flow.count = header->flow_base;
    if (header->function)
        release_parameters(&world->heap, header->function, frame, world->status != CY_OK, header->borrowed);
    for (uint32_t i = 0; i < routine->owners.count; i++) {
        const cy_frame_slot *slot = &routine->owners.items[i];
        cy_value_destroy(&world->heap, slot->type, frame + slot->offset);
    }
}

void cy_machine_unwind(cy_world *world, const char *kept) {
    cy_machine *machine = world->machine;
    machine->offer_count = 0;
    while (machine->frame != kept) {
        const cy_frame_header *header = cy_frame_header_of(machine->frame);
        if (header->routine->is_managed)
            cy_frame_leave(world, machine->frame);
        machine->frame = header->caller;
        world->depth--;
    }
}
