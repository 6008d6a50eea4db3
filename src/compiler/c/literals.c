// Constants as C spells them, exactly.
#include "compiler/c/generator.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1023 };

static const char *real_literal(cy_c_generator *g, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    if (!isfinite(value))
        return cy_c_format(g, "cy_aot_double_of(UINT64_C(0x%" PRIx64 "))", bits);
    const char *sign = signbit(value) ? "-" : "";
    if (fabs(value) < 1e15 && value == floor(value))
        return cy_c_format(g, "%s%" PRId64 ".0", sign, (int64_t)fabs(value));
    int exponent = (int)(bits << 1 >> (FRACTION_BITS + 1)), digits = FRACTION_BITS / 4;
    uint64_t fraction = bits & ((UINT64_C(1) << FRACTION_BITS) - 1);
    for (; digits > 1 && fraction % 16 == 0; digits--)
        fraction /= 16;
    return cy_c_format(g, "%s0x%d.%0*" PRIx64 "p%d", sign, exponent != 0, digits, fraction,
                       (exponent ? exponent : 1) - EXPONENT_BIAS);
}

static const char *struct_literal(cy_c_generator *g, const cy_type *type, const char *value) {
    if (!type->is_plain || cy_c_is_opaque(g, type))
        return NULL;
    cy_text members = {.heap = &g->scratch.heap};
    for (uint32_t i = 0; i < type->member_count; i++) {
        const char *member = cy_c_literal(g, type->members[i].type, value + type->members[i].offset);
        if (!member)
            return NULL;
        cy_text_format(&members, "%s%s", i ? ", " : "", member);
    }
    return cy_c_format(g, "(%s){%s}", cy_c_type(g, type), cy_text_string(&members));
}

const char *cy_c_literal(cy_c_generator *g, const cy_type *type, const void *value) {
    switch (type->kind) {
    case CY_KIND_BOOL: return *(const bool *)value ? "true" : "false";
    case CY_KIND_BYTE: return cy_c_format(g, "%d", *(const uint8_t *)value);
    case CY_KIND_INT:
    case CY_KIND_ENUM:
        return *(const int32_t *)value == INT32_MIN ? "INT32_MIN"
                                                    : cy_c_format(g, "%" PRId32, *(const int32_t *)value);
    case CY_KIND_INT64:
        return *(const int64_t *)value == INT64_MIN
                   ? "INT64_MIN"
                   : cy_c_format(g, "(int64_t)%" PRId64, *(const int64_t *)value);
    case CY_KIND_FLOAT: return cy_c_format(g, "(float)%s", real_literal(g, *(const float *)value));
    case CY_KIND_DOUBLE: return real_literal(g, *(const double *)value);
    case CY_KIND_OBJECT: return *(const cy_object *)value ? NULL : "0";
    case CY_KIND_STRUCT: return struct_literal(g, type, value);
    default: return NULL;
    }
}
