// The library's tables, one from each topic's file, in the order of the palette and the manual.
#ifndef CY_LIBRARY_TOPICS_H
#define CY_LIBRARY_TOPICS_H

#include "types/function.h"

#define CY_TOPICS(X)                  \
    X(cy_boolean_functions)           \
    X(cy_integer_functions)           \
    X(cy_real_functions)              \
    X(cy_conversion_functions)        \
    X(cy_trigonometry_functions)      \
    X(cy_range_functions)             \
    X(cy_selection_functions)         \
    X(cy_easing_functions)            \
    X(cy_interpolation_functions)     \
    X(cy_random_functions)            \
    X(cy_vector_functions)            \
    X(cy_vector_2d_functions)         \
    X(cy_vector_4d_functions)         \
    X(cy_grid_point_functions)        \
    X(cy_rotator_functions)           \
    X(cy_quaternion_functions)        \
    X(cy_transform_functions)         \
    X(cy_shape_functions)             \
    X(cy_colour_functions)            \
    X(cy_date_functions)              \
    X(cy_timespan_functions)          \
    X(cy_identity_functions)          \
    X(cy_string_functions)            \
    X(cy_string_search_functions)     \
    X(cy_string_conversion_functions) \
    X(cy_text_functions)              \
    X(cy_text_number_functions)       \
    X(cy_text_date_functions)         \
    X(cy_array_functions)             \
    X(cy_sorting_functions)           \
    X(cy_map_functions)               \
    X(cy_actor_functions)             \
    X(cy_gameplay_functions)          \
    X(cy_interface_functions)         \
    X(cy_set_functions)               \
    X(cy_node_support_functions)      \
    X(cy_fault_functions)             \
    X(cy_literal_functions)           \
    X(cy_reference_functions)         \
    X(cy_event_support_functions)     \
    X(cy_timer_functions)             \
    X(cy_clock_functions)             \
    X(cy_timeline_functions)          \
    X(cy_system_functions)            \
    X(cy_assertion_functions)

#define CY_DECLARE_TOPIC(table) extern const cy_function_table table;
CY_TOPICS(CY_DECLARE_TOPIC)
#undef CY_DECLARE_TOPIC

#endif
