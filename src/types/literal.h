// Values to and from Unreal's spelling: 3, true, some text, (1,2,3), ("a","b"), (X=1,Y=2,Z=3), Red.
#ifndef CY_TYPES_LITERAL_H
#define CY_TYPES_LITERAL_H

#include "types/registry.h"
#include "types/value.h"

// Replaces a valid value, allocating from the registry's heap. The empty literal is the zero value, and a
// member that a struct's literal leaves out has its default. A string at the top level is taken as it stands.
// A path to an unknown class adds it as an inferred one.
// Objects cannot be spelled, so whatever stands for one gives None. On failure the value is still valid and
// the cause is added to `problem`.
bool cy_value_parse(cy_registry *registry, const cy_type *type, const char *literal, void *value,
                    cy_text *problem);

typedef struct cy_write_options {
    bool exact; // Reals keep every digit, and enums give their name in place of their label
    // Adds a live object's name, or None. Without it every object is None.
    void (*name_object)(void *user, cy_text *text, cy_object object);
    void *user;
} cy_write_options;

// The spelling that cy_value_parse reads.
void cy_value_write(cy_text *text, const cy_type *type, const void *value, const cy_write_options *options);

#endif
