// Running out of memory anywhere in a command: it says so and fails, or it does exactly what it otherwise
// would.
#define _DEFAULT_SOURCE

#include "allocation/sweep.h"
#include "cli/cli_main.h"
#include "support/testing.h"

#include <errno.h>
#include <getopt.h>
#include <glob.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_WORDS = 24 };

typedef struct command {
    const char *stage;
    const char *words[MOST_WORDS];
    const char *output; // The extension of a file that it writes, which is named by -o
} command;

static char folder[] = "/tmp/cyano-faults-XXXXXX";

static bool blames_memory(const char *text) {
    return strstr(text, "out of memory") || strstr(text, strerror(ENOMEM));
}

static void run_command(const void *data) {
    const command *c = data;
    char *argv[MOST_WORDS + 4] = {"cyano"}, path[64], *out = NULL, *err = NULL;
    int argc = 1;
    for (const char *const *word = c->words; *word; word++)
        argv[argc++] = (char *)*word;
    snprintf(path, sizeof path, "%s/out%s", folder, c->output ? c->output : "");
    if (c->output) {
        argv[argc++] = "-o";
        argv[argc++] = path;
    }
    size_t out_size = 0, err_size = 0;
    FILE *real_out = stdout, *real_err = stderr;
    stdout = open_memstream(&out, &out_size);
    stderr = open_memstream(&err, &err_size);
    optind = 0;
    begin_step(c->stage);
    int exit_code = cy_cli_main(argc, argv, NULL);
    bool has_failed = end_step();
    fclose(stdout);
    fclose(stderr);
    stdout = real_out;
    stderr = real_err;

    cy_text written = read_whole(path), result = {&steady_heap};
    remove(path);
    bool has_said_so = has_failed && (blames_memory(err) || blames_memory(out));
    cy_text_format(&result, "exit %d\n%s\n%s", exit_code, out, cy_text_string(&written));
    if (has_said_so && exit_code) {
        require(!written.length || strstr(next_note(), written.chars), "it failed, but wrote a wrong file");
    } else {
        note(result.chars);
        note(has_said_so ? next_note() : err); // A warning may be lost, if it says so
    }
    cy_text_free(&written);
    cy_text_free(&result);
    free(out);
    free(err);
}

#define HERO "examples/character/BP_Hero.bp.json"
#define STATS "examples/character/Stats.bp.json"
#define OLD_LAMP "examples/lamp/before/BP_Lamp.bp.json"
#define LAMP "examples/lamp/BP_Lamp.bp.json"

static void sweep_command(void **state) {
    const command *c = *state;
    assert_int_equal(sweep(c->stage, run_command, c, 8), 0);
}

static const command commands[] = {
    {"write .bp.json", {"convert", "examples/door.t3d"}, ".bp.json"},
    {"write .bp.json", {"convert", HERO, STATS}, ".bp.json"},
    {"write Unreal text", {"convert", HERO, STATS}, ".t3d"},
    {"write Unreal text", {"convert", "examples/animation/BP_Swing.bp.json"}, ".t3d"},
    {"generate C", {"build", "examples/quest"}, ".c"},
    {"show", {"show", "examples/combat"}},
    {"dump", {"dump", "examples/resources"}},
    {"render", {"render", "examples/combat"}, ".svg"},
    {"render", {"render", LAMP, "--diff", OLD_LAMP}, ".svg"},
    {"lint", {"check", "examples/quest", "examples/door.t3d"}},
    {"lint", {"check", "--json", "tests/graphs/compiler/all-errors.bp.json"}},
    {"lint", {"check", "--sarif", "tests/graphs/compiler/never-runs.bp.json"}},
    {"diff", {"diff", OLD_LAMP, LAMP}},
    {"diff", {"diff", "--json", OLD_LAMP, LAMP}},
    {"merge", {"merge", OLD_LAMP, LAMP, "tests/faults/allocation/BP_Lamp.bp.json"}, ".bp.json"},
    {"test", {"test", "examples/character", "examples/character/tests"}},
    {"run", {"run", "--json", HERO, STATS}},
};

// The first case of a graph test, with its files and flags.
static size_t sweep_graph_test(const char *path) {
    json_t *file = json_load_file(path, 0, NULL), *expect = json_object_get(file, "expect"), *word;
    expect = json_is_array(expect) ? json_array_get(expect, 0) : expect;
    command c = {"run", {"run", path}};
    char parts[MOST_WORDS][128];
    size_t count = 2, i;
    bool fills_memory = false;
    json_array_foreach(json_object_get(expect, "with"), i, word) {
        snprintf(parts[i], sizeof parts[i], "%.*s/parts/%s", (int)(strrchr(path, '/') - path), path,
                 json_string_value(word));
        c.words[count++] = parts[i];
    }
    json_array_foreach(json_object_get(expect, "args"), i, word) {
        c.words[count++] = json_string_value(word);
        fills_memory |= cy_equal(json_string_value(word), "--max-memory");
    }
    size_t faults = fills_memory ? 0 : sweep(path, run_command, &c, 4);
    json_decref(file);
    return faults;
}

static size_t sweep_lint_test(const char *path) {
    return sweep(path, run_command, &(command){"lint", {"check", path}}, 3);
}

static void sweep_files(const char *pattern, size_t (*sweep_file)(const char *path)) {
    glob_t found;
    size_t faults = 0;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i += is_quick() ? 32 : 1)
        faults += sweep_file(found.gl_pathv[i]);
    globfree(&found);
    assert_int_equal(faults, 0);
}

TEST(graph_tests) {
    sweep_files("tests/graphs/*/*.bp.json", sweep_graph_test);
}

TEST(lint_tests) {
    sweep_files("tests/lint/*/*.bp.json", sweep_lint_test);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[CY_COUNT(commands) + 2] = {cmocka_unit_test(graph_tests),
                                                       cmocka_unit_test(lint_tests)};
    for (size_t i = 0; i < CY_COUNT(commands); i++)
        tests[i + 2] =
            (struct CMUnitTest){commands[i].stage, sweep_command, .initial_state = (void *)&commands[i]};
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    if (!mkdtemp(folder))
        return 1;
    int failures = cmocka_run_group_tests(tests, prepare_sweeps, print_stages);
    return rmdir(folder) || failures;
}
