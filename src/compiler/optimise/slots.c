// Lets slots of one type share where their lives do not overlap. Those that live within one straight run of
// statements are left apart: back ends fuse statements through them, and place them well by themselves.
#include "compiler/optimise/liveness.h"

// Fewer cost nothing, and keep their names.
enum { FEWEST_WORTH_SHARING = 8 };

typedef struct tenant {
    cy_slot *slot, *home;
    struct tenant *next_starting, *next_ending, *next_vacant;
} tenant;

// By statement.
typedef struct turnover {
    tenant *starting, *ending;
    uint32_t joins; // Up to and including this statement
} turnover;

static bool may_share(const cy_slot *slot, const cy_life *life, cy_slot_use use, const turnover *turns) {
    return cy_slot_is_private(slot) && life->is_tracked && !life->reads_start && life->first <= life->last &&
           (use.is_addressed || turns[life->first].joins != turns[life->last].joins);
}

// A home is vacant only after its tenant's last statement, so the operands of one statement never share.
static void find_homes(cy_pass *pass, const turnover *turns) {
    cy_table vacant = {0}; // By type: tenants who have left
    for (uint32_t at = 0; at < pass->unit->statements.count; at++) {
        for (tenant *new = turns[at].starting; new; new = new->next_starting) {
            cy_key type = cy_key_of_pointer(new->slot->type);
            const tenant *former = cy_table_get(&vacant, type);
            new->home = former ? former->home : new->slot;
            if (former)
                former->home->name = NULL; // Its first tenant's would mislead whoever reads the generated C
            if (former && former->next_vacant)
                cy_table_put(&pass->scratch.heap, &vacant, type, former->next_vacant);
            else if (former)
                cy_table_remove(&vacant, type);
        }
        for (tenant *old = turns[at].ending; old; old = old->next_ending) {
            old->next_vacant = cy_table_get(&vacant, cy_key_of_pointer(old->slot->type));
            cy_table_put(&pass->scratch.heap, &vacant, cy_key_of_pointer(old->slot->type), old);
        }
    }
}

static void move_in(cy_unit *unit, const tenant *tenants) {
    for (uint32_t at = 0; at < unit->statements.count; at++) {
        cy_statement *statement = &unit->statements.items[at];
        for (uint32_t i = 0; i < statement->operand_count; i++) {
            cy_slot *home = tenants[statement->operands[i].slot->index].home;
            if (home)
                statement->operands[i].slot = home;
        }
    }
}

void cy_pass_share_slots(cy_pass *pass) {
    cy_unit *unit = pass->unit;
    const bool *joins = cy_pass_find_joins(pass);
    const cy_slot_use *uses = cy_pass_count_uses(pass);
    turnover *turns = CY_NEW_ARRAY(&pass->scratch, turnover, unit->statements.count);
    tenant *tenants = CY_NEW_ARRAY(&pass->scratch, tenant, unit->slots.count);
    cy_liveness liveness;
    if (!joins || !uses || !turns || !tenants || !cy_pass_find_liveness(pass, &liveness))
        return;
    for (uint32_t at = 1; at < unit->statements.count; at++)
        turns[at].joins = turns[at - 1].joins + joins[at];
    uint32_t count = 0;
    CY_EACH (cy_slot, slot, unit->slots) {
        const cy_life *life = &liveness.slots[slot_index];
        if (!may_share(slot, life, uses[slot_index], turns))
            continue;
        tenants[slot_index] = (tenant){.slot = slot,
                                       .next_starting = turns[life->first].starting,
                                       .next_ending = turns[life->last].ending};
        turns[life->first].starting = turns[life->last].ending = &tenants[slot_index];
        count++;
    }
    if (count < FEWEST_WORTH_SHARING)
        return;
    find_homes(pass, turns);
    move_in(unit, tenants);
}
