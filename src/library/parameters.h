// Turns a row's parameter list into local variables. declare.h says how rows are written.
#ifndef CY_LIBRARY_PARAMETERS_H
#define CY_LIBRARY_PARAMETERS_H

#include "runtime/call.h"
#include "types/core_structs.h"

// The types that a row may name: how a body sees an input of each, and its C type. Pasting TYPE_ before
// `double A` gives `COPY, double, A`.
#define TYPE_bool COPY, bool,
#define TYPE__Bool COPY, bool, // What <stdbool.h> makes of `bool`
#define TYPE_byte COPY, uint8_t,
#define TYPE_int COPY, int32_t,
#define TYPE_int64 COPY, int64_t,
#define TYPE_float COPY, float,
#define TYPE_double COPY, double,
#define TYPE_name COPY, cy_string *,
#define TYPE_string COPY, cy_string *,
#define TYPE_text COPY, cy_string *,
#define TYPE_delegate COPY, cy_delegate,
#define TYPE_Vector COPY, cy_vector,
#define TYPE_Vector2D COPY, cy_vector2,
#define TYPE_Rotator COPY, cy_rotator,
#define TYPE_Transform COPY, cy_transform,
#define TYPE_LinearColor COPY, cy_linear_color,
#define TYPE_Quat COPY, cy_quat,
#define TYPE_Vector4 COPY, cy_vector4,
#define TYPE_IntPoint COPY, cy_int_point,
#define TYPE_IntVector COPY, cy_int_vector,
#define TYPE_Color COPY, cy_color,
#define TYPE_Plane COPY, cy_plane,
#define TYPE_Matrix COPY, cy_matrix,
#define TYPE_Box COPY, cy_box,
#define TYPE_RandomStream COPY, cy_random_stream,
#define TYPE_DateTime COPY, int64_t,
#define TYPE_Timespan COPY, int64_t,
#define TYPE_Struct(which, c_type) COPY, c_type,
#define TYPE_Enum(which) COPY, int32_t,
#define TYPE_Object COPY, cy_object,
#define TYPE_ObjectOf(cls) COPY, cy_object,
#define TYPE_Class(base) COPY, const cy_class *,
#define TYPE_Array(item) POINTER, cy_array,
#define TYPE_Set(item) COPY, cy_map *,
#define TYPE_Map(key, value) COPY, cy_map *,
#define TYPE_Any POINTER, void,
#define TYPE_AnyKey POINTER, void,
#define TYPE_AnyValue POINTER, void,
#define TYPE_Ref(type) REFERENCE, C_TYPE(type),
#define TYPE_ NOTHING, , // Of an empty list

#define C_TYPE(type) C_TYPE_OF_ENTRY(TYPE_##type)
#define C_TYPE_OF_ENTRY(...) SECOND(__VA_ARGS__)
#define SECOND(first, second, ...) second

#define INPUT_COPY(type, name)              \
    type const name = *(type *)*argument++; \
    (void)name;
#define INPUT_POINTER(type, name) const type *const name = *argument++;
#define INPUT_REFERENCE(type, name) type *const name = *argument++;
#define INPUT_NOTHING(type, name)
#define OUTPUT_COPY INPUT_REFERENCE
#define OUTPUT_POINTER INPUT_REFERENCE
#define OUTPUT_NOTHING INPUT_NOTHING

#define BIND(side, parameter) BIND_ENTRY(side, TYPE_##parameter)
#define BIND_ENTRY(side, ...) BIND_AS(side, __VA_ARGS__)
#define BIND_AS(side, how, type, name) side##how(type, name)

// The padding stands for empty parameters, which bind nothing.
#define BIND_INPUTS(...) BIND_EACH(INPUT_, __VA_ARGS__, , , , , , , , , , , , , )
#define BIND_OUTPUTS(...) BIND_EACH(OUTPUT_, __VA_ARGS__, , , , , , , , , , , , , )
// clang-format off
#define BIND_EACH(side, a, b, c, d, e, f, g, h, i, j, k, l, excess, ...)                \
    _Static_assert(sizeof #excess == 1, "a row has at most 12 inputs and 12 outputs");  \
    BIND(side, a) BIND(side, b) BIND(side, c) BIND(side, d) BIND(side, e) BIND(side, f) \
    BIND(side, g) BIND(side, h) BIND(side, i) BIND(side, j) BIND(side, k) BIND(side, l)
// clang-format on

#endif
