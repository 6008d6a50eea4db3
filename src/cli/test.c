// cyano test
#include "cli/playing.h"
#include "cli/progress.h"
#include "project/platform.h"
#include "review/testing/coverage.h"
#include "review/testing/junit.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

enum { FILTER = CY_FIRST_UNSHARED_FLAG, JUNIT, COVERAGE, COVERAGE_FILE, SECONDS, FPS };
enum { DEFAULT_SECONDS = 2 * 60 * 60 };

typedef struct testing {
    cy_arguments arguments;
    cy_names filters;
    const char *junit_file, *coverage_file;
    bool prints_coverage;
    cy_arena arena;
    cy_suite suite;
    cy_coverage coverage;
} testing;

static bool take_flag(void *user, int flag, const char *value) {
    testing *t = user;
    switch (flag) {
    case FILTER: {
        const char *pattern = cy_arena_format(&t->arena, "*%s*", value);
        return (pattern && CY_PUSH(&t->arena.heap, t->filters, pattern)) || cy_cli_complain("out of memory");
    }
    case JUNIT: t->junit_file = value; return true;
    case COVERAGE: t->prints_coverage = true; return true;
    case COVERAGE_FILE: t->coverage_file = value; return true;
    case SECONDS: return cy_cli_parse_real("--seconds", value, 0, 1e9, &t->suite.max_seconds);
    case FPS: return cy_cli_parse_real("--fps", value, 0.001, 1e6, &t->suite.fps);
    default: return cy_cli_take_playing_flag(&t->arguments, flag, value);
    }
}

static bool measures_coverage(const testing *t) {
    return t->prints_coverage || t->coverage_file;
}

// Output

static void print_text(cy_text *text) {
    cy_cli_print_lines_safely(text);
    fflush(stdout);
    cy_text_free(text);
}

static void print_result(testing *t, const cy_test *test) {
    cy_text text = {.heap = &t->arena.heap};
    bool has_failed = test->failures.count > 0;
    cy_text_format(&text, "%s %s.%s%s\n", has_failed ? "FAIL" : "ok  ", test->cls->name, test->function->name,
                   test->was_cut_off ? " (ended by the time limit)" : "");
    if (has_failed) {
        cy_transcript_write(&text, &test->failures, "     ");
        cy_transcript_write(&text, &test->output, "     ");
    }
    print_text(&text);
}

static int write_file(const testing *t, const char *path, const cy_text *text, int exit_code) {
    if (t->arena.heap.failed)
        return exit_code;
    return cy_cli_check_written(path, cy_platform_write_output(path, text)) ? exit_code : CY_EXIT_USAGE;
}

static int report_coverage(testing *t, int exit_code) {
    cy_coverage_finish(&t->coverage);
    cy_text text = {.heap = &t->arena.heap};
    if (t->prints_coverage) {
        cy_text_add_char(&text, '\n');
        cy_coverage_write_table(&text, &t->coverage);
        print_text(&text);
    }
    if (!t->coverage_file)
        return exit_code;
    cy_text json = {.heap = &t->arena.heap};
    t->arena.heap.failed |= !cy_coverage_write_json(&json, &t->coverage);
    return write_file(t, t->coverage_file, &json, exit_code);
}

// Even when nothing ran, or a CI server would show the report of an earlier run.
static int report_junit(testing *t, const cy_project *project, int exit_code) {
    cy_text xml = {.heap = &t->arena.heap}, problem = {.heap = &t->arena.heap};
    CY_EACH (const cy_diagnostic, diagnostic, project->diagnostics.list) {
        cy_diagnostic_write(&problem, diagnostic);
        cy_text_add_char(&problem, '\n');
    }
    if (t->suite.tests.count)
        cy_junit_write(&xml, &t->suite);
    else
        cy_junit_write_error(&xml,
                             project->diagnostics.errors ? cy_text_string(&problem) : "no tests were found");
    return write_file(t, t->junit_file, &xml, exit_code);
}

// Running

static bool is_chosen(testing *t, const cy_test *test) {
    const char *name = cy_arena_format(&t->arena, "%s.%s", test->cls->name, test->function->name);
    CY_EACH (const char, pattern, t->filters)
        if (name && fnmatch(pattern, name, 0) == 0)
            return true;
    return !t->filters.count;
}

static bool choose_tests(testing *t) {
    uint32_t found = t->suite.tests.count, kept = 0;
    CY_EACH (cy_test, test, t->suite.tests)
        if (is_chosen(t, test))
            t->suite.tests.items[kept++] = test;
    t->suite.tests.count = kept;
    if (!found)
        return cy_cli_complain(
            "no tests were found: a test is a function or event whose name starts with Test");
    return kept || cy_cli_complain("--filter matches no test, of the %lu found", (unsigned long)found);
}

static int run_tests(testing *t, cy_project *project) {
    cy_suite_open(&t->suite, project);
    if (measures_coverage(t))
        cy_coverage_start(&t->coverage, project);
    if (t->arena.heap.failed || !choose_tests(t))
        return CY_EXIT_FAILED;
    unsigned long failed = 0;
    CY_EACH (cy_test, test, t->suite.tests) {
        cy_progress_set("running test", test_index + 1, t->suite.tests.count, test->function->name);
        cy_suite_run(&t->suite, test);
        print_result(t, test);
        failed += test->failures.count > 0;
    }
    printf("%lu passed, %lu failed\n", t->suite.tests.count - failed, failed);
    int exit_code = failed ? CY_EXIT_FAILED : CY_EXIT_OK;
    return measures_coverage(t) ? report_coverage(t, exit_code) : exit_code;
}

static int open_and_test(testing *t) {
    cy_compile_options *compile = &t->arguments.compile;
    if (measures_coverage(t) && compile->generate_c)
        cy_cli_log(NULL, &(cy_diagnostic){CY_NOTE, "not-native",
                                          "coverage is measured on the VM, so --native is ignored"});
    compile->generate_c &= !measures_coverage(t);
    compile->debug |= measures_coverage(t);
    cy_suite_configure(&t->suite, &t->arguments.world);
    cy_project *project;
    int exit_code = cy_cli_open(&t->arguments, &project);
    if (!project)
        return exit_code;
    cy_cli_log_all(&project->diagnostics);
    if (exit_code == CY_EXIT_OK && compile->generate_c)
        exit_code = cy_cli_build_native_code(project);
    if (exit_code == CY_EXIT_OK)
        exit_code = run_tests(t, project);
    if (t->junit_file)
        exit_code = report_junit(t, project, exit_code);
    cy_project_close(project);
    if (!t->arena.heap.failed)
        return exit_code;
    cy_cli_complain("out of memory");
    return CY_EXIT_FAILED;
}

static int test(int argc, char **argv, const cy_loader *scripts) {
    cy_heap heap = {0};
    testing t = {.suite = {&t.arena, DEFAULT_SECONDS, 60}, .coverage = {&t.arena}};
    cy_arena_init(&t.arena, &heap);
    int exit_code;
    if (cy_cli_parse(&cy_cli_test, argc, argv, scripts, &t.arguments, &t, &exit_code))
        exit_code = open_and_test(&t);
    cy_arena_free(&t.arena);
    return exit_code;
}

static const struct option flags[] = {
    CY_COMMON_FLAGS,
    CY_PLAYING_FLAGS,
    {"filter", required_argument, NULL, FILTER},
    {"junit", required_argument, NULL, JUNIT},
    {"coverage", no_argument, NULL, COVERAGE},
    {"coverage-file", required_argument, NULL, COVERAGE_FILE},
    {"seconds", required_argument, NULL, SECONDS},
    {"fps", required_argument, NULL, FPS},
    {0},
};

const cy_cli_command cy_cli_test = {
    .name = "test",
    .summary = "Run each function or event whose name starts with Test",
    .flag_help =
        "  --filter PATTERN    Only tests whose Blueprint.Test contains this; * and ? are wildcards\n"
        "  --junit FILE        Write the results as JUnit XML\n"
        "  --coverage          Print which nodes and execution wires ran\n"
        "  --coverage-file FILE  Write their counts as JSON, for `cyano render`\n"
        "  --seconds S         Each test's limit, in simulated seconds (7200)\n"
        "  --fps N             Ticks in a simulated second (60)\n" CY_PLAYING_FLAG_HELP,
    .flags = flags,
    .take_flag = take_flag,
    .main = test,
};
