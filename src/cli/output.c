// Results go to standard output and all else to standard error, in the order that they happen.
#include "cli/cli.h"
#include "cli/progress.h"

#include <stdio.h>
#include <string.h>

void cy_cli_disarm(char *chars, size_t length, const char *kept) {
    for (size_t at = 0; at < length; at++) {
        uint8_t byte = (uint8_t)chars[at];
        if (byte == 0xc2 && at + 1 < length && ((uint8_t)chars[at + 1] & 0xe0) == 0x80) // U+0080 to U+009F
            chars[at] = chars[at + 1] = '?';
        else if ((byte < ' ' || byte == 0x7f) && !(byte && strchr(kept, byte)))
            chars[at] = '?';
    }
}

bool cy_cli_complain(const char *format, ...) {
    cy_heap heap = {0};
    cy_text message = {.heap = &heap};
    va_list arguments;
    va_start(arguments, format);
    cy_text_vformat(&message, format, arguments);
    va_end(arguments);
    cy_cli_disarm(message.chars, message.length, "");
    cy_progress_clear();
    fflush(stdout);
    fprintf(stderr, "cyano: %s\n", heap.failed ? "out of memory" : cy_text_string(&message));
    cy_text_free(&message);
    return false;
}

void cy_cli_log(void *user, const cy_diagnostic *diagnostic) {
    (void)user;
    cy_heap heap = {0};
    cy_text line = {.heap = &heap};
    cy_diagnostic_write(&line, diagnostic);
    cy_progress_clear();
    fflush(stdout);
    if (heap.failed)
        fprintf(stderr, "%s: out of memory while writing a message [%s]\n",
                cy_severity_name(diagnostic->severity), diagnostic->code);
    else
        fprintf(stderr, "%s\n", cy_text_string(&line));
    cy_text_free(&line);
    if (cy_equal(diagnostic->code, "out-of-memory"))
        cy_cli_complain("the limit on memory is set by --max-memory, and is 4G by default");
}

void cy_cli_log_all(const cy_diagnostics *diagnostics) {
    bool has_said_so = false;
    cy_progress_clear();
    CY_EACH (const cy_diagnostic, diagnostic, diagnostics->list) {
        has_said_so |= cy_equal(diagnostic->code, "out-of-memory");
        cy_cli_log(NULL, diagnostic);
    }
    if (diagnostics->arena.heap.failed && !has_said_so)
        cy_cli_complain("out of memory: the limit is set by --max-memory");
}

void cy_cli_print_line(const char *chars, size_t length) {
    cy_progress_make_room();
    if (length)
        fwrite(chars, 1, length, stdout);
    putchar('\n');
}

void cy_cli_print_safely(cy_text *line) {
    cy_cli_disarm(line->chars, line->length, "");
    cy_cli_print_line(line->chars, line->length);
}

void cy_cli_print_lines_safely(cy_text *lines) {
    cy_cli_disarm(lines->chars, lines->length, "\n\t");
    cy_progress_make_room();
    fputs(cy_text_string(lines), stdout);
}

bool cy_cli_check_written(const char *path, int error) {
    return !error || cy_cli_complain("%s cannot be written: %s", path, strerror(error));
}
