#include "review/testing/externals.h"

#include "project/passes.h"
#include "runtime/call.h"
#include "runtime/faults.h"
#include "runtime/node_state.h"
#include "types/literal.h"
#include "types/offers.h"

void **cy_new_arguments_for(cy_arena *arena, const cy_function *function) {
    void **arguments = CY_NEW_ARRAY(arena, void *, function->parameter_count + 1);
    for (uint32_t i = 0; arguments && i < function->parameter_count; i++) {
        arguments[i] = cy_arena_alloc(arena, 1, function->parameters[i].type->size + 1);
        if (!arguments[i])
            return NULL;
    }
    return arguments;
}

void cy_destroy_arguments(cy_world *world, const cy_function *function, void *const *arguments) {
    for (uint32_t i = 0; arguments && i < function->parameter_count; i++)
        cy_value_destroy(&world->heap, function->parameters[i].type, arguments[i]);
}

// One call of a Blueprint in an external's place.
typedef struct substitution {
    cy_call *call;
    const cy_function *function;
    void **arguments;
    cy_text problem;
} substitution;

static bool copy(substitution *s, const cy_field *to, void *value, const cy_field *from, const void *given) {
    if (!cy_type_accepts(to->type, from->type) && !cy_type_accepts(from->type, to->type)) {
        cy_text_format(&s->problem, "%s cannot be both %s and %s", to->name, from->type->name,
                       to->type->name);
        return false;
    }
    return cy_value_convert(&s->call->world->heap, to->type, value, from->type, given);
}

// A Blueprint cannot name a parameter `self`, and a lone output need not be called ReturnValue.
static const cy_field *fellow_of(const cy_function *function, const cy_function *other, const cy_field *own) {
    bool is_output = own >= function->parameters + function->input_count;
    const cy_field *fellow = cy_function_find_parameter(other, own->name, is_output);
    if (fellow)
        return fellow;
    if (!is_output)
        return cy_equal_folded(own->name, "Target") ? cy_function_find_parameter(other, "self", false) : NULL;
    bool are_lone = function->parameter_count == function->input_count + 1 &&
                    other->parameter_count == other->input_count + 1;
    return are_lone ? &other->parameters[other->input_count] : NULL;
}

static bool pass_inputs(substitution *s) {
    const cy_function *external = s->call->function;
    for (uint32_t i = 0; i < s->function->input_count; i++) {
        const cy_field *input = &s->function->parameters[i], *given = fellow_of(s->function, external, input);
        if (!given && !input->literal) {
            cy_text_format(&s->problem, "the call has no input %s", input->name);
            return false;
        }
        if (given ? !copy(s, input, s->arguments[i], given, s->call->arguments[given - external->parameters])
                  : !cy_value_parse(s->call->world->registry, input->type, input->literal, s->arguments[i],
                                    &s->problem))
            return false;
    }
    return true;
}

// A host file's function gives the number of its execution output, where a stand-in gives its name.
static bool choose_exit(substitution *s, const cy_string *name, int32_t *chosen) {
    const cy_offer *offer = s->call->function->user;
    for (*chosen = 0; (uint32_t)*chosen < offer->exits.count; ++*chosen)
        if (cy_equal_folded(offer->exits.items[*chosen].name, cy_string_chars(name)))
            return true;
    *chosen = 0;
    cy_text_format(&s->problem, "the call has no execution output '%s'", cy_string_chars(name));
    return false;
}

static bool pass_result(substitution *s, const cy_field *own, const void *value) {
    const cy_function *external = s->call->function;
    const cy_field *wanted = fellow_of(s->function, external, own);
    bool is_output = own >= s->function->parameters + s->function->input_count;
    if (!wanted && is_output)
        cy_text_format(&s->problem, "the call has no output %s", own->name);
    if (!wanted || !(is_output || own->flags & wanted->flags & CY_FIELD_REFERENCE))
        return !is_output;
    void *to = s->call->arguments[wanted - external->parameters];
    if (external->user && cy_equal(wanted->name, CY_CHOSEN_EXIT) && cy_type_is_string(own->type))
        return choose_exit(s, *(cy_string *const *)value, to);
    return copy(s, wanted, to, own, value);
}

// The outputs that the stand-in lacks are zero values.
static bool pass_results(substitution *s) {
    for (uint32_t i = 0; i < s->function->parameter_count; i++)
        if (!pass_result(s, &s->function->parameters[i], s->arguments[i]))
            return false;
    return true;
}

static void report_misfit(substitution *s) {
    cy_text_add(&s->problem, ". The call is ");
    cy_function_write_signature(&s->problem, s->call->function);
    cy_stop(s->call->world, s->call->site, "signature-mismatch", "%s.%s cannot stand in: %s",
            s->function->owner, s->function->name, cy_text_string(&s->problem));
}

// The node of a host's latent function reads its outputs from its state as it goes on.
static void resume_next_tick(cy_call *call) {
    const cy_function *external = call->function;
    for (uint32_t i = external->input_count; external->user && call->self && i < external->parameter_count;
         i++) {
        const cy_field *state =
            cy_node_find_state(call->resume->cls, call->resume->key, external->parameters[i].name);
        if (state)
            cy_value_assign(&call->world->heap, state->type, (char *)call->self + state->offset,
                            call->arguments[i]);
    }
    cy_call_wait(call, 0, false);
}

static void substitute(cy_call *call, cy_instance *self, const cy_function *function) {
    cy_world *world = call->world;
    const cy_function *external = call->function;
    for (uint32_t i = external->input_count; i < external->parameter_count; i++)
        cy_value_reset(&world->heap, external->parameters[i].type, call->arguments[i]);
    cy_arena arena;
    cy_arena_init(&arena, &world->heap);
    substitution s = {call, function, cy_new_arguments_for(&arena, function), {.heap = &arena.heap}};
    bool is_done = s.arguments && pass_inputs(&s) && cy_invoke(world, self, function, s.arguments) == CY_OK &&
                   pass_results(&s);
    if (s.problem.length)
        report_misfit(&s);
    if (is_done && call->resume)
        resume_next_tick(call);
    cy_destroy_arguments(world, function, s.arguments);
    cy_arena_free(&arena);
}

static void call_external(cy_call *call) {
    const cy_suite *suite = cy_suite_of(call->world);
    const char *name = call->function->name;
    cy_instance *tester = cy_objects_find(&call->world->objects, suite->object);
    const cy_function *own = tester ? cy_class_find_function(tester->cls, NULL, name) : NULL;
    const cy_function *shared = cy_table_get(&suite->library_functions, cy_project_name_key(name));
    if (own && cy_entry_has_code(&own->entry))
        substitute(call, tester, own);
    else if (shared)
        substitute(call, call->self, shared);
    else if (!cy_call_functional_test(call))
        cy_call_unbound(call);
}

static void list_library(cy_suite *suite, const cy_class *library) {
    for (uint32_t i = 0; i < library->shape.function_count; i++) {
        const cy_function *function = library->shape.functions[i];
        cy_key name = cy_project_name_key(function->name);
        if (cy_entry_has_code(&function->entry) && !cy_table_get(&suite->library_functions, name))
            cy_table_put(&suite->arena->heap, &suite->library_functions, name, function);
    }
}

void cy_suite_take_externals(cy_suite *suite) {
    CY_EACH (const cy_asset, asset, suite->project->classes) {
        if (asset->cls->shape.kind == CY_CLASS_LIBRARY)
            list_library(suite, asset->cls);
        if (asset->cls->code)
            CY_EACH (cy_function, external, asset->cls->code->externals)
                external->native = call_external;
    }
}
