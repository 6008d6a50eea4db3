#include "project/playable.h"

#include <stdio.h>

static const cy_function *find_with_code(const cy_class *cls, const char *name) {
    const cy_function *function = cy_class_find_function(cls, NULL, name);
    return function && cy_entry_has_code(&function->entry) ? function : NULL;
}

const cy_function *cy_find_playable(const cy_class *cls, const char *name) {
    const cy_function *function = find_with_code(cls, name);
    char received[256];
    if (!function && snprintf(received, sizeof received, "Receive%s", name) < (int)sizeof received)
        function = find_with_code(cls, received);
    return function;
}
