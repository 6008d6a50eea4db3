// The first thing that a play runs.
#include "project/playable.h"
#include "project/spelling.h"
#include "runtime/actor.h"
#include "runtime/collect.h"
#include "runtime/faults.h"
#include "runtime/held.h"
#include "server/play/parts.h"
#include "types/literal.h"

static void print_outputs(cy_run *run, const cy_function *function, void *const *values) {
    for (uint32_t i = function->input_count; i < function->parameter_count; i++) {
        cy_text line = {.heap = &run->player->heap};
        cy_text_format(&line, "%s=", function->parameters[i].name);
        cy_value_spell(&line, run->world, function->parameters[i].type, values[i]);
        cy_world_print(run->world, cy_text_string(&line), line.length);
        cy_text_free(&line);
    }
}

// Each input has its default.
static void call(cy_run *run, cy_instance *instance, const cy_function *function) {
    cy_world *world = run->world;
    cy_held **held = CY_NEW_ARRAY(&run->arena, cy_held *, function->parameter_count + 1);
    void **values = CY_NEW_ARRAY(&run->arena, void *, function->parameter_count + 1);
    cy_text ignored = {.heap = &run->arena.heap};
    uint32_t count = 0;
    for (; held && values && count < function->parameter_count; count++) {
        const cy_field *parameter = &function->parameters[count];
        held[count] = cy_held_create(world, parameter->type, NULL);
        if (!held[count])
            break;
        values[count] = held[count]->value;
        if (parameter->literal)
            cy_value_parse(world->registry, parameter->type, parameter->literal, values[count], &ignored);
    }
    if (!values || count < function->parameter_count || cy_object_start_ticking(world, instance) != CY_OK)
        cy_log(world, CY_ERROR, NULL, "out-of-memory", "out of memory");
    else if (cy_invoke(world, instance, function, values) == CY_OK)
        print_outputs(run, function, values);
    while (count)
        cy_held_destroy(world, held[--count]);
}

void cy_run_begin(cy_run *run) {
    cy_world *world = run->world;
    const cy_class *cls = cy_registry_find_class(world->registry, run->class_name);
    const cy_function *function = cls && run->call ? cy_find_playable(cls, run->call) : NULL;
    run->class_name = NULL;
    if (!cls || (run->call && !function)) {
        cy_log(world, CY_ERROR, NULL, "unknown-name", "an edit has removed what was to be played");
        return;
    }
    cy_instance *instance = cy_object_create(world, cls);
    cy_object object = instance ? instance->handle : 0;
    if (!instance || !cy_object_hold(world, object)) {
        cy_log(world, CY_ERROR, NULL, "out-of-memory", "out of memory");
        return;
    }
    bool calls_construction = function && cy_equal(function->name, "UserConstructionScript");
    // The construction script may destroy it.
    if ((!calls_construction && cy_actor_construct(world, instance) != CY_OK) ||
        !cy_objects_find(&world->objects, object))
        return;
    if (function)
        call(run, instance, function);
    else
        cy_object_begin_play(world, instance);
}
