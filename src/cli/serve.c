// cyano serve
#include "cli/cli.h"
#include "cli/streams.h"
#include "server/session.h"

#include <string.h>

typedef struct server {
    const cy_loader *scripts;
    cy_session *session;
    cy_streams streams;
    cy_heap heap;
    cy_text line; // So far. Past the limit, the rest is dropped.
    bool has_ended;
} server;

static bool prepare(void *user, cy_project *project) {
    const server *self = user;
    return cy_cli_add_script_loaders(project, self->scripts);
}

static void send_line(void *user, const char *message, size_t length) {
    server *self = user;
    self->has_ended |= !cy_streams_write_line(&self->streams, message, length);
}

static void answer_line(server *self) {
    cy_text answer = {.heap = &self->heap};
    const char *line = cy_text_string(&self->line);
    if (self->line.length > CY_MAX_MESSAGE_SIZE || strspn(line, " \t\r") < self->line.length)
        cy_session_answer(self->session, line, self->line.length, &answer);
    if (answer.length)
        send_line(self, answer.chars, answer.length);
    cy_text_free(&answer);
    cy_text_truncate(&self->line, 0);
}

static bool pump(void *user, int milliseconds) {
    server *self = user;
    char block[16384];
    size_t size = 0;
    if (self->has_ended)
        return false;
    if (!cy_streams_read(block, sizeof block, milliseconds, &size)) {
        answer_line(self);
        self->has_ended = true;
    }
    for (const char *at = block, *end = block + size; at < end;) {
        const char *stop = memchr(at, '\n', (size_t)(end - at));
        if (self->line.length <= CY_MAX_MESSAGE_SIZE)
            cy_text_add_chars(&self->line, at, (size_t)((stop ? stop : end) - at));
        if (stop)
            answer_line(self);
        at = stop ? stop + 1 : end;
    }
    return !self->has_ended;
}

static int serve_folder(server *self, const cy_arguments *arguments) {
    cy_session_config config = {.folder = arguments->paths[0],
                                .max_memory = arguments->world.max_memory,
                                .prepare = prepare,
                                .notify = send_line,
                                .pump = pump,
                                .user = self};
    cy_text problem = {.heap = &self->heap};
    self->session = cy_session_open(&config, &problem);
    if (!self->session) {
        cy_cli_complain("%s", cy_text_string(&problem));
        cy_text_free(&problem);
        return CY_EXIT_USAGE;
    }
    while (pump(self, cy_session_poll(self->session)))
        continue;
    cy_session_close(self->session);
    cy_text_free(&self->line);
    return CY_EXIT_OK;
}

static int serve(int argc, char **argv, const cy_loader *scripts) {
    cy_arguments arguments;
    int exit_code;
    if (!cy_cli_parse(&cy_cli_serve, argc, argv, scripts, &arguments, NULL, &exit_code))
        return exit_code;
    if (arguments.path_count != 1) {
        cy_cli_complain("serve takes one folder: cyano serve FOLDER");
        return CY_EXIT_USAGE;
    }
    server self = {scripts, .line.heap = &self.heap};
    if (!cy_streams_open(&self.streams)) {
        cy_cli_complain("cannot write to standard output");
        return CY_EXIT_USAGE;
    }
    exit_code = serve_folder(&self, &arguments);
    if (cy_streams_close(&self.streams))
        return exit_code;
    cy_cli_complain("cannot write to standard output");
    return CY_EXIT_USAGE;
}

static const struct option flags[] = {CY_COMMON_FLAGS, {0}};

const cy_cli_command cy_cli_serve = {
    .name = "serve",
    .summary = "Edit a folder by JSON-RPC, on standard input and output",
    .usage = "FOLDER",
    .usage_help = "FOLDER holds the Blueprints. Each message is one line.",
    .flag_help = "",
    .flags = flags,
    .main = serve,
};
