// The command line.
#include "base/number.h"
#include "base/suggestion.h"
#include "cli/cli.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_MAX_MEMORY (SIZE_MAX > UINT32_MAX ? (size_t)(UINT64_C(4) << 30) : SIZE_MAX)
#define PATH_HELP \
    "A PATH is Unreal text, a .bp.json file, a Python script, a folder of them, or - for standard input."

// Gives what follows the digits, or NULL if there are none or too many.
static const char *read_count(const char *value, uint64_t *count) {
    if (*value < '0' || *value > '9')
        return NULL;
    char *end;
    errno = 0;
    *count = strtoull(value, &end, 10);
    return errno ? NULL : end;
}

bool cy_cli_parse_count(const char *flag, const char *value, uint64_t least, uint64_t most, uint64_t *count) {
    const char *end = read_count(value, count);
    return (end && !*end && *count >= least && *count <= most) ||
           cy_cli_complain("%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", flag, least,
                           most, value);
}

bool cy_cli_parse_real(const char *flag, const char *value, double least, double most, double *real) {
    size_t length = strlen(value);
    return (length && cy_read_real(value, length, real) == length && *real >= least && *real <= most) ||
           cy_cli_complain("%s takes a number from %.15g to %.15g, not '%s'", flag, least, most, value);
}

static bool parse_size(const char *value, size_t *size) {
    static const char units[] = "kmg";
    uint64_t count = 0;
    const char *end = read_count(value, &count);
    const char *unit = end && *end ? strchr(units, cy_fold(*end)) : NULL;
    int shift = unit ? 10 * (int)(unit - units + 1) : 0;
    if (!end || end[unit ? 1 : 0] || !count || count > SIZE_MAX >> shift)
        return cy_cli_complain("--max-memory takes a size such as 65536, 512K, 64M or 4G, not '%s'", value);
    *size = (size_t)count << shift;
    return true;
}

static void print_help(const cy_cli_command *command) {
    printf("Usage: cyano %s %s [FLAG...]\n\n%s.\n%s\n\nFlags:\n%s", command->name,
           command->usage ? command->usage : "PATH...", command->summary,
           command->usage ? command->usage_help : PATH_HELP, command->flag_help);
    if (!command->usage)
        puts("  -O0                 Do not optimise\n"
             "  --debug             Compile with debug sites");
    if (!command->makes_no_world)
        puts("  --max-memory SIZE   The world's memory, in bytes or with K, M or G (4G)");
    puts("  -h, --help          Print this help");
}

static cy_suggestion nearest_flag(const cy_cli_command *command, const char *word) {
    char written[CY_LONGEST_SUGGESTION], name[CY_LONGEST_SUGGESTION];
    snprintf(written, sizeof written, "%.*s", (int)strcspn(word, "="), word);
    cy_suggestion near = cy_suggestion_for(written, NULL);
    for (const struct option *flag = command->flags; flag->name; flag++) {
        snprintf(name, sizeof name, "--%s", flag->name);
        cy_suggest(&near, name);
    }
    near.written = NULL;
    return near;
}

static bool refuse_flag(const cy_cli_command *command, const char *word) {
    char letter[] = {'-', (char)optopt, '\0'};
    bool is_short = optopt > 0 && optopt < CY_FLAG_DEBUG && optopt != 'h';
    return cy_cli_complain("%s does not take '%s'; `cyano %s --help` lists its flags%s", command->name,
                           is_short ? letter : word, command->name,
                           is_short ? "" : nearest_flag(command, word).hint);
}

static bool take_flag(const cy_cli_command *command, cy_arguments *arguments, void *options, int flag,
                      const char *word) {
    switch (flag) {
    case 'O':
        arguments->compile.optimise = false;
        return cy_equal(optarg, "0") || cy_cli_complain("-O%s is not a flag: the only level is -O0", optarg);
    case CY_FLAG_DEBUG: arguments->compile.debug = true; return true;
    case CY_FLAG_MAX_MEMORY: return parse_size(optarg, &arguments->world.max_memory);
    case ':': return cy_cli_complain("%s needs a value", word);
    case '?': return refuse_flag(command, word);
    default: return command->take_flag(options, flag, optarg);
    }
}

static const char *short_flags(const cy_cli_command *command) {
    for (const struct option *flag = command->flags; flag->name; flag++)
        if (flag->val == 'o')
            return ":hO:o:";
    return ":hO:";
}

bool cy_cli_parse(const cy_cli_command *command, int argc, char **argv, const cy_loader *scripts,
                  cy_arguments *arguments, void *options, int *exit_code) {
    *arguments = (cy_arguments){.world = {.log = cy_cli_log, .max_memory = DEFAULT_MAX_MEMORY},
                                .compile = {.optimise = true},
                                .scripts = scripts};
    *exit_code = CY_EXIT_USAGE;
    for (int flag; (flag = getopt_long(argc, argv, short_flags(command), command->flags, NULL)) != -1;) {
        if (flag == 'h') {
            print_help(command);
            *exit_code = CY_EXIT_OK;
            return false;
        }
        if (!take_flag(command, arguments, options, flag, argv[optind - 1]))
            return false;
    }
    arguments->paths = argv + optind;
    arguments->path_count = argc - optind;
    if (!arguments->path_count && command->usage)
        return cy_cli_complain("%s needs more: cyano %s %s", command->name, command->name, command->usage);
    if (!arguments->path_count)
        return cy_cli_complain("%s needs a PATH: a file, a folder, or - for standard input", command->name);
    return scripts || cy_cli_hand_over_scripts(arguments, argc, argv);
}
