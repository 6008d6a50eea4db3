// Holds the mirrors of aot_prelude.h to the structs that they stand for. A change to either needs a new
// CY_AOT_VERSION.
#include "runtime/aot_prelude.h"
#include "runtime/world.h"
#include "types/map_layout.h"

// Generated C refuses to compile for other sizes of pointer.
#if UINTPTR_MAX == UINT64_MAX

#define SAME(mirror, copy, real, member)                                           \
    _Static_assert(offsetof(mirror, copy) == offsetof(real, member) &&             \
                       sizeof(((mirror *)0)->copy) == sizeof(((real *)0)->member), \
                   #mirror " is out of step with " #real)
#define SAME_SIZE(mirror, real) _Static_assert(sizeof(mirror) == sizeof(real), #mirror " differs from " #real)

// NOLINTBEGIN(bugprone-sizeof-expression)
SAME(cy_aot_world, out_of_memory, cy_world, heap.failed);
SAME(cy_aot_world, status, cy_world, status);
SAME(cy_aot_world, loops_left, cy_world, loops_left);
SAME(cy_aot_world, depth, cy_world, depth);
SAME(cy_aot_world, services, cy_world, services);
SAME(cy_aot_world, stack_start, cy_world, stack_start);
SAME(cy_aot_world, max_depth, cy_world, config.max_depth);
SAME(cy_aot_world, objects, cy_world, objects.slots.items);
SAME(cy_aot_world, object_count, cy_world, objects.slots.count);
_Static_assert(CY_OK == 0, "cy_aot_failed takes any other status for a stop");

SAME_SIZE(cy_aot_object_slot, cy_object_slot);
SAME(cy_aot_object_slot, instance, cy_object_slot, instance);
SAME(cy_aot_object_slot, generation, cy_object_slot, generation);

SAME_SIZE(cy_aot_instance, cy_instance);
SAME(cy_aot_instance, cls, cy_instance, cls);
SAME(cy_aot_instance, handle, cy_instance, handle);

SAME(cy_aot_shape, ancestors, cy_class, shape.ancestors);
SAME(cy_aot_shape, depth, cy_class, shape.depth);
SAME(cy_aot_shape, methods, cy_class, shape.methods);

SAME(cy_aot_callee, entry, cy_function, entry.aot);
SAME(cy_aot_callee, links, cy_function, entry.links);

SAME_SIZE(cy_aot_vector, cy_vector);

SAME_SIZE(cy_aot_array, cy_array);
SAME(cy_aot_array, items, cy_array, items);
SAME(cy_aot_array, count, cy_array, count);
SAME(cy_aot_array, capacity, cy_array, capacity);

SAME_SIZE(cy_aot_string, cy_string);
SAME(cy_aot_string, owners, cy_string, owners);
SAME(cy_aot_string, length, cy_string, length);
SAME(cy_aot_string, capacity, cy_string, capacity);
SAME(cy_aot_string, code_points, cy_string, code_points);
SAME(cy_aot_string, mark, cy_string, mark);
SAME(cy_aot_string, memo, cy_string, memo);

SAME_SIZE(cy_aot_map, cy_map);
SAME(cy_aot_map, count, cy_map, count);
SAME(cy_aot_map, used, cy_map, used);
SAME(cy_aot_map, capacity, cy_map, capacity);
SAME(cy_aot_map, shift, cy_map, shift);
SAME(cy_aot_map, stride, cy_map, stride);
SAME(cy_aot_map, key_offset, cy_map, key_offset);
SAME(cy_aot_map, value_offset, cy_map, value_offset);
SAME(cy_aot_map, mask, cy_map, mask);
// NOLINTEND(bugprone-sizeof-expression)

#endif
