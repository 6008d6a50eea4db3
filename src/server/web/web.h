// The editor's server on 127.0.0.1. CivetWeb's threads receive messages, and the session's thread answers
// them.
#ifndef CY_SERVER_WEB_WEB_H
#define CY_SERVER_WEB_WEB_H

#include "server/session.h"

typedef struct cy_web cy_web;

// A port of 0 picks a free one. NULL after adding the reason to `problem`.
cy_web *cy_web_open(uint16_t port, cy_text *problem);
void cy_web_close(cy_web *web);
// With the token.
const char *cy_web_address(const cy_web *web);

// Answers the messages that have come, waiting at most that long for the first.
void cy_web_pump(cy_web *web, cy_session *session, int milliseconds);
void cy_web_tell_all(cy_web *web, const char *message, size_t length);
// Since the last client left. 0 while there is one.
double cy_web_seconds_alone(cy_web *web);

#endif
