// A world under small caps, which keeps quiet and must give back all its memory.
#ifndef CY_TESTS_SANDBOX_H
#define CY_TESTS_SANDBOX_H

#include "base/text.h"
#include "fuzz/fuzzing.h"
#include "project/project.h"

// It must not move while it is open.
typedef struct fuzz_sandbox {
    cy_world *world;
    size_t bytes;  // That the world holds
    size_t errors; // That it has logged
} fuzz_sandbox;

cy_world *fuzz_sandbox_open(fuzz_sandbox *sandbox);
void fuzz_sandbox_close(fuzz_sandbox *sandbox);
// Loads and compiles one file. A failure must have been explained.
cy_status fuzz_sandbox_load(fuzz_sandbox *sandbox, const char *name, const char *bytes, size_t size);
// The value of an object's variable, with every digit.
void fuzz_add_variable(cy_text *text, cy_world *world, cy_object object, const char *name);

// The input up to its first zero byte, with no room to spare. Free it.
char *fuzz_terminated(const uint8_t *data, size_t size);
bool fuzz_is_utf8(const char *string);
void fuzz_add_json_string(cy_text *text, const char *string);
// Shows both, if they differ.
bool fuzz_same_text(const cy_text *a, const cy_text *b);

#endif
