#include "cli/diff_report.h"

#include "cli/cli.h"
#include "review/appearance.h"

// A pasted node is known by Unreal's name for it too.
static void add_id(cy_text *line, const cy_node *node) {
    if (cy_equal(node->name, node->id))
        cy_text_format(line, " [%s]", node->id);
    else
        cy_text_format(line, " [%s %s]", node->name, node->id);
}

static void add_node(cy_text *line, cy_arena *arena, const cy_scope *scope, const cy_node *node,
                     const cy_pin *pin) {
    const char *title = cy_node_title(arena, scope, node);
    cy_text_format(line, " %s", title ? title : "");
    add_id(line, node);
    if (pin)
        cy_text_format(line, ".%s", pin->name);
}

static void add_graph(cy_text *line, const cy_graph *graph) {
    if (graph->outer) {
        add_graph(line, graph->outer);
        cy_text_add_char(line, '/');
    }
    cy_text_add(line, graph->name);
}

static void add_subject(cy_text *line, cy_arena *arena, const cy_scope *scope,
                        const cy_difference *difference) {
    const cy_difference_site *site = cy_site_of_difference(difference);
    cy_text_add(line, difference->subject);
    if (cy_equal(difference->subject, "comment")) {
        add_id(line, site->node);
        return;
    }
    bool is_declaration = !site->node || cy_equal(difference->subject, "parameter");
    if (is_declaration)
        cy_text_format(line, "%s%s%s", difference->name ? " " : "s", difference->name ? difference->name : "",
                       site->node ? " of" : "");
    if (site->node)
        add_node(line, arena, scope, site->node, site->pin);
    if (site->far_pin) {
        cy_text_add(line, " ->");
        add_node(line, arena, scope, site->far_pin->node, site->far_pin);
    }
}

void cy_cli_print_difference(cy_arena *arena, const cy_scope *const *scopes,
                             const cy_difference *difference) {
    const cy_difference_site *site = cy_site_of_difference(difference);
    cy_text line = {.heap = &arena->heap};
    cy_text_format(&line, "%c ", "+-~"[difference->kind]);
    if (site->graph) {
        add_graph(&line, site->graph);
        cy_text_add(&line, ": ");
    }
    add_subject(&line, arena, scopes[site == &difference->after], difference);
    if (difference->kind == CY_DIFFERENCE_CHANGED)
        cy_text_format(&line, ": %s %s -> %s", difference->aspect, difference->before.value,
                       difference->after.value);
    else if (site->value)
        cy_text_format(&line, ": %s", site->value);
    cy_cli_print_safely(&line);
}

json_t *cy_cli_json_difference(const cy_difference *difference, const char *file) {
    static const char *const KINDS[] = {"added", "removed", "changed"};
    const cy_difference_site *site = cy_site_of_difference(difference);
    const cy_pin *far = site->far_pin;
    const cy_property fields[] = {
        {"change", KINDS[difference->kind]},
        {"subject", difference->subject},
        {"name", difference->name},
        {"aspect", difference->aspect},
        {"file", file},
        {"graph", site->graph ? site->graph->name : NULL},
        {"node", site->node ? site->node->name : NULL},
        {"nodeId", site->node ? site->node->id : NULL},
        {"pin", site->pin ? site->pin->name : NULL},
        {"toNode", far ? far->node->name : NULL},
        {"toNodeId", far ? far->node->id : NULL},
        {"toPin", far ? far->name : NULL},
        {"before", difference->before.value},
        {"after", difference->after.value},
    };
    json_t *object = json_object();
    for (size_t i = 0; i < CY_COUNT(fields); i++)
        if (fields[i].value)
            object = cy_with(object, fields[i].key, cy_json_string(fields[i].value));
    object = cy_with(object, "meaning", json_boolean(difference->is_meaning));
    return object;
}
