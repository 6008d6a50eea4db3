#include "cli/sarif.h"

#include "cli/json.h"
#include "project/platform.h"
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

// Braces mark placeholders, unless they are doubled, and [text](address) is a link, unless it is escaped.
static json_t *text_json(sarif *out, const char *plain) {
    cy_text text = {.heap = &out->arena.heap};
    const char *escaped = strstr(plain, "](") ? "[]\\" : "";
    for (; *plain; plain++) {
        if (strchr(escaped, *plain))
            cy_text_add_char(&text, '\\');
        for (int copies = strchr("{}", *plain) ? 2 : 1; copies; copies--)
            cy_text_add_char(&text, *plain);
    }
    return json_pack("{so}", "text", cy_json_string(cy_text_string(&text)));
}

static const char *level_of(cy_severity severity) {
    return severity == CY_ERROR ? "error" : severity == CY_WARNING ? "warning" : "note";
}

// Rules

// GitHub requires all three texts, though the compiler's codes have no description but their messages.
static json_t *rule_json(sarif *out, const char *code) {
    const cy_lint_rule *rule = cy_lint_find_rule(code);
    const char *full =
        rule ? rule->explanation : "Found while reading or compiling. The message has the cause.";
    const char *help = rule ? cy_arena_format(&out->arena, "%s To fix it, %s.", full, rule->fix) : full;
    return json_pack("{ss so so so}", "id", code, "shortDescription",
                     text_json(out, rule ? rule->summary : code), "fullDescription", text_json(out, full),
                     "help", help ? text_json(out, help) : NULL);
}

// Lists it, if it is new.
static json_t *rule_place(sarif *out, const char *code) {
    if (!json_object_get(out->rule_places, code)) {
        out->rule_places =
            cy_with(out->rule_places, code, json_integer((json_int_t)json_array_size(out->rules)));
        out->rules = cy_appended(out->rules, rule_json(out, code));
    }
    return json_object_get(out->rule_places, code);
}

// Places

// Relative wherever the file is under the working folder. SARIF allows no `..`, and GitHub follows no links.
static const char *uri_of(sarif *out, const char *path) {
    cy_text real = {.heap = &out->arena.heap};
    cy_platform_add_real_path(path, &real);
    path = real.length ? real.chars : path;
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

// GitHub requires a line.
static json_t *physical_json(sarif *out, const cy_place *place) {
    return json_pack("{s{ss} s{sI}}", "artifactLocation", "uri", uri_of(out, place->file), "region",
                     "startLine", (json_int_t)(place->line ? place->line : 1));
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

static json_t *result_json(sarif *out, const cy_diagnostic *diagnostic) {
    return json_pack("{ss sO ss so s[{so so*}]}", "ruleId", diagnostic->code, "ruleIndex",
                     rule_place(out, diagnostic->code), "level", level_of(diagnostic->severity), "message",
                     text_json(out, diagnostic->message), "locations", "physicalLocation",
                     physical_json(out, &diagnostic->place), "logicalLocations",
                     logical_json(out, &diagnostic->place));
}

// What is about no file is about the run: GitHub requires a file of each result.
static json_t *notification_json(sarif *out, const cy_diagnostic *diagnostic) {
    return json_pack("{ss so}", "level", level_of(diagnostic->severity), "message",
                     text_json(out, diagnostic->message));
}

json_t *cy_cli_sarif(const cy_diagnostics *diagnostics, bool was_read) {
    cy_heap heap = {0};
    sarif out = {.folder = getcwd(NULL, 0), .rules = json_array(), .rule_places = json_object()};
    cy_arena_init(&out.arena, &heap);
    for (const cy_lint_rule *const *rule = cy_lint_rules; *rule; rule++)
        rule_place(&out, (*rule)->code);
    json_t *results = json_array(), *notifications = json_array();
    CY_EACH (const cy_diagnostic, diagnostic, diagnostics->list) {
        if (diagnostic->place.file)
            results = cy_appended(results, result_json(&out, diagnostic));
        else
            notifications = cy_appended(notifications, notification_json(&out, diagnostic));
    }
    json_t *run = json_pack("{s{s{ss ss so}} s[{sb so}] so}", "tool", "driver", "name", "cyano", "version",
                            CY_VERSION, "rules", out.rules, "invocations", "executionSuccessful", was_read,
                            "toolExecutionNotifications", notifications, "results", results);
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
