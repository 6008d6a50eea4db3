// Sorting arrays. Every sort is stable, whatever bStableSort says, so results are the same everywhere.
#include "library/declare.h"

#ifndef LISTING
#include "library/characters.h"
#include "library/enums.h"

#include <math.h>

typedef bool precedes_fn(const void *a, const void *b);

static bool byte_precedes(const void *a, const void *b) {
    return *(const uint8_t *)a < *(const uint8_t *)b;
}

static bool int_precedes(const void *a, const void *b) {
    return *(const int32_t *)a < *(const int32_t *)b;
}

static bool int64_precedes(const void *a, const void *b) {
    return *(const int64_t *)a < *(const int64_t *)b;
}

static bool real_precedes(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return x < y || (isnan(y) && !isnan(x));
}

// The order of UTF-8's bytes is that of its code points.
static bool span_precedes(cy_span a, cy_span b) {
    for (size_t i = 0; i < a.length && i < b.length; i++)
        if (cy_fold(a.chars[i]) != cy_fold(b.chars[i]))
            return (unsigned char)cy_fold(a.chars[i]) < (unsigned char)cy_fold(b.chars[i]);
    return a.length < b.length;
}

static bool string_precedes(const void *a, const void *b) {
    return span_precedes(cy_string_span(*(cy_string *const *)a), cy_string_span(*(cy_string *const *)b));
}

typedef struct ordering {
    precedes_fn *precedes;
    bool is_descending;
    size_t size;
} ordering;

// Merges the runs of `from` that end at those bytes into the same place in `to`.
static void merge(const ordering *order, char *to, const char *from, size_t start, size_t middle,
                  size_t end) {
    for (size_t left = start, right = middle, at = start; at < end; at += order->size) {
        bool takes_right =
            left == middle ||
            (right < end && (order->is_descending ? order->precedes(from + left, from + right)
                                                  : order->precedes(from + right, from + left)));
        size_t *taken = takes_right ? &right : &left;
        memcpy(to + at, from + *taken, order->size);
        *taken += order->size;
    }
}

static void sort(cy_call *call, cy_array *array, precedes_fn *precedes, int32_t direction) {
    ordering order = {precedes, direction == CY_SORT_DESCENDING, cy_call_type(call, 0)->item->size};
    size_t total = (size_t)array->count * order.size;
    char *before = array->count > 1 ? cy_alloc(&call->world->heap, total) : NULL;
    if (!before)
        return;
    for (size_t run = order.size; run < total; run *= 2) {
        memcpy(before, array->items, total);
        for (size_t start = 0; start + run < total; start += 2 * run)
            merge(&order, array->items, before, start, start + run,
                  total - start > 2 * run ? start + 2 * run : total);
    }
    cy_free(&call->world->heap, before, total);
}

#define SORT(function, item, about, precedes)                                \
    FUNCTION(ACTION, function,                                               \
             (Ref(Array(item)) TargetArray, bool bStableSort DEFAULT(false), \
              Enum(EArraySortOrder) SortOrder DEFAULT(Ascending)),           \
             (), about, { sort(call, TargetArray, precedes, SortOrder); })
#endif

SORT(SortByteArray, byte, "Sorts the numbers.", byte_precedes)
SORT(SortIntArray, int, "Sorts the numbers.", int_precedes)
SORT(SortInt64Array, int64, "Sorts the numbers.", int64_precedes)
SORT(SortFloatArray, double, "Sorts the numbers. NaN counts as the greatest.", real_precedes)
SORT(SortStringArray, string, "Sorts by code point, ignoring case.", string_precedes)
FUNCTION(ACTION, SortNameArray,
         (Ref(Array(name)) TargetArray, bool bStableSort DEFAULT(false), bool bLexicalSort DEFAULT(true),
          Enum(EArraySortOrder) SortOrder DEFAULT(Ascending)),
         (), "Sorts by code point, ignoring case, whatever bLexicalSort says. None counts as the least.",
         { sort(call, TargetArray, string_precedes, SortOrder); })

#define TOPIC_FILE "library/sorting.c"
#define TOPIC cy_sorting_functions, "KismetArrayLibrary", "Sorting"
#include "library/table.h"
