// Variables that no node mentions, and locals that none reads.
#include "nodes/pins.h"
#include "review/lint/run.h"
#include "review/uses.h"

typedef struct search {
    cy_lint_run *run;
    cy_table mentioned, read; // By subject_key, or by name alone where the class is not known
} search;

static cy_key subject_key(cy_subject subject) {
    const void *owner = subject.graph ? (const void *)subject.graph : subject.cls;
    return cy_key_join(cy_key_of_pointer(owner), subject.id ? cy_key_of(subject.id) : 0);
}

static void note(search *s, cy_key key, bool is_read) {
    cy_table_put(&s->run->arena.heap, &s->mentioned, key, s);
    if (is_read)
        cy_table_put(&s->run->arena.heap, &s->read, key, s);
}

// What a node of the spot's graph would mean by the name.
static void note_name(search *s, const cy_spot *spot, const char *name) {
    static const cy_node_class READER = {.role = CY_ROLE_GET};
    for (int is_local = 0; is_local < 2; is_local++) {
        cy_node node = {spot->graph, &READER, .target = {.name = name, .is_local = is_local}};
        note(s, subject_key(cy_subject_of_node(&spot->scope, &node)), true);
    }
    // A library's macro works on the variables of whichever class uses it.
    if (spot->asset->blueprint->kind == CY_BLUEPRINT_LIBRARY)
        note(s, cy_key_of_name(name), true);
}

static void note_formula(search *s, const cy_spot *spot) {
    const char *at = cy_node_setting(&s->run->arena, spot->node, "Expression");
    while (at && *at) {
        size_t length = 0;
        while (cy_is_word_character(at[length]))
            length++;
        const char *name = length ? cy_arena_chars(&s->run->arena, at, length) : NULL;
        if (name)
            note_name(s, spot, name);
        at += length ? length : 1;
    }
}

static void note_spot(void *user, const cy_spot *spot) {
    search *s = user;
    const cy_node *node = spot->node;
    if (spot->declaration && !spot->declaration->type && !spot->graph)
        note(s, subject_key(cy_subject_of_declaration(&spot->scope, NULL, spot->declaration)), false);
    if (!node || spot->declaration)
        return;
    if (cy_node_is(node, "MathExpression"))
        note_formula(s, spot);
    cy_subject subject = cy_subject_of_node(&spot->scope, node);
    const cy_pin *output = node->cls->role == CY_ROLE_SET ? cy_node_output(node, "Output_Get") : NULL;
    if (subject.kind == CY_SUBJECT_VARIABLE || subject.kind == CY_SUBJECT_LOCAL)
        note(s, subject_key(subject), node->cls->role != CY_ROLE_SET || (output && cy_pin_is_wired(output)));
    else if (node->target.name && cy_role_is_variable(node->cls->role))
        note_name(s, spot, node->target.name);
}

static void judge(search *s, const cy_scope *scope, const cy_graph *graph, const cy_declaration *variable) {
    enum {
        SHOWN = CY_FIELD_EDITABLE | CY_FIELD_EXPOSED_ON_SPAWN,
        IMPLIED = CY_FIELD_INFERRED | CY_FIELD_HIDDEN | CY_FIELD_DISPATCHER
    };
    const cy_lint_rule *rule = &cy_unused_variable_rule;
    cy_key key = subject_key(cy_subject_of_declaration(scope, graph, variable));
    bool is_mentioned = cy_table_get(&s->mentioned, key);
    // A host may read a member that graphs only write.
    bool is_used = graph ? cy_table_get(&s->read, key) != NULL
                         : is_mentioned || variable->flags & SHOWN ||
                               cy_table_get(&s->mentioned, cy_key_of_name(variable->name));
    if (is_used || !variable->type || variable->flags & IMPLIED ||
        cy_table_get(&s->run->silenced, cy_lint_silence_key(rule, scope->blueprint, variable->name)))
        return;
    cy_lint_add(s->run, rule, (cy_place){scope->blueprint->file, graph ? graph->name : NULL},
                cy_arena_format(&s->run->arena, "the %s \"%s\" is %s", graph ? "local" : "variable",
                                variable->name, is_mentioned ? "set but never read" : "never used"));
}

static void judge_asset(search *s, const cy_asset *asset) {
    const cy_blueprint *blueprint = asset->blueprint;
    cy_scope scope = cy_project_scope(s->run->project, asset);
    // A class with no nodes is data for others.
    bool has_nodes = cy_blueprint_count_nodes(blueprint) > 0;
    CY_EACH (const cy_declaration, variable, blueprint->variables)
        if (variable_index < asset->own_variables && (has_nodes || variable->flags & CY_FIELD_PRIVATE))
            judge(s, &scope, NULL, variable);
    CY_EACH (const cy_graph, graph, blueprint->graphs)
        for (uint32_t i = 0; graph->nodes.count > 1 && i < graph->locals.count; i++)
            judge(s, &scope, graph, graph->locals.items[i]);
}

void cy_lint_variables(cy_lint_run *run) {
    search s = {run};
    CY_EACH (cy_asset, asset, run->project->assets)
        if (cy_lint_applies(asset))
            cy_visit_spots(run->project, asset, note_spot, &s);
    CY_EACH (const cy_asset, asset, run->project->assets)
        if (cy_lint_applies(asset) && !cy_lint_was_cut(run, asset->blueprint, NULL) &&
            !run->arena.heap.failed)
            judge_asset(&s, asset);
}

const cy_lint_rule cy_unused_variable_rule = {
    .code = "unused-variable",
    .summary = "No graph uses a variable, or none reads a local.",
    .explanation =
        "It is left over from an edit, or a node uses another variable by mistake. All the "
        "Blueprints that are checked together count. A member that is editable, exposed on spawn or "
        "only written is taken to be for the host.",
    .fix = "delete it, or write \"cyano: allow unused-variable(NAME)\" in a comment",
};
