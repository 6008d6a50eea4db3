#include "review/testing/junit.h"

#include "base/number.h"

#include <string.h>

#define PROLOGUE "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

// How many bytes the first character has. 0 if XML cannot hold it, even as a reference.
static size_t legal_length(const char *chars, size_t left) {
    uint8_t first = (uint8_t)*chars;
    size_t length = first < 0x80 ? 1 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    bool is_legal = length <= left && cy_utf8_valid_length(chars, length) == length &&
                    (first >= ' ' || strchr("\t\n\r", first)) && !cy_starts_with(chars, "\xEF\xBF\xBE") &&
                    !cy_starts_with(chars, "\xEF\xBF\xBF");
    return is_legal ? length : 0;
}

// `special` lists the characters that become references.
static void add_escaped(cy_text *xml, const char *text, const char *special) {
    for (const char *end = text + strlen(text); text < end;) {
        size_t length = legal_length(text, (size_t)(end - text));
        if (!length)
            cy_text_format(xml, "\\x%02X", (uint8_t)*text);
        else if (strchr(special, *text))
            cy_text_format(xml, "&#%d;", *text);
        else
            cy_text_add_chars(xml, text, length);
        text += length ? length : 1;
    }
}

static void add_attribute(cy_text *xml, const char *name, const char *value) {
    cy_text_format(xml, " %s=\"", name);
    add_escaped(xml, value ? value : "", "<>&\"\t\n\r");
    cy_text_add_char(xml, '"');
}

static void add_time(cy_text *xml, double seconds) {
    cy_text_add(xml, " time=\"");
    cy_text_add_fixed(xml, seconds, 3);
    cy_text_add(xml, "\">\n");
}

// `message` may be NULL.
static void add_element(cy_text *xml, const char *tag, const char *message, const char *content) {
    cy_text_format(xml, "      <%s", tag);
    if (message)
        add_attribute(xml, "message", message);
    cy_text_add_char(xml, '>');
    add_escaped(xml, content, "<>&\r");
    cy_text_format(xml, "</%s>\n", tag);
}

static void add_excerpt(cy_text *xml, const char *tag, const cy_excerpt *excerpt, bool has_message) {
    if (!excerpt->lines.count)
        return;
    cy_text content = {.heap = xml->heap};
    cy_excerpt_write(&content, excerpt, "");
    add_element(xml, tag, has_message ? excerpt->lines.items[0] : NULL, cy_text_string(&content));
    cy_text_free(&content);
}

static void add_test(cy_text *xml, const cy_test *test) {
    cy_text_add(xml, "    <testcase");
    add_attribute(xml, "classname", test->cls->name);
    add_attribute(xml, "name", test->function->name);
    add_attribute(xml, "file", test->place.file);
    add_time(xml, test->real_seconds);
    add_excerpt(xml, test->is_broken ? "error" : "failure", &test->failures, true);
    add_excerpt(xml, "system-out", &test->output, false);
    cy_text_add(xml, "    </testcase>\n");
}

static void add_totals(cy_text *xml, cy_test *const *tests, uint32_t count) {
    unsigned failures = 0, errors = 0;
    double seconds = 0;
    for (uint32_t i = 0; i < count; i++) {
        errors += tests[i]->is_broken;
        failures += tests[i]->failures.count && !tests[i]->is_broken;
        seconds += tests[i]->real_seconds;
    }
    cy_text_format(xml, " tests=\"%u\" failures=\"%u\" errors=\"%u\"", (unsigned)count, failures, errors);
    add_time(xml, seconds);
}

void cy_junit_write(cy_text *xml, const cy_suite *suite) {
    cy_test *const *tests = suite->tests.items;
    cy_text_add(xml, PROLOGUE "<testsuites");
    add_totals(xml, tests, suite->tests.count);
    for (uint32_t first = 0, end = 0; first < suite->tests.count; first = end) {
        while (end < suite->tests.count && tests[end]->cls == tests[first]->cls)
            end++;
        cy_text_add(xml, "  <testsuite");
        add_attribute(xml, "name", tests[first]->cls->name);
        add_totals(xml, tests + first, end - first);
        for (uint32_t i = first; i < end; i++)
            add_test(xml, tests[i]);
        cy_text_add(xml, "  </testsuite>\n");
    }
    cy_text_add(xml, "</testsuites>\n");
}

void cy_junit_write_error(cy_text *xml, const char *problem) {
    cy_text_add(xml, PROLOGUE "<testsuites tests=\"1\" failures=\"0\" errors=\"1\">\n"
                              "  <testsuite name=\"cyano\" tests=\"1\" failures=\"0\" errors=\"1\">\n"
                              "    <testcase classname=\"cyano\" name=\"load\">\n");
    add_element(xml, "error", "no test was run", problem);
    cy_text_add(xml, "    </testcase>\n  </testsuite>\n</testsuites>\n");
}
