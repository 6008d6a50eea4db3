// Lines, names and links.
#include "compiler/c/generator.h"
#include "compiler/c/text.h"

const char *cy_c_format(cy_c_generator *g, const char *format, ...) {
    cy_text text = {.heap = &g->scratch.heap};
    va_list arguments;
    va_start(arguments, format);
    cy_text_vformat(&text, format, arguments);
    va_end(arguments);
    return cy_text_string(&text);
}

static void indent(cy_c_generator *g) {
    for (int i = 0; i < g->indent; i++)
        cy_text_add(g->out, "    ");
}

void cy_c_line(cy_c_generator *g, const char *format, ...) {
    g->indent -= format[0] == '}';
    indent(g);
    va_list arguments;
    va_start(arguments, format);
    cy_text_vformat(g->out, format, arguments);
    va_end(arguments);
    cy_text_add_char(g->out, '\n');
    g->indent += cy_ends_with(format, "{");
}

void cy_c_comment(cy_c_generator *g, const char *words) {
    indent(g);
    cy_c_add_comment(g->out, words);
    cy_text_add_char(g->out, '\n');
}

const char *cy_c_name(cy_c_generator *g, char prefix, uint32_t number, const char *name) {
    cy_text text = {.heap = &g->scratch.heap};
    cy_text_format(&text, "%c%u_", prefix, (unsigned)number);
    size_t bare = text.length;
    cy_c_add_identifier(&text, name);
    if (bare && text.length == bare)
        cy_text_truncate(&text, bare - 1);
    return cy_text_string(&text);
}

const char *cy_c_file_name(cy_c_generator *g, char prefix, uint32_t number, const char *name) {
    const char *whole = cy_arena_format(&g->arena, "%s_%s", cy_c_name(g, prefix, number, name), g->suffix);
    return whole ? whole : "";
}

static bool same_link(cy_link a, cy_link b) {
    return a.kind == b.kind && a.target == b.target && a.type == b.type && a.owner == b.owner;
}

uint32_t cy_c_link_index(cy_c_generator *g, cy_link link) {
    cy_key key = cy_key_join(cy_key_of_pointer(link.target), link.kind);
    uint32_t *index = cy_table_get(&g->links, key);
    if (index && same_link(g->source->links.items[*index], link))
        return *index;
    index = CY_NEW(&g->arena, uint32_t);
    if (!index || !CY_PUSH(&g->module->code->arena.heap, g->source->links, link))
        return 0;
    *index = g->source->links.count - 1;
    cy_table_put(&g->arena.heap, &g->links, key, index);
    return *index;
}

const char *cy_c_link(cy_c_generator *g, cy_link_kind kind, const void *target) {
    return target ? cy_c_format(g, "run->links[%u]", (unsigned)cy_c_link_index(g, (cy_link){kind, target}))
                  : "NULL";
}

uint32_t cy_c_site_index(cy_c_generator *g) {
    return cy_c_link_index(g, (cy_link){CY_LINK_SITE, g->site});
}

void cy_c_stop_if(cy_c_generator *g, const char *condition) {
    cy_c_line(g, "if (%s) goto stop;", condition);
    g->labels_used |= CY_C_STOP;
}

void cy_c_check(cy_c_generator *g) {
    cy_c_stop_if(g, cy_c_format(g, "cy_aot_failed(run, %u)", (unsigned)cy_c_site_index(g)));
}
