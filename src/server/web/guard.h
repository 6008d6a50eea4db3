// Who may use the editor's server. Any page that the user visits can send requests to 127.0.0.1.
#ifndef CY_SERVER_WEB_GUARD_H
#define CY_SERVER_WEB_GUARD_H

#include <civetweb.h>
#include <stdbool.h>

enum { CY_TOKEN_LENGTH = 32 };

// False if the system has no random bytes to give.
bool cy_make_token(char token[CY_TOKEN_LENGTH + 1]);
// Whether its Host, and its Origin if it has one, are this server's own.
bool cy_request_is_local(const struct mg_connection *connection);
bool cy_request_has_token(const struct mg_connection *connection, const char *token);

#endif
