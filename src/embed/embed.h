// What cy_open attaches to a world, and how the public functions fail.
#ifndef CY_EMBED_EMBED_H
#define CY_EMBED_EMBED_H

#include "runtime/held.h"

enum { CY_MESSAGE_SIZE = 1024 };

// Something that a later layer keeps with the world. cy_close frees it while the world is still whole.
typedef struct cy_attachment {
    void *data;
    void (*free)(cy_world *world, void *data);
} cy_attachment;

typedef struct cy_embedding {
    CY_LIST(struct cy_handle_entry) handles; // embed/handles.h
    bool is_read_only;                       // While a reload's listeners are told
    CY_LIST(cy_held *) outputs;              // Those of the last cy_send that are not scalars
    cy_table handles_by_name;
    cy_table kept; // cy_held, by cy_kept
    cy_kept last_kept;
    cy_attachment editor;             // What cy_open_editor made. Freed first.
    void (*serve_editor)(void *data); // After each tick
    cy_attachment loader;             // The project
    cy_attachment programs;           // What cy_load_program keeps
    cy_config config;                 // As the host gave it
    char last_error[2 * CY_MESSAGE_SIZE];
} cy_embedding;

// Logs an error, which becomes cy_last_error, and gives `status`. It never allocates, and stops no graph.
// `code` is such as "unknown-name".
CY_COLD cy_status cy_embed_fail(cy_world *world, cy_status status, const char *code, const char *format, ...)
    CY_PRINTF(4, 5);
// The same for CY_OUT_OF_MEMORY. Unless a call is running, which then stops, it clears `heap.failed`.
CY_COLD cy_status cy_embed_out_of_memory(cy_world *world);

// The checks that public functions start with. `caller` is the function's name. Each reports a false or NULL
// itself, and the status is then CY_INVALID. They take a NULL world.
//
// False from inside a reload's listener.
bool cy_embed_may_change(cy_world *world, const char *caller);
// False from inside a call too.
bool cy_embed_is_idle(cy_world *world, const char *caller);
// False if the argument called `name` is NULL.
bool cy_embed_is_given(cy_world *world, const char *caller, const char *name, const void *argument);
// NULL for None and for a destroyed object.
cy_instance *cy_embed_object(cy_world *world, const char *caller, cy_object object);

// Ends a public function that may have run graphs: applies a reload that they asked for. Gives `status`.
cy_status cy_embed_finish(cy_world *world, cy_status status);
// Frees what the last cy_send gave back.
void cy_embed_drop_outputs(cy_world *world);

#endif
