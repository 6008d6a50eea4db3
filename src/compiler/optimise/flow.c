// Which pushes and pops of the flow stack can be plain jumps.
//
// Statements fall into regions, within which the same entries may be on top of the stack. A jump or a step
// stays in its region. A push starts another, and its target goes on in the region of the push itself. If
// only one target is ever pushed for a region, its pops go there and its pushes are not needed. Any other
// region, such as a tail that two outputs share or a Sequence that re-enters itself, keeps the real stack.
// That stays in step, because a region's pushes and pops are kept or dropped together.
#include "compiler/optimise/passes.h"

// What a region's pops lead to, where that is not one statement.
enum { NOWHERE = -1, THE_CALLER = -2, SEVERAL = -3 };

typedef struct step {
    uint32_t region;                // Towards the statement that stands for its region
    int32_t pops_to;                // Of that statement
    uint32_t first_jump, next_jump; // Lists the jumps to each statement, by index + 1
    bool reaches_pop;
} step;

static uint32_t region_of(step *steps, uint32_t at) {
    while (steps[at].region != at)
        at = steps[at].region = steps[steps[at].region].region;
    return at;
}

// A path that can only end in Return never looks at the stack, so it need not tie its sources together.
static void mark_paths_to_pops(const cy_unit *unit, step *steps, uint32_t *pending) {
    const cy_statement *statements = unit->statements.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < unit->statements.count; i++) {
        if (statements[i].target != CY_NO_TARGET) {
            steps[i].next_jump = steps[statements[i].target].first_jump;
            steps[statements[i].target].first_jump = i + 1;
        }
        if (statements[i].kind == CY_STATEMENT_END_OF_THREAD)
            steps[pending[count++] = i].reaches_pop = true;
    }
    while (count) {
        uint32_t at = pending[--count];
        if (at > 0 && cy_statement_goes_on(&statements[at - 1]) && !steps[at - 1].reaches_pop)
            steps[pending[count++] = at - 1].reaches_pop = true;
        for (uint32_t jump = steps[at].first_jump; jump; jump = steps[jump - 1].next_jump)
            if (!steps[jump - 1].reaches_pop)
                steps[pending[count++] = jump - 1].reaches_pop = true;
    }
}

static void join(step *steps, uint32_t from, uint32_t to) {
    if (!steps[to].reaches_pop)
        return;
    uint32_t region = region_of(steps, from);
    steps[region_of(steps, to)].region = region;
}

static void may_pop_to(step *steps, uint32_t at, int32_t target) {
    int32_t *pops_to = &steps[region_of(steps, at)].pops_to;
    *pops_to = *pops_to == NOWHERE || *pops_to == target ? target : SEVERAL;
}

static void find_regions(const cy_unit *unit, step *steps) {
    const cy_statement *statements = unit->statements.items;
    for (uint32_t i = 0; i < unit->statements.count; i++) {
        steps[i].region = i;
        steps[i].pops_to = NOWHERE;
    }
    for (uint32_t i = 0; i < unit->statements.count; i++) {
        if (statements[i].target != CY_NO_TARGET)
            join(steps, i, statements[i].target);
        if (cy_statement_goes_on(&statements[i]) && statements[i].kind != CY_STATEMENT_PUSH_STATE)
            join(steps, i, i + 1);
    }
    for (uint32_t i = 0; i < unit->statements.count; i++)
        if (statements[i].kind == CY_STATEMENT_PUSH_STATE)
            may_pop_to(steps, i + 1, (int32_t)statements[i].target);
    for (uint32_t i = 0; i < unit->entries.count; i++)
        may_pop_to(steps, unit->entries.items[i].statement, THE_CALLER);
}

void cy_pass_resolve_flow(cy_pass *pass) {
    cy_unit *unit = pass->unit;
    step *steps = CY_NEW_ARRAY(&pass->scratch, step, unit->statements.count);
    uint32_t *pending = CY_NEW_ARRAY(&pass->scratch, uint32_t, unit->statements.count);
    if (!steps || !pending)
        return;
    mark_paths_to_pops(unit, steps, pending);
    find_regions(unit, steps);
    for (uint32_t i = 0; i < unit->statements.count; i++) {
        cy_statement *statement = &unit->statements.items[i];
        if (statement->kind == CY_STATEMENT_PUSH_STATE && steps[region_of(steps, i + 1)].pops_to != SEVERAL)
            cy_statement_remove(statement);
        int32_t pops_to = steps[region_of(steps, i)].pops_to;
        if (statement->kind == CY_STATEMENT_END_OF_THREAD && pops_to != SEVERAL) {
            statement->kind = pops_to < 0 ? CY_STATEMENT_RETURN : CY_STATEMENT_GOTO;
            statement->target = pops_to < 0 ? CY_NO_TARGET : (uint32_t)pops_to;
        }
    }
}
