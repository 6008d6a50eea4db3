// The host's latent functions. Their outputs go straight to the node's state, which it reads as it goes on.
#include "embed/host.h"
#include "embed/values.h"
#include "runtime/call.h"
#include "runtime/faults.h"
#include "runtime/node_state.h"
#include "runtime/tickets.h"

// Of a data output, or past those, of the choice of an execution output. NULL if the node lacks it.
static const cy_field *state_of(const cy_waiter *waiter, const cy_offer *offer, size_t index) {
    const char *name = index < offer->outputs.count ? offer->outputs.items[index].name : CY_CHOSEN_EXIT;
    return cy_node_find_state(waiter->cls, waiter->resume_key, name);
}

static void *place_of(cy_instance *self, const cy_field *state) {
    return (char *)self + state->offset;
}

static void call_into_state(cy_call *call, const cy_waiter *waiter) {
    const cy_function *function = call->function;
    size_t size = (function->parameter_count + 1) * sizeof(void *);
    void **arguments = cy_alloc(&call->world->heap, size);
    if (!arguments)
        return;
    for (uint32_t i = 0; i < function->parameter_count; i++)
        arguments[i] =
            i < function->input_count
                ? call->arguments[i]
                : place_of(call->self, state_of(waiter, function->user, i - function->input_count));
    cy_call redirected = *call;
    redirected.arguments = arguments;
    cy_host_call(&redirected);
    cy_free(&call->world->heap, (void *)arguments, size);
}

// The node is booked for the next tick first, and cy_suspend takes that time away.
void cy_host_call_latent(cy_call *call) {
    cy_world *world = call->world;
    cy_waiter waiter;
    if (!cy_call_waiter(call, &waiter) || cy_waits_find(&world->waits, &waiter) ||
        !cy_host_has_target(call) || !cy_waits_start(&world->heap, &world->waits, waiter, world->time, false))
        return;
    call_into_state(call, &waiter);
    cy_wait *wait = cy_waits_find(&world->waits, &waiter);
    if (wait && (world->status != CY_OK || world->heap.failed))
        cy_wait_end(&world->heap, &world->waits, wait);
}

cy_ticket cy_suspend(cy_call *call) {
    const cy_function *function = call->function;
    if (!(function->flags & CY_FUNCTION_LATENT)) {
        cy_stop(call->world, call->site, "not-latent", "%s.%s is not declared latent, so it cannot suspend",
                function->owner, function->name);
        return 0;
    }
    cy_waiter waiter;
    cy_wait *wait = cy_call_waiter(call, &waiter) ? cy_waits_find(&call->world->waits, &waiter) : NULL;
    if (!wait) {
        cy_embed_fail(call->world, CY_INVALID, "stale-ticket",
                      "cy_suspend: the node of %s.%s no longer waits", function->owner, function->name);
        return 0;
    }
    const cy_offer *offer = function->user;
    return wait->ticket ? wait->ticket : cy_ticket_issue(call->world, wait, offer->key);
}

static cy_wait *find_wait(cy_world *world, const char *caller, cy_ticket ticket) {
    if (!cy_embed_may_change(world, caller))
        return NULL;
    cy_wait *wait = cy_ticket_find(world, ticket);
    if (!wait)
        cy_embed_fail(world, CY_INVALID, "stale-ticket",
                      "%s: the ticket has been used, or its object or node has gone", caller);
    return wait;
}

static cy_status set_result(cy_world *world, const cy_waiter *waiter, const cy_offer *offer, size_t index,
                            cy_value value) {
    bool is_choice = index == offer->outputs.count;
    if (is_choice && value.tag != CY_NOTHING &&
        (value.tag != CY_INT || (uint64_t)value.as.integer >= offer->exits.count))
        return cy_embed_fail(world, CY_INVALID, "bad-output", "cy_finish: %s.%s has no such execution output",
                             offer->owner, offer->name);
    // A reload may have made the node call something else, which has no use for this.
    const cy_field *state = state_of(waiter, offer, index);
    if (!state)
        return CY_OK;
    cy_misfit misfit;
    cy_instance *self = cy_objects_find(&world->objects, waiter->object);
    cy_status status = cy_place_write(world, state->type, place_of(self, state), value, &misfit);
    if (status == CY_INVALID)
        return cy_embed_fail(world, status, "bad-output", "cy_finish: output %u of %s.%s: %s",
                             (unsigned)index, offer->owner, offer->name, misfit.why);
    return status == CY_OK ? CY_OK : cy_embed_out_of_memory(world);
}

cy_status cy_finish(cy_world *world, cy_ticket ticket, const cy_value *outputs, size_t output_count) {
    cy_wait *wait = find_wait(world, __func__, ticket);
    if (!wait || (output_count && !cy_embed_is_given(world, __func__, "outputs", outputs)))
        return CY_INVALID;
    const cy_offer *offer = cy_table_get(&cy_registry_offers(world->registry)->by_key, wait->function);
    size_t most = offer ? offer->outputs.count + (offer->exits.count > 1) : 0;
    if (output_count > most)
        return cy_embed_fail(world, CY_INVALID, "bad-output", "cy_finish: the node takes at most %u outputs",
                             (unsigned)most);
    for (size_t i = 0; i < output_count; i++) {
        cy_status status = set_result(world, &wait->waiter, offer, i, outputs[i]);
        if (status != CY_OK)
            return status;
    }
    cy_ticket_redeem(world, wait);
    return CY_OK;
}

cy_status cy_cancel(cy_world *world, cy_ticket ticket) {
    cy_wait *wait = find_wait(world, __func__, ticket);
    if (!wait)
        return CY_INVALID;
    cy_wait_end(&world->heap, &world->waits, wait);
    return CY_OK;
}
