#include "server/web/guard.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>
#include <sys/random.h>

bool cy_make_token(char token[CY_TOKEN_LENGTH + 1]) {
    unsigned char bytes[CY_TOKEN_LENGTH / 2];
    if (getentropy(bytes, sizeof bytes) != 0)
        return false;
    for (size_t i = 0; i < sizeof bytes; i++)
        snprintf(token + 2 * i, 3, "%02x", bytes[i]);
    return true;
}

static bool names_this_server(const struct mg_connection *connection, const char *scheme, const char *value) {
    static const char *const hosts[] = {"127.0.0.1", "localhost"};
    int port = mg_get_request_info(connection)->server_port;
    for (size_t i = 0; i < CY_COUNT(hosts); i++) {
        char own[64]; // Browsers leave out HTTP's usual port
        snprintf(own, sizeof own, port == 80 ? "%s%s" : "%s%s:%d", scheme, hosts[i], port);
        if (cy_equal_folded(value, own))
            return true;
    }
    return false;
}

// A foreign Host is a site whose name has been pointed at 127.0.0.1. Only browsers send an Origin.
bool cy_request_is_local(const struct mg_connection *connection) {
    const char *origin = mg_get_header(connection, "Origin");
    return names_this_server(connection, "", mg_get_header(connection, "Host")) &&
           (!origin || names_this_server(connection, "http://", origin));
}

bool cy_request_has_token(const struct mg_connection *connection, const char *token) {
    const char *query = mg_get_request_info(connection)->query_string;
    char given[CY_TOKEN_LENGTH + 1];
    if (!query || mg_get_var(query, strlen(query), "token", given, sizeof given) != CY_TOKEN_LENGTH)
        return false;
    // The time taken must not tell how much of a guess was right.
    volatile int difference = 0;
    for (int i = 0; i < CY_TOKEN_LENGTH; i++)
        difference |= given[i] ^ token[i];
    return difference == 0;
}
