// The C syntax of the tables.
#include "compiler/c/text.h"
#include "project/export_c/writer.h"

#include <inttypes.h>
#include <string.h>

enum { LONGEST_LITERAL = 4095, CHARS_ON_A_LINE = 16 };

void cy_export_line(cy_text *text, int depth) {
    if (text->length && text->chars[text->length - 1] == ' ')
        cy_text_truncate(text, text->length - 1);
    cy_text_format(text, "\n%*s", depth * 4, "");
}

void cy_export_chars(cy_text *text, const char *chars, size_t length) {
    if (length < LONGEST_LITERAL) {
        cy_c_add_string(text, chars, length);
        return;
    }
    cy_text_add(text, "(const char[]){");
    for (size_t i = 0; i < length; i++)
        cy_text_format(text, "%s'\\%o',", i % CHARS_ON_A_LINE ? "" : "\n", (unsigned char)chars[i]);
    cy_text_add(text, "0}");
}

static void add_string(cy_text *text, const char *string) {
    cy_export_chars(text, string, strlen(string));
    cy_text_add(text, ", ");
}

void cy_export_string(cy_text *text, const char *member, const char *string) {
    if (!string)
        return;
    cy_text_format(text, ".%s = ", member);
    add_string(text, string);
}

void cy_export_number(cy_text *text, const char *member, int64_t number) {
    if (number)
        cy_text_format(text, ".%s = %" PRId64 ", ", member, number);
}

void cy_export_key(cy_text *text, const char *member, uint64_t key) {
    cy_text_format(text, ".%s = 0x%016" PRIx64 ", ", member, key);
}

void cy_export_names(cy_text *text, const char *member, const char *const *names) {
    if (!names || !*names)
        return;
    cy_text_format(text, ".%s = (const char *const[]){", member);
    for (; *names; names++)
        add_string(text, *names);
    cy_text_add(text, "0}, ");
}

bool cy_export_open_list(cy_text *text, const char *noun, const char *member, const char *type,
                         uint32_t count) {
    if (count)
        cy_text_format(text, ".%s_count = %" PRIu32 ", .%s = (const %s[]){", noun, count, member, type);
    return count != 0;
}

void cy_export_close(cy_text *text) {
    if (text->length >= 2 && memcmp(text->chars + text->length - 2, ", ", 2) == 0)
        cy_text_truncate(text, text->length - 2);
    cy_text_add(text, "}, ");
}

bool cy_export_find(const cy_export_table *table, const void *thing, uint32_t *index) {
    uintptr_t number = (uintptr_t)cy_table_get(&table->indices, cy_key_of_pointer(thing));
    *index = (uint32_t)number - 1;
    // Without memory nothing is remembered, and nothing more is tried.
    return number || table->rows.heap->failed;
}

uint32_t cy_export_add(cy_export_table *table, const void *thing) {
    cy_table_put(table->rows.heap, &table->indices, cy_key_of_pointer(thing),
                 (void *)((uintptr_t)table->count + 1));
    cy_export_line(&table->rows, 1);
    cy_text_format(&table->rows, "[%" PRIu32 "] = {", table->count);
    return table->count++;
}
