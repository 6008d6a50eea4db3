#include "server/web/page.h"

#include "base/text.h"

// clang-format off
static const unsigned char html[] = {
#include <index.html.inc>
};
static const unsigned char script[] = {
#include <editor.js.inc>
};
static const unsigned char style[] = {
#include <editor.css.inc>
};
// clang-format on

static const struct {
    const char *path, *type;
    const unsigned char *bytes;
    size_t size;
} files[] = {
    {"/", "text/html", html, sizeof html},
    {"/editor.js", "text/javascript", script, sizeof script},
    {"/editor.css", "text/css", style, sizeof style},
};

// The address holds the token, so it is never sent as a referrer.
static const char guarding_headers[] =
    "Content-Security-Policy: default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'\r\n"
    "Referrer-Policy: no-referrer\r\nX-Content-Type-Options: nosniff\r\nCache-Control: no-store\r\n";

int cy_send_page(struct mg_connection *connection) {
    const struct mg_request_info *request = mg_get_request_info(connection);
    for (size_t i = 0; i < CY_COUNT(files); i++) {
        if (!cy_equal(request->request_method, "GET") || !cy_equal(request->local_uri, files[i].path))
            continue;
        mg_printf(connection,
                  "HTTP/1.1 200 OK\r\nContent-Type: %s; charset=utf-8\r\nContent-Length: %zu\r\n"
                  "Connection: close\r\n%s\r\n",
                  files[i].type, files[i].size, guarding_headers);
        mg_write(connection, files[i].bytes, files[i].size);
        return 200;
    }
    mg_send_http_error(connection, 404, "There is no such page");
    return 404;
}
