// cyano edit
#include "cli/cli.h"
#include "cli/system.h"
#include "project/platform_process.h"
#include "server/web/editor.h"

#include <stdio.h>

enum { FLAG_PORT = CY_FIRST_OWN_FLAG, FLAG_NO_OPEN };

typedef struct edit_options {
    uint64_t port;
    bool opens_browser;
} edit_options;

static bool take_flag(void *options, int flag, const char *value) {
    edit_options *own = options;
    if (flag == FLAG_PORT)
        return cy_cli_parse_count("--port", value, 0, UINT16_MAX, &own->port);
    own->opens_browser = false;
    return true;
}

#ifdef CY_HAS_EDITOR
static bool add_script_loaders(void *user, cy_project *project) {
    return cy_cli_add_script_loaders(project, ((cy_editor *)user)->user);
}

// The browser outlives the command.
static void open_browser(const char *address, cy_arena *arena) {
#ifdef __APPLE__
    const char *words[] = {"open", address, NULL};
#else
    const char *words[] = {"xdg-open", address, NULL};
#endif
    const char *program = cy_platform_find_program(words[0], arena);
    if (!program || cy_platform_start_process(&(cy_process){0}, program, words, "/dev/null", arena))
        cy_cli_complain("%s cannot be started, so open the address yourself", words[0]);
}

static int serve_folder(const cy_arguments *arguments, const edit_options *options, cy_arena *arena) {
    cy_editor editor = {.config = {.folder = arguments->paths[0],
                                   .max_memory = arguments->world.max_memory,
                                   .prepare = add_script_loaders},
                        .should_end = cy_system_is_interrupted,
                        .user = arguments->scripts};
    cy_text problem = {.heap = &arena->heap};
    cy_system_catch_interrupt();
    if (!cy_editor_open(&editor, (uint16_t)options->port, &problem)) {
        cy_cli_complain("%s", cy_text_string(&problem));
        return CY_EXIT_USAGE;
    }
    printf("The editor is at %s\nCtrl-C ends it. Unsaved edits are kept.\n", cy_web_address(editor.web));
    fflush(stdout);
    if (options->opens_browser)
        open_browser(cy_web_address(editor.web), arena);
    while (!cy_system_is_interrupted())
        cy_web_pump(editor.web, editor.session, cy_session_poll(editor.session));
    cy_editor_close(&editor);
    return CY_EXIT_OK;
}
#else
static int serve_folder(const cy_arguments *arguments, const edit_options *options, cy_arena *arena) {
    (void)arguments, (void)options, (void)arena;
    cy_cli_complain("this build has no editor: `make editor` adds it");
    return CY_EXIT_USAGE;
}
#endif

static int edit(int argc, char **argv, const cy_loader *scripts) {
    cy_arguments arguments;
    edit_options options = {.opens_browser = true};
    int exit_code;
    if (!cy_cli_parse(&cy_cli_edit, argc, argv, scripts, &arguments, &options, &exit_code))
        return exit_code;
    if (arguments.path_count != 1) {
        cy_cli_complain("edit takes one folder");
        return CY_EXIT_USAGE;
    }
    cy_heap heap = {0};
    cy_arena arena;
    cy_arena_init(&arena, &heap);
    exit_code = serve_folder(&arguments, &options, &arena);
    cy_arena_free(&arena);
    return exit_code;
}

static const struct option flags[] = {CY_COMMON_FLAGS,
                                      {"port", required_argument, NULL, FLAG_PORT},
                                      {"no-open", no_argument, NULL, FLAG_NO_OPEN},
                                      {0}};

const cy_cli_command cy_cli_edit = {
    .name = "edit",
    .summary = "Open a folder in the browser editor",
    .usage = "FOLDER",
    .usage_help = "FOLDER holds the Blueprints. The first line printed has the address.",
    .flag_help = "  --port N            Listen on this port of 127.0.0.1; 0 picks a free one (0)\n"
                 "  --no-open           Only print the address\n",
    .flags = flags,
    .take_flag = take_flag,
    .main = edit,
};
