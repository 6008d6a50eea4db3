// Statements: what nodes are lowered to, the optimiser rewrites, and back ends translate.
//
// A statement goes on to the next unless it jumps. Each call has a flow stack of its own, empty at first.
// Every slot of a frame, other than an input, starts each call as its type's zero value; a back end need
// only see to those that may be read before they are written.
#ifndef CY_COMPILER_STATEMENTS_H
#define CY_COMPILER_STATEMENTS_H

#include "runtime/code.h"
#include "types/registry.h"

typedef enum cy_storage {
    CY_STORAGE_CONSTANT,  // `value`, which lives as long as the class's code. Never written.
    CY_STORAGE_TEMPORARY, // In the frame: a pure node's output or the compiler's own, new for each consumer
    CY_STORAGE_LOCAL,     // In the frame: a function's local, macro state or impure output
    CY_STORAGE_PARAMETER, // In the frame, at `offset`. The events of one unit overlay theirs.
    CY_STORAGE_OBJECT,    // At `offset` from self's cy_instance: a variable, graph state, or self's handle
} cy_storage;

// Distinct slots never overlap, except that a reference may point into any slot.
typedef struct cy_slot {
    cy_storage storage;
    // The frame holds the address of the value. An operand means the value, except as the first operand of
    // ArrayGetByRef and FieldByRef, which set the address. Only a temporary or a parameter is a reference.
    bool is_reference;
    bool is_output; // Of a parameter: the caller reads it after the return
    // Of a by-value input: the unit neither writes nor takes it, so a back end may read the caller's original
    // in place of a copy if that cannot change during the call.
    bool is_only_read;
    const cy_type *type;
    const char *name; // For listings. May be NULL.
    int32_t offset;
    const void *value;
    uint32_t index; // In its unit's list
} cy_slot;

// A slot, or a member of the struct that it holds.
typedef struct cy_operand {
    cy_slot *slot;
    const cy_type *type;
    uint32_t offset;
    // Of a value that owns memory, and that this statement only reads: nothing reads it again before it is
    // replaced. A back end may take it in place of a copy, leaving all zero bytes, or may ignore this.
    bool is_last_use;
} cy_operand;

// X(enumerator, name in listings). The comments give the operands; the result comes first.
// clang-format off
#define CY_STATEMENTS(X) \
    X(NOP,              "Nop") \
    X(DEBUG_SITE,       "DebugSite")         /* Has `comment`, or else a `probe` and the slots that it shows */ \
    X(ASSIGNMENT,       "Assignment")        /* to, from: of the same layout */ \
    X(CONVERT,          "Convert")           /* to, from: as cy_value_convert */ \
    X(CALL_FUNCTION,    "CallFunction")      /* one for each parameter, then the target if `dispatch` has one */ \
    X(DYNAMIC_CAST,     "DynamicCast")       /* to, from: None unless it is a live object of to's class */ \
    X(META_CAST,        "MetaCast")          /* to, from: the same for class references */ \
    X(OBJECT_TO_BOOL,   "ObjectToBool")      /* bool, a live object or a class? */ \
    X(CREATE_ARRAY,     "CreateArray")       /* array, its items... */ \
    X(ARRAY_GET,        "ArrayGet")          /* item, array, index. A bad index faults and gives the zero value. */ \
    X(ARRAY_GET_BY_REF, "ArrayGetByRef")     /* reference, array, index, spare */ \
    X(FIELD_BY_REF,     "FieldByRef")        /* reference, object, spare; has `variable` and `owner` */ \
    X(GOTO,             "UnconditionalGoto") \
    X(GOTO_IF_NOT,      "GotoIfNot")         /* condition */ \
    X(PUSH_STATE,       "PushState")         /* Pushes `target` on the flow stack; has `key` */ \
    X(END_OF_THREAD,    "EndOfThread")       /* Pops and jumps, or returns if the flow stack is empty */ \
    X(RETURN,           "Return")            /* Drops whatever is pending */
// clang-format on

// On a bad index, or an object that is None or not of the owner's class, the two ByRef statements fault,
// reset the spare temporary and point at that. So a read gives the zero value and a write is lost.
//
// A reference to an array's element is used at once: no graph runs and no array is resized while it is live,
// except by the contained native that it is passed to. Other references are good for the whole call.

typedef enum cy_statement_kind {
#define CY_ROW(kind, name) CY_STATEMENT_##kind,
    CY_STATEMENTS(CY_ROW)
#undef CY_ROW
} cy_statement_kind;

// A call's by-value inputs have the layout of their parameters and are copied to a compiled callee. Its
// outputs are written after it returns. A native's outputs never overlap its inputs, unless it is an
// intrinsic with an expression or STRING_CONCAT. A method with neither code nor native gives zero values.
typedef enum cy_dispatch {
    CY_DISPATCH_DIRECT,  // This very function, with the caller's self
    CY_DISPATCH_SELF,    // Self's override of it
    CY_DISPATCH_TARGET,  // The target's. On None, or not a function->cls, it faults and gives zero values
    CY_DISPATCH_MESSAGE, // The same without the fault
} cy_dispatch;

#define CY_NO_TARGET UINT32_MAX

typedef struct cy_statement {
    cy_statement_kind kind;
    cy_dispatch dispatch;
    uint32_t target; // A statement's index, or CY_NO_TARGET
    uint32_t operand_count;
    cy_operand *operands;
    const cy_site *site; // Never NULL
    union {
        struct {
            const cy_function *function;
            const cy_resume_point *resume; // Of a latent function
        };
        struct {
            const cy_field *variable;
            const cy_class *owner;
        };
        struct {
            const char *comment;
            struct cy_probe *probe; // compiler/probes.h. The optimiser and the C back end never meet one.
        };
        cy_key key; // Of what is pending, by path, node and pin
    };
} cy_statement;

// One of the two is set. The back end fills in its cy_entry.
typedef struct cy_unit_entry {
    cy_compiled_function *function;
    cy_resume_point *resume;
    uint32_t statement;
} cy_unit_entry;

// One function, or those events of the event graph that share nodes. Statements are in reverse postorder,
// with a pushed target after all that runs before it, so only a real loop jumps backward. The last never goes
// on.
typedef struct cy_unit {
    const char *name;
    CY_LIST(cy_statement) statements;
    CY_LIST(cy_slot *) slots;
    CY_LIST(cy_unit_entry) entries;
    bool spares_originals; // Nothing that it does can change what its by-value inputs were copied from
} cy_unit;

// One Blueprint on its way through the compiler.
typedef struct cy_module {
    cy_arena arena; // Units, slots and operands. What the running program needs is in `code`.
    cy_registry *registry;
    cy_class_code *code;
    CY_LIST(cy_unit *) units;
    const struct cy_drawn_class *drawn; // NULL unless it has probes
} cy_module;

// Adds to the unit a slot like this one. NULL when out of memory.
cy_slot *cy_unit_add_slot(cy_module *module, cy_unit *unit, cy_slot like);

static inline cy_operand cy_operand_of(cy_slot *slot) {
    return (cy_operand){.slot = slot, .type = slot->type};
}

// The unit's own: not a parameter, a constant or part of the object.
static inline bool cy_slot_is_private(const cy_slot *slot) {
    return slot->storage == CY_STORAGE_TEMPORARY || slot->storage == CY_STORAGE_LOCAL;
}

static inline bool cy_slot_is_in_frame(const cy_slot *slot) {
    return slot->storage != CY_STORAGE_CONSTANT && slot->storage != CY_STORAGE_OBJECT;
}

static inline bool cy_is_constant(cy_operand operand) {
    return operand.slot->storage == CY_STORAGE_CONSTANT;
}

static inline const void *cy_constant_value(cy_operand constant) {
    return (const char *)constant.slot->value + constant.offset;
}

typedef enum cy_access {
    CY_READS = 1,
    CY_WRITES = 2,
    CY_BINDS = 4, // Sets the reference's address
    CY_ADDRESSES =
        8, // Its address outlasts the statement, as the array's and the spare's do in ArrayGetByRef
} cy_access;

// What the statement does with that operand: any of cy_access.
unsigned cy_statement_access(const cy_statement *statement, uint32_t operand);

static inline bool cy_statement_goes_on(const cy_statement *statement) {
    return statement->kind != CY_STATEMENT_GOTO && statement->kind != CY_STATEMENT_END_OF_THREAD &&
           statement->kind != CY_STATEMENT_RETURN;
}

static inline void cy_statement_remove(cy_statement *statement) {
    *statement = (cy_statement){.kind = CY_STATEMENT_NOP, .target = CY_NO_TARGET, .site = statement->site};
}

// `operands` has the two, and must last as long as the statement.
static inline cy_statement cy_assignment(cy_operand *operands, const cy_site *site) {
    return (cy_statement){.kind = CY_STATEMENT_ASSIGNMENT,
                          .target = CY_NO_TARGET,
                          .operand_count = 2,
                          .operands = operands,
                          .site = site};
}

#endif
