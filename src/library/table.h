// Ends a topic's file, and reads the file again to make its table:
//
//     #define TOPIC_FILE "library/integers.c"
//     #define TOPIC cy_integer_functions, "KismetMathLibrary", "Integers"
//     #include "library/table.h"
#ifndef LISTING
#define LISTING

// A parameter list becomes the text of a signature, so these words must stay as they are written.
#undef bool
#undef true
#undef false

// clang-format off
#undef DEFAULT
#define DEFAULT(...) = __VA_ARGS__
#define Any ?
#define AnyKey ?K
#define AnyValue ?V
#define Array(item) Array<item>
#define Set(item) Set<item>
#define Map(key, value) Map<key, value>
#define Enum(which) Enum<which>
#define Struct(which, c_type) Struct<which>
#define ObjectOf(cls) Object<cls>
#define Class(base) Class<base>
#define Ref(...) __VA_ARGS__&
// clang-format on

#define SPELL(...) #__VA_ARGS__
#define FORMERLY(names) , .former_names = #names
#define RECOGNISED(row) , .intrinsic = CY_INTRINSIC_##row
#define ROW(function, inputs, outputs, ...) \
    {.name = function, .signature = SPELL inputs " -> " SPELL outputs, __VA_ARGS__},

#undef FUNCTION
#undef PURE
#undef CHECKED
#undef INTRINSIC
#define FUNCTION(kind, function, inputs, outputs, about, ...) \
    ROW(#function, inputs, outputs, .native = native_##function, .flags = kind, .description = about)
#define PURE(result, function, inputs, about, ...) \
    ROW(#function, inputs, (result), .native = native_##function, .flags = FORMULA, .description = about)
#define CHECKED(result, function, inputs, about, ...)                                        \
    ROW(#function, inputs, (result), .native = native_##function, .flags = FORMULA | FAULTS, \
        .description = about)
#define INTRINSIC(row, result, function, inputs, about)                                             \
    ROW(#function, inputs, (result), .native = intrinsic_##row, .flags = FORMULA | FAULTS_IN_##row, \
        .intrinsic = CY_INTRINSIC_##row, .description = about)

static const cy_function_def rows[] = {
#include TOPIC_FILE // NOLINT(bugprone-suspicious-include)
};

#define DEFINE_TABLE(table, owner, title) const cy_function_table table = {owner, title, rows, CY_COUNT(rows)}
#define DEFINE_TOPIC(...) DEFINE_TABLE(__VA_ARGS__)
DEFINE_TOPIC(TOPIC);

#endif
