#include "runtime/call.h"

#include "runtime/enter.h"
#include "runtime/faults.h"
#include "runtime/quick_call.h"
#include "runtime/suspension.h"
#include "types/literal.h"

static cy_status end_host_call(cy_world *world) {
    if (world->heap.failed)
        cy_stop_out_of_memory(world, NULL);
    world->heap.failed = false;
    world->is_running = false;
    if (world->status != CY_OK) // A runaway call must not keep the memory that it took
        CY_LIST_FREE(&world->heap, world->snapshots);
    if (world->objects.first_destroyed)
        cy_objects_free_destroyed(world);
    return world->status;
}

void cy_quick_call_clean_up(cy_world *world) {
    if (world->machine->frame) {
        cy_machine_unwind(world, NULL);
        cy_machine_empty(&world->heap, world->machine);
    }
    end_host_call(world);
}

static void zero_outputs(cy_world *world, const cy_function *function, void *const *arguments) {
    for (uint32_t i = function->input_count; i < function->parameter_count; i++)
        cy_value_reset(&world->heap, function->parameters[i].type, arguments[i]);
}

static void run(cy_world *world, cy_instance *self, const cy_function *function, void *const *arguments) {
    if (cy_entry_has_code(&function->entry))
        cy_enter(world, self, function, arguments);
    else if (function->native)
        function->native(
            &(cy_call){.arguments = arguments, .world = world, .function = function, .self = self});
    else
        zero_outputs(world, function, arguments);
}

cy_status cy_invoke(cy_world *world, cy_instance *self, const cy_function *function, void *const *arguments) {
    if (!world->is_running) {
        cy_begin_host_call(world);
        run(world, self, function, arguments);
        return end_host_call(world);
    }
    // A native is calling back in, and only now does it count as a level.
    if (++world->depth >= world->config.max_depth)
        cy_stop_depth_limit(world, NULL, function);
    if (world->status == CY_OK && (cy_entry_has_code(&function->entry) || cy_admit_native(world)))
        run(world, self, function, arguments);
    world->depth--;
    if (world->heap.failed)
        cy_stop_out_of_memory(world, NULL);
    return world->status;
}

cy_status cy_resume(cy_world *world, const cy_waiter *waiter) {
    cy_begin_host_call(world);
    cy_continue_waiter(world, waiter);
    return end_host_call(world);
}

bool cy_call_waiter(cy_call *call, cy_waiter *waiter) {
    if (!call->resume || !call->self) {
        cy_stop(call->world, call->site, "latent-call", "%s is latent, so only an event graph can call it",
                call->function->name);
        return false;
    }
    *waiter = (cy_waiter){call->self->handle, call->resume->cls, call->resume->key};
    // An object that has been destroyed finishes its call, but starts nothing more.
    return cy_objects_find(&call->world->objects, call->self->handle) != NULL;
}

void cy_call_wait(cy_call *call, double seconds, bool restart) {
    cy_world *world = call->world;
    cy_waiter waiter;
    if (cy_call_waiter(call, &waiter))
        cy_waits_start(&world->heap, &world->waits, waiter, cy_world_time_after(world, seconds), restart);
}

static void write_name(cy_text *text, const cy_function *function) {
    if (function->owner && *function->owner)
        cy_text_format(text, "%s.", function->owner);
    cy_text_add(text, function->name);
}

static void write_arguments(cy_text *text, const cy_call *call) {
    cy_write_options options = {.name_object = cy_object_write_name, .user = call->world};
    cy_text_add_char(text, '(');
    for (uint32_t i = 0; i < call->function->input_count; i++) {
        const cy_field *input = &call->function->parameters[i];
        cy_text_format(text, "%s%s=", i ? ", " : "", input->name);
        cy_value_write(text, input->type, call->arguments[i], &options);
    }
    cy_text_add_char(text, ')');
}

void cy_call_unbound(cy_call *call) {
    cy_world *world = call->world;
    cy_text text = {.heap = &world->heap};
    write_name(&text, call->function);
    if (world->config.stub_externals) {
        write_arguments(&text, call);
        cy_log(world, CY_NOTE, call->site, "stub", cy_text_string(&text));
        if (call->resume)
            cy_call_wait(call, 0, false);
    } else {
        cy_stop(world, call->site, "unbound-external", "the external %s is not bound", cy_text_string(&text));
    }
    cy_text_free(&text);
    zero_outputs(world, call->function, call->arguments);
}
