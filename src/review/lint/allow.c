// `cyano: allow CODE, CODE(Variable)` in a comment.
#include "base/suggestion.h"
#include "review/lint/run.h"
#include "review/uses.h"

#include <string.h>

static const char *skip_blanks(const char *at) {
    return at + strspn(at, " \t");
}

static cy_suggestion nearest_rule(const cy_lint_run *run, const char *code) {
    cy_suggestion near = cy_suggestion_for(code, run->findings);
    for (const cy_lint_rule *const *rule = cy_lint_rules; *rule; rule++)
        cy_suggest(&near, (*rule)->code);
    return near;
}

static void allow(cy_lint_run *run, const cy_node *node, const char *code, const char *name) {
    const cy_lint_rule *rule = cy_lint_find_rule(code);
    const void *owner = name ? (const void *)node->graph->blueprint : node;
    if (rule)
        cy_table_put(&run->arena.heap, &run->silenced, cy_lint_silence_key(rule, owner, name), node);
    else if (!cy_table_get(&run->silenced, cy_lint_silence_key(&cy_unknown_rule_rule, node, NULL)))
        cy_lint_add(run, &cy_unknown_rule_rule, cy_node_place(node),
                    cy_arena_format(&run->arena, "the comment allows \"%s\", which is no rule's code%s", code,
                                    nearest_rule(run, code).hint));
}

// Gives the place after the list.
static const char *read_list(cy_lint_run *run, const cy_node *node, const char *at) {
    for (;; at++) {
        at = skip_blanks(at);
        size_t length = strcspn(at, " \t\r\n,().;:");
        const char *code = cy_arena_chars(&run->arena, at, length), *name = NULL;
        at += length;
        if (*at == '(') {
            length = strcspn(++at, ")\r\n");
            name = cy_arena_chars(&run->arena, at, length);
            at += length + (at[length] == ')');
        }
        if (code)
            allow(run, node, code, name);
        at = skip_blanks(at);
        if (*at != ',')
            return at;
    }
}

static void read_comment(void *run, const cy_spot *spot) {
    static const char MARK[] = "cyano:", VERB[] = "allow";
    const char *at = spot->node && !spot->declaration ? spot->node->comment : NULL;
    while (at && (at = strstr(at, MARK))) {
        at = skip_blanks(at + strlen(MARK));
        if (cy_starts_with(at, VERB) && strchr(" \t\r\n", at[strlen(VERB)]))
            at = read_list(run, spot->node, at + strlen(VERB));
    }
}

void cy_lint_read_comments(cy_lint_run *run, cy_asset *asset) {
    cy_visit_spots(run->project, asset, read_comment, run);
}

const cy_lint_rule cy_unknown_rule_rule = {
    .code = "unknown-rule",
    .summary = "A comment allows a code that no rule has.",
    .explanation =
        "A misspelt code silences nothing. Errors cannot be allowed, and nor can the compiler's own "
        "warnings.",
    .fix = "correct the code, or remove it",
};
