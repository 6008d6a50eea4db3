#include "review/testing/junit.h"

#include "base/number.h"
#include "review/xml.h"

#include <string.h>

#define PROLOGUE "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

static void add_attribute(cy_text *xml, const char *name, const char *value) {
    cy_text_format(xml, " %s=\"", name);
    if (value)
        cy_xml_add_escaped(xml, value, strlen(value), CY_XML_ATTRIBUTE);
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
    cy_xml_add_escaped(xml, content, strlen(content), CY_XML_CONTENT);
    cy_text_format(xml, "</%s>\n", tag);
}

static void add_transcript(cy_text *xml, const char *tag, const cy_transcript *transcript, bool has_message) {
    if (!transcript->lines.count)
        return;
    cy_text content = {.heap = xml->heap};
    cy_transcript_write(&content, transcript, "");
    add_element(xml, tag, has_message ? transcript->lines.items[0] : NULL, cy_text_string(&content));
    cy_text_free(&content);
}

static void add_test(cy_text *xml, const cy_test *test) {
    cy_text_add(xml, "    <testcase");
    add_attribute(xml, "classname", test->cls->name);
    add_attribute(xml, "name", test->function->name);
    add_time(xml, test->real_seconds);
    add_transcript(xml, test->is_broken ? "error" : "failure", &test->failures, true);
    add_transcript(xml, "system-out", &test->output, false);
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
        add_attribute(xml, "file", tests[first]->place.file); // Jenkins's schema allows it on no testcase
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
