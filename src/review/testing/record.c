#include "review/testing/record.h"

#include "library/assertions.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_LINES = 100, LONGEST_LINE = 10000 };

static const char ASSERTION_FAILED[] = "assertion-failed";

// Lines outlast the test's world, and so are outside its limit on memory.
static void add_cut_short(cy_text *line, const char *chars, size_t length) {
    cy_text_add_chars(line, chars,
                      length > LONGEST_LINE ? cy_utf8_valid_length(chars, LONGEST_LINE) : length);
    cy_text_add(line, length > LONGEST_LINE ? "..." : "");
}

void cy_suite_record(cy_suite *suite, const cy_diagnostic *diagnostic) {
    cy_test *test = suite->running;
    if (!test)
        return;
    bool is_failure = diagnostic->severity == CY_ERROR;
    test->is_broken |= is_failure && !cy_equal(diagnostic->code, ASSERTION_FAILED);
    cy_transcript *transcript = is_failure ? &test->failures : &test->output;
    if (transcript->count++ >= MOST_LINES)
        return;
    cy_text line = {.heap = &suite->arena->heap}, message = {.heap = suite->arena->parent};
    cy_diagnostic shown = *diagnostic;
    add_cut_short(&message, diagnostic->message, strlen(diagnostic->message));
    shown.message = cy_text_string(&message);
    cy_diagnostic_write(&line, &shown);
    cy_text_free(&message);
    (void)CY_PUSH(line.heap, transcript->lines, cy_text_string(&line));
}

static void take_log(void *suite, const cy_diagnostic *diagnostic) {
    cy_suite_record(suite, diagnostic);
}

static void take_print(void *user, const char *chars, size_t length) {
    const cy_suite *suite = user;
    if (!suite->running || suite->running->output.count++ >= MOST_LINES)
        return;
    cy_text line = {.heap = &suite->arena->heap};
    cy_text_add(&line, "printed: ");
    add_cut_short(&line, chars, length);
    (void)CY_PUSH(line.heap, suite->running->output.lines, cy_text_string(&line));
}

void cy_suite_configure(cy_suite *suite, cy_world_config *config) {
    config->print = take_print;
    config->log = take_log;
    config->user = suite;
}

static void take_verdict(cy_call *call) {
    cy_suite *suite = cy_suite_of(call->world);
    const cy_verdict *verdict = call->arguments[0];
    suite->has_ended |= verdict->ends_test;
    suite->running->assertions += !verdict->ends_test;
    if (verdict->failure)
        cy_suite_record(suite, &(cy_diagnostic){CY_ERROR, ASSERTION_FAILED, verdict->failure,
                                                call->site ? call->site->place : suite->running->place});
}

bool cy_suite_listen(cy_suite *suite) {
    static const cy_function_def row = {CY_VERDICT_LISTENER, "", "", take_verdict, CY_FUNCTION_HIDDEN};
    static const cy_function_table table = {CY_ASSERTION_OWNER, "", &row, 1};
    cy_registry *registry = suite->project->world->registry;
    return cy_registry_add_functions(registry, &table) &&
           cy_registry_find_function(registry, table.owner, row.name);
}

void cy_transcript_write(cy_text *text, const cy_transcript *transcript, const char *indent) {
    CY_EACH (const char, line, transcript->lines)
        cy_text_format(text, "%s%s\n", indent, line);
    if (transcript->count > transcript->lines.count)
        cy_text_format(text, "%sand %" PRIu64 " more\n", indent, transcript->count - transcript->lines.count);
}
