// Sets. They keep insertion order, and strings ignore case.
#include "library/declare.h"

#ifndef LISTING
#include "library/entries.h"

// Replaces `*result` with the items of `set` that are in `other`, or with those that are not.
static void filter(cy_call *call, cy_map **result, const cy_map *set, const cy_map *other, bool in_other) {
    const cy_type *type = cy_call_type(call, 0);
    cy_map_clear(&call->world->heap, type, result);
    for (cy_map_cursor at = {0}; cy_map_next(type, set, &at);)
        if ((cy_map_find(type, other, at.key) != NULL) == in_other)
            cy_map_put(&call->world->heap, type, result, at.key, NULL);
}
#endif

PURE(int, Set_Length, (Set(Any) TargetSet), "The number of items.", cy_map_count(TargetSet))
PURE(bool, Set_IsEmpty, (Set(Any) TargetSet), "Whether it has no items.", cy_map_count(TargetSet) == 0)
PURE(bool, Set_IsNotEmpty, (Set(Any) TargetSet), "Whether it has any items.", cy_map_count(TargetSet) > 0)
PURE(bool, Set_Contains, (Set(Any) TargetSet, Any ItemToFind),
     "Whether it has the item." RECOGNISED(KEY_CONTAINED),
     cy_map_find(cy_call_type(call, 0), TargetSet, ItemToFind) != NULL)
PURE(int, Set_GetLastIndex, (Set(Any) TargetSet), "The last item's index, or -1 if it is empty.",
     cy_map_count(TargetSet) - 1)
FUNCTION(FORMULA | FAULTS, Set_GetItemByIndex, (Set(Any) TargetSet, int Index), (Any Item),
         "A copy of the item at Index, in the order that they were added.",
         { cy_copy_entry(call, TargetSet, Index, Item, NULL); })
FUNCTION(ACTION, Set_ToArray, (Set(Any) A), (Array(Any) Result),
         "The items, in the order that they were added.",
         { cy_list_entries(heap, cy_call_type(call, 0), A, true, Result); })

FUNCTION(ACTION, Set_Add, (Ref(Set(Any)) TargetSet, Any NewItem), (),
         "Adds the item, unless it is there already." RECOGNISED(SET_ADD),
         { cy_map_put(heap, cy_call_type(call, 0), TargetSet, NewItem, NULL); })
FUNCTION(ACTION, Set_AddItems, (Ref(Set(Any)) TargetSet, Array(Any) NewItems), (),
         "Adds each item of an array.", {
             const cy_type *type = cy_call_type(call, 0);
             for (int32_t i = 0; i < NewItems->count; i++)
                 cy_map_put(heap, type, TargetSet, cy_array_at(NewItems, type->item, i), NULL);
         })
FUNCTION(ACTION, Set_Remove, (Ref(Set(Any)) TargetSet, Any Item), (bool ReturnValue),
         "Removes the item, and tells whether it was there." RECOGNISED(KEY_REMOVE),
         { *ReturnValue = cy_map_remove(heap, cy_call_type(call, 0), *TargetSet, Item); })
FUNCTION(ACTION, Set_RemoveItems, (Ref(Set(Any)) TargetSet, Array(Any) Items), (),
         "Removes each item of an array.", {
             const cy_type *type = cy_call_type(call, 0);
             for (int32_t i = 0; i < Items->count; i++)
                 cy_map_remove(heap, type, *TargetSet, cy_array_at(Items, type->item, i));
         })
FUNCTION(ACTION, Set_Clear, (Ref(Set(Any)) TargetSet), (), "Removes all the items.",
         { cy_map_clear(heap, cy_call_type(call, 0), TargetSet); })

FUNCTION(ACTION, Set_Union, (Set(Any) A, Set(Any) B), (Set(Any) Result), "The items that are in either.", {
    const cy_type *type = cy_call_type(call, 0);
    cy_value_assign(heap, type, Result, &A);
    for (cy_map_cursor at = {0}; cy_map_next(type, B, &at);)
        cy_map_put(heap, type, Result, at.key, NULL);
})
FUNCTION(ACTION, Set_Intersection, (Set(Any) A, Set(Any) B), (Set(Any) Result), "The items that are in both.",
         { filter(call, Result, A, B, true); })
FUNCTION(ACTION, Set_Difference, (Set(Any) A, Set(Any) B), (Set(Any) Result),
         "The items of A that are not in B.", { filter(call, Result, A, B, false); })

#define TOPIC_FILE "library/sets.c"
#define TOPIC cy_set_functions, "BlueprintSetLibrary", "Sets"
#include "library/table.h"
