// What a callback is given, and the natives that call one at once.
#include "embed/host.h"
#include "embed/values.h"
#include "runtime/call.h"
#include "runtime/faults.h"

#include <string.h>

static bool is_hidden(const cy_field *parameter) {
    return parameter->flags & CY_FIELD_HIDDEN;
}

static inline void zero_output(cy_call *call, uint32_t index) {
    const cy_type *type = cy_call_type(call, index);
    void *place = call->arguments[index];
    if (type->kind == CY_KIND_INT || type->kind == CY_KIND_FLOAT)
        memset(place, 0, sizeof(int32_t));
    else if (type->kind == CY_KIND_DOUBLE)
        *(double *)place = 0;
    else if (type->kind == CY_KIND_BOOL)
        *(bool *)place = false;
    else
        cy_value_reset(&call->world->heap, type, place);
}

static void call_without_outputs(cy_call *call) {
    const cy_offer *offer = call->function->user;
    offer->callback(call, offer->user);
}

static void call_with_one_output(cy_call *call) {
    zero_output(call, call->function->input_count);
    call_without_outputs(call);
}

bool cy_host_has_target(cy_call *call) {
    const cy_offer *offer = call->function->user;
    if (!(offer->flags & CY_FUNCTION_METHOD) || cy_call_object(call))
        return true;
    cy_fault_none(call->world, call->site, offer->name);
    return false;
}

void cy_host_call(cy_call *call) {
    for (uint32_t i = call->function->input_count; i < call->function->parameter_count; i++)
        zero_output(call, i);
    if (cy_host_has_target(call))
        call_without_outputs(call);
}

cy_native *cy_host_native(const cy_offer *offer) {
    if (!offer->callback)
        return cy_call_unbound;
    if (offer->flags & CY_FUNCTION_LATENT)
        return cy_host_call_latent;
    if (offer->flags & CY_FUNCTION_METHOD || offer->exits.count > 1 || offer->outputs.count > 1)
        return cy_host_call;
    return offer->outputs.count ? call_with_one_output : call_without_outputs;
}

// Apart, so that the commonest inputs need no stack frame.
static CY_COLD cy_value read_any(const cy_call *call, size_t index) {
    if (index >= call->function->input_count || is_hidden(&call->function->parameters[index]))
        return (cy_value){CY_NOTHING};
    return cy_place_read(call->world, call->function->parameters[index].type, call->arguments[index]);
}

cy_value cy_input(cy_call *call, size_t index) {
    const cy_function *function = call->function;
    if (CY_LIKELY(index < function->input_count)) {
        cy_kind kind = function->parameters[index].type->kind;
        if (kind == CY_KIND_INT)
            return cy_from_int(CY_ARGUMENT(call, index, int32_t));
        if (kind == CY_KIND_DOUBLE)
            return cy_from_real(CY_ARGUMENT(call, index, double));
        if (kind == CY_KIND_FLOAT)
            return cy_from_real(CY_ARGUMENT(call, index, float));
        if (kind == CY_KIND_BOOL)
            return cy_from_bool(CY_ARGUMENT(call, index, bool));
    }
    return read_any(call, index);
}

static CY_COLD void write_any(cy_call *call, size_t index, const cy_value *value) {
    const cy_function *function = call->function;
    size_t at = function->input_count + index;
    if (index >= function->parameter_count - function->input_count || is_hidden(&function->parameters[at])) {
        cy_stop(call->world, call->site, "bad-output", "%s.%s has no output %llu", function->owner,
                function->name, (unsigned long long)index);
        return;
    }
    const cy_field *output = &function->parameters[at];
    cy_misfit misfit;
    cy_status status = cy_place_write(call->world, output->type, call->arguments[at], *value, &misfit);
    if (status == CY_INVALID)
        cy_stop(call->world, call->site, "bad-output", "the output %s of %s.%s: %s", output->name,
                function->owner, function->name, misfit.why);
    else if (status != CY_OK)
        cy_stop_out_of_memory(call->world, call->site);
}

void cy_set_output(cy_call *call, size_t index, const cy_value *value) {
    const cy_function *function = call->function;
    if (CY_LIKELY(index < function->parameter_count - function->input_count)) {
        size_t at = function->input_count + index;
        const cy_field *output = &function->parameters[at];
        if (CY_LIKELY(!is_hidden(output) && cy_place_write_quickly(output->type, call->arguments[at], value)))
            return;
    }
    write_any(call, index, value);
}

void cy_choose(cy_call *call, size_t execution_output) {
    const cy_function *function = call->function;
    const cy_offer *offer = function->user; // NULL for a dispatcher
    if (execution_output && (!offer || execution_output >= offer->exits.count))
        cy_stop(call->world, call->site, "bad-output", "%s.%s has no execution output %llu", function->owner,
                function->name, (unsigned long long)execution_output);
    else if (offer && offer->exits.count > 1)
        CY_ARGUMENT(call, function->parameter_count - 1, int32_t) = (int32_t)execution_output;
}

cy_world *cy_call_world(const cy_call *call) {
    return call->world;
}

cy_object cy_call_object(const cy_call *call) {
    const cy_offer *offer = call->function->user;
    cy_object object = offer && offer->flags & CY_FUNCTION_METHOD
                           ? CY_ARGUMENT(call, offer->inputs.count, cy_object)
                       : call->self ? call->self->handle
                                    : 0;
    return cy_objects_find(&call->world->objects, object) ? object : 0;
}

void cy_fail(cy_call *call, const char *message) {
    cy_stop(call->world, call->site, "host-error", "%s.%s: %s", call->function->owner, call->function->name,
            message ? message : "it failed");
}
