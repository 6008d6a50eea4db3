#include "server/web/editor.h"

static void notify(void *user, const char *message, size_t length) {
    cy_editor *editor = user;
    cy_web_tell_all(editor->web, message, length);
}

static bool pump(void *user, int milliseconds) {
    cy_editor *editor = user;
    cy_web_pump(editor->web, editor->session, milliseconds);
    return !editor->should_end || !editor->should_end();
}

// Long enough for a page to reload.
static bool is_deserted(void *user) {
    enum { PATIENCE_SECONDS = 3 };
    cy_editor *editor = user;
    return cy_web_seconds_alone(editor->web) > PATIENCE_SECONDS;
}

bool cy_editor_open(cy_editor *editor, uint16_t port, cy_text *problem) {
    editor->config.keeps_drafts = true;
    editor->config.notify = notify;
    editor->config.pump = pump;
    editor->config.is_deserted = is_deserted;
    editor->config.user = editor;
    editor->web = cy_web_open(port, problem);
    editor->session = editor->web ? cy_session_open(&editor->config, problem) : NULL;
    if (editor->web && !editor->session)
        cy_web_close(editor->web);
    return editor->session != NULL;
}

void cy_editor_close(cy_editor *editor) {
    cy_session_close(editor->session);
    cy_web_close(editor->web);
}
