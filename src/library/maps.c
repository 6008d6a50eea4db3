// Maps. They keep insertion order, and string keys ignore case.
#include "library/declare.h"

#ifndef LISTING
#include "library/entries.h"
#endif

PURE(int, Map_Length, (Map(AnyKey, AnyValue) TargetMap), "The number of keys.", cy_map_count(TargetMap))
PURE(bool, Map_IsEmpty, (Map(AnyKey, AnyValue) TargetMap), "Whether it has no keys.",
     cy_map_count(TargetMap) == 0)
PURE(bool, Map_IsNotEmpty, (Map(AnyKey, AnyValue) TargetMap), "Whether it has any keys.",
     cy_map_count(TargetMap) > 0)
PURE(bool, Map_Contains, (Map(AnyKey, AnyValue) TargetMap, AnyKey Key),
     "Whether it has the key." RECOGNISED(KEY_CONTAINED),
     cy_map_find(cy_call_type(call, 0), TargetMap, Key) != NULL)
FUNCTION(FORMULA, Map_Find, (Map(AnyKey, AnyValue) TargetMap, AnyKey Key), (AnyValue Value, bool ReturnValue),
         "A copy of the key's value, and whether there was one." RECOGNISED(MAP_FIND), {
             const cy_type *type = cy_call_type(call, 0);
             const void *found = cy_map_find(type, TargetMap, Key);
             *ReturnValue = found != NULL;
             if (found)
                 cy_value_assign(heap, type->value, Value, found);
             else
                 cy_value_reset(heap, type->value, Value);
         })
PURE(int, Map_GetLastIndex, (Map(AnyKey, AnyValue) TargetMap),
     "The last entry's index, or -1 if it is empty.", cy_map_count(TargetMap) - 1)
FUNCTION(FORMULA | FAULTS, Map_GetKeyValueByIndex, (Map(AnyKey, AnyValue) TargetMap, int Index),
         (AnyKey Key, AnyValue Value), "A copy of the entry at Index, in the order that the keys were added.",
         { cy_copy_entry(call, TargetMap, Index, Key, Value); })
FUNCTION(ACTION, Map_Keys, (Map(AnyKey, AnyValue) TargetMap), (Array(AnyKey) Keys),
         "The keys, in the order that they were added.",
         { cy_list_entries(heap, cy_call_type(call, 0), TargetMap, true, Keys); })
FUNCTION(ACTION, Map_Values, (Map(AnyKey, AnyValue) TargetMap), (Array(AnyValue) Values),
         "The values, in the order of their keys.",
         { cy_list_entries(heap, cy_call_type(call, 0), TargetMap, false, Values); })

FUNCTION(ACTION, Map_Add, (Ref(Map(AnyKey, AnyValue)) TargetMap, AnyKey Key, AnyValue Value), (),
         "Adds the key, or replaces its value." RECOGNISED(MAP_ADD),
         { cy_map_put(heap, cy_call_type(call, 0), TargetMap, Key, Value); })
FUNCTION(ACTION, Map_Remove, (Ref(Map(AnyKey, AnyValue)) TargetMap, AnyKey Key), (bool ReturnValue),
         "Removes the key, and tells whether it was there." RECOGNISED(KEY_REMOVE),
         { *ReturnValue = cy_map_remove(heap, cy_call_type(call, 0), *TargetMap, Key); })
FUNCTION(ACTION, Map_Clear, (Ref(Map(AnyKey, AnyValue)) TargetMap), (), "Removes all the keys.",
         { cy_map_clear(heap, cy_call_type(call, 0), TargetMap); })

#define TOPIC_FILE "library/maps.c"
#define TOPIC cy_map_functions, "BlueprintMapLibrary", "Maps"
#include "library/table.h"
