// Nodes that have come, gone or changed.
#include "graph/callee.h"
#include "graph/rebuild.h"
#include "review/diff_work.h"
#include "review/heading.h"
#include "review/words.h"

#include <string.h>

const char *cy_diff_title(const cy_diff_work *work, int side, const cy_node *node) {
    const char *title = cy_node_title(work->arena, work->scopes[side], node);
    return title ? title : "";
}

static const char *kind_of(const cy_node *node) {
    if (node->cls->unreal_class || !node->unreal_class)
        return node->cls->name;
    const char *stop = strrchr(node->unreal_class, '.');
    return cy_equal(node->cls->name, "External") ? (stop ? stop + 1 : node->unreal_class) : node->cls->name;
}

static const char *spell_target(const cy_diff_work *work, const cy_reference *target) {
    if (!target->name)
        return "(none)";
    return cy_phrase(work->arena, "%s%s%s%s", target->is_local ? "local " : "",
                     target->owner ? target->owner : "", target->owner ? "." : "", target->name);
}

// A call need not name its function's owner.
static cy_reference full_target(const cy_scope *scope, const cy_node *node) {
    cy_reference target = cy_node_declared_target(scope, node);
    target = target.name ? target : node->target;
    const cy_function *function = node->cls->role == CY_ROLE_CALL ? cy_scope_find_callee(scope, node) : NULL;
    if (function && (function->cls || function->owner))
        target.owner = function->cls ? function->cls->name : function->owner;
    return target;
}

static bool same_target(const cy_diff_work *work, const cy_node *before, const cy_node *after) {
    cy_role role = after->cls->role;
    if (role == CY_ROLE_ENTRY || role == CY_ROLE_RESULT || (before->inner && after->inner))
        return true;
    const void *old = cy_diff_own_target(work, CY_BEFORE, before);
    const void *new = cy_diff_own_target(work, CY_AFTER, after);
    if (old && new)
        return cy_diff_partner(work, old) == new;
    if (!before->target.name || !after->target.name)
        return before->target.name == after->target.name;
    cy_reference a = full_target(work->scopes[CY_BEFORE], before),
                 b = full_target(work->scopes[CY_AFTER], after);
    if (role == CY_ROLE_EVENT)
        return cy_equal_folded(a.name, b.name);
    bool names_member = cy_role_is_variable(role) || role == CY_ROLE_CALL;
    bool is_renamed = names_member ? cy_node_declared_target(work->scopes[CY_AFTER], after).name &&
                                         cy_equal(cy_reference_id(&a), cy_reference_id(&b))
                                   : cy_diff_same_name(work, a.name, b.name);
    return a.is_local == b.is_local && cy_diff_same_name(work, a.owner, b.owner) &&
           (is_renamed || cy_equal_folded(a.name, b.name));
}

static const char *spell_comment(const cy_diff_work *work, const cy_node *node) {
    return cy_diff_spell_value(work, cy_type_ref_of_kind(CY_KIND_STRING), node->comment);
}

static cy_difference about(const cy_diff_work *work, const cy_node *before, const cy_node *after) {
    const cy_node *node = after ? after : before;
    bool is_comment = node->cls->role == CY_ROLE_COMMENT;
    return (cy_difference){.subject = is_comment ? "comment" : "node",
                           .name = is_comment ? NULL : cy_diff_title(work, after != NULL, node),
                           .is_meaning = !is_comment,
                           .before = {before ? before->graph : NULL, before},
                           .after = {after ? after->graph : NULL, after}};
}

static void compare_insides(cy_diff_work *work, cy_difference what) {
    static const cy_node none = {0};
    const cy_node *before = what.before.node ? what.before.node : &none;
    const cy_node *after = what.after.node ? what.after.node : &none;
    what.subject = "parameter";
    cy_diff_declarations(work, what, &before->parameters, &after->parameters, true);
    if (before->inner || after->inner)
        cy_diff_graph_contents(work, before->inner, after->inner);
}

static void note_lone_node(cy_diff_work *work, int side, const cy_node *node) {
    cy_difference what = side == CY_AFTER ? about(work, NULL, node) : about(work, node, NULL);
    if (!what.is_meaning) {
        cy_diff_note_only(work, what, side, spell_comment(work, node));
        return;
    }
    cy_text details = {.heap = &work->arena->heap};
    if (node->is_disabled)
        cy_list_word(&details, "disabled");
    cy_diff_list_values(work, side, node, &details);
    cy_diff_list_settings(node, &details);
    cy_diff_note_only(work, what, side, details.chars);
    compare_insides(work, what);
}

static void compare_node(cy_diff_work *work, const cy_node *before, const cy_node *after) {
    cy_difference what = about(work, before, after), remark = what;
    remark.is_meaning = false;
    if (!cy_equal(before->comment ? before->comment : "", after->comment ? after->comment : ""))
        cy_diff_note(work, remark, what.is_meaning ? "comment" : "text", spell_comment(work, before),
                     spell_comment(work, after));
    if (!what.is_meaning || cy_diff_is_bend(after))
        return;
    bool is_same_kind = cy_equal(kind_of(before), kind_of(after));
    bool is_same_target = same_target(work, before, after);
    if (!is_same_kind)
        cy_diff_note(work, what, "kind", kind_of(before), kind_of(after));
    if (!is_same_target)
        cy_diff_note(work, what, "target", spell_target(work, &before->target),
                     spell_target(work, &after->target));
    if (before->is_disabled != after->is_disabled)
        cy_diff_note(work, what, "disabled", before->is_disabled ? "true" : "false",
                     after->is_disabled ? "true" : "false");
    cy_diff_settings(work, what);
    cy_diff_pins(work, what, !is_same_kind || !is_same_target);
    compare_insides(work, what);
}

void cy_diff_nodes(cy_diff_work *work, const cy_graph *before, const cy_graph *after) {
    CY_EACH (const cy_node, node, before->nodes)
        if (!cy_diff_partner(work, node) && !cy_diff_is_bend(node))
            note_lone_node(work, CY_BEFORE, node);
    CY_EACH (const cy_node, node, after->nodes) {
        if (cy_diff_partner(work, node))
            compare_node(work, cy_diff_partner(work, node), node);
        else if (!cy_diff_is_bend(node))
            note_lone_node(work, CY_AFTER, node);
    }
}
