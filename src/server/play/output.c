// The output log. Lines go in batches, and at a rate that a client can keep up with.
#include "formats/json/strings.h"
#include "project/platform_clock.h"
#include "server/play/parts.h"
#include "server/workspace/state.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_LINES = 2000, // At once
    LINES_A_SECOND = 500,
    SPARE_FOR_ERRORS = 20, // So that the error which ends a flood is seen
    MOST_BYTES = 2000,     // Of a line or a value
};

void cy_player_notify(const cy_player *player, const char *method, json_t *params) {
    json_t *message = json_pack("{ss ss so}", "jsonrpc", "2.0", "method", method, "params", params);
    cy_text text = {.heap = &(cy_heap){0}};
    if (player->config->notify && cy_json_dump(&text, message, JSON_COMPACT | JSON_REAL_PRECISION(10)))
        player->config->notify(player->config->user, text.chars, text.length);
    cy_text_free(&text);
    json_decref(message);
}

static json_t *excerpt_of(const char *chars, size_t length) {
    if (length <= MOST_BYTES)
        return cy_json_chars(chars, length);
    static const char ellipsis[] = "\xE2\x80\xA6";
    char cut[MOST_BYTES + sizeof ellipsis];
    length = cy_utf8_valid_length(chars, MOST_BYTES);
    memcpy(cut, chars, length);
    memcpy(cut + length, ellipsis, sizeof ellipsis);
    return cy_json_chars(cut, length + sizeof ellipsis - 1);
}

json_t *cy_json_excerpt(const char *string) {
    return string ? excerpt_of(string, strlen(string)) : json_null();
}

static void tell_of_dropped(cy_output_log *log) {
    if (!log->dropped)
        return;
    json_t *text = json_sprintf("%llu %s dropped", (unsigned long long)log->dropped,
                                log->dropped == 1 ? "line was" : "lines were");
    json_array_append_new(log->lines, json_pack("{so ss}", "text", text, "severity", "note"));
    log->dropped = 0;
}

// The line that has been added, or NULL if it is dropped.
static json_t *add_line(cy_output_log *log, const char *chars, size_t length, bool is_error) {
    if (log->allowance + (is_error ? SPARE_FOR_ERRORS : 0) < 1) {
        log->dropped++;
        return NULL;
    }
    log->allowance--;
    tell_of_dropped(log);
    json_t *line = json_pack("{so}", "text", excerpt_of(chars, length));
    return json_array_append_new(log->lines, line) == 0 ? line : NULL;
}

void cy_player_print(cy_player *player, const char *chars, size_t length) {
    add_line(&player->output, chars, length, false);
}

void cy_player_log(cy_player *player, const cy_diagnostic *diagnostic) {
    cy_text text = {.heap = &player->heap};
    cy_text_add(&text, diagnostic->message);
    if (cy_equal(diagnostic->code, "stub"))
        cy_text_add(&text, " is an external that nothing supplies, so it gives zero values");
    json_t *line =
        add_line(&player->output, cy_text_string(&text), text.length, diagnostic->severity == CY_ERROR);
    cy_text_free(&text);
    if (!line)
        return;
    json_object_set_new(line, "severity", json_string(cy_severity_name(diagnostic->severity)));
    cy_workspace_put_place(player->workspace, line, diagnostic->place);
}

void cy_player_send_output(cy_player *player) {
    cy_output_log *log = &player->output;
    double now = cy_platform_seconds();
    log->allowance = fmin(MOST_LINES, log->allowance + (now - log->filled_at) * LINES_A_SECOND);
    log->filled_at = now;
    tell_of_dropped(log);
    if (json_array_size(log->lines))
        cy_player_notify(player, "play.output", json_pack("{sO}", "lines", log->lines));
    json_array_clear(log->lines);
}

void cy_player_restart_output(cy_player *player) {
    cy_player_send_output(player);
    player->output.allowance = MOST_LINES;
}
