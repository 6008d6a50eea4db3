// What a callback is given, and the natives that call one at once.
#include "embed/host.h"
#include "embed/values.h"
#include "runtime/call.h"
#include "runtime/faults.h"

#include <float.h>
#include <math.h>

static bool is_hidden(const cy_field *parameter) {
    return parameter->flags & CY_FIELD_HIDDEN;
}

static void call_without_outputs(cy_call *call) {
    const cy_offer *offer = call->function->user;
    offer->callback(call, offer->user);
}

#define CALL_WITH_ONE(name, type)                           \
    static void call_with_one_##name(cy_call *call) {       \
        const cy_function *function = call->function;       \
        const cy_offer *offer = function->user;             \
        CY_ARGUMENT(call, function->input_count, type) = 0; \
        offer->callback(call, offer->user);                 \
    }
CALL_WITH_ONE(int, int32_t)
CALL_WITH_ONE(double, double)
CALL_WITH_ONE(float, float)
CALL_WITH_ONE(flag, bool)

bool cy_host_has_target(cy_call *call) {
    const cy_offer *offer = call->function->user;
    if (!(offer->flags & CY_FUNCTION_METHOD) || cy_call_object(call))
        return true;
    cy_fault_none(call->world, call->site, offer->name);
    return false;
}

void cy_host_call(cy_call *call) {
    for (uint32_t i = call->function->input_count; i < call->function->parameter_count; i++)
        cy_value_reset(&call->world->heap, cy_call_type(call, i), call->arguments[i]);
    if (cy_host_has_target(call))
        call_without_outputs(call);
}

static cy_native *native_of(const cy_offer *offer) {
    static cy_native *const with_one[] = {cy_host_call, call_with_one_int, call_with_one_double,
                                          call_with_one_float, call_with_one_flag};
    if (!offer->callback)
        return cy_call_unbound;
    if (offer->flags & CY_FUNCTION_LATENT)
        return cy_host_call_latent;
    if (offer->flags & CY_FUNCTION_METHOD || offer->exits.count > 1 || offer->outputs.count > 1)
        return cy_host_call;
    return offer->outputs.count ? with_one[offer->quick_outputs[0]] : call_without_outputs;
}

static void find_quick_kinds(const cy_offered_fields *fields, uint8_t *kinds) {
    static const uint8_t quick[CY_KIND_NAMED + 1] = {[CY_KIND_INT] = CY_QUICK_INT,
                                                     [CY_KIND_DOUBLE] = CY_QUICK_DOUBLE,
                                                     [CY_KIND_FLOAT] = CY_QUICK_FLOAT,
                                                     [CY_KIND_BOOL] = CY_QUICK_BOOL};
    for (uint32_t i = 0; i < fields->count && i < CY_QUICK_COUNT; i++)
        if (fields->items[i].type->container == CY_SINGLE)
            kinds[i] = quick[fields->items[i].type->item.kind];
}

void cy_host_supply(cy_offer *offer, cy_callback *callback, void *user) {
    offer->callback = callback;
    offer->user = user;
    find_quick_kinds(&offer->inputs, offer->quick_inputs);
    find_quick_kinds(&offer->outputs, offer->quick_outputs);
    offer->native = native_of(offer);
}

// Gives the payload, and leaves the rest in `to`.
static inline int64_t give(cy_value *to, cy_value value) {
    to->tag = value.tag;
    to->detail = value.detail;
    return value.as.integer;
}

// Apart, so that the commonest inputs need no stack frame.
static CY_COLD int64_t read_any(const cy_call *call, size_t index, cy_value *value) {
    if (index >= call->function->input_count || is_hidden(&call->function->parameters[index]))
        return give(value, (cy_value){CY_NOTHING});
    return give(value,
                cy_place_read(call->world, call->function->parameters[index].type, call->arguments[index]));
}

int64_t cy_get_input(cy_call *call, size_t index, cy_value *value) {
    const cy_offer *offer = call->function->user;
    uint8_t kind = CY_LIKELY(index < CY_QUICK_COUNT) ? offer->quick_inputs[index] : CY_NOT_QUICK;
    if (CY_LIKELY(kind == CY_QUICK_INT))
        return give(value, cy_from_int(CY_ARGUMENT(call, index, int32_t)));
    if (kind == CY_QUICK_DOUBLE)
        return give(value, cy_from_real(CY_ARGUMENT(call, index, double)));
    if (kind == CY_QUICK_FLOAT)
        return give(value, cy_from_real(CY_ARGUMENT(call, index, float)));
    if (kind == CY_QUICK_BOOL)
        return give(value, cy_from_bool(CY_ARGUMENT(call, index, bool)));
    return read_any(call, index, value);
}

static CY_COLD void write_any(cy_call *call, size_t index, cy_tag tag, int64_t payload, uintptr_t detail) {
    const cy_function *function = call->function;
    size_t at = function->input_count + index;
    if (index >= function->parameter_count - function->input_count || is_hidden(&function->parameters[at])) {
        cy_stop(call->world, call->site, "bad-output", "%s.%s has no output %llu", function->owner,
                function->name, (unsigned long long)index);
        return;
    }
    const cy_field *output = &function->parameters[at];
    cy_misfit misfit;
    cy_status status = cy_place_write(call->world, output->type, call->arguments[at],
                                      (cy_value){tag, {payload}, detail}, &misfit);
    if (status == CY_INVALID)
        cy_stop(call->world, call->site, "bad-output", "the output %s of %s.%s: %s", output->name,
                function->owner, function->name, misfit.why);
    else if (status != CY_OK)
        cy_stop_out_of_memory(call->world, call->site);
}

void cy_set_output(cy_call *call, size_t index, cy_tag tag, int64_t payload, uintptr_t detail) {
    const cy_function *function = call->function;
    const cy_offer *offer = function->user;
    uint8_t kind = CY_LIKELY(index < CY_QUICK_COUNT) ? offer->quick_outputs[index] : CY_NOT_QUICK;
    size_t at = function->input_count + index;
    cy_value value = {tag, {payload}, detail};
    if (CY_LIKELY(kind == CY_QUICK_INT && tag == CY_INT && payload == (int32_t)payload))
        CY_ARGUMENT(call, at, int32_t) = (int32_t)payload;
    else if (kind == CY_QUICK_DOUBLE && tag == CY_REAL)
        CY_ARGUMENT(call, at, double) = value.as.real;
    else if (kind == CY_QUICK_FLOAT && tag == CY_REAL && fabs(value.as.real) <= FLT_MAX)
        CY_ARGUMENT(call, at, float) = (float)value.as.real;
    else if (kind == CY_QUICK_BOOL && tag == CY_BOOL)
        CY_ARGUMENT(call, at, bool) = value.as.boolean;
    else
        write_any(call, index, tag, payload, detail);
}

void cy_choose(cy_call *call, size_t execution_output) {
    const cy_function *function = call->function;
    const cy_offer *offer = function->user;
    if (execution_output && execution_output >= offer->exits.count)
        cy_stop(call->world, call->site, "bad-output", "%s.%s has no execution output %llu", function->owner,
                function->name, (unsigned long long)execution_output);
    else if (offer->exits.count > 1)
        CY_ARGUMENT(call, function->parameter_count - 1, int32_t) = (int32_t)execution_output;
}

cy_world *cy_call_world(const cy_call *call) {
    return call->world;
}

cy_object cy_call_object(const cy_call *call) {
    const cy_offer *offer = call->function->user;
    cy_object object = offer->flags & CY_FUNCTION_METHOD ? CY_ARGUMENT(call, offer->inputs.count, cy_object)
                       : call->self                      ? call->self->handle
                                                         : 0;
    return cy_objects_find(&call->world->objects, object) ? object : 0;
}

void cy_fail(cy_call *call, const char *message) {
    cy_stop(call->world, call->site, "host-error", "%s.%s: %s", call->function->owner, call->function->name,
            message ? message : "it failed");
}
