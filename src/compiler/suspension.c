// Makes each push that can be pending at a Wait known to the runtime by its key: see runtime/suspension.h.
#include "compiler/front.h"

typedef struct spot {
    uint32_t first_jump, next_jump; // Lists the jumps to each statement, by index + 1
    bool reaches_wait;              // With no pop on the way
} spot;

static const cy_function *step_named(const cy_lowerer *lowerer, const char *name) {
    return cy_registry_find_function(lowerer->scope.registry, "Cyanotype", name);
}

// A latent call's target is no jump: what goes on from there starts with an empty stack.
static void mark_paths_to_waits(const cy_lowerer *lowerer, spot *spots, uint32_t *open) {
    const cy_statement *statements = lowerer->draft.items;
    const cy_function *wait = step_named(lowerer, "Wait_Start");
    uint32_t count = 0;
    for (uint32_t i = 0; i < lowerer->draft.count; i++) {
        bool is_call = statements[i].kind == CY_STATEMENT_CALL_FUNCTION;
        if (is_call && statements[i].function == wait)
            spots[open[count++] = i].reaches_wait = true;
        if (!is_call && statements[i].target != CY_NO_TARGET) {
            spots[i].next_jump = spots[statements[i].target].first_jump;
            spots[statements[i].target].first_jump = i + 1;
        }
    }
    for (uint32_t done = 0; done < count; done++) {
        uint32_t at = open[done];
        for (uint32_t jump = spots[at].first_jump; jump; jump = spots[jump - 1].next_jump)
            if (!spots[jump - 1].reaches_wait)
                spots[open[count++] = jump - 1].reaches_wait = true;
        if (at > 0 && !spots[at - 1].reaches_wait && cy_statement_goes_on(&statements[at - 1]))
            spots[open[count++] = at - 1].reaches_wait = true;
    }
}

// The push becomes a goto to these, at the end of the draft. Ordering puts them in their places.
static void note_push(cy_lowerer *lowerer, uint32_t at) {
    cy_class_code *code = lowerer->module.code;
    const cy_statement push = lowerer->draft.items[at];
    cy_resume_point *point = CY_NEW(&code->arena, cy_resume_point);
    if (!point || !CY_PUSH(&code->arena.heap, code->resume_points, point))
        return;
    *point = (cy_resume_point){.key = push.key, .site = push.site};
    uint32_t start = lowerer->draft.count;
    cy_statement added[] = {
        {.kind = CY_STATEMENT_PUSH_STATE, .target = start + 3, .key = push.key},
        {.kind = CY_STATEMENT_CALL_FUNCTION,
         .target = push.target,
         .function = step_named(lowerer, "Wait_Push"),
         .resume = point},
        {.kind = CY_STATEMENT_GOTO, .target = at + 1},
        {.kind = CY_STATEMENT_CALL_FUNCTION,
         .target = CY_NO_TARGET,
         .function = step_named(lowerer, "Wait_Pop")},
        {.kind = CY_STATEMENT_GOTO, .target = push.target},
    };
    lowerer->draft.items[at] = (cy_statement){.kind = CY_STATEMENT_GOTO, .target = start, .site = push.site};
    for (size_t i = 0; i < CY_COUNT(added); i++) {
        added[i].site = push.site;
        (void)CY_PUSH(&lowerer->arena.heap, lowerer->draft, added[i]);
    }
}

void cy_note_pending_pushes(cy_lowerer *lowerer) {
    if (!lowerer->body->suspends)
        return;
    uint32_t count = lowerer->draft.count;
    spot *spots = CY_NEW_ARRAY(&lowerer->arena, spot, count);
    uint32_t *open = CY_NEW_ARRAY(&lowerer->arena, uint32_t, count);
    if (!spots || !open)
        return;
    mark_paths_to_waits(lowerer, spots, open);
    for (uint32_t i = 0; i + 1 < count; i++)
        if (lowerer->draft.items[i].kind == CY_STATEMENT_PUSH_STATE && spots[i + 1].reaches_wait)
            note_push(lowerer, i);
}

bool cy_lower_can_suspend(const cy_lowerer *lowerer) {
    return lowerer->body->suspends;
}
