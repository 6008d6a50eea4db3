// Calling the host's function from code that was compiled for a node's pins, or for a script's function.
#include "embed/program_loader.h"
#include "runtime/call.h"
#include "types/literal.h"
#include "types/offers.h"

#include <string.h>

static const char TARGET[] = "self";

typedef struct adapter {
    cy_function hosts;      // As offers.h lays one out
    const cy_field **pairs; // For each of its parameters, the caller's of that name, or NULL
    uint32_t size;          // Of the pointers to its arguments, and then their values
} adapter;

static void *callers_value(const cy_call *call, const cy_field *pair) {
    return call->arguments[pair - call->function->parameters];
}

static void fill_input(const cy_call *call, const cy_field *input, const cy_field *pair, void *value) {
    cy_world *world = call->world;
    if (pair) {
        cy_value_convert(&world->heap, input->type, value, pair->type, callers_value(call, pair));
    } else if (input->flags & CY_FIELD_DEFAULTS_TO_SELF) {
        *(cy_object *)value = call->self ? call->self->handle : 0;
    } else {
        cy_text problem = {.heap = &world->heap};
        cy_value_parse(world->registry, input->type, input->literal, value, &problem);
        cy_text_free(&problem);
    }
}

static void call_adapted(cy_call *call) {
    const adapter *a = call->function->user;
    const cy_function *hosts = &a->hosts;
    cy_heap *heap = &call->world->heap;
    void **arguments = cy_alloc_zeroed(heap, a->size);
    if (!arguments)
        return;
    for (uint32_t i = 0; i < hosts->parameter_count; i++) {
        arguments[i] = (char *)arguments + (a->size - hosts->parameters_size) + hosts->parameters[i].offset;
        if (i < hosts->input_count)
            fill_input(call, &hosts->parameters[i], a->pairs[i], arguments[i]);
    }
    if (!heap->failed)
        hosts->native(&(cy_call){arguments, call->world, hosts, call->self, call->site, call->resume});
    for (uint32_t i = call->function->input_count; i < call->function->parameter_count; i++)
        cy_value_reset(heap, cy_call_type(call, i), call->arguments[i]);
    for (uint32_t i = 0; i < hosts->parameter_count; i++) {
        const cy_field *own = &hosts->parameters[i], *pair = a->pairs[i];
        if (i >= hosts->input_count && pair)
            cy_value_convert(heap, pair->type, callers_value(call, pair), own->type, arguments[i]);
        cy_value_destroy(heap, own->type, arguments[i]);
    }
    cy_free(heap, (void *)arguments, a->size);
}

// The library of items.bp.py is "items (Python)". A script also stands in for any function of the same name.
static const cy_offer *find_for_script(cy_program_loader *loader, const cy_function *function) {
    cy_registry *registry = loader->world->registry;
    const char *suffix = strstr(function->owner, " (");
    const char *owner =
        suffix ? cy_arena_chars(&loader->scratch, function->owner, (size_t)(suffix - function->owner))
               : function->owner;
    const cy_offer *offer = cy_registry_find_offer(registry, owner, function->name);
    return offer ? offer : cy_registry_find_offer(registry, NULL, function->name);
}

// A method is inherited.
static const cy_offer *find_offer(cy_registry *registry, const cy_function *function) {
    if (!function->owner)
        return NULL;
    const cy_offer *offer = cy_registry_find_offer(registry, function->owner, function->name);
    for (const cy_class *cls = cy_registry_find_class(registry, function->owner); cls && !offer;
         cls = cls->shape.parent) {
        offer = cy_registry_find_offer(registry, cls->name, function->name);
        offer = offer && offer->flags & CY_FUNCTION_METHOD ? offer : NULL;
    }
    return offer;
}

static bool add_parameter(adapter *a, const cy_function *caller, cy_field own) {
    bool is_output = (own.flags & CY_FIELD_OUTPUT) != 0;
    const cy_field *pair = cy_function_find_parameter(caller, own.name, is_output);
    if (!own.type)
        return false;
    if (own.type->kind == CY_KIND_OBJECT && (cy_equal(own.literal, TARGET) || cy_equal(own.name, TARGET)))
        own.flags |= CY_FIELD_DEFAULTS_TO_SELF;
    if (pair && pair->literal && own.flags & CY_FIELD_DEFAULTS_TO_SELF && !cy_equal(own.name, TARGET))
        pair = NULL; // It has no wire
    a->pairs[a->hosts.parameter_count] = pair;
    a->hosts.parameters[a->hosts.parameter_count++] = own;
    if (!pair)
        return is_output || own.literal || own.flags & CY_FIELD_DEFAULTS_TO_SELF;
    return cy_type_accepts(own.type, pair->type) || cy_type_accepts(pair->type, own.type);
}

static bool add_parameters(cy_registry *registry, adapter *a, const cy_function *caller,
                           const cy_offered_fields *fields, uint32_t flags) {
    for (uint32_t i = 0; i < fields->count; i++) {
        const cy_offered_field *field = &fields->items[i];
        cy_field own = {field->name, field->name, cy_registry_resolve(registry, field->type), field->literal,
                        .flags = flags};
        if (!add_parameter(a, caller, own))
            return false;
    }
    return true;
}

// The host need not take a pin that has no wire, which is one with a literal. It takes all of a script's.
static bool leaves_nothing_out(const adapter *a, const cy_function *caller) {
    for (uint32_t i = 0; i < caller->parameter_count; i++) {
        const cy_field *parameter = &caller->parameters[i];
        if ((caller->cls || !parameter->literal) &&
            !cy_function_find_parameter(&a->hosts, parameter->name, i >= caller->input_count))
            return false;
    }
    return true;
}

static bool match(cy_registry *registry, adapter *a, const cy_function *caller, const cy_offer *offer) {
    cy_field target = {TARGET, TARGET, &cy_registry_class(registry, 0)->object_type,
                       .flags = CY_FIELD_HIDDEN};
    if (!add_parameters(registry, a, caller, &offer->inputs, 0) ||
        (offer->flags & CY_FUNCTION_METHOD && !add_parameter(a, caller, target)))
        return false;
    a->hosts.input_count = a->hosts.parameter_count;
    return add_parameters(registry, a, caller, &offer->outputs, CY_FIELD_OUTPUT) &&
           leaves_nothing_out(a, caller);
}

// Where a node goes on, and what it finds there after a wait, are compiled into the code.
static bool flows_alike(const cy_function *caller, const cy_offer *offer) {
    bool waits = (offer->flags & CY_FUNCTION_LATENT) != 0;
    return offer->exits.count <= 1 && waits == ((caller->flags & CY_FUNCTION_LATENT) != 0) &&
           !(waits && offer->outputs.count);
}

bool cy_program_adapt(cy_program_loader *loader, cy_function *function) {
    cy_registry *registry = loader->world->registry;
    const cy_offer *offer =
        function->cls ? find_for_script(loader, function) : find_offer(registry, function);
    if (!offer || !offer->callback)
        return true;
    uint32_t most = offer->inputs.count + offer->outputs.count + 1;
    adapter *a = CY_NEW(loader->kept, adapter);
    if (!a)
        return false;
    a->pairs = CY_NEW_ARRAY(loader->kept, const cy_field *, most);
    a->hosts = (cy_function){.native = offer->native,
                             .id = offer->name,
                             .name = offer->name,
                             .owner = offer->owner,
                             .flags = offer->flags & ~(uint32_t)CY_FUNCTION_METHOD,
                             .parameters = CY_NEW_ARRAY(loader->kept, cy_field, most),
                             .user = (void *)offer};
    if (!a->pairs || !a->hosts.parameters)
        return false;
    if (!flows_alike(function, offer) || !match(registry, a, function, offer)) {
        cy_text_format(&loader->problem, "the program calls %s.", function->owner);
        cy_function_write_signature(&loader->problem, function);
        return cy_program_refuse(loader, "signature-mismatch", ", but the host has `%s`: " CY_BUILD_WITH_HOST,
                                 offer->declaration);
    }
    cy_function_lay_out(&a->hosts);
    a->size = cy_align_offset(most * (uint32_t)sizeof(void *), 8) + a->hosts.parameters_size;
    function->native = call_adapted;
    function->user = a;
    function->flags &= ~(uint32_t)CY_FUNCTION_EXTERNAL;
    return true;
}
