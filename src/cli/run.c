// cyano run
#include "cli/play.h"
#include "cli/playing.h"

#include <string.h>

enum { CLASS = CY_FIRST_UNSHARED_FLAG, SET, CALL, ARG, SECONDS, FPS, JSON, WATCH };

typedef struct run_options {
    cy_arguments arguments;
    cy_play_options play;
    cy_heap heap;
} run_options;

static bool take_assignment(cy_heap *heap, cy_names *list, const char *flag, const char *value) {
    size_t length = strlen(value);
    if (!strchr(value, '='))
        return cy_cli_complain("%s takes NAME=VALUE, not '%s'", flag, value);
    if (cy_utf8_valid_length(value, length) != length)
        return cy_cli_complain("%s takes UTF-8 text", flag);
    return CY_PUSH(heap, *list, value) || cy_cli_complain("out of memory");
}

static bool take_flag(void *user, int flag, const char *value) {
    run_options *options = user;
    cy_play_options *play = &options->play;
    switch (flag) {
    case CLASS: play->class_name = value; return true;
    case CALL:
        if (play->call)
            return cy_cli_complain("--call can be given only once");
        play->call = value;
        return true;
    case SET: return take_assignment(&options->heap, &play->sets, "--set", value);
    case ARG: return take_assignment(&options->heap, &play->arguments, "--arg", value);
    case SECONDS:
        play->has_seconds = true;
        return cy_cli_parse_real("--seconds", value, 0, 1e9, &play->seconds);
    case FPS: return cy_cli_parse_real("--fps", value, 0.001, 1e6, &play->fps);
    case WATCH: play->watches = true; return true;
    case JSON: play->is_json = true; return true;
    default: return cy_cli_take_playing_flag(&options->arguments, flag, value);
    }
}

static int play_project(cy_project *project, run_options *options) {
    cy_play play = {&options->play, project};
    cy_arena_init(&play.arena, &options->heap);
    int exit_code = cy_play_prepare(&play);
    if (exit_code == CY_EXIT_OK && options->arguments.compile.generate_c)
        exit_code = cy_cli_build_native_code(project);
    if (exit_code == CY_EXIT_OK)
        exit_code = cy_play_run(&play);
    cy_play_free(&play);
    return exit_code;
}

static int open_and_play(run_options *options) {
    if (options->play.arguments.count && !options->play.call) {
        cy_cli_complain("--arg needs --call");
        return CY_EXIT_USAGE;
    }
    cy_project *project;
    int exit_code = cy_cli_open(&options->arguments, &project);
    if (!project)
        return exit_code;
    cy_cli_log_all(&project->diagnostics);
    if (exit_code == CY_EXIT_OK)
        exit_code = play_project(project, options);
    cy_project_close(project);
    return exit_code;
}

static int run(int argc, char **argv, const cy_loader *scripts) {
    run_options options = {.play = {.fps = 60}};
    int exit_code;
    if (cy_cli_parse(&cy_cli_run, argc, argv, scripts, &options.arguments, &options, &exit_code))
        exit_code = open_and_play(&options);
    CY_LIST_FREE(&options.heap, options.play.sets);
    CY_LIST_FREE(&options.heap, options.play.arguments);
    return exit_code;
}

static const struct option flags[] = {
    CY_COMMON_FLAGS,
    CY_PLAYING_FLAGS,
    {"class", required_argument, NULL, CLASS},
    {"set", required_argument, NULL, SET},
    {"call", required_argument, NULL, CALL},
    {"arg", required_argument, NULL, ARG},
    {"seconds", required_argument, NULL, SECONDS},
    {"fps", required_argument, NULL, FPS},
    {"json", no_argument, NULL, JSON},
    {"watch", no_argument, NULL, WATCH},
    {0},
};

const cy_cli_command cy_cli_run = {
    .name = "run",
    .summary = "Compile, spawn one object and play it",
    .flag_help =
        "  --class NAME        Which Blueprint to spawn, when there are several\n"
        "  --set NAME=VALUE    Set a member variable before anything runs\n"
        "  --call NAME         Call this function or event in place of BeginPlay, and print its outputs\n"
        "  --arg NAME=VALUE    An input of that call\n"
        "  --seconds S         Tick for S simulated seconds (until nothing is waiting, 600 at most)\n"
        "  --fps N             Ticks in a simulated second (60)\n"
        "  --json              Print the printed lines, outputs and variables as one JSON object\n"
        "  --watch             Run in real time, until --seconds or Ctrl-C, and reload files as they change\n" CY_PLAYING_FLAG_HELP,
    .flags = flags,
    .take_flag = take_flag,
    .main = run,
};
