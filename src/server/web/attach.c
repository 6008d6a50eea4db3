// The editor inside a host's process.
#include "cyanotype/editor.h"

#include "embed/embed.h"
#include "server/web/editor.h"

typedef struct attached {
    cy_editor editor;
    cy_heap heap;
    cy_text folder;
} attached;

static void serve(void *data) {
    cy_editor *editor = &((attached *)data)->editor;
    cy_web_pump(editor->web, editor->session, 0);
    cy_session_poll(editor->session);
}

static void release(cy_world *world, void *data) {
    attached *own = data;
    if (own->editor.session)
        cy_editor_close(&own->editor);
    cy_text_free(&own->folder);
    cy_free(&world->heap, own, sizeof *own);
}

static bool start(cy_world *world, attached *own, const char *folder, uint16_t port) {
    cy_text problem = {.heap = &own->heap};
    own->folder.heap = &own->heap;
    cy_text_add(&own->folder, folder);
    own->editor.config = (cy_session_config){.folder = cy_text_string(&own->folder), .host = world};
    if (own->heap.failed)
        cy_embed_out_of_memory(world);
    else if (!cy_editor_open(&own->editor, port, &problem))
        cy_embed_fail(world, CY_REFUSED, "no-editor", "cy_open_editor: %s", cy_text_string(&problem));
    cy_text_free(&problem);
    return own->editor.session != NULL;
}

const char *cy_open_editor(cy_world *world, const char *folder, uint16_t port) {
    if (!cy_embed_is_idle(world, "cy_open_editor") ||
        !cy_embed_is_given(world, "cy_open_editor", "folder", folder))
        return NULL;
    cy_embedding *embedding = world->embedding;
    if (embedding->editor.data) {
        cy_embed_fail(world, CY_INVALID, "no-editor", "cy_open_editor: this world has an editor already");
        return NULL;
    }
    attached *own = cy_alloc_zeroed(&world->heap, sizeof *own);
    if (!own) {
        cy_embed_out_of_memory(world);
        return NULL;
    }
    if (!start(world, own, folder, port)) {
        release(world, own);
        return NULL;
    }
    embedding->editor = (cy_attachment){own, release};
    embedding->serve_editor = serve;
    return cy_web_address(own->editor.web);
}
