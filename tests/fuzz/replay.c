// Stands in for libFuzzer: gives the target each file that is named, and each file in a folder that is.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)

#include "fuzz/fuzzing.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

static int replay(const char *path, const struct stat *about, int kind) {
    if (kind == FTW_D)
        return 0;
    fprintf(stderr, "%s\n", path);
    // Of the exact size, so that the sanitizer sees a read past the end.
    size_t size = (size_t)about->st_size;
    uint8_t *data = malloc(size ? size : 1);
    FILE *file = fopen(path, "rb");
    REQUIRE(data && file && fread(data, 1, size, file) == size);
    fclose(file);
    LLVMFuzzerTestOneInput(data, size);
    free(data);
    return 0;
}

int main(int count, char **arguments) {
    REQUIRE(count > 1);
    for (int i = 1; i < count; i++)
        REQUIRE(ftw(arguments[i], replay, 8) == 0);
    return 0;
}
