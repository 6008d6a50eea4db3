// Calls and the other statements with results. The promises about aliasing in statements.h are kept here.
#include "compiler/call_facts.h"
#include "compiler/terms.h"

enum { USUAL_OPERANDS = 8 };

// One statement on its way. It must not move.
typedef struct pending {
    cy_lowerer *lowerer;
    cy_operand *operands;
    cy_term **destinations, **copies; // Where an operand goes afterwards, and the temporary that holds it
    uint32_t count;
    uint32_t mark;       // On the slots that it uses so far
    bool uses_reference; // Which may point into any object
    // So that each of millions of statements leaves nothing in the arena.
    cy_operand own_operands[USUAL_OPERANDS];
    cy_term *own_destinations[USUAL_OPERANDS], *own_copies[USUAL_OPERANDS];
} pending;

static bool begin(pending *statement, cy_lowerer *lowerer, uint32_t count) {
    *statement = (pending){.lowerer = lowerer, .count = count, .mark = ++lowerer->mark};
    bool is_usual = count <= USUAL_OPERANDS;
    cy_arena *arena = &lowerer->arena;
    statement->operands = is_usual ? statement->own_operands : CY_NEW_ARRAY(arena, cy_operand, count);
    statement->destinations = is_usual ? statement->own_destinations : CY_NEW_ARRAY(arena, cy_term *, count);
    statement->copies = is_usual ? statement->own_copies : CY_NEW_ARRAY(arena, cy_term *, count);
    return statement->operands && statement->destinations && statement->copies;
}

static void use(pending *statement, uint32_t index, cy_operand operand) {
    statement->operands[index] = operand;
    if (operand.slot) {
        cy_draft_of(operand)->mark = statement->mark;
        statement->uses_reference = statement->uses_reference || operand.slot->is_reference;
    }
}

static void use_copy(pending *statement, uint32_t index, cy_term *copy, cy_term *destination) {
    statement->copies[index] = copy;
    statement->destinations[index] = destination;
    use(statement, index, cy_term_place(statement->lowerer, copy));
}

// Comes after the inputs. `is_watched` says that a graph may run while the result is half written.
static void use_result(pending *statement, uint32_t index, cy_term *term, const cy_type *type,
                       bool is_watched) {
    cy_lowerer *lowerer = statement->lowerer;
    if (term && term->kind == CY_TERM_SLOT && term->is_writable && cy_type_same_layout(term->type, type)) {
        cy_operand place = {term->slot, type, term->offset};
        bool is_shared = term->slot->storage == CY_STORAGE_OBJECT;
        if (cy_draft_of(place)->mark != statement->mark && !term->slot->is_reference &&
            !(is_shared && is_watched) &&
            !(statement->uses_reference && term->slot->storage != CY_STORAGE_TEMPORARY)) {
            use(statement, index, place);
            return;
        }
    }
    use_copy(statement, index, cy_lower_temporary(lowerer, type), term);
}

static void copy_back(const pending *statement) {
    for (uint32_t i = 0; i < statement->count; i++)
        if (statement->destinations[i])
            cy_lower_assign(statement->lowerer, statement->destinations[i], statement->copies[i]);
}

static bool fits(cy_statement_kind kind, cy_kind result, cy_kind given) {
    switch (kind) {
    case CY_STATEMENT_CREATE_ARRAY: return result == CY_KIND_ARRAY;
    case CY_STATEMENT_OBJECT_TO_BOOL:
        return result == CY_KIND_BOOL && (given == CY_KIND_OBJECT || given == CY_KIND_CLASS);
    case CY_STATEMENT_META_CAST: return result == CY_KIND_CLASS && given == CY_KIND_CLASS;
    default: return result == CY_KIND_OBJECT && given == CY_KIND_OBJECT;
    }
}

void cy_lower_statement(cy_lowerer *lowerer, cy_statement_kind kind, cy_term *const *operands,
                        uint32_t count) {
    pending statement;
    for (uint32_t i = 0; i < count; i++)
        if (cy_term_is_void(operands[i]))
            return;
    const cy_type *type = operands[0]->type;
    bool makes_array = kind == CY_STATEMENT_CREATE_ARRAY;
    if (!fits(kind, type->kind, count > 1 ? operands[1]->type->kind : CY_KIND_WILDCARD)) {
        cy_lower_error(lowerer, NULL, "type-mismatch", "this node cannot make %s from %s", type->name,
                       count > 1 ? operands[1]->type->name : "nothing");
        return;
    }
    if (!begin(&statement, lowerer, count))
        return;
    for (uint32_t i = 1; i < count; i++)
        use(&statement, i,
            cy_term_read(lowerer, makes_array ? cy_term_convert(lowerer, NULL, operands[i], type->item)
                                              : operands[i]));
    use_result(&statement, 0, operands[0], type, false);
    cy_draft_add(lowerer, kind, statement.operands, count);
    copy_back(&statement);
}

static bool is_written(const cy_field *input) {
    return (input->flags & CY_FIELD_REFERENCE) && !(input->flags & CY_FIELD_READ_ONLY);
}

static bool may_resize(const cy_field *input) {
    return is_written(input) && !input->type->is_plain;
}

// `arrays_move` says that the call may resize an array while it holds this argument.
static void pass_value(pending *statement, uint32_t index, cy_term *term, bool arrays_move) {
    if (arrays_move && term->is_in_array && term->kind != CY_TERM_ELEMENT)
        term = cy_term_snapshot(statement->lowerer, term);
    use(statement, index, cy_term_read(statement->lowerer, term));
}

static void pass_reference(pending *statement, uint32_t index, cy_term *term, bool writes, bool arrays_move) {
    cy_lowerer *lowerer = statement->lowerer;
    bool is_constant = term->kind == CY_TERM_SLOT && term->slot->storage == CY_STORAGE_CONSTANT;
    bool is_steady = term->kind != CY_TERM_CONVERTED && !(term->is_in_array && arrays_move);
    if (is_steady && (writes ? term->is_writable : !is_constant)) {
        use(statement, index, cy_term_place(lowerer, term));
    } else if (writes && term->is_writable) {
        term = cy_term_fix(lowerer, term);
        use_copy(statement, index, cy_term_snapshot(lowerer, term), term);
    } else {
        use_copy(statement, index, cy_term_snapshot(lowerer, term), NULL);
    }
}

// A native that may run graphs, as the host's do, must not see them free what it was given.
static bool must_keep_alive(const cy_call_site *call, const cy_term *input) {
    if (call->dispatch != CY_DISPATCH_DIRECT || !call->function->native ||
        cy_call_is_contained(call->function, call->dispatch) || cy_term_is_void(input) ||
        input->type->is_plain)
        return false;
    if (input->kind != CY_TERM_SLOT)
        return !input->is_in_array && input->kind != CY_TERM_CONVERTED; // Which are copied anyway
    return input->slot->storage == CY_STORAGE_OBJECT || input->slot->is_reference;
}

static void pass_inputs(pending *statement, const cy_call_site *call) {
    cy_lowerer *lowerer = statement->lowerer;
    const cy_function *function = call->function;
    uint32_t resizers = !cy_call_is_contained(call->function, call->dispatch);
    for (uint32_t i = 0; i < function->input_count; i++)
        resizers += may_resize(&function->parameters[i]);
    for (uint32_t i = 0; i < function->input_count; i++) {
        const cy_field *parameter = &function->parameters[i];
        cy_term *term = call->arguments[i];
        if (!term)
            term = parameter->flags & CY_FIELD_DEFAULTS_TO_SELF
                       ? cy_lower_self(lowerer)
                       : cy_lower_literal(lowerer, parameter->type, parameter->literal);
        term = cy_term_convert(lowerer, NULL, term, parameter->type);
        bool arrays_move = resizers > (uint32_t)may_resize(parameter);
        if (parameter->flags & CY_FIELD_REFERENCE)
            pass_reference(statement, i, term, is_written(parameter), arrays_move);
        else
            pass_value(statement, i, must_keep_alive(call, term) ? cy_term_snapshot(lowerer, term) : term,
                       arrays_move);
    }
}

static cy_term *target_of(cy_lowerer *lowerer, const cy_call_site *call) {
    cy_term *target = call->target ? call->target : cy_lower_self(lowerer);
    if (cy_term_is_void(target) || target->type->kind == CY_KIND_OBJECT)
        return target;
    cy_lower_error(lowerer, cy_node_input(lowerer->node, "self"), "type-mismatch",
                   "the target of %s must be an object, not %s", call->function->name, target->type->name);
    return cy_term_void();
}

static void add_resume_point(cy_lowerer *lowerer, cy_statement *call, cy_label label) {
    cy_class_code *code = lowerer->module.code;
    cy_resume_point *point = CY_NEW(&code->arena, cy_resume_point);
    if (!point || !CY_PUSH(&code->arena.heap, code->resume_points, point))
        return;
    *point = (cy_resume_point){.key = call->site->key, .site = call->site};
    call->resume = point;
    call->target = cy_draft_target(lowerer, label);
}

void cy_lower_call(cy_lowerer *lowerer, const cy_call_site *call) {
    const cy_function *function = call->function;
    if (!function)
        return;
    bool is_latent = function->flags & CY_FUNCTION_LATENT;
    if (is_latent && lowerer->body->graph) {
        cy_lower_error(lowerer, NULL, "latent-in-function",
                       "%s is latent, so it can be used in an event graph but not in a function",
                       function->name);
        return;
    }
    bool has_target = cy_dispatch_has_target(call->dispatch);
    pending statement;
    if (!begin(&statement, lowerer, function->parameter_count + has_target))
        return;
    pass_inputs(&statement, call);
    if (has_target)
        pass_value(&statement, function->parameter_count, target_of(lowerer, call), true);
    // A compiled callee's outputs are written only after it has returned.
    bool is_watched = function->native && !cy_call_is_contained(call->function, call->dispatch);
    for (uint32_t i = function->input_count; i < function->parameter_count; i++)
        use_result(&statement, i, call->arguments[i], function->parameters[i].type, is_watched);

    cy_statement *added =
        cy_draft_add(lowerer, CY_STATEMENT_CALL_FUNCTION, statement.operands, statement.count);
    if (!added)
        return;
    added->function = function;
    added->dispatch = call->dispatch;
    if (is_latent)
        add_resume_point(lowerer, added, call->resume);
    copy_back(&statement);
}

static const cy_function *instance_for(cy_lowerer *lowerer, const cy_function *function,
                                       cy_term *const *arguments) {
    if (!(function->flags & CY_FUNCTION_GENERIC))
        return function;
    const cy_type **types = CY_NEW_ARRAY(&lowerer->arena, const cy_type *, function->parameter_count);
    for (uint32_t i = 0; types && i < function->parameter_count; i++)
        types[i] = cy_term_type(arguments[i]);
    return types ? cy_registry_instantiate(lowerer->scope.registry, function, types) : NULL;
}

void cy_lower_call_named(cy_lowerer *lowerer, const char *function, cy_term *const *arguments,
                         uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (cy_term_is_void(arguments[i]))
            return;
    const cy_function *found = cy_registry_find_function(lowerer->scope.registry, NULL, function);
    found = found && found->parameter_count == count ? instance_for(lowerer, found, arguments) : NULL;
    if (found)
        cy_lower_call(lowerer, &(cy_call_site){.function = found, .arguments = arguments});
    else
        cy_lower_error(lowerer, NULL, "unknown-function", "this node needs the library function %s",
                       function);
}

cy_term *cy_lower_apply(cy_lowerer *lowerer, const char *function, cy_term *a, cy_term *b) {
    if (cy_term_is_void(a) || (b && cy_term_is_void(b)))
        return cy_term_void();
    const cy_function *found = cy_registry_find_function(lowerer->scope.registry, NULL, function);
    if (!found || found->input_count < (b ? 2U : 1U) || found->parameter_count == found->input_count) {
        cy_lower_error(lowerer, NULL, "unknown-function", "this node needs the library function %s",
                       function);
        return cy_term_void();
    }
    cy_term **arguments = CY_NEW_ARRAY(&lowerer->arena, cy_term *, found->parameter_count);
    if (!arguments)
        return cy_term_void();
    arguments[0] = a;
    arguments[1] = b;
    found = instance_for(lowerer, found, arguments);
    if (!found) {
        cy_lower_error(lowerer, NULL, "type-mismatch", "%s cannot take %s", function, a->type->name);
        return cy_term_void();
    }
    cy_term *result = cy_lower_temporary(lowerer, found->parameters[found->input_count].type);
    arguments[found->input_count] = result;
    cy_lower_call(lowerer, &(cy_call_site){.function = found, .arguments = arguments});
    return result;
}
