// The C function of one unit, from its declarations to its one exit.
#include "compiler/c/generator.h"

static bool is_typed(const cy_c_generator *g) {
    return g->routine->style == CY_C_TYPED;
}

static const char *argument(cy_c_generator *g, uint32_t index) {
    return cy_c_format(g, "arguments[%u]", (unsigned)index);
}

static void take_inputs(cy_c_generator *g, const cy_function *function) {
    bool may_fail = false;
    for (uint32_t i = 0; function && i < function->input_count; i++) {
        cy_c_variable *variable = cy_c_parameter(g, function, i);
        cy_operand input = cy_operand_of(&variable->slot);
        const char *given = is_typed(g) ? cy_c_parameter_name(g, function, i) : argument(g, i);
        if (variable->slot.is_reference) {
            cy_c_line(g, "%s = %s;", cy_c_binding(g, input.slot), given);
            continue;
        }
        const char *value = is_typed(g) ? given : cy_c_at(g, input.type, given);
        if (input.type->is_plain || variable->is_borrowed) {
            cy_c_line(g, "%s = %s;", cy_c_value(g, input), value);
        } else if (cy_type_is_string(input.type)) {
            cy_c_line(g, "%s = cy_aot_string_share(%s);", cy_c_value(g, input), value);
        } else {
            cy_c_apply(g, "init_copy", input, cy_c_format(g, ", &%s", value));
            may_fail = true;
        }
    }
    if (may_fail)
        cy_c_check(g);
}

// Moves them out, so that they are released with the other variables only after a stop.
static void give_outputs(cy_c_generator *g, const cy_function *function) {
    for (uint32_t i = function->input_count; i < function->parameter_count; i++) {
        cy_operand output = cy_operand_of(&cy_c_parameter(g, function, i)->slot);
        const char *value = cy_c_value(g, output);
        if (!is_typed(g) && !output.type->is_plain)
            cy_c_line(g, "CY_AOT_DO(destroy, run->world, %s, %s);", cy_c_link(g, CY_LINK_TYPE, output.type),
                      argument(g, i));
        if (is_typed(g))
            cy_c_line(g, "result.%s = %s;", cy_c_parameter_name(g, function, i), value);
        else
            cy_c_line(g, "%s = %s;", cy_c_at(g, output.type, argument(g, i)), value);
        if (!output.type->is_plain)
            cy_c_line(g, "memset(&%s, 0, %u);", value, (unsigned)output.type->size);
    }
}

static void write_entries(cy_c_generator *g) {
    const cy_unit *unit = g->routine->unit;
    if (!is_typed(g))
        cy_c_line(g, "switch (entry) {");
    for (uint32_t i = 0; i < unit->entries.count; i++) {
        unsigned start = unit->entries.items[i].statement;
        g->site = unit->statements.items[start].site;
        if (!is_typed(g))
            cy_c_line(
                g, "%s:", i + 1 < unit->entries.count ? cy_c_format(g, "case %u", (unsigned)i) : "default");
        take_inputs(g, cy_c_function_of(unit, i));
        if (g->routine->style == CY_C_SPREAD)
            cy_c_line(g, "at = %u; break;", start);
        else if (!is_typed(g) || start)
            cy_c_line(g, "goto s%u;", start);
    }
    if (!is_typed(g))
        cy_c_line(g, "}");
}

static void write_exit(cy_c_generator *g) {
    const cy_unit *unit = g->routine->unit;
    if (cy_c_label(g, CY_C_STOP))
        cy_c_line(g, "loops = -1;");
    cy_c_label(g, CY_C_DONE);
    for (uint32_t i = 0; i < unit->entries.count; i++) {
        const cy_function *function = cy_c_function_of(unit, i);
        if (!function || function->parameter_count == function->input_count)
            continue;
        cy_c_line(g, "if (loops >= 0%s) {",
                  is_typed(g) ? "" : cy_c_format(g, " && entry == %u", (unsigned)i));
        give_outputs(g, function);
        cy_c_line(g, "}");
    }
    cy_c_release_variables(g);
    if (g->usage.pushes)
        cy_c_line(g, "cy_aot_flow_end(run->world, flow);");
    if (g->routine->style == CY_C_SPREAD)
        cy_c_line(g, "CY_AOT_DO(release, run->world, frame, %u);", (unsigned)g->frame_size);
    if (is_typed(g))
        cy_c_line(g, "result.loops = loops;");
    cy_c_line(g, "return %s;", is_typed(g) ? "result" : "loops");
}

static void start_function(cy_c_generator *g, uint32_t first, uint32_t length, const char *maybe_unused) {
    uint32_t count = g->routine->unit->statements.count;
    g->first = first;
    g->end = length < count - first ? first + length : count;
    g->labels_used = 0;
    cy_c_line(g, "struct cy_instance *self = run->self;");
    cy_c_line(g, "(void)self, (void)room%s;", maybe_unused);
}

// A part runs from the statement `at`, and returns where to go on, which is past the end once the call is.
static void define_part(cy_c_generator *g, uint32_t first) {
    enum { MOST_OPTIMISED_STATEMENTS = 4000 };
    bool is_vast = g->routine->unit->statements.count > MOST_OPTIMISED_STATEMENTS;
    cy_c_line(g, "%sstatic uint32_t %s_part%u(CY_AOT_PART_PARAMETERS) {",
              is_vast ? "CY_AOT_UNOPTIMISED " : "", g->routine->name, (unsigned)first / CY_C_PART_LENGTH);
    start_function(g, first, CY_C_PART_LENGTH, ", (void)frame, (void)flow");
    cy_c_line(g, "int64_t loops = *budget;");
    cy_c_statements(g);
    if (cy_c_label(g, CY_C_STOP))
        cy_c_line(g, "loops = -1;");
    cy_c_label(g, CY_C_DONE);
    cy_c_line(g, "at = UINT32_MAX;");
    cy_c_label(g, CY_C_LEAVE);
    cy_c_line(g, "*budget = loops;");
    cy_c_line(g, "return at;");
    cy_c_line(g, "}\n");
}

static void run_parts(cy_c_generator *g) {
    cy_c_line(g, "static cy_aot_part *const parts[] = {");
    for (uint32_t first = 0; first < g->routine->unit->statements.count; first += CY_C_PART_LENGTH)
        cy_c_line(g, "%s_part%u,", g->routine->name, (unsigned)first / CY_C_PART_LENGTH);
    cy_c_line(g, "};");
    cy_c_line(g, "while (at != UINT32_MAX)");
    cy_c_line(g, "    at = parts[at / %d](run, room, &loops, frame, %s, at);", CY_C_PART_LENGTH,
              g->usage.pushes ? "flow" : "NULL");
    cy_c_line(g, "goto done;");
    g->labels_used |= CY_C_DONE;
}

static void write_start(cy_c_generator *g) {
    const cy_unit *unit = g->routine->unit;
    g->site = unit->statements.items[0].site;
    start_function(g, 0, unit->statements.count, is_typed(g) ? "" : ", (void)arguments");
    if (is_typed(g))
        cy_c_line(g, "%s_result result = {0};", g->routine->name);
    if (g->routine->style == CY_C_SPREAD) {
        g->frame_size += !g->frame_size;
        cy_c_line(g, "char *frame = cy_aot_frame(run, %u, %u);", (unsigned)g->frame_size,
                  (unsigned)cy_c_site_index(g));
        cy_c_line(g, "if (!frame) return -1;");
    } else {
        cy_c_declare_variables(g);
    }
    if (g->routine->style == CY_C_SPREAD || g->usage.pushes)
        cy_c_line(g, "uint32_t at = 0;");
    if (g->usage.pushes) {
        cy_c_line(g, "cy_aot_flow flow[1];");
        cy_c_line(g, "cy_aot_flow_start(flow);");
    }
    cy_c_start_variables(g);
}

void cy_c_define_routine(cy_c_generator *g, const cy_c_routine *routine) {
    g->routine = routine;
    if (!cy_c_find_variables(g) || !cy_c_find_arrivals(g))
        return;
    const cy_unit *unit = routine->unit;
    cy_c_comment(g, unit->name);
    if (routine->style == CY_C_SPREAD)
        for (uint32_t first = 0; first < unit->statements.count; first += CY_C_PART_LENGTH)
            define_part(g, first);
    cy_c_line(g, "%s {", cy_c_signature(g, routine));
    write_start(g);
    write_entries(g);
    (routine->style == CY_C_SPREAD ? run_parts : cy_c_statements)(g);
    write_exit(g);
    cy_c_line(g, "}\n");
    for (uint32_t i = 0; i < unit->entries.count; i++)
        cy_c_define_entry(g, routine, i);
}
