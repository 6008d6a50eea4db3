// Opening, ticking and closing a world, and passing what it says to the host.
#include "embed/handles.h"
#include "library/library.h"
#include "runtime/faults.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const char *cy_version(void) {
    return CY_VERSION;
}

static void *never_grow(void *user, void *block, size_t old_size, size_t new_size) {
    (void)user, (void)block, (void)old_size, (void)new_size;
    return NULL;
}

// The summary is built on the stack, since it may say that there is no memory left.
static void pass_message(void *user, const cy_diagnostic *diagnostic) {
    cy_embedding *embedding = ((cy_world *)user)->embedding;
    char summary[sizeof embedding->last_error] = "";
    cy_text text = {&(cy_heap){.reallocate = never_grow}, summary, 0, sizeof summary - 1};
    cy_diagnostic_write(&text, diagnostic);
    summary[cy_utf8_valid_length(summary, text.length)] = '\0';
    if (diagnostic->severity == CY_ERROR)
        memcpy(embedding->last_error, summary, strlen(summary) + 1);
    const cy_place *at = &diagnostic->place;
    cy_message message = {diagnostic->severity,
                          summary,
                          diagnostic->code,
                          diagnostic->message,
                          at->file,
                          at->graph,
                          at->node,
                          at->pin,
                          at->line};
    if (embedding->config.log)
        embedding->config.log(embedding->config.user, &message);
    else
        fprintf(stderr, "%s\n", summary);
}

// Every line comes from a string, and so is terminated.
static void pass_line(void *user, const char *chars, size_t length) {
    const cy_config *config = &((cy_world *)user)->embedding->config;
    (void)length;
    if (config->print)
        config->print(config->user, chars);
    else
        puts(chars);
}

static bool ask_interrupt(void *user) {
    const cy_config *config = &((cy_world *)user)->embedding->config;
    return config->interrupt(config->user);
}

// A host that was built against another version has a shorter or longer struct. What it lacks is zero.
static bool read_config(cy_config *config, const cy_config *given) {
    *config = (cy_config){0};
    if (given && given->size < sizeof given->size)
        return false;
    if (given)
        memcpy(config, given, given->size < sizeof *config ? given->size : sizeof *config);
    return config->max_loops >= 0;
}

static cy_world *refuse_config(const cy_config *given) {
    static const cy_message message = {
        CY_ERROR,
        "error: cy_open: the config must start as CY_CONFIG, and max_loops must not be negative [bad-config]",
        "bad-config", "cy_open: the config must start as CY_CONFIG, and max_loops must not be negative"};
    // A size of 0 is that of a host which has forgotten CY_CONFIG, and has every field of the first version.
    if (given->log)
        given->log(given->user, &message);
    else
        fprintf(stderr, "%s\n", message.summary);
    return NULL;
}

cy_world *cy_open(const cy_config *config) {
    cy_config own;
    if (!read_config(&own, config))
        return refuse_config(config);
    cy_world *world = cy_world_create(&(cy_world_config){.reallocate = own.reallocate,
                                                         .user = own.user,
                                                         .max_memory = own.max_memory,
                                                         .max_loops = own.max_loops,
                                                         .max_depth = own.max_depth,
                                                         .seed = own.seed,
                                                         .stub_externals = own.stub_externals});
    if (!world)
        return NULL;
    if (cy_library_register(world->registry) && !world->heap.failed)
        world->embedding = cy_alloc_zeroed(&world->heap, sizeof *world->embedding);
    if (!world->embedding) {
        cy_world_destroy(world);
        return NULL;
    }
    world->embedding->config = own;
    // The heap has its own copy of the host's pointer.
    world->config.user = world;
    world->config.log = pass_message;
    world->config.print = pass_line;
    world->config.interrupt = own.interrupt ? ask_interrupt : NULL;
    return world;
}

static void detach(cy_world *world, const cy_attachment *attachment) {
    if (attachment->free)
        attachment->free(world, attachment->data);
}

void cy_close(cy_world *world) {
    if (!cy_embed_is_idle(world, "cy_close"))
        return;
    cy_embedding *embedding = world->embedding;
    detach(world, &embedding->editor);
    cy_faults_log_repeats(world);
    detach(world, &embedding->loader);
    detach(world, &embedding->programs);
    cy_handles_free(world);
    CY_LIST_FREE(&world->heap, embedding->outputs);
    cy_table_free(&world->heap, &embedding->kept);
    cy_free(&world->heap, embedding, sizeof *embedding);
    world->config = (cy_world_config){0};
    cy_world_destroy(world);
}

const char *cy_last_error(const cy_world *world) {
    return world ? world->embedding->last_error : "the world is NULL";
}

cy_status cy_tick(cy_world *world, double seconds) {
    if (!cy_embed_is_idle(world, "cy_tick"))
        return CY_INVALID;
    if (!isfinite(seconds) || seconds < 0)
        return cy_embed_fail(world, CY_INVALID, "out-of-range",
                             "cy_tick: `seconds` must be finite, and not negative");
    cy_embed_drop_outputs(world);
    cy_status status = cy_world_tick(world, seconds);
    if (world->embedding->serve_editor)
        world->embedding->serve_editor(world->embedding->editor.data);
    return status;
}
