// What the commands that run graphs share.
#ifndef CY_CLI_PLAYING_H
#define CY_CLI_PLAYING_H

#include "cli/cli.h"

enum {
    CY_FLAG_STUB = CY_FIRST_OWN_FLAG,
    CY_FLAG_NATIVE,
    CY_FLAG_SEED,
    CY_FLAG_MAX_LOOPS,
    CY_FLAG_MAX_DEPTH,
    CY_FIRST_UNSHARED_FLAG
};

// clang-format off
#define CY_PLAYING_FLAGS                                       \
    {"stub", no_argument, NULL, CY_FLAG_STUB},                 \
    {"native", no_argument, NULL, CY_FLAG_NATIVE},             \
    {"seed", required_argument, NULL, CY_FLAG_SEED},           \
    {"max-loops", required_argument, NULL, CY_FLAG_MAX_LOOPS}, \
    {"max-depth", required_argument, NULL, CY_FLAG_MAX_DEPTH}
// clang-format on

#define CY_PLAYING_FLAG_HELP                                                                    \
    "  --stub              Let unbound externals log their call and return zero values\n"       \
    "  --native            Run as C, built by the system's compiler (CC, else cc) and cached\n" \
    "  --seed N            The random seed (0)\n"                                               \
    "  --max-loops N       Backward jumps and calls, in one event or call (1000000)\n"          \
    "  --max-depth N       Nested calls (250)\n"

bool cy_cli_take_playing_flag(cy_arguments *arguments, int flag, const char *value);
// Logs what goes wrong, and gives the exit code.
int cy_cli_build_native_code(cy_project *project);

#endif
