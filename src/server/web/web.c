#define _XOPEN_SOURCE 700

#include "server/web/web.h"

#include "project/platform_clock.h"
#include "server/web/guard.h"
#include "server/web/page.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

// Each client takes one of CivetWeb's threads, and some must be left for the page.
enum { MAX_CLIENTS = 24, FINAL_FRAGMENT = 0x80, OPCODE_BITS = 0x0f };
#define THREADS "32"

typedef struct client {
    struct mg_connection *connection; // NULL for a free place
    cy_heap heap;
    cy_text message;
    bool is_waiting; // Its message is whole, and its thread sleeps until that has been answered
    bool is_deaf;    // A write has failed
} client;

struct cy_web {
    struct mg_context *context;
    char token[CY_TOKEN_LENGTH + 1], address[96];
    pthread_mutex_t lock; // For all that follows
    pthread_cond_t asked, answered;
    client clients[MAX_CLIENTS];
    double last_leaving;
    bool is_closing;
};

// On CivetWeb's threads

static int serve_page(struct mg_connection *connection, void *user) {
    (void)user;
    if (cy_request_is_local(connection))
        return cy_send_page(connection);
    mg_send_http_error(connection, 403, "Use the address that was printed");
    return 403;
}

// With the lock held. NULL if all are taken.
static client *free_place(cy_web *web) {
    for (int i = 0; i < MAX_CLIENTS; i++)
        if (!web->clients[i].connection)
            return &web->clients[i];
    return NULL;
}

static int admit(const struct mg_connection *connection, void *user) {
    cy_web *web = user;
    bool is_known = cy_request_is_local(connection) && cy_request_has_token(connection, web->token);
    pthread_mutex_lock(&web->lock);
    bool has_room = free_place(web) != NULL;
    pthread_mutex_unlock(&web->lock);
    if (is_known && has_room)
        return 0;
    // On a WebSocket's connection, mg_send_http_error leaves out the status line.
    mg_printf((struct mg_connection *)connection, "HTTP/1.1 %s\r\nContent-Length: 0\r\n\r\n",
              is_known ? "503 Service Unavailable" : "403 Forbidden");
    return 1;
}

// If another has taken the last place meanwhile, the client is dropped at its first message.
static void seat(struct mg_connection *connection, void *user) {
    cy_web *web = user;
    pthread_mutex_lock(&web->lock);
    client *place = free_place(web);
    if (place)
        *place = (client){connection, .message = {.heap = &place->heap}};
    pthread_mutex_unlock(&web->lock);
    mg_set_user_connection_data(connection, place);
}

static void unseat(const struct mg_connection *connection, void *user) {
    cy_web *web = user;
    client *leaving = mg_get_user_connection_data(connection);
    if (!leaving)
        return;
    pthread_mutex_lock(&web->lock);
    cy_text_free(&leaving->message);
    *leaving = (client){0};
    web->last_leaving = cy_platform_seconds();
    pthread_mutex_unlock(&web->lock);
}

static bool await_answer(cy_web *web, client *asker) {
    pthread_mutex_lock(&web->lock);
    asker->is_waiting = true;
    pthread_cond_signal(&web->asked);
    while (asker->is_waiting && !web->is_closing)
        pthread_cond_wait(&web->answered, &web->lock);
    bool goes_on = !web->is_closing && !asker->is_deaf;
    pthread_mutex_unlock(&web->lock);
    cy_text_truncate(&asker->message, 0);
    return goes_on;
}

static int receive(struct mg_connection *connection, int bits, char *bytes, size_t size, void *user) {
    static const char too_big[] = "\x03\xf1the message is larger than 16 MiB"; // Status 1009
    client *asker = mg_get_user_connection_data(connection);
    int opcode = bits & OPCODE_BITS;
    if (!asker || opcode == MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE) {
        mg_websocket_write(connection, MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE, "", 0);
        return false;
    }
    if (opcode > MG_WEBSOCKET_OPCODE_BINARY)
        return true;
    if (size > CY_MAX_MESSAGE_SIZE - asker->message.length) {
        mg_websocket_write(connection, MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE, too_big, sizeof too_big - 1);
        return false;
    }
    cy_text_add_chars(&asker->message, bytes, size);
    return !asker->heap.failed && (!(bits & FINAL_FRAGMENT) || await_answer(user, asker));
}

// On the session's thread

// With the lock held, so that the connection cannot end meanwhile. A write that times out gives the
// count so far, and nothing may follow a part of a frame.
static void tell(client *listener, const char *message, size_t length) {
    if (listener->connection && !listener->is_deaf)
        listener->is_deaf = mg_websocket_write(listener->connection, MG_WEBSOCKET_OPCODE_TEXT, message,
                                               length) != (int)length;
}

void cy_web_tell_all(cy_web *web, const char *message, size_t length) {
    pthread_mutex_lock(&web->lock);
    for (int i = 0; i < MAX_CLIENTS; i++)
        tell(&web->clients[i], message, length);
    pthread_mutex_unlock(&web->lock);
}

double cy_web_seconds_alone(cy_web *web) {
    pthread_mutex_lock(&web->lock);
    double seconds = cy_platform_seconds() - web->last_leaving;
    for (int i = 0; i < MAX_CLIENTS; i++)
        if (web->clients[i].connection && !web->clients[i].is_deaf)
            seconds = 0;
    pthread_mutex_unlock(&web->lock);
    return seconds;
}

// With the lock held, which it lets go of while the session works. False if nobody was waiting.
static bool answer_waiting(cy_web *web, cy_session *session) {
    bool has_answered = false;
    for (client *asker = web->clients; asker < web->clients + MAX_CLIENTS; asker++) {
        if (!asker->is_waiting)
            continue;
        cy_heap heap = {0};
        cy_text answer = {.heap = &heap};
        pthread_mutex_unlock(&web->lock);
        cy_session_answer(session, cy_text_string(&asker->message), asker->message.length, &answer);
        pthread_mutex_lock(&web->lock);
        if (answer.length)
            tell(asker, answer.chars, answer.length);
        cy_text_free(&answer);
        asker->is_waiting = false;
        has_answered = true;
        pthread_cond_broadcast(&web->answered);
    }
    return has_answered;
}

void cy_web_pump(cy_web *web, cy_session *session, int milliseconds) {
    pthread_mutex_lock(&web->lock);
    if (!answer_waiting(web, session) && milliseconds > 0) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        int64_t nanoseconds = until.tv_nsec + milliseconds * INT64_C(1000000);
        until = (struct timespec){until.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
        pthread_cond_timedwait(&web->asked, &web->lock, &until);
        answer_waiting(web, session);
    }
    pthread_mutex_unlock(&web->lock);
}

// It is never undone, since the host may have servers of its own.
static void prepare_library(void) {
    mg_init_library(0);
}

static bool start(cy_web *web, uint16_t port, cy_text *problem) {
    // Left to mg_start, this would be a race between worlds on two threads.
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_library);
    char where[32];
    snprintf(where, sizeof where, "127.0.0.1:%u", (unsigned)port);
    // With no document_root it serves no file. The timeout bounds how long a client that reads nothing can
    // hold up the session. Unless it is given no methods, it grants any site's CORS preflight.
    const char *options[] = {"listening_ports",
                             where,
                             "num_threads",
                             THREADS,
                             "tcp_nodelay",
                             "1",
                             "request_timeout_ms",
                             "5000",
                             "websocket_timeout_ms",
                             "3600000",
                             "enable_websocket_ping_pong",
                             "yes",
                             "access_control_allow_methods",
                             "",
                             NULL};
    web->context = mg_start(&(struct mg_callbacks){0}, NULL, options);
    struct mg_server_port bound;
    if (!web->context || mg_get_server_ports(web->context, 1, &bound) != 1) {
        cy_text_format(problem, "cannot listen on %s: is the port in use?", where);
        return false;
    }
    mg_set_request_handler(web->context, "**", serve_page, NULL);
    mg_set_websocket_handler(web->context, "/rpc$", admit, seat, receive, unseat, web);
    snprintf(web->address, sizeof web->address, "http://127.0.0.1:%d/?token=%s", bound.port, web->token);
    return true;
}

cy_web *cy_web_open(uint16_t port, cy_text *problem) {
    cy_web *web = calloc(1, sizeof *web);
    if (!web || !cy_make_token(web->token)) {
        cy_text_add(problem, web ? "the system gives no random numbers for a token" : "out of memory");
        free(web);
        return NULL;
    }
    pthread_mutex_init(&web->lock, NULL);
    pthread_cond_init(&web->asked, NULL);
    pthread_cond_init(&web->answered, NULL);
    if (start(web, port, problem))
        return web;
    cy_web_close(web);
    return NULL;
}

void cy_web_close(cy_web *web) {
    pthread_mutex_lock(&web->lock);
    web->is_closing = true;
    pthread_cond_broadcast(&web->answered);
    pthread_mutex_unlock(&web->lock);
    if (web->context)
        mg_stop(web->context);
    pthread_cond_destroy(&web->answered);
    pthread_cond_destroy(&web->asked);
    pthread_mutex_destroy(&web->lock);
    free(web);
}

const char *cy_web_address(const cy_web *web) {
    return web->address;
}
