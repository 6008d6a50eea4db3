// Calls from the host.
#include "embed/handles.h"
#include "embed/values.h"
#include "runtime/interpreter_steps.h"
#include "runtime/quick_call.h"

#include <string.h>

typedef struct sending {
    cy_world *world;
    cy_instance *self;
    const cy_function *function;
    const cy_value *inputs;
    size_t input_count;
    cy_value *outputs;
    size_t output_count;
    void **arguments;
} sending;

// Finding the function

static bool is_found(sending *s, cy_object object, cy_handle handle) {
    cy_world *world = s->world;
    const cy_handle_entry *entry = cy_handle_check(world, "cy_send", NULL, handle);
    if (!entry)
        return false;
    if (!entry->function) {
        cy_embed_fail(world, CY_INVALID, "wrong-handle", "cy_send: %s.%s is a variable, and cannot be called",
                      entry->cls->name, entry->name);
        return false;
    }
    s->function = entry->function;
    bool is_method = (entry->function->flags & CY_FUNCTION_METHOD) != 0;
    if (!is_method && !object)
        return true;
    s->self = cy_embed_object(world, "cy_send", object);
    if (!s->self || !cy_handle_check(world, "cy_send", s->self, handle))
        return false;
    const cy_function *own = is_method ? cy_step_find_override(entry->function, s->self) : NULL;
    s->function = own ? own : entry->function;
    return true;
}

static bool has_count(const sending *s, const char *name, const void *values, size_t count, uint32_t most) {
    if (count <= most)
        return !count || cy_embed_is_given(s->world, "cy_send", name, values);
    cy_embed_fail(s->world, CY_INVALID, "too-many-values",
                  "cy_send: too many %s for %s.%s: got %llu, but it has %lu", name, s->function->owner,
                  s->function->name, (unsigned long long)count, (unsigned long)most);
    return false;
}

// Arguments

static size_t pointers_size(const cy_function *function) {
    return cy_align_offset(function->parameter_count * (uint32_t)sizeof(void *), 8);
}

// The pointers, then the values. Even a reference has a value of its own here.
static size_t room_for(const cy_function *function) {
    size_t size = pointers_size(function);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        size += cy_align_offset(function->parameters[i].type->size, 8);
    return size;
}

// Even if memory runs out, every value can then be destroyed.
static bool lay_out(sending *s, void *room) {
    char *next = (char *)room + pointers_size(s->function);
    bool is_whole = true;
    s->arguments = (void **)room;
    for (uint32_t i = 0; i < s->function->parameter_count; i++) {
        const cy_type *type = s->function->parameters[i].type;
        s->arguments[i] = next;
        is_whole &= cy_value_init(&s->world->heap, type, next);
        next += cy_align_offset(type->size, 8);
    }
    return is_whole;
}

static cy_status take_input(const sending *s, uint32_t index) {
    const cy_field *parameter = &s->function->parameters[index];
    cy_value value = index < s->input_count ? s->inputs[index] : (cy_value){CY_NOTHING};
    if (value.tag == CY_NOTHING && parameter->flags & CY_FIELD_DEFAULTS_TO_SELF && s->self)
        value = cy_from_object(s->self->handle);
    else if (value.tag == CY_NOTHING && parameter->literal)
        value = cy_from_literal(parameter->literal);
    cy_misfit misfit;
    cy_status status = cy_place_write(s->world, parameter->type, s->arguments[index], value, &misfit);
    if (status == CY_INVALID)
        return cy_embed_fail(s->world, status, "type-mismatch", "cy_send: input %s of %s.%s: %s",
                             parameter->name, s->function->owner, s->function->name, misfit.why);
    return status == CY_OK ? CY_OK : cy_embed_out_of_memory(s->world);
}

// Outputs. One that a cy_value points into is moved to a held value, which a reload migrates. Calls that are
// nested in this one have ended by now, so one list serves every level.

static bool hold_output(cy_world *world, uint32_t index, const cy_type *type, void *value) {
    cy_embedding *embedding = world->embedding;
    cy_held *held = index < embedding->outputs.count ? embedding->outputs.items[index] : NULL;
    if (!held || held->type != type) {
        while (embedding->outputs.count > index)
            cy_held_destroy(world, embedding->outputs.items[--embedding->outputs.count]);
        held = CY_RESERVE(&world->heap, embedding->outputs, (size_t)index + 1)
                   ? cy_held_create(world, type, NULL)
                   : NULL;
        if (!held)
            return false;
        embedding->outputs.items[embedding->outputs.count++] = held;
    }
    cy_value_destroy(&world->heap, type, held->value);
    memcpy(held->value, value, type->size);
    memset(value, 0, type->size);
    return true;
}

// Those that are held are left as CY_NOTHING.
static cy_status collect_outputs(const sending *s) {
    uint32_t held = 0;
    for (uint32_t i = 0; i < s->output_count; i++) {
        const cy_type *type = s->function->parameters[s->function->input_count + i].type;
        void *value = s->arguments[s->function->input_count + i];
        s->outputs[i] =
            cy_type_is_scalar(type) ? cy_place_read(s->world, type, value) : (cy_value){CY_NOTHING};
        if (!cy_type_is_scalar(type) && !hold_output(s->world, held++, type, value))
            return cy_embed_out_of_memory(s->world);
    }
    return CY_OK;
}

static void show_held_outputs(const sending *s) {
    for (uint32_t i = 0, next = 0; i < s->output_count; i++) {
        if (s->outputs[i].tag == CY_NOTHING) {
            const cy_held *held = s->world->embedding->outputs.items[next++];
            s->outputs[i] = cy_place_read(s->world, held->type, held->value);
        }
    }
}

static cy_status call_in(sending *s, void *room) {
    const cy_function *function = s->function;
    cy_status status = lay_out(s, room) ? CY_OK : cy_embed_out_of_memory(s->world);
    for (uint32_t i = 0; status == CY_OK && i < function->input_count; i++)
        status = take_input(s, i);
    if (status == CY_OK)
        status = cy_invoke(s->world, s->self, function, s->arguments);
    if (status == CY_OK)
        status = collect_outputs(s);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        cy_value_destroy(&s->world->heap, function->parameters[i].type, s->arguments[i]);
    return status;
}

static cy_status call(sending *s) {
    uint64_t small[48];
    size_t size = room_for(s->function);
    void *room = size <= sizeof small ? small : cy_alloc(&s->world->heap, size);
    if (!room)
        return cy_embed_out_of_memory(s->world);
    cy_status status = call_in(s, room);
    if (room != small)
        cy_free(&s->world->heap, room, size);
    if (status != CY_OK)
        return cy_embed_finish(s->world, status);
    cy_world_idle(s->world);
    show_held_outputs(s);
    return CY_OK;
}

static cy_status give_nothing(cy_status status, cy_value *outputs, size_t output_count) {
    for (size_t i = 0; outputs && i < output_count; i++)
        outputs[i] = (cy_value){CY_NOTHING};
    return status;
}

CY_NOINLINE static cy_status send_anything(cy_world *world, cy_object object, cy_handle function,
                                           const cy_value *inputs, size_t input_count, cy_value *outputs,
                                           size_t output_count) {
    sending s = {world, NULL, NULL, inputs, input_count, outputs, output_count};
    bool is_valid = cy_embed_may_change(world, "cy_send") && is_found(&s, object, function) &&
                    has_count(&s, "inputs", inputs, input_count, s.function->input_count) &&
                    has_count(&s, "outputs", outputs, output_count,
                              s.function->parameter_count - s.function->input_count);
    cy_status status = is_valid ? call(&s) : CY_INVALID;
    return status == CY_OK ? CY_OK : give_nothing(status, outputs, output_count);
}

// The quick way: scalars go straight into the frame of a compiled function, and come straight out of it.
// Whatever is unusual or wrong is left to send_anything, before anything has run.
//
// It is compiled twice. With `is_plain` it takes only the handle's own class and the commonest types, and so
// calls nothing before the graph, which keeps its arguments in registers.

static CY_ALWAYS_INLINE const cy_function *find_quickly(const cy_world *world, const cy_instance *self,
                                                        cy_object object, cy_handle handle, bool is_plain) {
    const cy_handle_entry *entry = cy_handle_at(world, handle);
    if (CY_UNLIKELY(!entry || !entry->is_scalar || world->embedding->is_read_only))
        return NULL;
    const cy_function *function = entry->function;
    if (CY_LIKELY(self && self->cls == entry->cls))
        return function;
    if (!(function->flags & CY_FUNCTION_METHOD))
        return object ? NULL : function;
    return !is_plain && self && cy_class_is_a(self->cls, entry->cls) ? cy_step_find_override(function, self)
                                                                     : NULL;
}

static bool write_rarer_scalar(cy_world *world, const cy_type *type, void *place, const cy_value *value) {
    cy_misfit misfit;
    return (value->tag == CY_INT || value->tag == CY_REAL || value->tag == CY_OBJECT) &&
           cy_place_write(world, type, place, *value, &misfit) == CY_OK;
}

// Where the inputs have been written, or NULL.
static CY_ALWAYS_INLINE char *pass_quickly(cy_world *world, const cy_function *function,
                                           const cy_value *inputs, size_t input_count, bool is_plain) {
    char *frame = cy_quick_frame(world, function);
    if (CY_UNLIKELY(!frame || input_count != function->input_count || (input_count && !inputs)))
        return NULL;
    for (const cy_field *parameter = function->parameters; input_count; input_count--, parameter++, inputs++)
        if (CY_UNLIKELY(!cy_place_write_quickly(parameter->type, frame + parameter->offset, inputs)) &&
            (is_plain || !write_rarer_scalar(world, parameter->type, frame + parameter->offset, inputs)))
            return NULL;
    return frame;
}

static inline bool can_give(const cy_function *function, const cy_value *outputs, size_t output_count) {
    return output_count <= function->parameter_count - function->input_count && (outputs || !output_count);
}

static inline void read_quickly(const cy_world *world, const cy_field *parameter, const char *frame,
                                cy_value *output) {
    if (CY_LIKELY(parameter->type->kind == CY_KIND_INT))
        *output = cy_from_int(*(const int32_t *)(frame + parameter->offset));
    else if (parameter->type->kind == CY_KIND_DOUBLE)
        *output = cy_from_real(*(const double *)(frame + parameter->offset));
    else
        *output = cy_place_read(world, parameter->type, frame + parameter->offset);
}

static CY_ALWAYS_INLINE cy_status call_quickly(cy_world *world, cy_instance *self, const cy_function *callee,
                                               char *frame, cy_value *outputs, size_t output_count) {
    if (CY_UNLIKELY(cy_quick_call(world, self, callee, frame) != CY_OK))
        return give_nothing(cy_embed_finish(world, world->status), outputs, output_count);
    for (size_t i = 0; i < output_count; i++)
        read_quickly(world, &callee->parameters[callee->input_count + i], frame, &outputs[i]);
    return CY_UNLIKELY(world->when_idle) ? cy_embed_finish(world, CY_OK) : CY_OK;
}

CY_NOINLINE static cy_status send_scalars(cy_world *world, cy_object object, cy_handle function,
                                          const cy_value *inputs, size_t input_count, cy_value *outputs,
                                          size_t output_count) {
    cy_instance *self = world ? cy_objects_find(&world->objects, object) : NULL;
    const cy_function *callee = world ? find_quickly(world, self, object, function, false) : NULL;
    char *frame = callee && can_give(callee, outputs, output_count)
                      ? pass_quickly(world, callee, inputs, input_count, false)
                      : NULL;
    return frame ? call_quickly(world, self, callee, frame, outputs, output_count)
                 : send_anything(world, object, function, inputs, input_count, outputs, output_count);
}

cy_status cy_send(cy_world *world, cy_object object, cy_handle function, const cy_value *inputs,
                  size_t input_count, cy_value *outputs, size_t output_count) {
    cy_instance *self = world ? cy_objects_find(&world->objects, object) : NULL;
    const cy_function *callee = world ? find_quickly(world, self, object, function, true) : NULL;
    char *frame = callee && can_give(callee, outputs, output_count)
                      ? pass_quickly(world, callee, inputs, input_count, true)
                      : NULL;
    return CY_LIKELY(frame)
               ? call_quickly(world, self, callee, frame, outputs, output_count)
               : send_scalars(world, object, function, inputs, input_count, outputs, output_count);
}
