// The browser editor, attached to a running game. Link cyanotype::editor, which `make editor` builds.
#ifndef CYANOTYPE_EDITOR_H
#define CYANOTYPE_EDITOR_H

#include "cyanotype.h"

#ifdef __cplusplus
extern "C" {
#endif

// Serves the editor for the folder that the world has loaded, on 127.0.0.1, until cy_close. A port of 0 picks
// a free one. Gives the address to open, which holds the secret token, or NULL.
//
// The editor is answered at the end of each cy_tick. While graphs are paused, the call that ran them waits.
// Its server makes the whole process ignore SIGPIPE, and takes up to two seconds to stop in cy_close.
CY_API const char *cy_open_editor(cy_world *world, const char *folder, uint16_t port);

#ifdef __cplusplus
}
#endif

#endif
