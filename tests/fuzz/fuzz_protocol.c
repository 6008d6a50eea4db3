// Lines for an editing session, over a scratch folder.
//
// A line {"disk": NAME, "content": JSON or text} writes that file behind the session's back, or without a
// content removes it. The session opens at the first line of any other sort. New ids differ from run to
// run, so $00, $01 and so on stand for those that results have given, in order.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)

#include "fuzz/json_mutator.h"
#include "fuzz/sandbox.h"
#include "project/platform.h"
#include "project/platform_clock.h"
#include "server/session.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct client {
    const char *at, *end;
    cy_arena arena;
    const char *folder;
    cy_session *session;
    bool has_disk_changed;
    cy_names ids;
} client;

static double clock_seconds;

// In place of the library's, so that an input always plays the same way.
double cy_platform_seconds(void) {
    return clock_seconds += 0.01;
}

// Oracles

static void check_reply(const json_t *reply) {
    const json_t *id = json_object_get(reply, "id"), *error = json_object_get(reply, "error");
    REQUIRE(cy_equal(json_string_value(json_object_get(reply, "jsonrpc")), "2.0"));
    REQUIRE(json_is_string(id) || json_is_number(id) || json_is_null(id));
    REQUIRE(json_object_size(reply) == 3 && !error != !json_object_get(reply, "result"));
    REQUIRE(!error || (json_is_integer(json_object_get(error, "code")) &&
                       json_string_length(json_object_get(error, "message"))));
}

static json_t *parse_line(const char *line, size_t length) {
    json_t *message = json_loadb(line, length, JSON_REJECT_DUPLICATES, NULL);
    REQUIRE(message && !memchr(line, '\n', length));
    return message;
}

static void notify(void *user, const char *line, size_t length) {
    (void)user;
    json_t *message = parse_line(line, length);
    REQUIRE(json_is_string(json_object_get(message, "method")) && !json_object_get(message, "id"));
    REQUIRE(json_is_object(json_object_get(message, "params")));
    json_decref(message);
}

// NULL if there is no answer.
static json_t *ask(client *self, const char *line, size_t length) {
    cy_heap heap = {0};
    cy_text answer = {.heap = &heap};
    cy_session_answer(self->session, line, length, &answer);
    json_t *reply = answer.length ? parse_line(answer.chars, answer.length) : NULL;
    cy_text_free(&answer);
    for (size_t i = 0; i < json_array_size(reply); i++)
        check_reply(json_array_get(reply, i));
    if (reply && !json_array_size(reply))
        check_reply(reply);
    return reply;
}

// It must succeed. False if its result is null.
static bool command(client *self, const char *method) {
    const char *line =
        cy_arena_format(&self->arena, "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"%s\"}", method);
    json_t *reply = ask(self, line, strlen(line));
    if (!json_object_get(reply, "result"))
        fuzz_fail(__FILE__, __LINE__, json_dumps(reply, 0));
    bool has_result = !json_is_null(json_object_get(reply, "result"));
    json_decref(reply);
    return has_result;
}

// The folder

static cy_text read_folder(client *self) {
    cy_names paths = {0};
    cy_text all = {.heap = &self->arena.heap};
    REQUIRE(cy_platform_list_folder(self->folder, &self->arena, &paths) == 0);
    CY_EACH (const char, path, paths) {
        cy_text_format(&all, "\n== %s\n", path);
        REQUIRE(cy_platform_read_file(path, &all) == 0);
    }
    return all;
}

// It fails if the session has left a temporary file.
static void remove_folder(client *self) {
    cy_names paths = {0};
    REQUIRE(cy_platform_list_folder(self->folder, &self->arena, &paths) == 0);
    CY_EACH (const char, path, paths)
        REQUIRE(remove(path) == 0);
    REQUIRE(rmdir(self->folder) == 0);
}

static void change_disk(client *self, const char *name, const json_t *content) {
    if (!*name || *name == '.' || strchr(name, '/') || strlen(name) > 100)
        return;
    const char *path = cy_arena_format(&self->arena, "%s/%s", self->folder, name);
    self->has_disk_changed = true;
    remove(path);
    FILE *file = content ? fopen(path, "wb") : NULL;
    if (!file)
        return;
    if (json_is_string(content))
        fputs(json_string_value(content), file);
    else
        json_dumpf(content, file, JSON_ENCODE_ANY);
    fclose(file);
}

// Lines

static size_t line_length(const client *self) {
    const char *stop = memchr(self->at, '\n', (size_t)(self->end - self->at));
    return (size_t)((stop ? stop : self->end) - self->at);
}

static void pass_line(client *self) {
    self->at += line_length(self);
    self->at += self->at < self->end;
}

static bool take_disk_line(client *self) {
    json_t *line = json_loadb(self->at, line_length(self), 0, NULL);
    const char *name = json_string_value(json_object_get(line, "disk"));
    bool is_for_disk = name != NULL;
    if (is_for_disk) {
        change_disk(self, name, json_object_get(line, "content"));
        pass_line(self);
    }
    json_decref(line);
    return is_for_disk;
}

static void keep_id(client *self, const json_t *id) {
    const char *copy = cy_arena_string(&self->arena, json_string_value(id));
    REQUIRE(!copy || CY_PUSH(&self->arena.heap, self->ids, copy));
}

static void ask_with_ids(client *self, const char *line, size_t length) {
    cy_text text = {.heap = &self->arena.heap};
    for (const char *at = line, *end = line + length; at < end; at++) {
        if (*at == '$' && end - at > 2 && cy_is_digit(at[1]) && cy_is_digit(at[2]) && self->ids.count) {
            cy_text_add(&text,
                        self->ids.items[(uint32_t)((at[1] - '0') * 10 + at[2] - '0') % self->ids.count]);
            at += 2;
        } else {
            cy_text_add_char(&text, *at);
        }
    }
    json_t *reply = ask(self, cy_text_string(&text), text.length), *result = json_object_get(reply, "result");
    keep_id(self, json_object_get(result, "node"));
    keep_id(self, json_object_get(result, "id"));
    keep_id(self, json_object_get(result, "graph"));
    for (size_t i = 0; i < json_array_size(json_object_get(result, "nodes")); i++)
        keep_id(self, json_array_get(json_object_get(result, "nodes"), i));
    json_decref(reply);
}

// A play that is running or paused takes its lines through here too, and ends when they do.
static bool pump(void *user, int milliseconds) {
    client *self = user;
    (void)milliseconds;
    if (self->at == self->end)
        return false;
    if (take_disk_line(self)) {
        clock_seconds++; // So that the next poll looks
        return true;
    }
    const char *line = self->at;
    size_t length = line_length(self);
    pass_line(self);
    ask_with_ids(self, line, length);
    return true;
}

static void undo_everything(client *self, const cy_text *first_texts) {
    while (command(self, "undo"))
        continue;
    command(self, "save");
    cy_text texts = read_folder(self);
    REQUIRE(fuzz_same_text(first_texts, &texts));
}

static void hold_session(client *self) {
    while (take_disk_line(self))
        continue;
    self->has_disk_changed = false;
    cy_text first_texts = read_folder(self);
    cy_session_config config = {self->folder, .max_memory = 32 << 20, .notify = notify, .pump = pump,
                                .user = self};
    self->session = cy_session_open(&config, &(cy_text){.heap = &self->arena.heap});
    if (!self->session)
        return;
    while (pump(self, 0))
        cy_session_poll(self->session);
    if (!self->has_disk_changed)
        undo_everything(self, &first_texts);
    cy_session_close(self->session);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    cy_heap heap = {0};
    client self = {(const char *)data, (const char *)data + size};
    cy_arena_init(&self.arena, &heap);
    const char *temporary = getenv("TMPDIR");
    char *outer =
        (char *)cy_arena_format(&self.arena, "%s/cyano-fuzz-XXXXXX", temporary ? temporary : "/dev/shm");
    REQUIRE(mkdtemp(outer));
    char *folder = (char *)cy_arena_format(&self.arena, "%s/XXXXXX", outer);
    REQUIRE((self.folder = mkdtemp(folder)));
    clock_seconds = 1;
    hold_session(&self);
    remove_folder(&self);
    REQUIRE(rmdir(outer) == 0); // Nothing has been written beside the folder
    cy_arena_free(&self.arena);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    return mutate_json('\n', data, size, most, seed);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other, size_t other_size,
                                 uint8_t *out, size_t most, unsigned seed) {
    return cross_json('\n', data, size, other, other_size, out, most, seed);
}
