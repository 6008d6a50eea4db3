#include "save/reader.h"

#include <string.h>

bool cy_save_refuse(cy_save_reader *reader, cy_status status, const char *code, const char *format, ...) {
    if (!cy_save_is_sound(reader))
        return false;
    va_list arguments;
    va_start(arguments, format);
    cy_vreport(reader->diagnostics, CY_ERROR, code, (cy_place){0}, format, arguments);
    va_end(arguments);
    reader->status = status;
    return false;
}

bool cy_save_damaged(cy_save_reader *reader, const char *what) {
    return cy_save_refuse(reader, CY_UNREADABLE, "damaged-save",
                          "the saved game is damaged before byte %llu: %s",
                          (unsigned long long)(reader->next - reader->start), what);
}

bool cy_save_expect(cy_save_reader *reader, bool condition, const char *otherwise) {
    return condition ? cy_save_is_sound(reader) : cy_save_damaged(reader, otherwise);
}

static size_t bytes_left(const cy_save_reader *reader) {
    return (size_t)(reader->end - reader->next);
}

uint64_t cy_save_get(cy_save_reader *reader, size_t size) {
    if (!cy_save_expect(reader, size <= bytes_left(reader), "it ends too soon"))
        return 0;
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++)
        number |= (uint64_t)*reader->next++ << 8 * i;
    return number;
}

void cy_save_get_bits(cy_save_reader *reader, void *value, size_t size) {
    uint64_t whole = cy_save_get(reader, size);
    if (size == sizeof whole)
        memcpy(value, &whole, size);
    else if (size == sizeof(uint32_t))
        memcpy(value, &(uint32_t){(uint32_t)whole}, size);
    else
        *(uint8_t *)value = (uint8_t)whole;
}

double cy_save_get_double(cy_save_reader *reader) {
    double value;
    cy_save_get_bits(reader, &value, sizeof value);
    return value;
}

bool cy_save_get_bool(cy_save_reader *reader) {
    uint64_t byte = cy_save_get(reader, 1);
    return cy_save_expect(reader, byte <= 1, "a bool is neither 0 nor 1") && byte;
}

uint32_t cy_save_get_count(cy_save_reader *reader, size_t least) {
    uint32_t count = (uint32_t)cy_save_get(reader, 4);
    bool fits = count <= INT32_MAX && count <= bytes_left(reader) / least;
    return cy_save_expect(reader, fits, "a count is more than the rest could hold") ? count : 0;
}

uint32_t cy_save_get_number(cy_save_reader *reader, uint32_t count) {
    uint32_t number = (uint32_t)cy_save_get(reader, 4);
    return cy_save_expect(reader, number <= count, "it refers past the end of a list") ? number : 0;
}

uint32_t cy_save_get_entry(cy_save_reader *reader, uint32_t count) {
    uint32_t number = cy_save_get_number(reader, count);
    cy_save_expect(reader, number, "a reference is missing");
    return number;
}

const char *cy_save_get_chars(cy_save_reader *reader, uint32_t *length) {
    *length = cy_save_get_count(reader, 1);
    const char *chars = (const char *)reader->next;
    reader->next += *length;
    if (!cy_save_expect(reader, cy_utf8_valid_length(chars, *length) == *length, "a string is not UTF-8"))
        *length = 0;
    return chars;
}

const char *cy_save_get_name(cy_save_reader *reader) {
    uint32_t length;
    const char *chars = cy_save_get_chars(reader, &length);
    const char *name = cy_save_expect(reader, !memchr(chars, 0, length), "a name has a zero byte")
                           ? cy_arena_chars(&reader->arena, chars, length)
                           : NULL;
    return name ? name : "";
}

bool cy_save_afford(cy_save_reader *reader, uint64_t size) {
    if (!cy_save_expect(reader, size <= reader->allowance, "it claims more values than it could hold"))
        return false;
    reader->allowance -= size;
    return true;
}

void cy_save_note_use(cy_save_reader *reader, const void *part) {
    if (part)
        cy_table_put(&reader->arena.heap, &reader->used, cy_key_of_pointer(part), part);
}

const cy_class *cy_save_need_class(cy_save_reader *reader, const cy_saved_name *name) {
    if (!name->loaded)
        cy_save_refuse(reader, CY_REFUSED, "unknown-class",
                       "the saved game needs the class %s, which is not loaded", name->name);
    return name->loaded;
}
