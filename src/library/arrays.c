// Arrays. An item that is passed in may lie inside the array that is being changed.
#include "library/declare.h"

#ifndef LISTING
#include "library/random.h"

static const cy_type *item_type(const cy_call *call) {
    return cy_call_type(call, 0)->item;
}

// Faults if it is not.
static bool is_index(const cy_call *call, const cy_array *array, int32_t index) {
    if (index >= 0 && index < array->count)
        return true;
    cy_fault_index(call->world, call->site, index, array->count);
    return false;
}

static void swap(const cy_type *type, cy_array *array, int32_t first, int32_t second) {
    char *a = cy_array_at(array, type, first), *b = cy_array_at(array, type, second);
    for (uint32_t i = 0; i < type->size; i++) {
        char byte = a[i];
        a[i] = b[i];
        b[i] = byte;
    }
}

// The item is added before the array grows, while the pointer to it is still good.
static void set_past_end(cy_heap *heap, const cy_type *type, cy_array *array, int32_t index,
                         const void *item) {
    int32_t end = array->count;
    if (!cy_array_add(heap, type, array, item))
        return;
    if (cy_array_resize(heap, type, array, (int64_t)index + 1))
        swap(type, array, end, index);
    else
        cy_array_resize(heap, type, array, end);
}

// Removes the element at `first` and every later one that equals it. That one goes last, so it stays put
// while the others are compared with it.
static void remove_matches(cy_heap *heap, const cy_type *type, cy_array *array, int32_t first) {
    int32_t kept = first + 1;
    for (int32_t i = kept; i < array->count; i++)
        if (!cy_value_equal(type, cy_array_at(array, type, i), cy_array_at(array, type, first)))
            swap(type, array, kept++, i);
    cy_array_resize(heap, type, array, kept);
    cy_array_remove(heap, type, array, first);
}

// Gives the item's index. `stream` may be NULL, here and below.
static int32_t pick(cy_call *call, const cy_array *array, cy_random_stream *stream, void *item) {
    if (!array->count) {
        cy_value_reset(&call->world->heap, item_type(call), item);
        return -1;
    }
    int32_t index = cy_random_int(call, stream, 0, array->count - 1);
    cy_value_assign(&call->world->heap, item_type(call), item, cy_array_at(array, item_type(call), index));
    return index;
}

// One draw for each item, first to last.
static void shuffle(cy_call *call, cy_array *array, cy_random_stream *stream) {
    for (int32_t i = 0; i < array->count; i++)
        swap(item_type(call), array, i, cy_random_int(call, stream, i, array->count - 1));
}
#endif

PURE(int, Array_Length, (Array(Any) TargetArray), "The number of items." RECOGNISED(ARRAY_LENGTH),
     TargetArray->count)
PURE(int, Array_LastIndex, (Array(Any) TargetArray),
     "The last item's index, or -1 if it is empty." RECOGNISED(ARRAY_LAST), TargetArray->count - 1)
PURE(bool, Array_IsEmpty, (Array(Any) TargetArray), "Whether it has no items.", TargetArray->count == 0)
PURE(bool, Array_IsNotEmpty, (Array(Any) TargetArray), "Whether it has any items.", TargetArray->count > 0)
PURE(bool, Array_IsValidIndex, (Array(Any) TargetArray, int IndexToTest),
     "Whether it has an item there." RECOGNISED(ARRAY_HAS),
     IndexToTest >= 0 && IndexToTest < TargetArray->count)
PURE(int, Array_Find, (Array(Any) TargetArray, Any ItemToFind),
     "The index of the first equal item, or -1. Strings ignore case.",
     cy_array_find(item_type(call), TargetArray, ItemToFind))
PURE(bool, Array_Contains, (Array(Any) TargetArray, Any ItemToFind),
     "Whether it has an equal item. Strings ignore case.",
     cy_array_find(item_type(call), TargetArray, ItemToFind) >= 0)
PURE(bool, Array_Identical, (Array(Any) ArrayA, Array(Any) ArrayB),
     "Whether both have equal items in the same order.",
     cy_value_equal(cy_call_type(call, 0), ArrayA, ArrayB))
FUNCTION(FORMULA | FAULTS, Array_Get, (Array(Any) TargetArray, int Index), (Any Item),
         "A copy of the item at Index.", {
             if (is_index(call, TargetArray, Index))
                 cy_value_assign(heap, item_type(call), Item,
                                 cy_array_at(TargetArray, item_type(call), Index));
             else
                 cy_value_reset(heap, item_type(call), Item);
         })
FUNCTION(QUERY, Array_Random, (Array(Any) TargetArray), (Any OutItem, int OutIndex),
         "An item picked at random, and its index: -1 if the array is empty.",
         { *OutIndex = pick(call, TargetArray, NULL, OutItem); })
FUNCTION(QUERY, Array_RandomFromStream, (Array(Any) TargetArray, Ref(RandomStream) RandomStream),
         (Any OutItem, int OutIndex), "As Array_Random, and advances the stream.",
         { *OutIndex = pick(call, TargetArray, RandomStream, OutItem); })
FUNCTION(ACTION, FilterArray, (Array(ObjectOf(Actor)) TargetArray, Class(Actor) FilterClass),
         (Array(ObjectOf(Actor)) FilteredArray),
         "The actors that are of the class, or of one derived from it.", {
             const cy_object *actors = TargetArray->items;
             cy_array_resize(heap, item_type(call), FilteredArray, 0);
             for (int32_t i = 0; FilterClass && i < TargetArray->count; i++) {
                 const cy_instance *actor = cy_objects_find(&call->world->objects, actors[i]);
                 if (actor && cy_class_is_a(actor->cls, FilterClass))
                     cy_array_add(heap, item_type(call), FilteredArray, &actors[i]);
             }
         })

FUNCTION(ACTION, Array_Add, (Ref(Array(Any)) TargetArray, Any NewItem), (int ReturnValue),
         "Adds an item at the end, and gives its index." RECOGNISED(ARRAY_ADD), {
             *ReturnValue = TargetArray->count;
             cy_array_add(heap, item_type(call), TargetArray, NewItem);
         })
FUNCTION(ACTION, Array_AddUnique, (Ref(Array(Any)) TargetArray, Any NewItem), (int ReturnValue),
         "Adds an item and gives its index, or gives -1 if an equal one is there already.", {
             *ReturnValue =
                 cy_array_find(item_type(call), TargetArray, NewItem) < 0 ? TargetArray->count : -1;
             if (*ReturnValue >= 0)
                 cy_array_add(heap, item_type(call), TargetArray, NewItem);
         })
FUNCTION(ACTION, Array_Append, (Ref(Array(Any)) TargetArray, Array(Any) SourceArray), (),
         "Adds all of another array's items at the end.", {
             for (int32_t i = 0, count = SourceArray->count; i < count; i++)
                 if (!cy_array_add(heap, item_type(call), TargetArray,
                                   cy_array_at(SourceArray, item_type(call), i)))
                     return;
         })
FUNCTION(ACTION | FAULTS, Array_Insert, (Ref(Array(Any)) TargetArray, Any NewItem, int Index), (),
         "Inserts an item before Index, which may be the length.", {
             if (Index == TargetArray->count || is_index(call, TargetArray, Index))
                 cy_array_insert(heap, item_type(call), TargetArray, Index, NewItem);
         })
FUNCTION(ACTION | FAULTS, Array_Set, (Ref(Array(Any)) TargetArray, int Index, Any Item, bool bSizeToFit), (),
         "Replaces the item at Index. With bSizeToFit, the array grows to reach it." RECOGNISED(ARRAY_SET), {
             if (bSizeToFit && Index >= TargetArray->count)
                 set_past_end(heap, item_type(call), TargetArray, Index, Item);
             else if (is_index(call, TargetArray, Index))
                 cy_value_assign(heap, item_type(call), cy_array_at(TargetArray, item_type(call), Index),
                                 Item);
         })

FUNCTION(ACTION | FAULTS, Array_Remove, (Ref(Array(Any)) TargetArray, int IndexToRemove), (),
         "Removes the item at an index. Later items close the gap.", {
             if (is_index(call, TargetArray, IndexToRemove))
                 cy_array_remove(heap, item_type(call), TargetArray, IndexToRemove);
         })
FUNCTION(ACTION, Array_RemoveItem, (Ref(Array(Any)) TargetArray, Any Item), (bool ReturnValue),
         "Removes every equal item, and tells whether there was any.", {
             int32_t first = cy_array_find(item_type(call), TargetArray, Item);
             *ReturnValue = first >= 0;
             if (first >= 0)
                 remove_matches(heap, item_type(call), TargetArray, first);
         })
FUNCTION(ACTION, Array_Clear, (Ref(Array(Any)) TargetArray), (), "Removes all the items.",
         { cy_array_resize(heap, item_type(call), TargetArray, 0); })
FUNCTION(ACTION | FAULTS, Array_Resize, (Ref(Array(Any)) TargetArray, int Size), (),
         "Cuts the array to Size items, or pads it with default ones.", {
             if (Size >= 0)
                 cy_array_resize(heap, item_type(call), TargetArray, Size);
             else
                 cy_fault(call->world, call->site, "bad-size", "attempted to resize an array to %ld items",
                          (long)Size);
         })

FUNCTION(ACTION | FAULTS, Array_Swap, (Ref(Array(Any)) TargetArray, int FirstIndex, int SecondIndex), (),
         "Exchanges two items.", {
             if (is_index(call, TargetArray, FirstIndex) && is_index(call, TargetArray, SecondIndex))
                 swap(item_type(call), TargetArray, FirstIndex, SecondIndex);
         })
FUNCTION(ACTION, Array_Reverse, (Ref(Array(Any)) TargetArray), (), "Reverses the order of the items.", {
    for (int32_t i = 0; i < TargetArray->count / 2; i++)
        swap(item_type(call), TargetArray, i, TargetArray->count - 1 - i);
})
FUNCTION(ACTION, Array_Shuffle, (Ref(Array(Any)) TargetArray), (), "Puts the items in a random order.",
         { shuffle(call, TargetArray, NULL); })
FUNCTION(ACTION, Array_ShuffleFromStream, (Ref(Array(Any)) TargetArray, Ref(RandomStream) RandomStream), (),
         "As Array_Shuffle, and advances the stream once for each item.",
         { shuffle(call, TargetArray, RandomStream); })

#define TOPIC_FILE "library/arrays.c"
#define TOPIC cy_array_functions, "KismetArrayLibrary", "Arrays"
#include "library/table.h"
