// The instruction set. One row defines an opcode: the enum, the dispatch table and the listing derive from
// it.
//
// An instruction is its opcode and then its operands, in 32-bit words. A row spells each operand as a letter:
//     r  a register: a byte offset into the frame      s  a byte offset from self
//     p  a cy_location, which can name any value       n  a count, then that many locations
//     b, i, l, d, v  a byte, int, int64, double or vector, in the instruction itself
//     j  a jump, in words from this operand            c  a cy_call_point
//     t  a type     f  a function     m  a class's variable     o  a class     g  a cy_probe
// The result comes first. The forms of one operation follow each other, so the back end can count from the
// first.
#ifndef CY_RUNTIME_OPCODES_H
#define CY_RUNTIME_OPCODES_H

#include "runtime/intrinsics.h"

// clang-format off

#define CY_BASIC_OPCODES                                                                                    \
    CY_OPCODE(DEBUG_SITE,          "g")                                                                     \
    CY_OPCODE(COPY,                "ppi")   /* to, from, size */                                            \
    CY_OPCODE(CLEAR,               "ri")    /* to, size */                                                  \
    CY_OPCODE(RESET,               "rt")                                                                    \
    CY_OPCODE(ASSIGN,              "ppt")                                                                   \
    CY_OPCODE(ASSIGN_STRING,       "pp")                                                                    \
    CY_OPCODE(TAKE,                "prt")   /* Moves an output that owns memory out of the callee's frame */ \
    CY_OPCODE(SWAP,                "pri")   /* to, from, size: an assignment at the value's last use */     \
    CY_OPCODE(OFFER,               "rpii")  /* A cy_input_offer, then which of them it is */                  \
    CY_OPCODE(END_OFFERS,          "")      /* Follows the call that they were for */                       \
    CY_OPCODE(ARRAY_ADD_TAKEN,     "pprt")  /* index, array, item. These two are followed as ARRAY_ADD is. */ \
    CY_OPCODE(ARRAY_SET_TAKEN,     "prrt")  /* array, index, item */                                        \
    CY_OPCODE(ADDRESS,             "rp")                                                                    \
    CY_OPCODE(CONVERT,             "ptpt")                                                                  \
    CY_OPCODE(DYNAMIC_CAST,        "ppo")                                                                   \
    CY_OPCODE(META_CAST,           "ppo")                                                                   \
    CY_OPCODE(IS_OBJECT,           "pp")                                                                    \
    CY_OPCODE(IS_CLASS,            "pp")                                                                    \
    CY_OPCODE(FIELD_ADDRESS,       "rprom") /* reference, object, spare, owner, variable */                 \
    CY_OPCODE(CREATE_ARRAY,        "ptin")  /* array, a bit for each item that it takes, items */           \
    CY_OPCODE(ARRAY_GET,           "pprt")  /* item, array, index */                                        \
    CY_OPCODE(ARRAY_ADDRESS,       "rprrt") /* reference, array, index, spare */                            \
    CY_OPCODE(ARRAY_SEARCH,        "rprrt") /* The same, and it may take the JUMP_ON_STRINGS that follows */ \
    CY_OPCODE(ARRAY_HAS,           "ppr")   /* result, array, index */                                      \
    CY_OPCODE(MAP_FIND,            "ppppt") /* value, found, map, key */                                    \
    CY_OPCODE(MAP_ADD,             "pppt")                                                                  \
    CY_OPCODE(KEY_CONTAINED,       "pppt")  /* result, set or map, key */                                   \
    CY_OPCODE(KEY_REMOVE,          "pppt")                                                                  \
    CY_OPCODE(STRING_LENGTH,       "rp")                                                                    \
    CY_OPCODE(STRING_CONCAT,       "ppp")                                                                   \
    CY_OPCODE(INT_TO_STRING,       "pr")                                                                    \
    CY_OPCODE(QUOTIENT_BY,         "rrii")  /* result, a, the divisor's reciprocal, its shift */            \
    CY_OPCODE(REMAINDER_BY,        "rriii") /* The same, then the divisor */                                \
    CY_OPCODE(JUMP,                "j")                                                                     \
    CY_OPCODE(JUMP_IF,             "rj")                                                                    \
    CY_OPCODE(JUMP_UNLESS,         "rj")                                                                    \
    CY_OPCODE(JUMP_ON_STRINGS,     "ppbbj") /* a, b, whether to ignore case, whether to jump if equal */    \
    CY_OPCODE(PUSH_EXECUTION_FLOW, "j")                                                                     \
    CY_OPCODE(POP_EXECUTION_FLOW,  "")                                                                      \
    CY_OPCODE(CALL_NATIVE,         "rcn")   /* room for the arguments' addresses */                         \
    CY_OPCODE(CALL_DIRECT,         "rc")    /* The callee's frame, which has its inputs */                  \
    CY_OPCODE(CALL_SELF,           "ric")   /* frame, the method's slot */                                  \
    CY_OPCODE(CALL_TARGET,         "rpbc")  /* frame, target, whether None is a fault */                    \
    CY_OPCODE(ENTER,               "f")     /* Starts a managed routine */                                  \
    CY_OPCODE(LEAVE,               "")      /* Returns from one */                                          \
    CY_OPCODE(RETURN,              "")                                                                      \
    CY_OPCODE(MOVE_4_JUMP,         "rrj")   /* Forward only */                                              \
    CY_OPCODE(MOVE_4_CALL,         "rrrc")  /* A MOVE and a CALL_DIRECT */                                  \
    CY_OPCODE(RETURN_4,            "rr")    /* A MOVE and a RETURN */                                       \
    CY_OPCODE(RETURN_8,            "rr")                                                                    \
    CY_OPCODE(LEAVE_CHUNK,         "")      /* These two are in no routine: a frame returns to them */      \
    CY_OPCODE(HALT,                "")

// Plain values of these sizes have opcodes of their own. X(size, the letter of such a constant)
#define CY_VALUE_SIZES(X) X(1, "b") X(4, "i") X(8, "l") X(24, "v")

// `_K` takes a constant, and `_AT` an array that is not in the frame. ARRAY_SET and ARRAY_ADD are followed by
// a CALL_NATIVE of the library's function, and skip it if the element is there or there is room.
#define CY_SIZED_OPCODES(size, constant)                  \
    CY_OPCODE(MOVE_##size,           "rr")                \
    CY_OPCODE(MOVE_K_##size,         "r" constant)        \
    CY_OPCODE(LOAD_SELF_##size,      "rs")                \
    CY_OPCODE(STORE_SELF_##size,     "sr")                \
    CY_OPCODE(STORE_SELF_K_##size,   "s" constant)        \
    CY_OPCODE(LOAD_##size,           "rp")                \
    CY_OPCODE(STORE_##size,          "pr")                \
    CY_OPCODE(ARRAY_GET_##size,      "rrrt")              \
    CY_OPCODE(ARRAY_GET_AT_##size,   "rprt")              \
    CY_OPCODE(ARRAY_SET_##size,      "rrr")               \
    CY_OPCODE(ARRAY_SET_K_##size,    "rr" constant)       \
    CY_OPCODE(ARRAY_SET_AT_##size,   "prr")               \
    CY_OPCODE(ARRAY_SET_AT_K_##size, "pr" constant)       \
    CY_OPCODE(ARRAY_ADD_##size,      "ppr")

// Two intrinsics in one instruction, each rounded as usual: second(first(a, b), c), or second(c, first(a, b)).
// X(name, first, second, whether the first's result is the second's b, type of a and c, type of b)
#define CY_CHAINED_INTRINSICS(X)                                                        \
    X(MULTIPLY_ADD_INT,       MULTIPLY_INT,  ADD_INT,       false, int32_t,   int32_t)  \
    X(MULTIPLY_ADD_REAL,      MULTIPLY_REAL, ADD_REAL,      false, double,    double)   \
    X(MULTIPLY_SUBTRACT_REAL, MULTIPLY_REAL, SUBTRACT_REAL, false, double,    double)   \
    X(SUBTRACT_PRODUCT_REAL,  MULTIPLY_REAL, SUBTRACT_REAL, true,  double,    double)   \
    X(SCALE_ADD_VECTOR,       SCALE_VECTOR,  ADD_VECTOR,    false, cy_vector, double)

// Those that also have forms whose first input is anywhere (P), and that update it in place. X(name, type)
#define CY_LOCATED_INTRINSICS(X)                                             \
    X(ADD_INT, int32_t) X(SUBTRACT_INT, int32_t) X(MULTIPLY_INT, int32_t)    \
    X(ADD_REAL, double) X(SUBTRACT_REAL, double) X(MULTIPLY_REAL, double)    \
    X(ADD_VECTOR, cy_vector)

// `counter += step`, then a jump if the comparison with the bound holds. X(name, comparison)
#define CY_LOOP_STEPS(X) X(STEP_LESS, LESS_INT) X(STEP_LESS_EQUAL, LESS_EQUAL_INT)

#define CY_LETTER(type)     CY_LETTER_##type
#define CY_LETTER_bool      "b"
#define CY_LETTER__Bool     "b"
#define CY_LETTER_uint8_t   "b"
#define CY_LETTER_int32_t   "i"
#define CY_LETTER_int64_t   "l"
#define CY_LETTER_double    "d"
#define CY_LETTER_cy_vector "v"

// The suffix says which inputs are registers (R), constants (K), in self (S) or anywhere (P).
#define CY_UNARY_OPCODES(name, ...) CY_OPCODE(name, "rr")
#define CY_BINARY_OPCODES(name, result, a, b, ...) \
    CY_OPCODE(name,      "rrr")                    \
    CY_OPCODE(name##_RK, "rr" CY_LETTER(b))        \
    CY_OPCODE(name##_KR, "r" CY_LETTER(a) "r")
#define CY_TERNARY_OPCODES(name, ...) CY_OPCODE(name, "rppp")
#define CY_LOCATED_OPCODES(name, type)               \
    CY_OPCODE(name##_PR,     "rpr")                  \
    CY_OPCODE(name##_PK,     "rp" CY_LETTER(type))   \
    CY_OPCODE(name##_INTO,   "pr")                   \
    CY_OPCODE(name##_INTO_K, "p" CY_LETTER(type))
#define CY_SAME_TYPE_OPCODES(name, type, ...) CY_BINARY_OPCODES(name, type, type, type, 0)
// With NaN, "unless less" is not "if greater or equal", so each comparison jumps in both senses.
#define CY_JUMP_OPCODES(name, type)                \
    CY_OPCODE(name,      "rrj")                    \
    CY_OPCODE(name##_RK, "r" CY_LETTER(type) "j")  \
    CY_OPCODE(name##_SK, "s" CY_LETTER(type) "j")
#define CY_BRANCH_OPCODES(name, type, ...) \
    CY_JUMP_OPCODES(JUMP_IF_##name, type) CY_JUMP_OPCODES(JUMP_UNLESS_##name, type)
#define CY_CHAINED_OPCODES(name, first, second, reversed, a, b) \
    CY_OPCODE(name,       "rrrr")                               \
    CY_OPCODE(name##_RKR, "rr" CY_LETTER(b) "r")                \
    CY_OPCODE(name##_RRK, "rrr" CY_LETTER(a))                   \
    CY_OPCODE(name##_RKK, "rr" CY_LETTER(b) CY_LETTER(a))
// counter, step, bound
#define CY_STEP_OPCODES(name, comparison) \
    CY_OPCODE(name,       "rrrj")         \
    CY_OPCODE(name##_RKR, "rirj")         \
    CY_OPCODE(name##_RRK, "rrij")         \
    CY_OPCODE(name##_RKK, "riij")         \
    CY_OPCODE(name##_RRS, "rrsj")         \
    CY_OPCODE(name##_RKS, "risj")

// Define CY_OPCODE(name, operands), then expand this.
#define CY_OPCODES                                \
    CY_BASIC_OPCODES                              \
    CY_VALUE_SIZES(CY_SIZED_OPCODES)              \
    CY_UNARY_INTRINSICS(CY_UNARY_OPCODES)         \
    CY_BINARY_INTRINSICS(CY_BINARY_OPCODES)       \
    CY_DIVIDING_INTRINSICS(CY_SAME_TYPE_OPCODES)  \
    CY_COMPARING_INTRINSICS(CY_SAME_TYPE_OPCODES) \
    CY_COMPARING_INTRINSICS(CY_BRANCH_OPCODES)    \
    CY_TERNARY_INTRINSICS(CY_TERNARY_OPCODES)     \
    CY_LOCATED_INTRINSICS(CY_LOCATED_OPCODES)     \
    CY_CHAINED_INTRINSICS(CY_CHAINED_OPCODES)     \
    CY_LOOP_STEPS(CY_STEP_OPCODES)

typedef enum cy_opcode {
#define CY_OPCODE(name, operands) CY_OP_##name,
    CY_OPCODES
#undef CY_OPCODE

} cy_opcode;

// clang-format on

#endif
