// cyano setup-git
#include "cli/system.h"
#include "cli/versions.h"
#include "project/platform.h"
#include "project/platform_cache.h"
#include "project/platform_process.h"
#include "types/span.h"

#include <errno.h>
#include <stdio.h>

static const char *const ATTRIBUTES[] = {"*.bp.json diff=cyano merge=cyano", "*.t3d diff=cyano merge=cyano"};

typedef struct setup {
    cy_arena arena;
    const char *git, *folder;
    const char *output_path;
    cy_text output; // Of git's last run, without its last line break
} setup;

// `words` follow `git -C FOLDER`. There are four, of which the last may be NULL.
static bool run_git(setup *s, const char *const *words) {
    const char *arguments[] = {"git", "-C", s->folder, words[0], words[1], words[2], words[3], NULL};
    cy_process process;
    int error = cy_platform_start_process(&process, s->git, arguments, s->output_path, &s->arena);
    if (!error) {
        cy_platform_process_has_ended(&process, true);
        s->output = (cy_text){.heap = &s->arena.heap};
        error = cy_platform_read_file(s->output_path, &s->output);
    }
    if (error)
        return cy_cli_complain("git cannot be run: %s", strerror(error));
    if (cy_ends_with(cy_text_string(&s->output), "\n"))
        cy_text_truncate(&s->output, s->output.length - 1);
    return !process.has_failed || cy_cli_complain("%s: git says: %s", s->folder, cy_text_string(&s->output));
}

// How git's shell is to start this program. In a merge driver, git reads `%` first.
static const char *command_word(cy_arena *arena, bool doubles_percent) {
    cy_text own = {.heap = &arena->heap}, found = own, word = own;
    cy_system_executable(&own);
    const char *on_path = cy_platform_find_program("cyano", arena);
    if (on_path && *on_path != '.')
        cy_platform_add_real_path(on_path, &found);
    if (!own.length || cy_equal(own.chars, found.chars))
        return "cyano";
    cy_text_add_char(&word, '\'');
    for (const char *at = own.chars; *at; at++) {
        if (*at == '\'')
            cy_text_add(&word, "'\\'");
        else if (*at == '%' && doubles_percent)
            cy_text_add_char(&word, '%');
        cy_text_add_char(&word, *at);
    }
    cy_text_add_char(&word, '\'');
    return cy_text_string(&word);
}

static bool configure(setup *s, bool is_in_python) {
    cy_arena *arena = &s->arena;
    const char *cyano = is_in_python ? "cyano" : command_word(arena, false);
    const cy_property settings[] = {
        {"diff.cyano.command", cy_arena_format(arena, "%s diff --git --", cyano)},
        // Git would end a whole log at one version that has an error, or cannot be read.
        {"diff.cyano.textconv",
         cy_arena_format(arena, "f() { %s show -- \"$1\" 2>/dev/null; test $? -le 1 || cat -- \"$1\"; }; f",
                         cyano)},
        {"merge.cyano.name", "Blueprints, merged by id"},
        {"merge.cyano.driver", cy_arena_format(arena, "%s merge %%O %%A %%B -o %%A --path %%P",
                                               is_in_python ? cyano : command_word(arena, true))},
    };
    if (arena->heap.failed)
        return cy_cli_complain("out of memory");
    for (size_t i = 0; i < CY_COUNT(settings); i++)
        if (!run_git(s, (const char *[]){"config", "--local", settings[i].key, settings[i].value}))
            return false;
    return true;
}

static bool has_line(const char *text, const char *wanted) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        if (cy_span_is(cy_span_trim((cy_span){text, length}), wanted))
            return true;
        text += length + (text[length] != '\0');
    }
    return false;
}

static bool add_attributes(cy_arena *arena, const char *path) {
    cy_text text = {.heap = &arena->heap};
    int error = cy_platform_read_file(path, &text);
    if (error && error != ENOENT)
        return cy_cli_complain("%s cannot be read: %s", path, strerror(error));
    if (strlen(cy_text_string(&text)) != text.length)
        return cy_cli_complain("%s is not UTF-8, so git cannot read it: save it as UTF-8 first", path);
    const char *line_break = strstr(cy_text_string(&text), "\r\n") ? "\r\n" : "\n";
    for (size_t i = 0; i < CY_COUNT(ATTRIBUTES); i++) {
        if (has_line(cy_text_string(&text), ATTRIBUTES[i]))
            continue;
        bool is_mid_line = text.length && !cy_ends_with(text.chars, "\n");
        cy_text_format(&text, "%s%s%s", is_mid_line ? line_break : "", ATTRIBUTES[i], line_break);
    }
    error = arena->heap.failed ? ENOMEM : cy_platform_replace_file(path, &text);
    return cy_cli_check_written(path, error);
}

static bool set_up(setup *s, bool is_in_python) {
    if (!run_git(s, (const char *[]){"rev-parse", "--show-toplevel", NULL, NULL}))
        return false;
    const char *path = cy_arena_format(&s->arena, "%s/.gitattributes", cy_text_string(&s->output));
    if (!path)
        return cy_cli_complain("out of memory");
    if (!add_attributes(&s->arena, path) || !configure(s, is_in_python))
        return false;
    puts(
        "Git now compares and merges Blueprints with cyano. Commit .gitattributes, and run this in each clone.");
    return true;
}

static bool set_up_with_scratch(setup *s, bool is_in_python) {
    s->git = cy_platform_find_program("git", &s->arena);
    if (!s->git)
        return cy_cli_complain("git is not on the PATH");
    const char *scratch = cy_platform_temporary_folder("cyano-git", &s->arena);
    if (!scratch)
        return cy_cli_complain("a temporary folder cannot be made: %s", strerror(errno));
    s->output_path = cy_arena_format(&s->arena, "%s/output", scratch);
    bool ok = s->output_path ? set_up(s, is_in_python) : cy_cli_complain("out of memory");
    if (s->output_path)
        remove(s->output_path);
    cy_platform_remove_empty_folder(scratch);
    return ok;
}

static int setup_git(int argc, char **argv, const cy_loader *scripts) {
    cy_arguments arguments = {(char *[]){"."}, 1};
    int exit_code;
    if (argc > 1 && !cy_versions_parse(&cy_cli_setup_git, argc, argv, scripts, &arguments, NULL,
                                       &(cy_versions){0}, &exit_code))
        return exit_code;
    if (arguments.path_count != 1) {
        cy_cli_complain("setup-git takes one folder at most: cyano setup-git [FOLDER]");
        return CY_EXIT_USAGE;
    }
    cy_heap heap = {0};
    setup s = {.folder = arguments.paths[0]};
    cy_arena_init(&s.arena, &heap);
    bool ok = set_up_with_scratch(&s, scripts != NULL);
    cy_arena_free(&s.arena);
    return ok ? CY_EXIT_OK : CY_EXIT_USAGE;
}

static const struct option flags[] = {CY_COMMON_FLAGS, {0}};

const cy_cli_command cy_cli_setup_git = {
    .name = "setup-git",
    .summary = "Make git compare and merge Blueprints with cyano, in this folder's repository or PATH's",
    .usage = "[PATH]",
    .usage_help = "PATH is any folder of the repository.",
    .makes_no_world = true,
    .flag_help = "",
    .flags = flags,
    .main = setup_git,
};
