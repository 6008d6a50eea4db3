// Copying and pasting, as Unreal's text.
#include "formats/as_saved.h"
#include "formats/formats.h"
#include "formats/json/strings.h"
#include "formats/unreal/write.h"
#include "project/editing/paste.h"
#include "review/layout.h"
#include "server/editing/arranging.h"

#include <string.h>

// For the first error.
static void *decline_for(cy_request *request, const cy_diagnostics *diagnostics, const char *verb) {
    CY_EACH (const cy_diagnostic, diagnostic, diagnostics->list) {
        if (diagnostic->severity == CY_ERROR && diagnostic->place.line > 1)
            return cy_decline(request, "cannot %s: line %u: %s", verb, (unsigned)diagnostic->place.line,
                              diagnostic->message);
        if (diagnostic->severity == CY_ERROR)
            return cy_decline(request, "cannot %s: %s", verb, diagnostic->message);
    }
    return NULL;
}

// The text has the positions at which the nodes are shown, and the document stays as it is.
static json_t *copy_nodes(cy_request *request) {
    cy_nodes nodes = {0};
    cy_unreal_excerpt excerpt = {request->graph};
    cy_table chosen = {0};
    const cy_position *shown = cy_lay_out(request->arena, &request->scope, request->graph, NULL);
    if (!cy_param_nodes(request, &nodes) || !shown)
        return NULL;
    CY_EACH (cy_node, node, nodes)
        cy_table_put(&request->arena->heap, &chosen, cy_key_of_pointer(node), node);
    CY_EACH (const cy_node, node, request->graph->nodes)
        if (cy_table_get(&chosen, cy_key_of_pointer(node)))
            (void)CY_PUSH(&request->arena->heap, excerpt.nodes,
                          (cy_placed_node){node, shown[node_index].x, shown[node_index].y});
    cy_diagnostics diagnostics;
    cy_diagnostics_init(&diagnostics, request->arena->parent);
    cy_text text = {.heap = &request->arena->heap};
    json_t *result = cy_write_unreal_excerpt(&request->scope, &excerpt, &text, &diagnostics)
                         ? json_pack("{ss}", "text", cy_text_string(&text))
                         : decline_for(request, &diagnostics, "copy");
    cy_diagnostics_free(&diagnostics);
    return result;
}

static cy_blueprint *read_text(cy_request *request) {
    const char *text = cy_param_string(request, "text");
    cy_source source = {"clipboard", request->blueprint->name, text, strlen(text)};
    cy_heap *heap = request->blueprint->arena.parent;
    cy_diagnostics diagnostics;
    cy_diagnostics_init(&diagnostics, heap);
    bool is_json = cy_format_of(heap, cy_span_of(text)) != CY_FORMAT_UNREAL;
    cy_blueprint *blueprint = (is_json ? cy_read_json : cy_read_unreal_text)(heap, &source, &diagnostics);
    if (!blueprint)
        decline_for(request, &diagnostics, "paste");
    cy_diagnostics_free(&diagnostics);
    return blueprint;
}

// Their top left corner goes to the given place, or else below the other nodes.
static bool land(cy_request *request, const cy_names *ids) {
    enum { GAP = 96 };
    cy_heap *heap = &request->arena->heap;
    cy_table is_pasted = {0};
    cy_nodes pasted = {0}, others = {0};
    CY_EACH (const char, id, *ids)
        cy_table_put(heap, &is_pasted, cy_key_of(id), id);
    CY_EACH (cy_node, node, request->graph->nodes) {
        cy_nodes *list = cy_table_get(&is_pasted, cy_key_of(node->id)) ? &pasted : &others;
        (void)CY_PUSH(heap, *list, node);
    }
    cy_bounds from, rest;
    bool ok = cy_fix_positions(request, request->graph) &&
              cy_measure_nodes(request, pasted.items, pasted.count, &from) &&
              cy_measure_nodes(request, others.items, others.count, &rest);
    if (!ok || !pasted.count)
        return ok;
    int64_t x = others.count ? rest.left : from.left, y = others.count ? rest.bottom + GAP : from.top;
    x = json_object_get(request->params, "x") ? cy_param_int(request, "x", 0) : x;
    y = json_object_get(request->params, "y") ? cy_param_int(request, "y", 0) : y;
    CY_EACH (cy_node, node, pasted)
        ok = ok && cy_put_node(node, node->x - from.left + x, node->y - from.top + y);
    return ok;
}

static json_t *json_of_ids(const cy_names *ids) {
    json_t *list = json_array();
    CY_EACH (const char, id, *ids)
        list = cy_appended(list, json_string(id));
    return list;
}

static json_t *paste_text(cy_request *request) {
    cy_blueprint *source = read_text(request);
    cy_pasted pasted;
    bool ok = source && cy_command_paste(&request->scope, request->graph, source, request->arena, &pasted);
    cy_blueprint_destroy(source);
    if (!ok || !cy_request_redeclare(request) || !cy_command_adopt_inferred(request->blueprint) ||
        !land(request, &pasted.nodes))
        return NULL;
    return json_pack("{soso}", "nodes", json_of_ids(&pasted.nodes), "graphs", json_of_ids(&pasted.graphs));
}

const cy_method cy_clipboard_methods[] = {
    {"clipboard.copy", "file:s graph:s nodes:S", copy_nodes, CY_READS_ONLY},
    {"clipboard.paste", "file:s graph:s text:s x?:i y?:i", paste_text, CY_EDITS_DECLARATIONS, "Paste"},
    {0},
};
