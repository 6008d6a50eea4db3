// The session behind `cyano edit`, without its web server or its clock, so that it makes the same calls of
// the system each time. Usage: editing_session FOLDER MESSAGE...
#include "server/session.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    cy_heap heap = {0};
    cy_text text = {.heap = &heap};
    cy_session *session =
        cy_session_open(&(cy_session_config){.folder = argv[1], .keeps_drafts = true}, &text);
    for (int i = 2; session && i < argc; i++) {
        cy_session_answer(session, argv[i], strlen(argv[i]), &text);
        cy_text_add_char(&text, '\n');
    }
    fputs(cy_text_string(&text), stdout);
    cy_text_free(&text);
    if (!session)
        return 2;
    cy_session_close(session);
    return 0;
}
