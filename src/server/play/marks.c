// Breakpoints and watches. They name their nodes by id, so they outlast plays, edits and undo.
#include "formats/json/strings.h"
#include "project/debug/condition.h"
#include "server/play/parts.h"

#include <string.h>

static const char *text_of(const json_t *mark, const char *key) {
    return json_string_value(json_object_get(mark, key));
}

// Its file is NULL if the program lacks it.
static cy_debug_place place_in_run(const cy_run *run, const json_t *mark) {
    const cy_open_file *open = cy_workspace_find(run->player->workspace, text_of(mark, "file"));
    return (cy_debug_place){cy_run_path_of(run, open), text_of(mark, "graph"), text_of(mark, "node")};
}

static json_t *mark_at(cy_request *request, const cy_node *node) {
    return json_pack("{so ss ss}", "file", cy_json_string(request->file->name), "graph",
                     cy_graph_address(request->arena, request->graph), "node", node->id);
}

// Takes the mark. With `is_kept` false, it only removes the one at that place.
static json_t *store(cy_request *request, json_t *marks, json_t *mark, bool is_kept) {
    const char *pin = text_of(mark, "pin");
    const char *key = mark ? cy_arena_format(request->arena, "%s\n%s\n%s\n%d", text_of(mark, "file"),
                                             text_of(mark, "graph"), pin ? pin : text_of(mark, "node"),
                                             json_is_true(json_object_get(mark, "output")))
                           : NULL;
    bool is_done = key && (!is_kept || json_object_set(marks, key, mark) == 0);
    if (key && !is_kept)
        json_object_del(marks, key);
    json_decref(mark);
    request->player->has_news = request->player->is_wanted = true;
    return is_done ? json_null() : NULL;
}

// Breakpoints

static void place_breakpoint(const cy_run *run, const json_t *mark) {
    cy_breakpoint breakpoint = {place_in_run(run, mark), text_of(mark, "condition"),
                                json_is_true(json_object_get(mark, "disabled"))};
    if (breakpoint.place.file)
        cy_debug_set_breakpoint(run->debugger, &breakpoint);
}

void cy_run_place_breakpoints(const cy_run *run) {
    if (!run || !run->debugger)
        return;
    json_t *marks = run->player->breakpoints;
    cy_debug_remove_breakpoint(run->debugger, NULL);
    for (void *at = json_object_iter(marks); at; at = json_object_iter_next(marks, at))
        place_breakpoint(run, json_object_iter_value(at));
}

json_t *cy_breakpoint_set(cy_request *request) {
    const char *condition = cy_param_string(request, "condition");
    char problem[CY_CONDITION_PROBLEM_SIZE];
    if (cy_node_is_pure(request->node))
        return cy_decline(request, "a breakpoint needs a node that has an execution pin");
    if (condition && *condition && !cy_condition_check(condition, problem))
        return cy_decline(request, "the condition cannot be read: %s", problem);
    json_t *mark = mark_at(request, request->node);
    if (condition && *condition)
        json_object_set_new(mark, "condition", json_string(condition));
    json_object_set_new(mark, "disabled", json_boolean(cy_param_bool(request, "disabled", false)));
    const cy_run *run = request->player->run;
    if (mark && run && run->debugger)
        place_breakpoint(run, mark);
    return store(request, request->player->breakpoints, mark, true);
}

json_t *cy_breakpoint_remove(cy_request *request) {
    cy_player *player = request->player;
    json_t *result = json_null();
    if (request->node) {
        result = store(request, player->breakpoints, mark_at(request, request->node), false);
    } else if (request->file) {
        return cy_decline(request, "give `file`, `graph` and `node`, or none of them");
    } else {
        json_object_clear(player->breakpoints);
        player->has_news = player->is_wanted = true;
    }
    cy_run_place_breakpoints(player->run);
    return result;
}

// Watches

// NULL after refusing the request.
static json_t *watch_of(cy_request *request) {
    const cy_pin *pin = cy_param_own_pin(request);
    if (!pin)
        return NULL;
    if (cy_pin_is_exec(pin))
        return cy_decline(request, "an execution pin has no value");
    json_t *watch = mark_at(request, pin->node);
    if (json_object_set_new(watch, "pin", json_string(cy_pin_address(request->arena, pin))) == 0 &&
        (pin->direction == CY_INPUT || json_object_set_new(watch, "output", json_true()) == 0))
        return watch;
    json_decref(watch);
    return NULL;
}

json_t *cy_watch_add(cy_request *request) {
    return store(request, request->player->watches, watch_of(request), true);
}

json_t *cy_watch_remove(cy_request *request) {
    return store(request, request->player->watches, watch_of(request), false);
}

json_t *cy_watch_value(const cy_player *player, const json_t *watch, size_t frame) {
    const cy_run *run = player->run;
    if (!run || !run->debugger)
        return json_null();
    // A node's id has no full stop.
    cy_debug_pin pin = {place_in_run(run, watch), strchr(text_of(watch, "pin"), '.') + 1,
                        json_is_true(json_object_get(watch, "output"))};
    return cy_json_excerpt(
        pin.place.file ? cy_debug_pin_value(run->debugger, &pin, frame, cy_run_subject(run)) : NULL);
}

json_t *cy_play_value(cy_request *request) {
    int32_t frame = cy_param_int(request, "frame", 0);
    json_t *watch = frame < 0 ? cy_decline(request, "`frame` counts from 0") : watch_of(request);
    request->player->is_wanted = true;
    json_t *result =
        watch ? json_pack("{so}", "value", cy_watch_value(request->player, watch, (size_t)frame)) : NULL;
    json_decref(watch);
    return result;
}
