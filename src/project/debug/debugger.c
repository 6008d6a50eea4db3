// Attaching and detaching.
#include "embed/embed.h"
#include "project/debug/state.h"
#include "project/loading.h"

#include <string.h>

cy_debugger *cy_debugger_create(cy_project *project, const cy_debug_config *config) {
    cy_world *world = project->world;
    cy_heap heap = {.reallocate = world->heap.reallocate, .user = world->heap.user};
    cy_debugger *debugger = cy_alloc_zeroed(&heap, sizeof *debugger);
    if (!debugger)
        return NULL;
    debugger->project = project;
    debugger->world = world;
    debugger->heap = heap;
    if (config)
        memcpy(&debugger->config, config, config->size < sizeof *config ? config->size : sizeof *config);
    atomic_init(&debugger->is_pause_asked, false);
    for (size_t i = 0; i < CY_ANSWER_COUNT; i++)
        cy_arena_init(&debugger->answers[i], &debugger->heap);
    cy_arena_init(&debugger->fired_arena, &debugger->heap);
    project->debugger = world->machine->debugger = debugger;
    world->machine->on_probe = cy_debug_on_probe;
    return debugger;
}

void cy_debugger_destroy(cy_debugger *debugger) {
    if (!debugger)
        return;
    debugger->project->debugger = debugger->world->machine->debugger = NULL;
    debugger->world->machine->on_probe = NULL;
    cy_debug_remove_breakpoint(debugger, NULL);
    cy_debug_free_watches(debugger);
    for (size_t i = 0; i < CY_ANSWER_COUNT; i++)
        cy_arena_free(&debugger->answers[i]);
    cy_arena_free(&debugger->fired_arena);
    cy_heap heap = debugger->heap;
    cy_free(&heap, debugger, sizeof *debugger);
}

static cy_status recompile(const cy_project *project) {
    return project->classes.count ? cy_reload(project->world, CY_RELOAD_FORCE) : CY_OK;
}

cy_debugger *cy_debug_attach(cy_world *world, const cy_debug_config *config) {
    cy_project *project = cy_embed_is_idle(world, "cy_debug_attach") ? cy_project_of(world) : NULL;
    if (!project)
        return NULL;
    if (project->debugger || (config && config->size < sizeof *config)) {
        cy_embed_fail(world, CY_INVALID, "debugger", "cy_debug_attach: %s",
                      project->debugger ? "the world already has a debugger"
                                        : "the configuration must start as CY_DEBUG_CONFIG");
        return NULL;
    }
    cy_debugger *debugger = cy_debugger_create(project, config);
    if (!debugger) {
        cy_embed_out_of_memory(world);
    } else if (recompile(project) != CY_OK) {
        cy_debugger_destroy(debugger);
        return NULL;
    }
    return debugger;
}

cy_status cy_debug_detach(cy_debugger *debugger) {
    if (!debugger)
        return CY_OK;
    const cy_project *project = debugger->project;
    if (!cy_embed_is_idle(project->world, "cy_debug_detach"))
        return CY_INVALID;
    cy_debugger_destroy(debugger);
    return recompile(project);
}

cy_arena *cy_debug_answer(cy_debugger *debugger, cy_answer answer) {
    cy_arena *arena = &debugger->answers[answer];
    cy_arena_free(arena);
    cy_arena_init(arena, &debugger->heap);
    return arena;
}

bool cy_debug_copy_place(cy_arena *arena, cy_debug_place *to, const cy_debug_place *from) {
    *to = (cy_debug_place){cy_arena_string(arena, from->file), cy_arena_string(arena, from->graph),
                           cy_arena_string(arena, from->node)};
    return to->file && to->graph && to->node;
}
