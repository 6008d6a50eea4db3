// Differences in what a Blueprint declares.
#include "formats/json/spelling.h"
#include "review/diff_work.h"
#include "review/words.h"

static void add(cy_diff_work *work, cy_difference what) {
    cy_difference *difference = CY_NEW(work->arena, cy_difference);
    if (difference && CY_PUSH(&work->arena->heap, work->diff->list, difference))
        *difference = what;
    work->diff->changes_meaning |= what.is_meaning;
}

void cy_diff_note(cy_diff_work *work, cy_difference what, const char *aspect, const char *before,
                  const char *after) {
    what.kind = CY_DIFFERENCE_CHANGED;
    what.aspect = aspect;
    what.before.value = before;
    what.after.value = after;
    add(work, what);
}

void cy_diff_note_only(cy_diff_work *work, cy_difference what, int side, const char *value) {
    what.kind = side == CY_AFTER ? CY_DIFFERENCE_ADDED : CY_DIFFERENCE_REMOVED;
    (side == CY_AFTER ? &what.after : &what.before)->value = value && *value ? value : NULL;
    add(work, what);
}

static void compare_words(cy_diff_work *work, cy_difference what, const char *aspect, const char *before,
                          const char *after) {
    if (!cy_equal(before, after))
        cy_diff_note(work, what, aspect, before, after);
}

// Declarations

static const char *spell_flags(const cy_diff_work *work, uint32_t flags) {
    cy_text list = {.heap = &work->arena->heap};
    for (const cy_json_word *flag = cy_json_field_flags; flag->word; flag++)
        if (flags & flag->value)
            cy_list_word(&list, flag->word);
    return list.length ? list.chars : "(none)";
}

static bool is_enumerator(const cy_difference *what) {
    return cy_equal(what->subject, "enumerator");
}

static void note_declaration(cy_diff_work *work, cy_difference what, int side, const cy_declaration *only) {
    cy_text text = {.heap = &work->arena->heap};
    if (only->type)
        cy_text_add(&text, cy_diff_spell_type(work, only->type));
    else if (!is_enumerator(&what))
        cy_text_add(&text, "inherited");
    if (only->literal && *only->literal)
        cy_text_format(&text, "%s%s", text.length ? " = " : "",
                       cy_diff_spell_value(work, only->type, only->literal));
    const char *flags = spell_flags(work, only->flags);
    if (!cy_equal(flags, spell_flags(work, 0)))
        cy_text_format(&text, " (%s)", flags);
    what.name = only->name;
    cy_diff_note_only(work, what, side, text.chars);
}

// A declaration with no type gives another default to an inherited variable.
static const cy_type_ref *type_of(const cy_scope *scope, const cy_declaration *declaration) {
    if (declaration->type || !scope->self)
        return declaration->type;
    const cy_field *inherited = cy_scope_find_variable(scope, &(cy_reference){.name = declaration->name});
    return inherited ? &inherited->type->ref : NULL;
}

static void compare_declaration(cy_diff_work *work, cy_difference what, const cy_declaration *before,
                                const cy_declaration *after) {
    what.name = after->name;
    compare_words(work, what, "name", before->name, after->name);
    if (is_enumerator(&what)) {
        if (before->literal || after->literal)
            compare_words(work, what, "label", before->literal ? before->literal : before->name,
                          after->literal ? after->literal : after->name);
        return;
    }
    if (before->type && after->type && !cy_diff_same_type(work, before->type, after->type))
        cy_diff_note(work, what, "type", cy_diff_spell_type(work, before->type),
                     cy_diff_spell_type(work, after->type));
    const cy_type_ref *type = type_of(work->scopes[CY_AFTER], after);
    if (!cy_diff_same_value(work, CY_AFTER, type, before->literal, after->literal))
        cy_diff_note(work, what, "default",
                     cy_diff_spell_value(work, before->type ? before->type : type, before->literal),
                     cy_diff_spell_value(work, type, after->literal));
    compare_words(work, what, "flags", spell_flags(work, before->flags), spell_flags(work, after->flags));
}

static const char *spell_order(const cy_diff_work *work, const cy_declarations *list) {
    cy_text names = {.heap = &work->arena->heap};
    CY_EACH (const cy_declaration, declaration, *list)
        cy_list_word(&names, declaration->name);
    return cy_text_string(&names);
}

void cy_diff_declarations(cy_diff_work *work, cy_difference what, const cy_declarations *before,
                          const cy_declarations *after, bool has_order) {
    what.is_meaning = true;
    CY_EACH (const cy_declaration, declaration, *before)
        if (!cy_diff_partner(work, declaration))
            note_declaration(work, what, CY_BEFORE, declaration);
    CY_EACH (const cy_declaration, declaration, *after) {
        if (cy_diff_partner(work, declaration))
            compare_declaration(work, what, cy_diff_partner(work, declaration), declaration);
        else
            note_declaration(work, what, CY_AFTER, declaration);
    }
    what.name = NULL;
    if (has_order && cy_diff_is_reordered(work, CY_DIFF_ITEMS(*before), CY_DIFF_ITEMS(*after)))
        cy_diff_note(work, what, "order", spell_order(work, before), spell_order(work, after));
}

// Graphs

void cy_diff_graph_contents(cy_diff_work *work, const cy_graph *before, const cy_graph *after) {
    static const cy_graph empty = {0};
    cy_difference what = {.before.graph = before, .after.graph = after};
    before = before ? before : &empty;
    after = after ? after : &empty;
    bool is_dispatcher = before->kind == CY_DISPATCHER_GRAPH || after->kind == CY_DISPATCHER_GRAPH;
    what.subject = is_dispatcher ? "parameter" : "input";
    cy_diff_declarations(work, what, &before->inputs, &after->inputs, true);
    if (is_dispatcher)
        return;
    what.subject = "output";
    cy_diff_declarations(work, what, &before->outputs, &after->outputs, true);
    what.subject = "local";
    cy_diff_declarations(work, what, &before->locals, &after->locals, false);
    cy_diff_nodes(work, before, after);
    cy_diff_wires(work, before, after);
}

static void compare_graph(cy_diff_work *work, const cy_graph *before, const cy_graph *after) {
    static const char *const SUBJECTS[] = {[CY_EVENT_GRAPH] = "graph",
                                           [CY_FUNCTION_GRAPH] = "function",
                                           [CY_MACRO_GRAPH] = "macro",
                                           [CY_COLLAPSED_GRAPH] = "graph",
                                           [CY_DISPATCHER_GRAPH] = "dispatcher"};
    const cy_graph *graph = after ? after : before;
    cy_difference what = {
        .subject = SUBJECTS[graph->kind], .name = graph->name, .is_meaning = graph->kind != CY_EVENT_GRAPH};
    if (before && after) {
        compare_words(work, what, "name", before->name, after->name);
        compare_words(work, what, "pure", before->is_pure ? "true" : "false",
                      after->is_pure ? "true" : "false");
    } else if (what.is_meaning || graph->nodes.count) {
        cy_diff_note_only(work, what, after ? CY_AFTER : CY_BEFORE, graph->is_pure ? "pure" : NULL);
    }
    cy_diff_graph_contents(work, before, after);
}

// The Blueprint itself

static void note_lone_interfaces(cy_diff_work *work, int side) {
    cy_table others = {0};
    CY_EACH (const char, name, work->scopes[!side]->blueprint->interfaces)
        cy_table_put(&work->arena->heap, &others, cy_key_of_name(name), name);
    CY_EACH (const char, name, work->scopes[side]->blueprint->interfaces)
        if (!cy_table_get(&others, cy_key_of_name(name)))
            cy_diff_note_only(work, (cy_difference){.subject = "interface", .name = name, .is_meaning = true},
                              side, NULL);
}

static const char *parent_of(const cy_blueprint *blueprint) {
    return blueprint->parent ? blueprint->parent : blueprint->kind == CY_BLUEPRINT_CLASS ? "Actor" : "(none)";
}

static void compare_heads(cy_diff_work *work, const cy_blueprint *before, const cy_blueprint *after) {
    cy_difference what = {.subject = "blueprint", .name = after->name, .is_meaning = true};
    compare_words(work, what, "name", before->name, after->name);
    compare_words(work, what, "kind", cy_json_file_kinds[before->kind].word,
                  cy_json_file_kinds[after->kind].word);
    if (!cy_diff_same_name(work, parent_of(before), parent_of(after)))
        cy_diff_note(work, what, "parent", parent_of(before), parent_of(after));
}

static void note_blueprint(cy_diff_work *work, int side) {
    const cy_blueprint *only = work->scopes[side]->blueprint;
    const char *kind = cy_json_file_kinds[only->kind].word;
    cy_diff_note_only(
        work, (cy_difference){.subject = "blueprint", .name = only->name, .is_meaning = true}, side,
        only->kind == CY_BLUEPRINT_CLASS ? cy_phrase(work->arena, "%s of %s", kind, parent_of(only)) : kind);
}

static void compare_contents(cy_diff_work *work, const cy_blueprint *before, const cy_blueprint *after) {
    note_lone_interfaces(work, CY_BEFORE);
    note_lone_interfaces(work, CY_AFTER);
    bool is_struct = after->kind == CY_BLUEPRINT_STRUCT, is_enum = after->kind == CY_BLUEPRINT_ENUM;
    cy_difference what = {.subject = is_struct ? "member" : is_enum ? "enumerator" : "variable"};
    cy_diff_declarations(work, what, &before->variables, &after->variables, is_struct || is_enum);
    CY_EACH (const cy_graph, graph, before->graphs)
        if (!cy_diff_partner(work, graph))
            compare_graph(work, graph, NULL);
    CY_EACH (const cy_graph, graph, after->graphs)
        compare_graph(work, cy_diff_partner(work, graph), graph);
}

bool cy_diff_blueprints(cy_arena *arena, const cy_scope *before, const cy_scope *after, cy_diff *diff) {
    *diff = (cy_diff){0};
    const cy_scope *present = after ? after : before;
    if (!present)
        return true;
    const cy_blueprint empty = {.kind = present->blueprint->kind};
    const cy_scope absent = {present->registry, &empty};
    cy_diff_work work = {arena, diff, {before ? before : &absent, after ? after : &absent}};
    cy_diff_match(&work);
    diff->partners = work.partners;
    if (arena->heap.failed)
        return false;
    if (before && after)
        compare_heads(&work, before->blueprint, after->blueprint);
    else
        note_blueprint(&work, after ? CY_AFTER : CY_BEFORE);
    compare_contents(&work, work.scopes[CY_BEFORE]->blueprint, work.scopes[CY_AFTER]->blueprint);
    return !arena->heap.failed;
}
