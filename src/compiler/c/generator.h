// What the parts of the C back end share.
//
// Each unit becomes one C function, in which `run`, `room` and `loops` (see the prelude) and `self` are
// always in scope. Strings that these functions return last for the unit, and are empty when out of memory.
#ifndef CY_COMPILER_C_GENERATOR_H
#define CY_COMPILER_C_GENERATOR_H

#include "compiler/bytecode/usage.h"
#include "compiler/c/source.h"
#include "compiler/call_facts.h"

typedef enum cy_c_style {
    CY_C_TYPED,   // One entry, whose parameters are the C function's, so that the class can call it directly
    CY_C_GENERAL, // Takes the number of an entry, and pointers to its arguments
    // The same, but too large for the C stack or for a C compiler. Its variables are in a block from the
    // heap, and its statements are dealt among several functions.
    CY_C_SPREAD,
} cy_c_style;

typedef struct cy_c_routine {
    const cy_unit *unit;
    const char *name;
    cy_c_style style;
    bool has_detour; // The function that stands in for a typed one, where a direct call will not do
} cy_c_routine;

// The C variable that holds a slot of the frame.
typedef struct cy_c_variable {
    cy_slot slot; // Stands for it in operands
    const char *name;
    uint32_t offset; // In a spread unit's frame
    bool is_input, is_read, is_written;
    bool reads_start;
    bool is_borrowed; // An input that shares its caller's memory
    // Its address is taken freely. Any other is copied for each service, so that it can stay in registers.
    bool is_pinned;
    const char *copy; // While there is one
    bool copy_is_written;
} cy_c_variable;

// The labels of the C function that is being written, other than those of statements.
enum { CY_C_STOP = 1, CY_C_DONE = 2, CY_C_DISPATCH = 4, CY_C_LEAVE = 8 };

typedef struct cy_c_generator {
    cy_module *module;
    cy_c_source *source;
    cy_arena arena;
    const char *suffix; // Ends every name at file scope
    cy_text types, declarations, definitions;
    cy_text *out;
    int indent;
    cy_table links, spellings;
    cy_table typed_routines; // By cy_function

    // The rest is for one unit.
    cy_arena scratch;
    const cy_c_routine *routine;
    cy_usage usage;
    CY_LIST(cy_c_variable *) variables;
    cy_c_variable **by_slot;
    cy_table parameters;
    uint32_t frame_size;
    CY_LIST(cy_c_variable *) copied;
    uint32_t first, end; // The statements of the C function
    uint8_t *arrivals;   // For each statement, how control comes to it
    unsigned labels_used;
    const cy_site *site;
} cy_c_generator;

static inline bool cy_c_has_memory(const cy_c_generator *g) {
    return !g->arena.heap.failed && !g->scratch.heap.failed && !g->module->code->arena.heap.failed;
}

// writer.c

const char *cy_c_format(cy_c_generator *g, const char *format, ...) CY_PRINTF(2, 3);
// One line, indented by the braces that start and end lines.
void cy_c_line(cy_c_generator *g, const char *format, ...) CY_PRINTF(2, 3);
void cy_c_comment(cy_c_generator *g, const char *words);
// `<prefix><number>_<name>`, of any name or NULL.
const char *cy_c_name(cy_c_generator *g, char prefix, uint32_t number, const char *name);
// The same for file scope. It lasts for the class.
const char *cy_c_file_name(cy_c_generator *g, char prefix, uint32_t number, const char *name);
uint32_t cy_c_link_index(cy_c_generator *g, cy_link link);
// The expression for a link that needs no type or owner. "NULL" for NULL.
const char *cy_c_link(cy_c_generator *g, cy_link_kind kind, const void *target);
uint32_t cy_c_site_index(cy_c_generator *g);
// `goto stop` if the condition holds.
void cy_c_stop_if(cy_c_generator *g, const char *condition);
// Follows whatever may have allocated, faulted or called a native.
void cy_c_check(cy_c_generator *g);

// types.c

const char *cy_c_type(cy_c_generator *g, const cy_type *type);
// Whether C knows only the size of its values, and not their members.
bool cy_c_is_opaque(cy_c_generator *g, const cy_type *type);
// Of a struct that is not opaque.
const char *cy_c_member(cy_c_generator *g, const cy_type *type, uint32_t index);
bool cy_c_is_scalar(const cy_type *type);
// An initialiser of zero bytes.
const char *cy_c_zero(const cy_type *type);

// literals.c

// NULL if the value needs a link.
const char *cy_c_literal(cy_c_generator *g, const cy_type *type, const void *value);

// variables.c

cy_c_style cy_c_choose_style(const cy_unit *unit);
// False when out of memory.
bool cy_c_find_variables(cy_c_generator *g);
cy_c_variable *cy_c_parameter(cy_c_generator *g, const cy_function *function, uint32_t index);
void cy_c_declare_variables(cy_c_generator *g);
// Gives a zero value that is not all zero bytes to those that need one.
void cy_c_start_variables(cy_c_generator *g);
void cy_c_release_variables(cy_c_generator *g);

// operands.c

// An lvalue, unless the operand is a constant.
const char *cy_c_value(cy_c_generator *g, cy_operand operand);
// The lvalue of that type at an address.
const char *cy_c_at(cy_c_generator *g, const cy_type *type, const char *address);
// The address that a reference holds, as an lvalue.
const char *cy_c_binding(cy_c_generator *g, const cy_slot *reference);
// For a service, with any of cy_access. It may be that of a copy, which it then declares, so a block must be
// open.
const char *cy_c_address(cy_c_generator *g, cy_operand operand, unsigned access);
// Follows the service: takes back the copies that it wrote.
void cy_c_end_copies(cy_c_generator *g);

// values.c

// Calls a service that takes the operand's type and address, and then `rest`, in a block of its own.
void cy_c_apply(cy_c_generator *g, const char *service, cy_operand operand, const char *rest);
void cy_c_destroy(cy_c_generator *g, cy_operand operand);
// `from` is an lvalue in memory.
void cy_c_assign_from(cy_c_generator *g, cy_operand to, const char *from);
const char *cy_c_element(cy_c_generator *g, cy_operand array, const char *index);
// Opens a block for when the array has the index.
void cy_c_if_has_index(cy_c_generator *g, cy_operand array, cy_operand index);
void cy_c_value_statement(cy_c_generator *g, const cy_statement *statement);

// intrinsics.c

// False if the call has no shorter way.
bool cy_c_intrinsic(cy_c_generator *g, const cy_statement *statement);

// calls.c

void cy_c_call(cy_c_generator *g, const cy_statement *statement);
// Of an intrinsic's native, when the shorter way will not do. A block must be open.
void cy_c_call_rarely(cy_c_generator *g, const cy_statement *statement);

// signatures.c

// The member of a typed routine's result, or its C parameter.
const char *cy_c_parameter_name(cy_c_generator *g, const cy_function *function, uint32_t index);
const char *cy_c_signature(cy_c_generator *g, const cy_c_routine *routine);
void cy_c_declare_typed(cy_c_generator *g, const cy_c_routine *routine);
void cy_c_define_detour(cy_c_generator *g, cy_c_routine *routine);
// Defines `<routine>_<entry>`, a cy_aot_entry.
void cy_c_define_entry(cy_c_generator *g, const cy_c_routine *routine, uint32_t entry);

// flow.c

// How many statements each function of a spread unit has.
enum { CY_C_PART_LENGTH = 128 };

// False when out of memory.
bool cy_c_find_arrivals(cy_c_generator *g);
// Those from `first` to `end`. If the function has `at`, its dispatch follows them.
void cy_c_statements(cy_c_generator *g);
// Writes the label if something has jumped to it.
bool cy_c_label(cy_c_generator *g, unsigned label);

// routines.c

void cy_c_define_routine(cy_c_generator *g, const cy_c_routine *routine);

static inline const cy_function *cy_c_function_of(const cy_unit *unit, uint32_t entry) {
    return unit->entries.items[entry].function ? unit->entries.items[entry].function->function : NULL;
}

static inline bool cy_c_is_reference(const cy_function *function, uint32_t parameter) {
    return parameter < function->input_count && (function->parameters[parameter].flags & CY_FIELD_REFERENCE);
}

#endif
