// A session and its web server, joined.
#ifndef CY_SERVER_WEB_EDITOR_H
#define CY_SERVER_WEB_EDITOR_H

#include "server/web/web.h"

// It must not move while it is open.
typedef struct cy_editor {
    // The caller sets what it needs of these, but for the config's `notify`, `pump`, `is_deserted` and
    // `user`. The config's `prepare` is given this struct.
    cy_session_config config;
    bool (*should_end)(void);
    const void *user;

    cy_session *session;
    cy_web *web;
} cy_editor;

// False after adding the reason to `problem`.
bool cy_editor_open(cy_editor *editor, uint16_t port, cy_text *problem);
void cy_editor_close(cy_editor *editor);

#endif
