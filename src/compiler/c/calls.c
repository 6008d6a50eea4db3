// The caller's side of a call.
#include "compiler/c/generator.h"
#include "runtime/bytecode.h"

static bool is_virtual(const cy_statement *statement) {
    return statement->dispatch == CY_DISPATCH_SELF && cy_function_is_overridable(statement->function);
}

static bool is_of_interface(const cy_statement *statement) {
    return is_virtual(statement) && statement->function->cls->shape.kind == CY_CLASS_INTERFACE;
}

static const char *callee_of(cy_c_generator *g, const cy_statement *statement) {
    return is_virtual(statement) && !is_of_interface(statement)
               ? cy_c_format(g, "cy_aot_method(self, %u)", (unsigned)statement->function->slot)
               : cy_c_link(g, CY_LINK_FUNCTION, statement->function);
}

// The start of the call, up to the function.
static const char *service_for(cy_c_generator *g, const cy_statement *statement) {
    if (cy_dispatch_has_target(statement->dispatch))
        return cy_c_format(g, "CY_AOT_DO(call_target, run->world, %s, %s",
                           cy_c_value(g, statement->operands[statement->function->parameter_count]),
                           statement->dispatch == CY_DISPATCH_TARGET ? "true" : "false");
    if (is_of_interface(statement))
        return "CY_AOT_DO(call_target, run->world, cy_aot_handle_of(self), true";
    if (!cy_callee_may_be_compiled(statement))
        return "CY_AOT_DO(call_native, run->world, run->self";
    return "cy_aot_call(run->world, run->self";
}

// Declares the list of the arguments' addresses, if there are any, and returns its name.
static const char *pass_arguments(cy_c_generator *g, const cy_statement *statement) {
    const cy_function *function = statement->function;
    cy_text arguments = {.heap = &g->scratch.heap};
    for (uint32_t i = 0; i < function->parameter_count; i++)
        cy_text_format(&arguments, "%s%s", i ? ", " : "",
                       cy_c_address(g, statement->operands[i], cy_statement_access(statement, i)));
    if (arguments.length)
        cy_c_line(g, "void *passed[] = {%s};", cy_text_string(&arguments));
    return arguments.length ? "passed" : "NULL";
}

void cy_c_call_rarely(cy_c_generator *g, const cy_statement *statement) {
    const char *arguments = pass_arguments(g, statement);
    unsigned function = cy_c_link_index(g, (cy_link){CY_LINK_FUNCTION, statement->function});
    cy_c_line(g, "cy_aot_rare_call(run, %u, %u, %s);", (unsigned)cy_c_site_index(g), function, arguments);
    cy_c_end_copies(g);
    cy_c_check(g);
}

static void call_by_service(cy_c_generator *g, const cy_statement *statement) {
    const cy_function *function = statement->function;
    const char *arguments = pass_arguments(g, statement);
    bool meets_limits =
        statement->dispatch != CY_DISPATCH_DIRECT || !(function->flags & CY_FUNCTION_DETERMINISTIC);
    if (meets_limits)
        cy_c_line(g, "cy_aot_hand_over(run, room, loops);");
    const char *service = service_for(g, statement), *callee = callee_of(g, statement);
    const char *site = cy_c_link(g, CY_LINK_SITE, g->site);
    cy_c_line(g, "%s, %s, %s, %s, %s);", service, callee, arguments, site,
              cy_c_link(g, CY_LINK_RESUME_POINT, statement->resume));
    if (meets_limits)
        cy_c_line(g, "loops = cy_aot_loops_left(run);");
    cy_c_end_copies(g);
    cy_c_check(g);
}

// The routine of this class that the call reaches, unless a subclass overrides it. NULL if it is not typed.
static cy_c_routine *likely_routine(const cy_c_generator *g, const cy_statement *statement) {
    if (cy_dispatch_has_target(statement->dispatch) || is_of_interface(statement) || statement->resume)
        return NULL;
    const cy_function *function = statement->function;
    const cy_shape *shape = &g->module->code->cls->shape;
    if (is_virtual(statement) && function->slot < shape->method_count)
        function = shape->methods[function->slot];
    return cy_table_get(&g->typed_routines, cy_key_of_pointer(function));
}

static const char *typed_inputs(cy_c_generator *g, const cy_statement *statement) {
    cy_text inputs = {.heap = &g->scratch.heap};
    for (uint32_t i = 0; i < statement->function->input_count; i++)
        cy_text_format(&inputs, ", %s",
                       cy_c_is_reference(statement->function, i)
                           ? cy_c_address(g, statement->operands[i], CY_READS | CY_WRITES)
                           : cy_c_value(g, statement->operands[i]));
    return cy_text_string(&inputs);
}

static void call_directly(cy_c_generator *g, const cy_statement *statement, cy_c_routine *routine) {
    const cy_function *function = cy_c_function_of(routine->unit, 0);
    cy_c_define_detour(g, routine);
    const char *inputs = typed_inputs(g, statement), *callee = callee_of(g, statement);
    const char *guard = is_virtual(statement)
                            ? cy_c_format(g, " && %s == %s", callee, cy_c_link(g, CY_LINK_FUNCTION, function))
                            : "";
    cy_c_line(g, "%s_result called = CY_AOT_LIKELY(room > 0 && loops > 0%s)", routine->name, guard);
    cy_c_line(g, "    ? %s(run, room - 1, loops - 1%s)", routine->name, inputs);
    cy_c_line(g, "    : %s_detour(run, room, loops, %s, %u%s);", routine->name, callee,
              (unsigned)cy_c_site_index(g), inputs);
    cy_c_end_copies(g);
    cy_c_line(g, "loops = called.loops;");
    cy_c_stop_if(g, "CY_AOT_UNLIKELY(loops < 0)");
    for (uint32_t i = function->input_count; i < function->parameter_count; i++) {
        cy_c_destroy(g, statement->operands[i]);
        cy_c_line(g, "%s = called.%s;", cy_c_value(g, statement->operands[i]),
                  cy_c_parameter_name(g, function, i));
    }
}

void cy_c_call(cy_c_generator *g, const cy_statement *statement) {
    if (cy_c_intrinsic(g, statement))
        return;
    cy_c_routine *routine = likely_routine(g, statement);
    cy_c_line(g, "{");
    if (routine)
        call_directly(g, statement, routine);
    else
        call_by_service(g, statement);
    cy_c_line(g, "}");
}
