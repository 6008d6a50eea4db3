// The public functions that load and reload, and the project that a world keeps for them.
#include "project/loading.h"

#include "embed/handles.h"
#include "project/files.h"
#include "project/reload.h"
#include "runtime/faults.h"

#include <string.h>

typedef struct subscriber {
    void (*listener)(void *user, const cy_reload_info *info);
    void *user;
} subscriber;

typedef struct loader {
    cy_project *project;
    CY_LIST(subscriber) subscribers;
    unsigned deferred_flags;
    bool has_unreadable_file; // In the last reload
} loader;

static cy_name_list list_of(cy_names names) {
    return (cy_name_list){(const char *const *)names.items, names.count};
}

static void relay(void *user, cy_reload_stage stage, const cy_reload_report *report) {
    loader *own = user;
    cy_world *world = own->project->world;
    if (stage == CY_RELOAD_BEFORE) {
        CY_EACH (const cy_file, file, own->project->files->list)
            own->has_unreadable_file |= file->has_failed;
    } else {
        cy_handles_refresh(world);
    }
    cy_reload_info info = {stage,
                           list_of(report->changed_files),
                           list_of(report->changed_types),
                           list_of(report->recompiled),
                           list_of(report->parked),
                           list_of(report->needs_saving),
                           report->migrated_objects,
                           report->cancelled_waits};
    // What a listener does must neither hide a failure of the reload's nor be blamed for it.
    bool has_failed = world->heap.failed;
    world->heap.failed = false;
    world->embedding->is_read_only = true;
    for (uint32_t i = 0; i < own->subscribers.count; i++)
        own->subscribers.items[i].listener(own->subscribers.items[i].user, &info);
    world->embedding->is_read_only = false;
    world->heap.failed = has_failed;
}

static void free_loader(cy_world *world, void *data) {
    loader *own = data;
    if (own->project)
        cy_project_destroy(own->project);
    CY_LIST_FREE(&world->heap, own->subscribers);
    cy_free(&world->heap, own, sizeof *own);
}

// Made on first use. NULL after reporting that memory has run out.
static loader *loader_of(cy_world *world) {
    cy_attachment *attachment = &world->embedding->loader;
    if (attachment->data)
        return attachment->data;
    loader *own = cy_alloc_zeroed(&world->heap, sizeof *own);
    if (own)
        own->project = cy_project_create(world);
    if (own && own->project && cy_project_add_listener(own->project, relay, own)) {
        *attachment = (cy_attachment){own, free_loader};
        return own;
    }
    if (own)
        free_loader(world, own);
    cy_embed_out_of_memory(world);
    return NULL;
}

cy_project *cy_project_of(cy_world *world) {
    const loader *own = loader_of(world);
    return own ? own->project : NULL;
}

// The first error is the likeliest cause of the rest, so it is the one that cy_last_error keeps.
cy_status cy_project_conclude(cy_project *project, cy_status status) {
    cy_world *world = project->world;
    char *last_error = world->embedding->last_error;
    char first_error[sizeof world->embedding->last_error] = "";
    bool is_out_of_memory = project->diagnostics.arena.heap.failed;
    bool has_said_so = false;
    CY_EACH (const cy_diagnostic, diagnostic, project->diagnostics.list) {
        cy_log(world, diagnostic->severity, &(cy_site){diagnostic->place}, diagnostic->code,
               diagnostic->message);
        has_said_so |= cy_equal(diagnostic->code, "out-of-memory");
        if (diagnostic->severity == CY_ERROR && !*first_error)
            memcpy(first_error, last_error, sizeof first_error);
    }
    cy_diagnostics_free(&project->diagnostics);
    world->heap.failed = false;
    if (status == CY_OK)
        return CY_OK;
    if (has_said_so)
        return CY_OUT_OF_MEMORY;
    if (is_out_of_memory || !*first_error)
        return cy_embed_out_of_memory(world);
    memcpy(last_error, first_error, sizeof first_error);
    return status;
}

cy_status cy_load(cy_world *world, const char *path) {
    if (!cy_embed_may_change(world, "cy_load") || !cy_embed_is_given(world, "cy_load", "path", path))
        return CY_INVALID;
    loader *own = loader_of(world);
    if (!own)
        return CY_OUT_OF_MEMORY;
    return cy_project_conclude(own->project, cy_project_load(own->project, path) ? CY_OK : CY_UNREADABLE);
}

cy_status cy_load_memory(cy_world *world, const char *name, const void *bytes, size_t size) {
    if (!cy_embed_may_change(world, "cy_load_memory") ||
        !cy_embed_is_given(world, "cy_load_memory", "name", name) ||
        (size && !cy_embed_is_given(world, "cy_load_memory", "bytes", bytes)))
        return CY_INVALID;
    loader *own = loader_of(world);
    if (!own)
        return CY_OUT_OF_MEMORY;
    bool is_loaded = cy_project_load_memory(own->project, name, size ? bytes : "", size);
    return cy_project_conclude(own->project, is_loaded ? CY_OK : CY_UNREADABLE);
}

static cy_status reload(loader *own) {
    cy_reload_options options = {(own->deferred_flags & CY_RELOAD_FORCE) != 0,
                                 (own->deferred_flags & CY_RELOAD_PURGE) != 0};
    own->deferred_flags = 0;
    own->has_unreadable_file = false;
    bool has_failed = cy_project_reload(own->project, options) == CY_RELOAD_FAILED;
    return cy_project_conclude(own->project, !has_failed                ? CY_OK
                                             : own->has_unreadable_file ? CY_UNREADABLE
                                                                        : CY_REFUSED);
}

static void reload_when_idle(void *own) {
    reload(own);
}

cy_status cy_reload(cy_world *world, unsigned flags) {
    if (!cy_embed_may_change(world, "cy_reload"))
        return CY_INVALID;
    if (flags & ~(unsigned)(CY_RELOAD_FORCE | CY_RELOAD_PURGE))
        return cy_embed_fail(world, CY_INVALID, "out-of-range", "cy_reload: 0x%x has an unknown flag", flags);
    loader *own = loader_of(world);
    if (!own)
        return CY_OUT_OF_MEMORY;
    own->deferred_flags |= flags;
    world->when_idle = world->is_running ? reload_when_idle : NULL;
    world->idle_user = own;
    if (world->is_running)
        return CY_OK;
    cy_embed_drop_outputs(world);
    return reload(own);
}

cy_status cy_on_reload(cy_world *world, void (*listener)(void *user, const cy_reload_info *info),
                       void *user) {
    if (!cy_embed_may_change(world, "cy_on_reload") ||
        !cy_embed_is_given(world, "cy_on_reload", "listener", listener ? world : NULL))
        return CY_INVALID;
    loader *own = loader_of(world);
    if (!own)
        return CY_OUT_OF_MEMORY;
    return CY_PUSH(&world->heap, own->subscribers, (subscriber){listener, user})
               ? CY_OK
               : cy_embed_out_of_memory(world);
}
