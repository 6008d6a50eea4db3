// What the tests of the host's functions and types share: a world that keeps what it prints and logs.
#ifndef CY_TESTS_EMBED_HOSTING_H
#define CY_TESTS_EMBED_HOSTING_H

#include "support/failing_allocator.h"
#include "support/testing.h"

#include <cyanotype/cyanotype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROOM = 4096 };

typedef struct game {
    failing_allocator memory;
    cy_world *world;
    char printed[ROOM], logged[ROOM];
    cy_ticket ticket;
} game;

static inline void append(char *text, const char *more) {
    size_t used = strlen(text);
    (void)snprintf(text + used, ROOM - used, "%s%s", used ? " " : "", more);
}

static inline void keep_line(void *user, const char *line) {
    append(((game *)user)->printed, line);
}

static inline void keep_message(void *user, const cy_message *message) {
    append(((game *)user)->logged, message->summary);
}

static inline cy_world *start(game *g) {
    *g = (game){0};
    cy_config config = CY_CONFIG;
    config.user = g;
    config.print = keep_line;
    config.log = keep_message;
    config.reallocate = failing_reallocate;
    g->world = cy_open(&config);
    assert_non_null(g->world);
    return g->world;
}

// The text has ' for ".
static inline cy_status load_json(game *g, const char *file, const char *text) {
    char json[2 * ROOM];
    assert_true(strlen(text) < sizeof json);
    (void)snprintf(json, sizeof json, "%s", text);
    restore_quotes(json);
    cy_status status = cy_load_memory(g->world, file, json, strlen(json));
    return status == CY_OK ? cy_reload(g->world, 0) : status;
}

// Loads BP_Test, whose event Go leads to the node `a`. `keys` are more of the file's, each with its comma.
static inline cy_status load_class(game *g, const char *keys, const char *nodes) {
    char text[2 * ROOM];
    (void)snprintf(text, sizeof text,
                   "{'cyanotype':1,'class':'BP_Test',%s'graphs':[{'events':'EventGraph','nodes':["
                   "{'id':'go','node':'CustomEvent','target':'Go','next':{'then':'a'}},%s]}]}",
                   keys, nodes);
    return load_json(g, "BP_Test.bp.json", text);
}

#define SAY(id, text) "{'id':'" id "','node':'Call','target':'PrintString','values':{'InString':'" text "'}}"
#define SAY_INT(id, pin)                                                                      \
    "{'id':'" id "','node':'Call','target':'PrintString','from':{'InString':'" id "_text'}}," \
    "{'id':'" id "_text','node':'Call','target':'Conv_IntToString','from':{'InInt':'" pin "'}}"

#define assert_ok(g, status)                        \
    do {                                            \
        if ((status) != CY_OK)                      \
            fail_msg("it failed: %s", (g)->logged); \
    } while (0)

#define assert_holds(text, part)                         \
    do {                                                 \
        if (!strstr(text, part))                         \
            fail_msg("`%s` is not in `%s`", part, text); \
    } while (0)

static inline cy_object spawn(game *g) {
    cy_object object = cy_spawn(g->world, "BP_Test");
    assert_ok(g, object ? CY_OK : CY_INVALID);
    return object;
}

static inline cy_status fire(game *g, cy_object object, const char *name) {
    return cy_send(g->world, object, cy_find(g->world, "BP_Test", name), NULL, 0, NULL, 0);
}

static inline void expect_printed(game *g, const char *expected) {
    assert_string_equal(g->printed, expected);
    g->printed[0] = '\0';
}

// Prints its first input, a string or an int.
static inline void echo(cy_call *call, void *user) {
    cy_value value = cy_input(call, 0);
    char number[32];
    (void)snprintf(number, sizeof number, "%d", value.tag == CY_INT ? (int)value.as.integer : -1);
    keep_line(user, value.tag == CY_STRING ? value.as.string : number);
}

static inline void do_nothing(cy_call *call, void *user) {
    (void)call, (void)user;
}

static inline void take_ticket(cy_call *call, void *user) {
    ((game *)user)->ticket = cy_suspend(call);
}

#endif
