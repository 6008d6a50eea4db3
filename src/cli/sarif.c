#include "cli/sarif.h"

#include "cli/json.h"
#include "review/lint/findings.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct sarif {
    cy_arena arena;
    char *folder; // The working one, or NULL
    json_t *rules, *rule_places;
} sarif;

// For a part that may be left out, whose NULL would not be noticed.
static json_t *made(sarif *out, json_t *part) {
    out->arena.heap.failed |= !part;
    return part;
}

static json_t *text_json(const char *text) {
    return json_pack("{so}", "text", cy_json_string(text));
}

static const char *level_of(cy_severity severity) {
    return severity == CY_ERROR ? "error" : severity == CY_WARNING ? "warning" : "note";
}

// Rules

static json_t *rule_json(sarif *out, const cy_lint_rule *rule) {
    const char *help = cy_arena_format(&out->arena, "%s To fix it, %s.", rule->explanation, rule->fix);
    return json_pack("{ss so so so s{ss}}", "id", rule->code, "shortDescription", text_json(rule->summary),
                     "fullDescription", text_json(rule->explanation), "help", text_json(help),
                     "defaultConfiguration", "level", "warning");
}

// Lists it, if it is new. The compiler's codes have no description but their messages.
static json_t *rule_place(sarif *out, const char *code) {
    if (!json_object_get(out->rule_places, code)) {
        const cy_lint_rule *rule = cy_lint_find_rule(code);
        out->rule_places =
            cy_with(out->rule_places, code, json_integer((json_int_t)json_array_size(out->rules)));
        out->rules = cy_appended(out->rules, rule ? rule_json(out, rule) : json_pack("{ss}", "id", code));
    }
    return json_object_get(out->rule_places, code);
}

// Places

// Relative wherever the file is under the working folder.
static const char *uri_of(sarif *out, const char *path) {
    size_t length = out->folder ? strlen(out->folder) : 0;
    if (length && cy_starts_with(path, out->folder) && path[length] == '/')
        path += length + strspn(path + length, "/");
    while (cy_starts_with(path, "./"))
        path += 1 + strspn(path + 1, "/");
    cy_text uri = {.heap = &out->arena.heap};
    cy_text_add(&uri, *path == '/' ? "file://" : "");
    for (; *path; path++)
        if (strchr("abcdefghijklmnopqrstuvwxyz0123456789-._~/", cy_fold(*path)))
            cy_text_add_char(&uri, *path);
        else
            cy_text_format(&uri, "%%%02X", (unsigned char)*path);
    return cy_text_string(&uri);
}

static json_t *physical_json(sarif *out, const cy_place *place) {
    if (!place->file)
        return NULL;
    json_t *region = place->line ? made(out, json_pack("{sI}", "startLine", (json_int_t)place->line)) : NULL;
    return made(
        out, json_pack("{s{ss} so*}", "artifactLocation", "uri", uri_of(out, place->file), "region", region));
}

static json_t *logical_json(sarif *out, const cy_place *place) {
    const char *parts[] = {place->graph, place->node, place->pin}, *name = NULL;
    cy_text path = {.heap = &out->arena.heap};
    for (size_t i = 0; i < CY_COUNT(parts); i++)
        if (parts[i]) {
            cy_text_format(&path, "%s%s", name ? "." : "", parts[i]);
            name = parts[i];
        }
    if (!name)
        return NULL;
    return made(out, json_pack("[{so so}]", "name", cy_json_string(name), "fullyQualifiedName",
                               cy_json_string(cy_text_string(&path))));
}

// Results

// Braces mark placeholders, unless they are doubled.
static json_t *message_json(sarif *out, const char *message) {
    cy_text text = {.heap = &out->arena.heap};
    for (; *message; message++)
        for (int copies = strchr("{}", *message) ? 2 : 1; copies; copies--)
            cy_text_add_char(&text, *message);
    return text_json(cy_text_string(&text));
}

static json_t *result_json(sarif *out, const cy_diagnostic *diagnostic) {
    json_t *physical = physical_json(out, &diagnostic->place),
           *logical = logical_json(out, &diagnostic->place);
    json_t *locations =
        physical || logical
            ? made(out, json_pack("[{so* so*}]", "physicalLocation", physical, "logicalLocations", logical))
            : NULL;
    return json_pack("{ss sO ss so so*}", "ruleId", diagnostic->code, "ruleIndex",
                     rule_place(out, diagnostic->code), "level", level_of(diagnostic->severity), "message",
                     message_json(out, diagnostic->message), "locations", locations);
}

json_t *cy_cli_sarif(const cy_diagnostics *diagnostics, bool was_read) {
    cy_heap heap = {0};
    sarif out = {.folder = getcwd(NULL, 0), .rules = json_array(), .rule_places = json_object()};
    cy_arena_init(&out.arena, &heap);
    for (const cy_lint_rule *const *rule = cy_lint_rules; *rule; rule++)
        rule_place(&out, (*rule)->code);
    json_t *results = json_array();
    CY_EACH (const cy_diagnostic, diagnostic, diagnostics->list)
        results = cy_appended(results, result_json(&out, diagnostic));
    json_t *run =
        json_pack("{s{s{ss ss so}} s[{sb}] so}", "tool", "driver", "name", "cyano", "version", CY_VERSION,
                  "rules", out.rules, "invocations", "executionSuccessful", was_read, "results", results);
    if (out.arena.heap.failed || !out.rule_places) {
        json_decref(run);
        run = NULL;
    }
    free(out.folder);
    json_decref(out.rule_places);
    cy_arena_free(&out.arena);
    return json_pack(
        "{ss ss s[o]}", "$schema",
        "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version", "2.1.0", "runs", run);
}
