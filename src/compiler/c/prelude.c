// The start of every generated file. All but the first part is the text that the runtime is built from.
#include "compiler/c/source.h"
#include "runtime/intrinsics.h"

static const char requirements[] =
    "// Every back end must round alike, so no fused multiply-add.\n"
    "#if defined(__FAST_MATH__) || defined(_M_FP_FAST)\n"
    "#error \"Generated Blueprint code must be compiled without fast maths\"\n"
    "#elif defined(__clang__)\n"
    "#pragma STDC FP_CONTRACT OFF\n"
    "#elif defined(_MSC_VER)\n"
    "#pragma fp_contract(off)\n"
    "#elif defined(__GNUC__) && !defined(__STRICT_ANSI__)\n"
    "#pragma GCC optimize(\"fp-contract=off\")\n"
    "#endif\n\n"
    "_Static_assert(sizeof(void *) == 8, \"Generated Blueprint code needs 64-bit pointers\");\n\n"
    "#if defined(__GNUC__)\n"
    "#pragma GCC diagnostic push\n"
    "#pragma GCC diagnostic ignored \"-Wunused-function\"\n"
    "#endif\n\n";

static const unsigned char runtime[] = {
#include "runtime/aot_prelude.h.inc"
};

static const unsigned char arithmetic[] = {
#include "types/arithmetic.h.inc"
};

// clang-format off
#define FUNCTION(result, name, parameters, expression) \
    "CY_AOT_INLINE " result " cy_aot_" name "(" parameters ") { return " expression "; }\n",
#define UNARY(name, result, type, expression) FUNCTION(#result, #name, #type " a", #expression)
#define BINARY(name, result, type_a, type_b, expression) \
    FUNCTION(#result, #name, #type_a " a, " #type_b " b", #expression)
#define TERNARY(name, type, type_c, expression) \
    FUNCTION(#type, #name, #type " a, " #type " b, " #type_c " c", #expression)
#define DIVIDING(name, type, expression, message) FUNCTION(#type, #name, #type " a, " #type " b", #expression)
#define COMPARING(name, type, operator) FUNCTION("bool", #name, #type " a, " #type " b", "a " #operator " b")

static const char *const intrinsics[] = {
    CY_UNARY_INTRINSICS(UNARY)
    CY_BINARY_INTRINSICS(BINARY)
    CY_TERNARY_INTRINSICS(TERNARY)
    CY_DIVIDING_INTRINSICS(DIVIDING)
    CY_COMPARING_INTRINSICS(COMPARING)
};
// clang-format on

void cy_write_c_prelude(cy_text *text) {
    cy_text_add(text, requirements);
    cy_text_add_chars(text, (const char *)runtime, sizeof runtime);
    cy_text_add_char(text, '\n');
    cy_text_add_chars(text, (const char *)arithmetic, sizeof arithmetic);
    cy_text_add(text, "\n#define cy_vector cy_aot_vector\n");
    for (size_t i = 0; i < CY_COUNT(intrinsics); i++)
        cy_text_add(text, intrinsics[i]);
    cy_text_add(text, "#undef cy_vector\n\n"
                      "#if defined(__GNUC__)\n"
                      "#pragma GCC diagnostic pop\n"
                      "#endif\n\n");
}
