// Well-typed programs, chosen by a string of bytes. They aim at what an optimiser can get wrong: values that
// are read twice, aliases, faults, overrides, jumps, and calls that change what their caller is reading.
//
// Each choice takes one byte. Past the end every byte is 0, which is the simplest choice. No two choices are
// made in the arguments of one call, whose order differs from one C compiler to the next.
#ifndef CY_TESTS_FUZZ_PROGRAM_MAKER_H
#define CY_TESTS_FUZZ_PROGRAM_MAKER_H

#include "graph/document.h"
#include "types/registry.h"

#include <jansson.h>

// The .bp.json documents, as an array. BP_Child extends BP_Parent, whose variable Friend is for another such
// object. Whatever could go on for ever spends the variable Fuel, which starts empty.
json_t *make_program(cy_registry *library, const uint8_t *bytes, size_t size);

// The rest is shared by program_maker.c, program_values.c and program_steps.c.

// clang-format off
typedef enum sort {
    INT, BOOL, STRING, DOUBLE, ITEM, INTS, BYTE, INT64, FLOAT, NAME, TEXT, VECTOR, MOOD, CRATE, OBJECT,
    STRINGS, ITEMS, VECTORS, DOUBLES, WORDS_BY_INT, ITEMS_BY_WORD, INT_SET, SORT_COUNT
} sort;
// clang-format on

typedef struct sort_row {
    const char *type;
    const char *literals[12]; // Ended by NULL
    bool is_container;
    sort item, value; // Of a map, `item` is the key
} sort_row;

typedef struct member_row {
    sort owner;
    const char *name;
    sort sort;
} member_row;

enum { MEMBER_COUNT = 8, MOST_PARAMETERS = 3, CALLEE_COUNT = 7 };
extern const sort_row sorts[SORT_COUNT];
extern const member_row members[MEMBER_COUNT];

typedef enum callee_kind { FUNCTION, PURE_FUNCTION, EVENT, MACRO } callee_kind;

typedef struct callee {
    const char *name;
    callee_kind kind;
    bool spends_fuel; // So it may call any other. The rest call only earlier ones.
    unsigned input_count, output_count;
    sort inputs[MOST_PARAMETERS], outputs[MOST_PARAMETERS];
    bool is_reference[MOST_PARAMETERS];
} callee;

// The graph in hand. Pins are kept as "node.pin".
typedef struct body {
    const callee *owner;
    unsigned reach; // How many of the callees it may call
    json_t *nodes, *locals;
    cy_names known[SORT_COUNT], references[SORT_COUNT]; // Outputs that may be read again, and written
    cy_names entrances;                                 // Execution inputs that may be jumped to
    json_t *ends; // The execution outputs that lead to the next step, each as [node, pin]
} body;

typedef struct maker {
    const uint8_t *bytes, *end;
    cy_arena arena;
    cy_registry *library;
    callee callees[CALLEE_COUNT];
    body body;
} maker;

// program_values.c

unsigned pick(maker *self, unsigned count);
sort pick_sort(maker *self);
const char *pick_literal(maker *self, sort wanted);
const char *pick_variable(maker *self, sort wanted);
const char *numbered(maker *self, const char *prefix, unsigned number);
// `target` may be NULL.
json_t *add_node(maker *self, const char *kind, const char *target);
// With a NULL `pin`, the node's first.
const char *pin_of(maker *self, const json_t *node, const char *pin);
// Gives the pin.
const char *remember(maker *self, sort given, const json_t *node, const char *pin);
void set_wire(json_t *node, const char *pin, const char *from);
void set_literal(json_t *node, const char *pin, const char *literal);
// These give an input a wire; a wire or a literal; a wire from what can be written; and a likely index.
void feed(maker *self, json_t *node, const char *pin, sort wanted, int depth);
void fill(maker *self, json_t *node, const char *pin, sort wanted, int depth);
void feed_place(maker *self, json_t *node, const char *pin, sort wanted);
void fill_index(maker *self, json_t *node, const char *pin, int depth);
// Now and then, makes the node work on another object.
void aim(maker *self, json_t *node);
json_t *add_call(maker *self, const callee *target, int depth);

// program_steps.c

// Adds the nodes of `body.owner`, after its entry, which is the last node so far.
void add_body(maker *self);

#endif
