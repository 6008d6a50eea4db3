#include "embed/embed.h"
#include "save/save.h"

cy_status cy_save(cy_world *world, cy_sink *sink, void *user) {
    if (!cy_embed_is_idle(world, __func__) ||
        !cy_embed_is_given(world, __func__, "sink", sink ? world : NULL))
        return CY_INVALID;
    cy_text bytes = {.heap = &world->heap};
    bool is_whole = cy_world_save(world, &bytes),
         is_taken = is_whole && sink(user, bytes.chars, bytes.length);
    cy_text_free(&bytes);
    if (!is_whole)
        return cy_embed_out_of_memory(world);
    return is_taken ? CY_OK
                    : cy_embed_fail(world, CY_STOPPED, "not-written", "cy_save: the sink refused the bytes");
}

// Warnings tell what a restore has done, so they are left out when it has failed.
static void log_outcome(cy_world *world, cy_status status, const cy_diagnostics *diagnostics) {
    CY_EACH (const cy_diagnostic, diagnostic, diagnostics->list)
        if (world->config.log && (status == CY_OK || diagnostic->severity == CY_ERROR))
            world->config.log(world->config.user, diagnostic);
}

cy_status cy_restore(cy_world *world, const void *bytes, size_t size) {
    if (!cy_embed_is_idle(world, __func__) || (size && !cy_embed_is_given(world, __func__, "bytes", bytes)))
        return CY_INVALID;
    cy_diagnostics diagnostics;
    cy_diagnostics_init(&diagnostics, &world->heap);
    cy_status status = cy_world_restore(world, bytes, size, &diagnostics);
    if (status != CY_OUT_OF_MEMORY)
        log_outcome(world, status, &diagnostics);
    cy_diagnostics_free(&diagnostics);
    return status == CY_OUT_OF_MEMORY ? cy_embed_out_of_memory(world) : status;
}
