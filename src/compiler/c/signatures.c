// The ways into a routine.
//
// A typed routine is lent the bytes of its inputs. It returns what is left of `loops` and its outputs, which
// the caller then owns. After a stop, `loops` is negative and the outputs own nothing.
#include "compiler/c/generator.h"

#define LIMITS "const cy_aot_run *run, uint32_t room, int64_t loops"

const char *cy_c_parameter_name(cy_c_generator *g, const cy_function *function, uint32_t index) {
    return cy_c_name(g, 'p', index, function->parameters[index].name);
}

static const char *declared_inputs(cy_c_generator *g, const cy_function *function) {
    cy_text inputs = {.heap = &g->scratch.heap};
    for (uint32_t i = 0; i < function->input_count; i++) {
        const char *type =
            cy_c_is_reference(function, i) ? "cy_aot_address" : cy_c_type(g, function->parameters[i].type);
        cy_text_format(&inputs, ", %s %s", type, cy_c_parameter_name(g, function, i));
    }
    return cy_text_string(&inputs);
}

const char *cy_c_signature(cy_c_generator *g, const cy_c_routine *routine) {
    if (routine->style != CY_C_TYPED)
        return cy_c_format(g, "static int64_t %s(" LIMITS ", uint32_t entry, void *const *arguments)",
                           routine->name);
    return cy_c_format(g, "CY_AOT_ROUTINE %s_result %s(" LIMITS "%s)", routine->name, routine->name,
                       declared_inputs(g, cy_c_function_of(routine->unit, 0)));
}

void cy_c_declare_typed(cy_c_generator *g, const cy_c_routine *routine) {
    const cy_function *function = cy_c_function_of(routine->unit, 0);
    cy_c_line(g, "typedef struct {");
    cy_c_line(g, "int64_t loops;");
    for (uint32_t i = function->input_count; i < function->parameter_count; i++)
        cy_c_line(g, "%s %s;", cy_c_type(g, function->parameters[i].type),
                  cy_c_parameter_name(g, function, i));
    cy_c_line(g, "} %s_result;", routine->name);
    cy_c_line(g, "%s;\n", cy_c_signature(g, routine));
}

// `when` is empty, or the start of an `if`.
static void destroy_output(cy_c_generator *g, const char *when, const cy_type *type, const char *address) {
    if (!type->is_plain)
        cy_c_line(g, "%sCY_AOT_DO(destroy, run->world, %s, %s);", when, cy_c_link(g, CY_LINK_TYPE, type),
                  address);
}

static void write_detour(cy_c_generator *g, const cy_c_routine *routine) {
    const cy_function *function = cy_c_function_of(routine->unit, 0);
    cy_c_line(g, "CY_AOT_COLD %s_result %s_detour(" LIMITS ", const void *callee, uint32_t site%s) {",
              routine->name, routine->name, declared_inputs(g, function));
    cy_c_line(g, "%s_result result = {0};", routine->name);
    cy_text arguments = {.heap = &g->scratch.heap};
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const char *prefix = i >= function->input_count ? "&result." : "&";
        cy_text_format(&arguments, "%s%s, ", cy_c_is_reference(function, i) ? "" : prefix,
                       cy_c_parameter_name(g, function, i));
    }
    cy_c_line(g, "void *arguments[] = {%sNULL};", cy_text_string(&arguments));
    cy_c_line(g, "result.loops = cy_aot_detour(run, room, loops, callee, arguments, site);");
    for (uint32_t i = function->input_count; i < function->parameter_count; i++)
        destroy_output(g, "if (result.loops < 0) ", function->parameters[i].type,
                       cy_c_format(g, "arguments[%u]", (unsigned)i));
    cy_c_line(g, "return result;");
    cy_c_line(g, "}\n");
}

void cy_c_define_detour(cy_c_generator *g, cy_c_routine *routine) {
    if (routine->has_detour)
        return;
    routine->has_detour = true;
    int indent = g->indent;
    g->out = &g->declarations;
    g->indent = 0;
    write_detour(g, routine);
    g->out = &g->definitions;
    g->indent = indent;
}

static void call_typed(cy_c_generator *g, const cy_c_routine *routine) {
    const cy_function *function = cy_c_function_of(routine->unit, 0);
    cy_text inputs = {.heap = &g->scratch.heap};
    for (uint32_t i = 0; i < function->input_count; i++) {
        const char *address = cy_c_format(g, "arguments[%u]", (unsigned)i);
        cy_text_format(&inputs, ", %s",
                       cy_c_is_reference(function, i) ? address
                                                      : cy_c_at(g, function->parameters[i].type, address));
    }
    if (!function->parameter_count)
        cy_c_line(g, "(void)arguments;");
    cy_c_line(g, "%s_result result = %s(run, room, cy_aot_loops_left(run)%s);", routine->name, routine->name,
              cy_text_string(&inputs));
    cy_c_line(g, "cy_aot_end(run, room, result.loops);");
    if (function->parameter_count > function->input_count)
        cy_c_line(g, "if (result.loops < 0) return;");
    for (uint32_t i = function->input_count; i < function->parameter_count; i++) {
        const cy_type *type = function->parameters[i].type;
        const char *address = cy_c_format(g, "arguments[%u]", (unsigned)i);
        destroy_output(g, "", type, address);
        cy_c_line(g, "%s = result.%s;", cy_c_at(g, type, address), cy_c_parameter_name(g, function, i));
    }
}

void cy_c_define_entry(cy_c_generator *g, const cy_c_routine *routine, uint32_t entry) {
    cy_c_line(g, "static void %s_%u(CY_AOT_ENTRY_PARAMETERS) {", routine->name, (unsigned)entry);
    cy_c_line(g, "cy_aot_run run[1];");
    cy_c_line(g, "uint32_t room = cy_aot_begin(run, world, self, links);");
    if (routine->style == CY_C_TYPED)
        call_typed(g, routine);
    else
        cy_c_line(g, "cy_aot_end(run, room, %s(run, room, cy_aot_loops_left(run), %u, arguments));",
                  routine->name, (unsigned)entry);
    cy_c_line(g, "}\n");
}
