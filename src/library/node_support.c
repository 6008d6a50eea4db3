// What the enum nodes and MultiGate call.
#include "library/declare.h"

#ifndef LISTING
#include <string.h>

static const cy_enumerator *enumerator_in(const cy_call *call, const void *value) {
    const cy_type *type = cy_call_type(call, 0);
    return type->kind == CY_KIND_ENUM ? cy_type_enumerator_of(type, *(const int32_t *)value) : NULL;
}

// The first unused output from `from` on, going round, after passing over `skipped` others.
static int32_t unused_output(uint32_t used, uint32_t count, uint32_t from, uint32_t skipped) {
    for (uint32_t i = 0; i < count; i++)
        if (!(used >> ((from + i) % count) & 1) && skipped-- == 0)
            return (int32_t)((from + i) % count);
    return -1;
}

static uint32_t count_unused(uint32_t used, uint32_t count) {
    uint32_t unused = 0;
    for (uint32_t i = 0; i < count; i++)
        unused += !(used >> i & 1);
    return unused;
}
#endif

FUNCTION(FORMULA, NameOfEnumerator, (Any Enumerator), (name ReturnValue),
         "Its full name, such as EColour::Red, or None.", {
             const cy_enumerator *enumerator = enumerator_in(call, Enumerator);
             cy_text name = {.heap = heap};
             if (enumerator)
                 cy_text_format(&name, "%s::%s", cy_call_type(call, 0)->name, enumerator->name);
             cy_name_set(heap, ReturnValue, cy_text_string(&name), name.length);
             cy_text_free(&name);
         })
FUNCTION(FORMULA, LabelOfEnumerator, (Any Enumerator), (string ReturnValue),
         "Its label, or the empty string.", {
             const cy_enumerator *enumerator = enumerator_in(call, Enumerator);
             const char *label = enumerator ? enumerator->label : "";
             cy_string_set(heap, ReturnValue, label, strlen(label));
         })

FUNCTION(ACTION, TakeUnusedOutput,
         (Ref(int) Used, Ref(int) Next, int Count, bool IsRandom, bool Loop, int StartIndex DEFAULT(-1)),
         (int ReturnValue),
         "Picks a MultiGate's next output and sets its bit in Used, or gives -1 if none is left.", {
             uint32_t used = (uint32_t)*Used, count = Count < 0 ? 0 : Count > 32 ? 32 : (uint32_t)Count;
             bool starts = !used && (uint32_t)StartIndex < count;
             uint32_t from = starts ? (uint32_t)StartIndex : used ? (uint32_t)*Next : 0;
             if (Loop && !count_unused(used, count))
                 used = 0;
             uint32_t skipped =
                 IsRandom && !starts ? cy_world_random_below(call->world, count_unused(used, count)) : 0;
             *ReturnValue = unused_output(used, count, from, skipped);
             if (*ReturnValue >= 0) {
                 *Used = (int32_t)(used | 1U << *ReturnValue);
                 *Next = *ReturnValue + 1;
             }
         })

#define TOPIC_FILE "library/node_support.c"
#define TOPIC cy_node_support_functions, "KismetNodeHelperLibrary", "Used by nodes"
#include "library/table.h"
