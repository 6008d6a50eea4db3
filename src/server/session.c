// JSON-RPC 2.0.
#include "server/calls.h"

#include "base/limits.h"
#include "formats/json/strings.h"
#include "project/platform_clock.h"
#include "server/play/player.h"

#include <string.h>

enum { SCAN_MILLISECONDS = 250 };

struct cy_session {
    cy_session_config config;
    cy_workspace *workspace;
    cy_player *player;
    uint64_t news; // That clients have been told
    double last_scan;
};

cy_session *cy_session_open(const cy_session_config *config, cy_text *problem) {
    cy_session *session = cy_alloc_zeroed(&(cy_heap){0}, sizeof *session);
    if (session) {
        session->config = *config;
        session->workspace = cy_workspace_open(&session->config, problem);
    }
    if (session && session->workspace)
        session->player = cy_player_create(session, &session->config, session->workspace);
    if (!session || !session->player) {
        cy_explain(problem, "out of memory");
        cy_session_close(session);
        return NULL;
    }
    session->news = session->workspace->news;
    return session;
}

void cy_session_close(cy_session *session) {
    if (!session)
        return;
    cy_player_destroy(session->player);
    if (session->workspace)
        cy_workspace_close(session->workspace);
    cy_free(&(cy_heap){.used = sizeof *session}, session, sizeof *session);
}

// Takes the message. It is added whole or not at all.
static bool add_message(cy_text *text, json_t *message) {
    bool is_added = cy_json_dump(text, message, JSON_COMPACT);
    json_decref(message);
    return is_added;
}

static void pass_on_news(cy_session *session) {
    cy_workspace *workspace = session->workspace;
    if (session->news == workspace->news)
        return;
    session->news = workspace->news;
    if (session->config.keeps_drafts)
        cy_workspace_keep_drafts(workspace);
    cy_text text = {.heap = &workspace->heap};
    if (session->config.notify &&
        add_message(&text, json_pack("{ss ss so}", "jsonrpc", "2.0", "method", "changed", "params",
                                     cy_describe_project(workspace))))
        session->config.notify(session->config.user, text.chars, text.length);
    else if (session->config.notify)
        session->news--; // So that it is tried again
    cy_text_free(&text);
}

static json_t *error_reply(json_t *id, int code, const char *message) {
    return json_pack("{ss sO? s{si so}}", "jsonrpc", "2.0", "id", id, "error", "code", code, "message",
                     cy_json_string(message));
}

// Unlike any other error, it does not mean that nothing has changed.
static json_t *lost_reply(json_t *id) {
    return error_reply(id, CY_RPC_INTERNAL_ERROR,
                       "out of memory for the answer; the request may have been carried out");
}

// Why JSON that is valid cannot be taken, or NULL.
static const char *obstacle_in(json_t *value, int depth) {
    if (depth > CY_MAX_NESTING)
        return "the request is nested more than 200 deep";
    if (json_is_string(value) && strlen(json_string_value(value)) != json_string_length(value))
        return "a string holds NUL";
    const char *obstacle = NULL;
    for (size_t i = 0; !obstacle && i < json_array_size(value); i++)
        obstacle = obstacle_in(json_array_get(value, i), depth + 1);
    for (void *at = json_object_iter(value); !obstacle && at; at = json_object_iter_next(value, at))
        obstacle = obstacle_in(json_object_iter_value(at), depth + 1);
    return obstacle;
}

static bool is_id(const json_t *id) {
    return json_is_string(id) || json_is_number(id) || json_is_null(id);
}

// NULL if it has none.
static const char *fault_of(json_t *call) {
    const json_t *id = json_object_get(call, "id"), *params = json_object_get(call, "params");
    if (!json_is_object(call))
        return "a request must be an object";
    if (!cy_equal(json_string_value(json_object_get(call, "jsonrpc")), "2.0"))
        return "\"jsonrpc\" must be \"2.0\"";
    if (!json_is_string(json_object_get(call, "method")))
        return "\"method\" must be a string";
    if (id && !is_id(id))
        return "\"id\" must be a string, a number or null";
    if (params && !json_is_object(params) && !json_is_array(params))
        return "\"params\" must be an object";
    return NULL;
}

// NULL for a notification.
static json_t *reply_to(cy_session *session, json_t *call) {
    json_t *id = json_object_get(call, "id");
    const char *fault = fault_of(call);
    if (fault)
        return error_reply(is_id(id) ? id : NULL, CY_RPC_INVALID_REQUEST, fault);
    const char *obstacle = obstacle_in(call, 0);
    if (obstacle)
        return id ? error_reply(id, CY_RPC_INVALID_REQUEST, obstacle) : NULL;
    cy_arena arena;
    cy_arena_init(&arena, &session->workspace->heap);
    cy_request request = {session, session->workspace, session->player, &arena,
                          .problem.heap = &session->workspace->heap};
    json_t *result = cy_call_method(&request, json_string_value(json_object_get(call, "method")),
                                    json_object_get(call, "params"));
    json_t *reply = !id      ? NULL
                    : result ? json_pack("{ss sO sO}", "jsonrpc", "2.0", "id", id, "result", result)
                             : error_reply(id, request.error, cy_text_string(&request.problem));
    json_decref(result);
    cy_text_free(&request.problem);
    cy_arena_free(&arena);
    return reply || !id ? reply : lost_reply(id);
}

static json_t *reply_to_each(cy_session *session, const json_t *calls) {
    json_t *replies = json_array();
    for (size_t i = 0; i < json_array_size(calls); i++)
        json_array_append_new(replies, reply_to(session, json_array_get(calls, i)));
    if (json_array_size(replies))
        return replies;
    json_decref(replies);
    return NULL;
}

static json_t *reply_to_message(cy_session *session, const char *message, size_t length) {
    if (length > CY_MAX_MESSAGE_SIZE)
        return error_reply(NULL, CY_RPC_INVALID_REQUEST, "the message is larger than the limit of 16 MiB");
    if (memchr(message, '\0', length))
        return error_reply(NULL, CY_RPC_PARSE_ERROR, "the message holds a NUL byte");
    json_error_t error;
    cy_heap heap = {0};
    json_t *json = cy_json_load(&heap, message, length,
                                JSON_DECODE_ANY | JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, &error);
    if (heap.failed)
        return error_reply(NULL, CY_RPC_INTERNAL_ERROR, "out of memory");
    if (!json)
        return error_reply(NULL, CY_RPC_PARSE_ERROR, error.text);
    json_t *reply = json_array_size(json) ? reply_to_each(session, json) : reply_to(session, json);
    json_decref(json);
    return reply;
}

void cy_session_answer(cy_session *session, const char *message, size_t length, cy_text *answer) {
    json_t *reply = reply_to_message(session, message, length);
    pass_on_news(session);
    if (reply && !cy_json_dump(answer, reply, JSON_COMPACT))
        add_message(answer, lost_reply(json_object_get(reply, "id")));
    json_decref(reply);
}

// Gives the milliseconds until the next time.
static int scan_if_due(cy_session *session) {
    double now = cy_platform_seconds() * 1000, since = now - session->last_scan;
    if (since < SCAN_MILLISECONDS)
        return SCAN_MILLISECONDS - (int)since;
    session->last_scan = now;
    // Saving reports a folder that cannot be read.
    cy_text ignored = {.heap = &session->workspace->heap};
    cy_workspace_scan(session->workspace, false, &ignored);
    cy_text_free(&ignored);
    pass_on_news(session);
    return SCAN_MILLISECONDS;
}

int cy_session_poll(cy_session *session) {
    int until_scan = scan_if_due(session), until_play = cy_player_poll(session->player);
    return until_scan < until_play ? until_scan : until_play;
}
