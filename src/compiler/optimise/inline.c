// Puts excerpts in the place of direct calls:
//     copies of inputs; zero values; the excerpt; copies of outputs; [a jump past the call; the call]
// Statements keep their sites, so a fault still names the callee's node.
#include "compiler/optimise/calls.h"
#include "compiler/optimise/excerpts.h"

// Each round inlines one level of calls, and may add to a unit its own size and SPARE_STATEMENTS more.
enum { ROUNDS = 3, SPARE_STATEMENTS = 256 };

typedef struct inliner {
    cy_pass *pass;
    const cy_slot_use *uses; // Of the slots that the unit had at first
    cy_table object_slots;   // By offset: a unit has one slot for each
    cy_table *zeros;         // The module's zero values, by type
    CY_LIST(cy_statement) statements;
} inliner;

// One call, and where each of its excerpt's slots is in the caller.
typedef struct expansion {
    const cy_statement *call;
    const cy_excerpt *excerpt;
    cy_operand places[CY_EXCERPT_SLOTS];
} expansion;

static bool add(inliner *in, cy_statement statement) {
    return CY_PUSH(&in->pass->scratch.heap, in->statements, statement);
}

static bool assign(inliner *in, const cy_site *site, cy_operand to, cy_operand from) {
    cy_operand *operands = CY_NEW_ARRAY(&in->pass->module->arena, cy_operand, 2);
    if (!operands)
        return false;
    operands[0] = to;
    operands[1] = from;
    return add(in, cy_assignment(operands, site));
}

static bool reset(inliner *in, const cy_site *site, cy_operand place) {
    cy_module *module = in->pass->module;
    void *zero = cy_table_get(in->zeros, cy_key_of_pointer(place.type));
    if (!zero && (zero = cy_class_code_add_constant(module->code, place.type)) != NULL)
        cy_table_put(&module->arena.heap, in->zeros, cy_key_of_pointer(place.type), zero);
    cy_slot like = {.storage = CY_STORAGE_CONSTANT, .type = place.type, .value = zero};
    cy_slot *constant = zero ? cy_unit_add_slot(module, in->pass->unit, like) : NULL;
    return constant && assign(in, site, place, cy_operand_of(constant));
}

static cy_key key_of_offset(const cy_slot *slot) {
    return cy_key_mix((cy_key)slot->offset);
}

static cy_slot *slot_like(inliner *in, cy_slot like) {
    bool is_shared = like.storage == CY_STORAGE_OBJECT;
    cy_slot *slot = is_shared ? cy_table_get(&in->object_slots, key_of_offset(&like)) : NULL;
    if (slot)
        return slot;
    if (like.storage == CY_STORAGE_PARAMETER)
        like = (cy_slot){.storage = CY_STORAGE_LOCAL, .type = like.type, .name = like.name};
    slot = cy_unit_add_slot(in->pass->module, in->pass->unit, like);
    if (slot && is_shared)
        cy_table_put(&in->pass->scratch.heap, &in->object_slots, key_of_offset(slot), slot);
    return slot;
}

// Whether the callee can reach the argument only through its own parameter. `access` is what would count.
static bool is_passed_alone(const inliner *in, const cy_statement *call, uint32_t argument, unsigned access) {
    const cy_slot *slot = call->operands[argument].slot;
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (i != argument && call->operands[i].slot == slot && (cy_statement_access(call, i) & access))
            return false;
    return slot->storage != CY_STORAGE_OBJECT && !slot->is_reference && !in->uses[slot->index].is_addressed;
}

// Whether the argument itself can serve as the parameter.
static bool needs_no_copy(const inliner *in, const expansion *x, uint32_t argument) {
    const cy_slot *parameter = x->excerpt->slots[argument];
    if (parameter->is_reference)
        return true;
    if (parameter->is_output)
        return is_passed_alone(in, x->call, argument, CY_READS | CY_WRITES);
    if (x->excerpt->changed >> argument & 1)
        return false;
    return is_passed_alone(in, x->call, argument, CY_WRITES) ||
           (x->excerpt->is_quiet && !x->call->operands[argument].slot->is_reference);
}

static bool place_slots(inliner *in, expansion *x) {
    const cy_function *function = x->call->function;
    for (uint32_t i = 0; i < x->excerpt->slot_count; i++) {
        if (i < function->parameter_count && needs_no_copy(in, x, i)) {
            x->places[i] = x->call->operands[i];
        } else {
            cy_slot *slot = slot_like(in, *x->excerpt->slots[i]);
            if (!slot)
                return false;
            x->places[i] = cy_operand_of(slot);
            if (i < function->input_count && !assign(in, x->call->site, x->places[i], x->call->operands[i]))
                return false;
        }
        if ((x->excerpt->read_unset >> i & 1) && !reset(in, x->call->site, x->places[i]))
            return false;
    }
    return true;
}

static bool add_copy(inliner *in, const expansion *x, cy_statement statement) {
    const cy_operand *operands = statement.operands;
    statement.operands = CY_NEW_ARRAY(&in->pass->module->arena, cy_operand, statement.operand_count + 1);
    for (uint32_t i = 0; statement.operands && i < statement.operand_count; i++) {
        cy_operand place = x->places[cy_excerpt_number(x->excerpt, operands[i].slot)];
        statement.operands[i] = (cy_operand){place.slot, operands[i].type, place.offset + operands[i].offset};
    }
    return statement.operands && add(in, statement);
}

static bool expand(inliner *in, const cy_statement *call, const cy_excerpt *excerpt) {
    expansion x = {call, excerpt};
    bool ok = place_slots(in, &x);
    uint32_t first = in->statements.count;
    for (uint32_t i = 0; ok && i < excerpt->count; i++)
        ok = add_copy(in, &x, excerpt->statements[i]);
    for (uint32_t i = call->function->input_count; ok && i < call->function->parameter_count; i++)
        if (x.places[i].slot != call->operands[i].slot)
            ok = assign(in, call->site, call->operands[i], x.places[i]);
    uint32_t call_at = in->statements.count + 1;
    if (ok && excerpt->may_call)
        ok = add(in, (cy_statement){.kind = CY_STATEMENT_GOTO, .target = call_at + 1, .site = call->site}) &&
             add(in, *call);
    for (uint32_t i = 0; ok && i < excerpt->count; i++) {
        uint32_t *target = &in->statements.items[first + i].target;
        if (*target != CY_NO_TARGET)
            *target = *target > excerpt->count ? call_at : first + *target;
    }
    return ok;
}

// By function. NULL unless the statement is a direct call.
static void *find_callee(const cy_table *table, const cy_statement *statement) {
    bool is_direct =
        statement->kind == CY_STATEMENT_CALL_FUNCTION && statement->dispatch == CY_DISPATCH_DIRECT;
    return is_direct ? cy_table_get(table, cy_key_of_pointer(statement->function)) : NULL;
}

static bool calls_any(const cy_unit *unit, const cy_table *excerpts) {
    for (uint32_t i = 0; i < unit->statements.count; i++)
        if (find_callee(excerpts, &unit->statements.items[i]))
            return true;
    return false;
}

static void replace_statements(inliner *in, const uint32_t *moved_to) {
    cy_unit *unit = in->pass->unit;
    if (!CY_RESERVE(&in->pass->module->arena.heap, unit->statements, in->statements.count))
        return;
    for (uint32_t i = 0; i < unit->statements.count; i++)
        if (unit->statements.items[i].target != CY_NO_TARGET)
            in->statements.items[moved_to[i]].target = moved_to[unit->statements.items[i].target];
    for (uint32_t i = 0; i < unit->entries.count; i++)
        unit->entries.items[i].statement = moved_to[unit->entries.items[i].statement];
    unit->statements.count = in->statements.count;
    for (uint32_t i = 0; i < in->statements.count; i++)
        unit->statements.items[i] = in->statements.items[i];
}

static void expand_calls(cy_pass *pass, const cy_table *excerpts, cy_table *zeros) {
    const cy_unit *unit = pass->unit;
    if (!calls_any(unit, excerpts))
        return;
    inliner in = {pass, cy_pass_count_uses(pass), .zeros = zeros};
    uint32_t *moved_to = CY_NEW_ARRAY(&pass->scratch, uint32_t, unit->statements.count);
    CY_EACH (cy_slot, slot, unit->slots)
        if (slot->storage == CY_STORAGE_OBJECT)
            cy_table_put(&pass->scratch.heap, &in.object_slots, key_of_offset(slot), slot);
    bool ok = in.uses && moved_to;
    for (uint32_t i = 0; ok && i < unit->statements.count; i++) {
        const cy_statement *statement = &unit->statements.items[i];
        const cy_excerpt *excerpt = find_callee(excerpts, statement);
        moved_to[i] = in.statements.count;
        bool has_room = moved_to[i] - i < unit->statements.count + SPARE_STATEMENTS;
        ok = excerpt && has_room ? expand(&in, statement, excerpt) : add(&in, *statement);
    }
    if (ok)
        replace_statements(&in, moved_to);
}

// The module

static bool has_failed(const cy_pass *pass) {
    return pass->scratch.heap.failed || pass->module->arena.heap.failed ||
           pass->module->code->arena.heap.failed;
}

// The units of functions, and of events that neither wait nor share nodes, by function.
static cy_table find_candidates(cy_module *module) {
    cy_table candidates = {0};
    CY_EACH (cy_unit, unit, module->units)
        if (unit->entries.count == 1 && unit->entries.items[0].statement == 0)
            cy_table_put(&module->arena.heap, &candidates,
                         cy_key_of_pointer(unit->entries.items[0].function->function), unit);
    return candidates;
}

static void add_excerpt(cy_pass *pass, cy_table *excerpts, const cy_excerpt *make(cy_pass *pass)) {
    static void (*const tidying[])(cy_pass *) = {cy_pass_resolve_flow, cy_pass_simplify_jumps,
                                                 cy_pass_compact};
    for (size_t i = 0; i < CY_COUNT(tidying) && !has_failed(pass); i++)
        tidying[i](pass);
    const cy_excerpt *excerpt = has_failed(pass) ? NULL : make(pass);
    if (excerpt)
        cy_table_put(&pass->scratch.heap, excerpts,
                     cy_key_of_pointer(pass->unit->entries.items[0].function->function), (void *)excerpt);
}

// Excerpts are made before any unit changes, so that one round goes one level deep.
static void inline_leaves(cy_pass *pass, const cy_table *candidates, cy_table *zeros) {
    cy_table seen = {0}, excerpts = {0};
    CY_LIST(cy_unit *) callees = {0};
    CY_EACH (const cy_unit, unit, pass->module->units) {
        for (uint32_t i = 0; i < unit->statements.count; i++) {
            cy_unit *callee = find_callee(candidates, &unit->statements.items[i]);
            if (callee && !cy_table_get(&seen, cy_key_of_pointer(callee)) &&
                CY_PUSH(&pass->scratch.heap, callees, callee))
                cy_table_put(&pass->scratch.heap, &seen, cy_key_of_pointer(callee), callee);
        }
    }
    CY_EACH (cy_unit, callee, callees) {
        pass->unit = callee;
        add_excerpt(pass, &excerpts, cy_excerpt_whole);
    }
    CY_EACH (cy_unit, unit, pass->module->units) {
        pass->unit = unit;
        if (excerpts.count && !has_failed(pass))
            expand_calls(pass, &excerpts, zeros);
    }
}

static bool calls_itself_twice(const cy_unit *unit, const cy_table *candidates) {
    uint32_t calls = 0;
    for (uint32_t i = 0; i < unit->statements.count; i++)
        calls += find_callee(candidates, &unit->statements.items[i]) == unit;
    return calls >= 2;
}

// Half the calls of such a function take its early exit. In a chain of calls only the last would.
static void inline_early_exits(cy_pass *pass, const cy_table *candidates, cy_table *zeros) {
    CY_EACH (cy_unit, unit, pass->module->units) {
        cy_table excerpts = {0};
        pass->unit = unit;
        if (calls_itself_twice(unit, candidates))
            add_excerpt(pass, &excerpts, cy_excerpt_early_exit);
        if (excerpts.count && !has_failed(pass))
            expand_calls(pass, &excerpts, zeros);
    }
}

bool cy_inline_calls(cy_module *module) {
    cy_table candidates = find_candidates(module), zeros = {0};
    cy_pass pass = {.module = module};
    cy_arena_init(&pass.scratch, module->arena.parent);
    bool failed = has_failed(&pass);
    for (int round = 0; round <= ROUNDS && !failed; round++) {
        if (round < ROUNDS)
            inline_leaves(&pass, &candidates, &zeros);
        else
            inline_early_exits(&pass, &candidates, &zeros);
        failed = has_failed(&pass);
        cy_arena_free(&pass.scratch);
    }
    return !failed;
}
