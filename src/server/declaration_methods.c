// The methods on declarations and on whole graphs.
#include "formats/json/spelling.h"
#include "server/declaring.h"
#include "server/play/player.h"

#include <string.h>

cy_refactor cy_request_refactor(cy_request *request) {
    return (cy_refactor){cy_workspace_project(request->workspace), request->scope, request->blueprint,
                         request->arena, &request->problem};
}

// Errors that keep a type from being declared, and that only another edit of declarations could mend.
static bool is_undeclarable(const cy_diagnostic *diagnostic) {
    static const char *const CODES[] = {"struct-cycle",    "inheritance-cycle", "too-deep",
                                        "bad-declaration", "duplicate-name",    "duplicate-function"};
    for (size_t i = 0; i < CY_COUNT(CODES); i++)
        if (cy_equal(diagnostic->code, CODES[i]))
            return true;
    return false;
}

bool cy_request_finish_declaring(cy_request *request, bool is_done) {
    cy_table known = {0};
    uint32_t before = 0, after = 0;
    CY_EACH (const cy_diagnostic, old, cy_workspace_project(request->workspace)->diagnostics.list) {
        before += is_undeclarable(old);
        cy_table_put(&request->arena->heap, &known, cy_key_of(old->message), request);
    }
    if (!is_done || request->arena->heap.failed || !cy_request_redeclare(request))
        return false;
    const char *reason = NULL;
    CY_EACH (const cy_diagnostic, each, cy_workspace_project(request->workspace)->diagnostics.list) {
        after += is_undeclarable(each);
        if (!reason && is_undeclarable(each) && !cy_table_get(&known, cy_key_of(each->message)))
            reason = each->message;
    }
    // A rename changes the words of an error that was already there.
    return !reason || after <= before || cy_decline(request, "%s", reason);
}

// Parameters

static cy_declarations *graph_list(cy_graph *graph, const char *section) {
    if (cy_equal(section, "locals"))
        return graph->kind == CY_COLLAPSED_GRAPH ? NULL : &graph->locals;
    return cy_equal(section, "inputs")    ? &graph->inputs
           : cy_equal(section, "outputs") ? &graph->outputs
                                          : NULL;
}

static bool find_part(cy_request *request, cy_signature_part *part) {
    const char *section = cy_param_string(request, "section");
    cy_node *node = request->node;
    *part = (cy_signature_part){{request->blueprint}};
    if (cy_equal(section, "variables")) {
        part->section.list = &request->blueprint->variables;
    } else if (cy_equal(section, "parameters")) {
        if (!node || !cy_equal(node->cls->name, "CustomEvent"))
            return cy_decline(request, "the section parameters needs the graph and node of a custom event");
        part->section.list = &node->parameters;
        part->event = node;
    } else if (request->graph) {
        part->section.list = graph_list(request->graph, section);
        part->section.graph = request->graph;
    }
    return part->section.list ||
           cy_decline(request,
                      "there is no section %s here: use variables, or with a graph inputs, outputs "
                      "or locals",
                      section);
}

// A class lists its defaults for inherited variables among its own variables.
static bool is_own(const cy_request *request, const cy_declaration *declaration) {
    return declaration->type || request->blueprint->kind == CY_BLUEPRINT_ENUM;
}

static cy_declaration *find_declaration(cy_request *request, cy_signature_part *part) {
    if (!find_part(request, part))
        return NULL;
    const char *id = cy_param_string(request, "id");
    cy_declaration *found = cy_declarations_find(part->section.list, id, NULL);
    found = found ? found : cy_declarations_find(part->section.list, NULL, id);
    return found && is_own(request, found)
               ? found
               : cy_decline(request, "there is no %s among the %s", id, cy_param_string(request, "section"));
}

static bool read_flags(cy_request *request, const json_t *names, uint32_t *flags) {
    for (const cy_json_word *flag = cy_json_field_flags; names && flag->word; flag++)
        *flags &= ~flag->value;
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        const cy_json_word *flag = cy_json_field_flags;
        while (flag->word && !cy_equal(flag->word, name))
            flag++;
        if (!flag->word)
            return cy_decline(request, "no flag is called %s", name);
        *flags |= flag->value;
    }
    return true;
}

// Overwrites whatever the request gives.
static bool read_details(cy_request *request, cy_declaration *like) {
    const char *name = cy_param_string(request, "name"), *type = cy_param_string(request, "type"),
               *value = cy_param_string(request, "value");
    like->name = name ? name : like->name;
    if (value)
        like->literal = *value ? value : NULL;
    if (type && !(like->type = cy_type_ref_parse(request->arena, type, strlen(type))))
        return cy_decline(request, "\"%s\" is not a type, such as int or Array<Vector>", type);
    return read_flags(request, json_object_get(request->params, "flags"), &like->flags);
}

// Declarations

static json_t *finish(cy_request *request, bool is_done) {
    return cy_request_finish_declaring(request, is_done) ? json_null() : NULL;
}

static json_t *finish_with(cy_request *request, const char *key, const char *id) {
    id = cy_arena_string(request->arena, id);
    return cy_request_finish_declaring(request, id) ? json_pack("{ss}", key, id) : NULL;
}

static json_t *add_declaration(cy_request *request) {
    cy_refactor r = cy_request_refactor(request);
    cy_signature_part part;
    cy_declaration like = {0};
    if (request->blueprint->kind != CY_BLUEPRINT_ENUM)
        like.type = cy_type_ref_of_kind(CY_KIND_BOOL);
    const cy_declaration *added =
        find_part(request, &part) && read_details(request, &like) ? cy_refactor_add(&r, part, like) : NULL;
    return finish_with(request, "id", added ? added->id : NULL);
}

static json_t *change_declaration(cy_request *request) {
    cy_refactor r = cy_request_refactor(request);
    cy_signature_part part;
    cy_declaration *declaration = find_declaration(request, &part);
    if (!declaration)
        return NULL;
    cy_declaration like = *declaration;
    return finish(request, read_details(request, &like) && cy_refactor_change(&r, part, declaration, like));
}

static json_t *move_declaration(cy_request *request) {
    cy_refactor r = cy_request_refactor(request);
    cy_signature_part part;
    const cy_declaration *declaration = find_declaration(request, &part);
    if (!declaration)
        return NULL;
    int64_t passed = 0;
    CY_EACH (const cy_declaration, each, *part.section.list)
        if (is_own(request, each) && passed++ == cy_param_int(request, "index", 0))
            return finish(request, cy_refactor_move(&r, part, declaration, each_index));
    return cy_decline(request, "%s cannot go past the ends of its list", declaration->name);
}

static json_t *remove_declaration(cy_request *request) {
    cy_refactor r = cy_request_refactor(request);
    cy_signature_part part;
    const cy_declaration *declaration = find_declaration(request, &part);
    return finish(request, declaration && cy_refactor_remove(&r, part, declaration));
}

static json_t *describe_impact(cy_request *request) {
    cy_signature_part part;
    const cy_declaration *declaration = find_declaration(request, &part);
    if (!declaration)
        return NULL;
    cy_subject subject = part.event
                             ? cy_subject_of_node(&request->scope, part.event)
                             : cy_subject_of_declaration(&request->scope, part.section.graph, declaration);
    int64_t live = part.section.graph || part.event
                       ? -1
                       : cy_player_count_values(request->player, request->blueprint->name);
    return json_pack("{so so*}", "uses", cy_json_of_uses(request, &subject), "liveValues",
                     live < 0 ? NULL : json_integer(live));
}

// Graphs

static json_t *add_graph(cy_request *request) {
    static const cy_json_word KINDS[] = {{"events", CY_EVENT_GRAPH},
                                         {"function", CY_FUNCTION_GRAPH},
                                         {"macro", CY_MACRO_GRAPH},
                                         {"dispatcher", CY_DISPATCHER_GRAPH},
                                         {NULL}};
    const cy_json_word *kind = KINDS;
    while (kind->word && !cy_equal(kind->word, cy_param_string(request, "kind")))
        kind++;
    if (!kind->word)
        return cy_decline(request, "the kinds of graph are events, function, macro and dispatcher");
    cy_refactor r = cy_request_refactor(request);
    const cy_graph *graph = cy_refactor_add_graph(&r, kind->value, cy_param_string(request, "name"),
                                                  cy_param_bool(request, "pure", false));
    return finish_with(request, "graph", graph ? graph->id : NULL);
}

static json_t *change_graph(cy_request *request) {
    cy_refactor r = cy_request_refactor(request);
    cy_graph *graph = request->graph;
    const char *name = cy_param_string(request, "name");
    bool is_pure = cy_param_bool(request, "pure", graph->is_pure);
    return finish(request,
                  (is_pure == graph->is_pure || cy_refactor_set_pure(&r, graph, is_pure)) &&
                      (!name || cy_equal(name, graph->name) || cy_refactor_rename_graph(&r, graph, name)));
}

static json_t *remove_graph(cy_request *request) {
    if (request->graph->kind == CY_COLLAPSED_GRAPH)
        return cy_decline(request, "a collapsed graph goes with its node");
    return cy_command_remove_graph(request->graph) ? json_null() : NULL;
}

#define SECTION "file:s section:s graph?:s node?:s "
#define DETAILS "name?:s type?:s value?:s flags?:S"

const cy_method cy_declaration_methods[] = {
    {"declaration.add", SECTION DETAILS, add_declaration, CY_EDITS_DECLARATIONS, "Add declaration"},
    {"declaration.change", SECTION "id:s " DETAILS, change_declaration, CY_EDITS_DECLARATIONS,
     "Change declaration"},
    {"declaration.move", SECTION "id:s index:i", move_declaration, CY_EDITS_DECLARATIONS, "Move declaration"},
    {"declaration.remove", SECTION "id:s", remove_declaration, CY_EDITS_DECLARATIONS, "Remove declaration"},
    {"declaration.impact", SECTION "id:s", describe_impact, CY_READS_ONLY},
    {"graph.add", "file:s kind:s name?:s pure?:b", add_graph, CY_EDITS_DECLARATIONS, "Add graph"},
    {"graph.change", "file:s graph:s name?:s pure?:b", change_graph, CY_EDITS_DECLARATIONS, "Change graph"},
    {"graph.remove", "file:s graph:s", remove_graph, CY_EDITS_DECLARATIONS, "Remove graph"},
    {"file.change", "file:s name?:s parent?:s interfaces?:S defaults?:o", cy_change_file,
     CY_EDITS_DECLARATIONS, "Change Blueprint"},
    {0},
};
