// The C back end: one class's statements as C11.
//
// A file is the prelude, then the text of any number of classes. The same statements always give the same
// text, which holds no address and no path.
#ifndef CY_COMPILER_C_SOURCE_H
#define CY_COMPILER_C_SOURCE_H

#include "compiler/statements.h"

typedef enum cy_link_kind {
    CY_LINK_TYPE,         // A cy_type
    CY_LINK_CLASS,        // A cy_class
    CY_LINK_FUNCTION,     // A cy_function: a library's, a generic's instance, a method or an external
    CY_LINK_VARIABLE,     // A cy_field of `owner`
    CY_LINK_SITE,         // A cy_site
    CY_LINK_RESUME_POINT, // A cy_resume_point of this class's code
    CY_LINK_CONSTANT,     // A value of `type` that the text cannot spell, such as a string or a class
} cy_link_kind;

// What one of the pointers that the text reads must point at.
typedef struct cy_link {
    cy_link_kind kind;
    const void *target;
    const cy_type *type;
    const cy_class *owner;
} cy_link;

// In its class code's arena.
typedef struct cy_c_source {
    const char *text;
    size_t length;
    // An identifier that no other class's text has. The text defines `static const cy_aot_class` of this
    // name.
    const char *symbol;
    CY_LIST(cy_link) links;
    CY_LIST(cy_entry *) entries; // Each is the `entry` of a cy_compiled_function or a cy_resume_point
} cy_c_source;

// Sets module->code->c_source, and changes no statement. False when out of memory.
bool cy_generate_c(cy_module *module);

// What the texts need before them. It includes only standard headers, and links against only libc and libm.
void cy_write_c_prelude(cy_text *text);

#endif
