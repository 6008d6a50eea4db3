#include "support/testing.h"

#include <string.h>

uint32_t random_below(uint64_t *seed, uint32_t bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(((*seed >> 32) * bound) >> 32);
}

void append_chars(char *buffer, size_t size, const char *chars, size_t length) {
    size_t used = strlen(buffer);
    assert_true(used + length < size);
    memcpy(buffer + used, chars, length);
    buffer[used + length] = '\0';
}

void restore_quotes(char *text) {
    while ((text = strchr(text, '\'')))
        *text = '"';
}
