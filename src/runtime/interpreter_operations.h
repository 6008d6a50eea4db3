// The handlers that derive from rows, and the macros that every handler is written with.
// They are statements of the dispatch loop, whose locals they use: world, self, frame and pc.
#ifndef CY_RUNTIME_INTERPRETER_OPERATIONS_H
#define CY_RUNTIME_INTERPRETER_OPERATIONS_H

#include "runtime/faults.h"
#include "runtime/interpreter_steps.h"

#include <string.h>

// clang-format off

#if defined(__GNUC__) && !defined(CY_SWITCH_DISPATCH)
#define THREADED
#define HANDLER(name) handle_##name:
#define NEXT goto *handlers[(uint32_t)*pc++]
#else
#define HANDLER(name) case CY_OP_##name:
#define NEXT goto dispatch
#endif

// Each of these declares the next operand and moves pc past it. The compiler folds the moves into one.
#define REGISTER(name) char *name = frame + *pc++
#define IN_SELF(name)  char *name = (char *)self + *pc++
#define LOCATION(name) void *name = cy_locate(pc, frame, self); pc += CY_LOCATION_WORDS
#define POINTER(type, name) const type *name; memcpy(&name, pc, sizeof name); pc += CY_POINTER_WORDS
// The value in a register, in self, at a location or in the instruction.
#define R(type, name) type name = READ(type, frame + *pc++)
#define S(type, name) type name = READ(type, (char *)self + *pc++)
#define P(type, name) type name = READ(type, cy_locate(pc, frame, self)); pc += CY_LOCATION_WORDS
#define K(type, name)                                                                      \
    type name;                                                                             \
    _Generic(name, cy_vector: copy_vector(&name, pc), default: memcpy(&name, pc, sizeof name)); \
    pc += CY_WORDS(sizeof name)
#define READ(type, from) _Generic((type *)0, cy_vector *: read_vector(from), default: *(const type *)(from))

// Part by part. GCC gives each vector that is copied whole a place of its own in the loop's frame, which is
// on the C stack once for each native that calls back in.
static inline cy_vector read_vector(const void *from) {
    double x, y, z;
    memcpy(&x, from, sizeof x);
    memcpy(&y, (const char *)from + offsetof(cy_vector, y), sizeof y);
    memcpy(&z, (const char *)from + offsetof(cy_vector, z), sizeof z);
    return (cy_vector){x, y, z};
}

static inline void copy_vector(void *to, const void *from) {
    *(cy_vector *)to = read_vector(from);
}

// Ends whatever may have allocated, faulted or called a native.
#define CHECKED_NEXT if (CY_UNLIKELY(cy_step_failed(world))) goto stop; NEXT

#define JUMP                                                         \
    {                                                                \
        cy_word distance = *pc;                                      \
        if (distance < 0 && CY_UNLIKELY(--world->loops_left < 0))    \
            goto out_of_loops;                                       \
        pc += distance;                                              \
        NEXT;                                                        \
    }
#define JUMP_WHEN(condition) if (condition) JUMP pc++; NEXT

// Each intrinsic as a function.

#define UNARY_FUNCTION(name, result, type, expression) \
    static inline result apply_##name(type a) { return expression; }
#define BINARY_FUNCTION(name, result, type_a, type_b, expression) \
    static inline result apply_##name(type_a a, type_b b) { return expression; }
#define DIVIDING_FUNCTION(name, type, expression, message) BINARY_FUNCTION(name, type, type, type, expression)
#define COMPARING_FUNCTION(name, type, operator) BINARY_FUNCTION(name, bool, type, type, a operator b)
CY_UNARY_INTRINSICS(UNARY_FUNCTION)
CY_BINARY_INTRINSICS(BINARY_FUNCTION)
CY_DIVIDING_INTRINSICS(DIVIDING_FUNCTION)
CY_COMPARING_INTRINSICS(COMPARING_FUNCTION)

// Arithmetic

#define UNARY_HANDLERS(name, result, type, expression) \
    HANDLER(name) { REGISTER(to); R(type, a); *(result *)to = apply_##name(a); NEXT; }

#define BINARY_FORM(opcode, name, result, take_a, take_b) \
    HANDLER(opcode) { REGISTER(to); take_a; take_b; *(result *)to = apply_##name(a, b); NEXT; }
#define BINARY_HANDLERS(name, result, type_a, type_b, expression)    \
    BINARY_FORM(name,      name, result, R(type_a, a), R(type_b, b)) \
    BINARY_FORM(name##_RK, name, result, R(type_a, a), K(type_b, b)) \
    BINARY_FORM(name##_KR, name, result, K(type_a, a), R(type_b, b))

#define TERNARY_HANDLERS(name, type, type_c, expression) \
    HANDLER(name) { REGISTER(to); P(type, a); P(type, b); P(type_c, c); *(type *)to = expression; NEXT; }

#define UPDATE_FORM(opcode, name, type, B) \
    HANDLER(opcode) { LOCATION(to); B(type, b); *(type *)to = apply_##name(*(type *)to, b); NEXT; }
#define LOCATED_HANDLERS(name, type)                           \
    BINARY_FORM(name##_PR, name, type, P(type, a), R(type, b)) \
    BINARY_FORM(name##_PK, name, type, P(type, a), K(type, b)) \
    UPDATE_FORM(name##_INTO,   name, type, R)                  \
    UPDATE_FORM(name##_INTO_K, name, type, K)

#define DIVIDING_FORM(opcode, name, type, message, A, B)                    \
    HANDLER(opcode) {                                                       \
        REGISTER(to); A(type, a); B(type, b);                               \
        if (CY_LIKELY(b != 0)) {                                            \
            *(type *)to = apply_##name(a, b);                               \
            NEXT;                                                           \
        }                                                                   \
        *(type *)to = 0;                                                    \
        cy_fault_zero_divisor(world, cy_step_site(world, pc), message);     \
        goto after_fault;                                                   \
    }
#define DIVIDING_HANDLERS(name, type, expression, message) \
    DIVIDING_FORM(name,      name, type, message, R, R)    \
    DIVIDING_FORM(name##_RK, name, type, message, R, K)    \
    DIVIDING_FORM(name##_KR, name, type, message, K, R)

#define CHAINED_FORM(opcode, first, second, reversed, type, type_b, B, C)               \
    HANDLER(opcode) {                                                                   \
        REGISTER(to); R(type, a); B(type_b, b); C(type, c);                             \
        type inner = apply_##first(a, b);                                               \
        *(type *)to = reversed ? apply_##second(c, inner) : apply_##second(inner, c);   \
        NEXT;                                                                           \
    }
#define CHAINED_HANDLERS(name, ...)             \
    CHAINED_FORM(name,       __VA_ARGS__, R, R) \
    CHAINED_FORM(name##_RKR, __VA_ARGS__, K, R) \
    CHAINED_FORM(name##_RRK, __VA_ARGS__, R, K) \
    CHAINED_FORM(name##_RKK, __VA_ARGS__, K, K)

// Comparing and jumping

#define JUMP_FORM(opcode, name, type, sense, A, B) \
    HANDLER(opcode) { A(type, a); B(type, b); JUMP_WHEN(apply_##name(a, b) == sense); }
#define JUMP_HANDLERS(opcode, name, type, sense)    \
    JUMP_FORM(opcode,      name, type, sense, R, R) \
    JUMP_FORM(opcode##_RK, name, type, sense, R, K) \
    JUMP_FORM(opcode##_SK, name, type, sense, S, K)
#define COMPARING_HANDLERS(name, type, operator)     \
    BINARY_HANDLERS(name, bool, type, type, 0)       \
    JUMP_HANDLERS(JUMP_IF_##name, name, type, true)  \
    JUMP_HANDLERS(JUMP_UNLESS_##name, name, type, false)

#define STEP_FORM(opcode, comparison, STEP, BOUND)              \
    HANDLER(opcode) {                                           \
        REGISTER(counter); STEP(int32_t, step);                 \
        int32_t next = apply_ADD_INT(*(int32_t *)counter, step); \
        *(int32_t *)counter = next;                             \
        BOUND(int32_t, bound);                                  \
        JUMP_WHEN(apply_##comparison(next, bound));             \
    }
#define STEP_HANDLERS(name, comparison)     \
    STEP_FORM(name,       comparison, R, R) \
    STEP_FORM(name##_RKR, comparison, K, R) \
    STEP_FORM(name##_RRK, comparison, R, K) \
    STEP_FORM(name##_RKK, comparison, K, K) \
    STEP_FORM(name##_RRS, comparison, R, S) \
    STEP_FORM(name##_RKS, comparison, K, S)

// Plain values, by size. As structs of bytes they need no alignment, and may be assigned to themselves.

#define SIZED_TYPE(size, constant) typedef struct { char bytes[size]; } bytes##size;
CY_VALUE_SIZES(SIZED_TYPE)
#define MOVE_BYTES(size, to, from) *(bytes##size *)(to) = *(const bytes##size *)(from)
#define IN_CODE(size, name) const cy_word *name = pc; pc += CY_WORDS(size)

static inline bool has_index(const void *array, int32_t index) {
    return (uint32_t)index < (uint32_t)((const cy_array *)array)->count;
}

static inline char *element(const void *array, int32_t index, size_t size) {
    return (char *)((const cy_array *)array)->items + (uint32_t)index * size;
}

#define MOVE_FORM(opcode, size, take_to, take_from) \
    HANDLER(opcode) { take_to; take_from; MOVE_BYTES(size, to, from); NEXT; }

#define GET_FORM(opcode, size, ARRAY)                            \
    HANDLER(opcode) {                                            \
        REGISTER(to); ARRAY(array); R(int32_t, index);           \
        if (CY_LIKELY(has_index(array, index))) {                \
            MOVE_BYTES(size, to, element(array, index, size));   \
            pc += CY_POINTER_WORDS;                              \
            NEXT;                                                \
        }                                                        \
        POINTER(cy_type, type);                                  \
        cy_step_bad_index(world, pc, (void *)array, index, type, to); \
        goto after_fault;                                        \
    }

#define SET_FORM(opcode, size, ARRAY, take_item)                 \
    HANDLER(opcode) {                                            \
        ARRAY(array); R(int32_t, index); take_item;              \
        if (CY_LIKELY(has_index(array, index))) {                \
            MOVE_BYTES(size, element(array, index, size), item); \
            pc += CY_CALL_NATIVE_WORDS(4);                       \
        }                                                        \
        NEXT;                                                    \
    }

#define SIZED_HANDLERS(size, constant)                                        \
    MOVE_FORM(MOVE_##size,         size, REGISTER(to), REGISTER(from))        \
    MOVE_FORM(MOVE_K_##size,       size, REGISTER(to), IN_CODE(size, from))   \
    MOVE_FORM(LOAD_SELF_##size,    size, REGISTER(to), IN_SELF(from))         \
    MOVE_FORM(STORE_SELF_##size,   size, IN_SELF(to),  REGISTER(from))        \
    MOVE_FORM(STORE_SELF_K_##size, size, IN_SELF(to),  IN_CODE(size, from))   \
    MOVE_FORM(LOAD_##size,         size, REGISTER(to), LOCATION(from))        \
    MOVE_FORM(STORE_##size,        size, LOCATION(to), REGISTER(from))        \
    GET_FORM(ARRAY_GET_##size,      size, REGISTER)                           \
    GET_FORM(ARRAY_GET_AT_##size,   size, LOCATION)                           \
    SET_FORM(ARRAY_SET_##size,      size, REGISTER, REGISTER(item))           \
    SET_FORM(ARRAY_SET_K_##size,    size, REGISTER, IN_CODE(size, item))      \
    SET_FORM(ARRAY_SET_AT_##size,   size, LOCATION, REGISTER(item))           \
    SET_FORM(ARRAY_SET_AT_K_##size, size, LOCATION, IN_CODE(size, item))      \
    HANDLER(ARRAY_ADD_##size) {                                               \
        LOCATION(index); LOCATION(to); REGISTER(item);                        \
        cy_array *array = to;                                                 \
        if (CY_LIKELY(array->count < array->capacity)) {                      \
            MOVE_BYTES(size, element(array, array->count, size), item);       \
            *(int32_t *)index = array->count++;                               \
            pc += CY_CALL_NATIVE_WORDS(3);                                    \
        }                                                                     \
        NEXT;                                                                 \
    }

#define DERIVED_HANDLERS                        \
    CY_VALUE_SIZES(SIZED_HANDLERS)              \
    CY_UNARY_INTRINSICS(UNARY_HANDLERS)         \
    CY_BINARY_INTRINSICS(BINARY_HANDLERS)       \
    CY_DIVIDING_INTRINSICS(DIVIDING_HANDLERS)   \
    CY_COMPARING_INTRINSICS(COMPARING_HANDLERS) \
    CY_TERNARY_INTRINSICS(TERNARY_HANDLERS)     \
    CY_LOCATED_INTRINSICS(LOCATED_HANDLERS)     \
    CY_CHAINED_INTRINSICS(CHAINED_HANDLERS)     \
    CY_LOOP_STEPS(STEP_HANDLERS)

// clang-format on

#endif
