// The protocol's methods for playing. None of them runs a graph: cy_player_poll does.
#include "server/play/parts.h"

#include <stdlib.h>

static json_t *get(cy_request *request) {
    request->player->is_wanted = true;
    return cy_player_report(request->player);
}

static json_t *start(cy_request *request) {
    cy_player *player = request->player;
    const cy_blueprint *blueprint = request->blueprint;
    const char *call = cy_param_string(request, "call");
    player->is_wanted = true;
    if (player->config->host)
        return cy_decline(request, "the editor is attached to a game, which is already running");
    if (blueprint->kind == CY_BLUEPRINT_LIBRARY && !call)
        return cy_decline(request, "%s is a library, so one of its functions must be called",
                          blueprint->name);
    if (blueprint->kind != CY_BLUEPRINT_LIBRARY && blueprint->kind != CY_BLUEPRINT_CLASS)
        return cy_decline(request, "%s is not a class, so it cannot be played", blueprint->name);
    cy_player_restart_output(player);
    cy_run *run = cy_run_build(request, call);
    if (!run)
        return NULL;
    cy_player_replace_run(player, run);
    return json_null();
}

// NULL after refusing the request.
static cy_run *run_of(cy_request *request) {
    request->player->is_wanted = true;
    return request->player->run ? request->player->run : cy_decline(request, "nothing is playing");
}

static json_t *pause_run(cy_request *request) {
    cy_run *run = run_of(request);
    if (!run)
        return NULL;
    cy_run_pause(run);
    return json_null();
}

static json_t *resume(cy_request *request) {
    cy_run *run = run_of(request);
    if (!run)
        return NULL;
    cy_run_go_on(run, CY_DEBUG_CONTINUE);
    return json_null();
}

static json_t *stop(cy_request *request) {
    if (request->player->config->host)
        return resume(request);
    cy_player_replace_run(request->player, NULL);
    return json_null();
}

static json_t *step(cy_request *request) {
    const char *how = cy_param_string(request, "how");
    cy_debug_action action = cy_equal(how, "over")   ? CY_DEBUG_STEP_OVER
                             : cy_equal(how, "into") ? CY_DEBUG_STEP_INTO
                             : cy_equal(how, "out")  ? CY_DEBUG_STEP_OUT
                                                     : CY_DEBUG_CONTINUE;
    if (action == CY_DEBUG_CONTINUE)
        return cy_decline(request, "`how` must be over, into or out");
    cy_run *run = run_of(request);
    if (!run)
        return NULL;
    if (!run->is_paused || !run->debugger)
        return cy_decline(request, run->is_paused ? "the game cannot be debugged" : "it is not paused");
    cy_run_go_on(run, action);
    return json_null();
}

static json_t *choose(cy_request *request) {
    const json_t *given = json_object_get(request->params, "object");
    cy_run *run = run_of(request);
    if (!run)
        return NULL;
    char *end = NULL;
    cy_object object = json_is_string(given) ? strtoull(json_string_value(given), &end, 10) : 0;
    if (given && !json_is_null(given) && (!end || *end || !cy_objects_find(&run->world->objects, object)))
        return cy_decline(request, "there is no such object");
    run->chosen = object;
    if (run->debugger)
        cy_debug_choose(run->debugger, object);
    request->player->has_news = true;
    return json_null();
}

const cy_method cy_play_methods[] = {
    {"play.get", "", get},
    {"play.start", "file:s call?:s", start},
    {"play.pause", "", pause_run},
    {"play.resume", "", resume},
    {"play.stop", "", stop},
    {"play.step", "how:s", step},
    {"play.choose", "object?:*", choose},
    {"play.value", "file:s graph:s pin:s output?:b frame?:i", cy_play_value},
    {"breakpoint.set", "file:s graph:s node:s condition?:s disabled?:b", cy_breakpoint_set},
    {"breakpoint.remove", "file?:s graph?:s node?:s", cy_breakpoint_remove},
    {"watch.add", "file:s graph:s pin:s output?:b", cy_watch_add},
    {"watch.remove", "file:s graph:s pin:s output?:b", cy_watch_remove},
    {0},
};
