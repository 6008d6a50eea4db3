// An editing session over one folder: what `cyano serve`, `cyano edit` and a host's editor have in common.
//
// It belongs to one thread. Transports hand it messages, and pass on what it says.
#ifndef CY_SERVER_SESSION_H
#define CY_SERVER_SESSION_H

#include "project/project.h"

typedef struct cy_session cy_session;

enum { CY_MAX_MESSAGE_SIZE = 16 * 1024 * 1024 };

typedef struct cy_session_config {
    const char *folder;
    cy_world *host; // A game to attach to, which cy_open made. NULL: the session plays in a world of its own.
    bool keeps_drafts; // Unsaved edits are kept on disk, and taken up again when the folder is next opened
    size_t max_memory; // Of each world that the session makes. 0: no limit.
    // Readies each project that the session makes, as by adding loaders. May be NULL.
    bool (*prepare)(void *user, cy_project *project);
    // A notification for every client, as one line of JSON.
    void (*notify)(void *user, const char *message, size_t length);
    // Answers the messages that have come, waiting at most that long for one. It is called while graphs run
    // and while they are paused, so it may be inside cy_session_poll. False when the session is to end.
    bool (*pump)(void *user, int milliseconds);
    // Whether every client has been gone for a while. A `host` then does not pause. May be NULL.
    bool (*is_deserted)(void *user);
    void *user;
} cy_session_config;

// NULL after adding the reason to `problem`.
cy_session *cy_session_open(const cy_session_config *config, cy_text *problem);
void cy_session_close(cy_session *session);

// Adds the answer, as one line of JSON, or nothing if the message wants none. It never runs a graph.
void cy_session_answer(cy_session *session, const char *message, size_t length, cy_text *answer);
// Notices files that have changed, and moves play on. Gives the milliseconds until it is next wanted.
int cy_session_poll(cy_session *session);

#endif
