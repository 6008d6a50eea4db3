// The running program, as the protocol shows it.
#include "formats/json/strings.h"
#include "review/appearance.h"
#include "server/play/parts.h"

#include <string.h>

enum { MOST_ROWS = 200 }; // Of objects, and of waiting nodes

typedef struct report {
    cy_player *player;
    cy_run *run;
    cy_arena arena;
} report;

cy_instance *cy_run_object_in(const cy_run *run, uint32_t slot) {
    const cy_objects *objects = &run->world->objects;
    const cy_instance *instance = objects->slots.items[slot].instance;
    return instance ? cy_objects_find(objects, instance->handle) : NULL;
}

cy_object cy_run_subject(const cy_run *run) {
    const cy_objects *objects = &run->world->objects;
    if (cy_objects_find(objects, run->chosen))
        return run->chosen;
    if (run->is_paused && cy_objects_find(objects, run->paused_object))
        return run->paused_object;
    for (uint32_t slot = 0; slot < objects->slots.count; slot++)
        if (cy_run_object_in(run, slot))
            return cy_run_object_in(run, slot)->handle;
    return 0;
}

// A handle does not fit a double.
static json_t *object_json(cy_object object) {
    return json_sprintf("%llu", (unsigned long long)object);
}

// Places

static const cy_node *node_at(const cy_open_file *file, const char *address, const char *id) {
    const cy_graph *graph = file && file->asset ? cy_graph_at_address(file->asset->blueprint, address) : NULL;
    return graph ? cy_graph_find_node(graph, id) : NULL;
}

// NULL if the node has gone.
static const char *title_at(report *r, const cy_open_file *file, const char *address, const char *id) {
    const cy_node *node = node_at(file, address, id);
    if (!node)
        return NULL;
    cy_scope scope = cy_project_scope(cy_workspace_project(r->player->workspace), file->asset);
    const char *title = cy_node_title(&r->arena, &scope, node);
    return title ? title : id;
}

static json_t *place_json(report *r, const cy_debug_place *place) {
    const cy_open_file *file =
        place->file ? cy_workspace_file_at_place(r->player->workspace, place->file) : NULL;
    const char *title = title_at(r, file, place->graph, place->node);
    return json_pack("{so so so so}", "file", cy_json_string(file ? file->name : place->file), "graph",
                     cy_json_string(place->graph), "node", cy_json_string(place->node), "title",
                     cy_json_string(title ? title : place->node));
}

// Of a watch's pin, on a node that is there. NULL if it shows none.
static json_t *label_json(report *r, const cy_open_file *file, const cy_node *node, const json_t *watch) {
    const char *address = json_string_value(json_object_get(watch, "pin"));
    cy_direction direction = json_object_get(watch, "output") ? CY_OUTPUT : CY_INPUT;
    cy_scope scope = cy_project_scope(cy_workspace_project(r->player->workspace), file->asset);
    cy_node_look look;
    if (!address || !cy_node_look_of(&r->arena, &scope, node, &look))
        return NULL;
    const cy_pin *pin = cy_node_find_pin(node, direction, strchr(address, '.') + 1);
    for (uint32_t i = 0; i < look.pin_count; i++)
        if (look.pins[i].pin == pin && *look.pins[i].label)
            return cy_json_string(look.pins[i].label);
    return NULL;
}

// One whose node has been removed is not listed, but is kept for an undo.
static json_t *marks_json(report *r, json_t *marks) {
    json_t *list = json_array();
    for (void *at = json_object_iter(marks); at; at = json_object_iter_next(marks, at)) {
        json_t *mark = json_object_iter_value(at);
        const char *file, *graph, *node, *title = NULL;
        if (json_unpack(mark, "{ss ss ss}", "file", &file, "graph", &graph, "node", &node) == 0)
            title = title_at(r, cy_workspace_find(r->player->workspace, file), graph, node);
        if (!title)
            continue;
        json_t *row = json_copy(mark);
        json_t *value = marks == r->player->watches ? cy_watch_value(r->player, mark, 0) : json_null();
        json_object_set_new(row, "title", cy_json_string(title));
        const cy_open_file *open = cy_workspace_find(r->player->workspace, file);
        json_t *label = label_json(r, open, node_at(open, graph, node), mark);
        if (label)
            json_object_set_new(row, "label", label);
        if (!json_is_null(value))
            json_object_set_new(row, "value", value);
        json_array_append_new(list, row);
    }
    return list;
}

// The program

static json_t *values_json(const cy_debug_value *values, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_pack("{so so so}", "name", cy_json_string(values[i].name), "type",
                                              cy_json_string(values[i].type), "value",
                                              cy_json_excerpt(values[i].value)));
    return list;
}

static json_t *instance_json(report *r, const cy_instance *instance) {
    cy_text name = {.heap = &r->arena.heap};
    cy_object_write_name(r->run->world, &name, instance->handle);
    const cy_asset *asset = cy_project_asset_of(r->run->project, instance->cls);
    const cy_open_file *file = asset && asset->file
                                   ? cy_workspace_file_at_place(r->player->workspace, asset->blueprint->file)
                                   : NULL;
    return json_pack("{so so so*}", "object", object_json(instance->handle), "name",
                     cy_json_string(cy_text_string(&name)), "file", file ? cy_json_string(file->name) : NULL);
}

// The one whose variables are shown is listed, however many there are.
static json_t *objects_json(report *r) {
    json_t *list = json_array();
    cy_object subject = r->run ? cy_run_subject(r->run) : 0;
    for (uint32_t slot = 0; subject && slot < r->run->world->objects.slots.count; slot++) {
        const cy_instance *instance = cy_run_object_in(r->run, slot);
        if (instance && (json_array_size(list) < MOST_ROWS || instance->handle == subject))
            json_array_append_new(list, instance_json(r, instance));
    }
    return list;
}

static json_t *variables_json(const report *r, cy_debugger *debugger) {
    const cy_debug_value *variables = NULL;
    cy_object subject = debugger ? cy_run_subject(r->run) : 0;
    size_t count = subject ? cy_debug_variables(debugger, subject, &variables) : 0;
    return values_json(variables, count);
}

static json_t *frame_json(report *r, const cy_debug_frame *frame) {
    json_t *json = place_json(r, &frame->place), *pending = json_array();
    for (size_t i = 0; i < frame->pending_count; i++)
        json_array_append_new(pending, place_json(r, &frame->pending[i]));
    json_object_set_new(json, "object", object_json(frame->object));
    json_object_set_new(json, "function", cy_json_string(frame->function));
    json_object_set_new(json, "pending", pending);
    json_object_set_new(json, "locals", values_json(frame->locals, frame->local_count));
    return json;
}

static json_t *stack_json(report *r, cy_debugger *debugger) {
    const cy_debug_frame *frames = NULL;
    size_t count = debugger && r->run->is_paused ? cy_debug_stack(debugger, &frames) : 0;
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, frame_json(r, &frames[i]));
    return list;
}

static json_t *waiting_json(report *r, cy_debugger *debugger) {
    const cy_debug_wait *waits = NULL;
    size_t count = debugger ? cy_debug_waits(debugger, &waits) : 0;
    json_t *list = json_array();
    for (size_t i = 0; i < count && i < MOST_ROWS; i++) {
        json_t *json = place_json(r, &waits[i].place);
        json_object_set_new(json, "object", object_json(waits[i].object));
        if (waits[i].seconds >= 0)
            json_object_set_new(json, "seconds", json_real(waits[i].seconds));
        json_array_append_new(list, json);
    }
    return list;
}

static const char *problem_of(const cy_run *run) {
    if (run->is_paused && run->world->is_running &&
        run->revision != cy_workspace_revision(run->player->workspace))
        return "the edit is taken in once the paused call has ended";
    return run->problem.length ? run->problem.chars : NULL;
}

json_t *cy_player_report(cy_player *player) {
    cy_run *run = player->run;
    cy_debugger *debugger = run ? run->debugger : NULL;
    report r = {player, run};
    cy_arena_init(&r.arena, &player->heap);
    const char *state = !run ? "stopped" : run->is_paused ? "paused" : "running";
    json_t *json =
        json_pack("{ss sf so so so so so so}", "state", state, "time", run ? run->world->time : 0.0,
                  "objects", objects_json(&r), "variables", variables_json(&r, debugger), "stack",
                  stack_json(&r, debugger), "waiting", waiting_json(&r, debugger), "breakpoints",
                  marks_json(&r, player->breakpoints), "watches", marks_json(&r, player->watches));
    cy_arena_free(&r.arena);
    if (player->config->host)
        json_object_set_new(json, "attached", json_true());
    if (run && problem_of(run))
        json_object_set_new(json, "problem", cy_json_string(problem_of(run)));
    if (run && run->chosen)
        json_object_set_new(json, "chosen", object_json(run->chosen));
    return json;
}

void cy_player_announce(cy_player *player) {
    player->has_news = false;
    player->shown_revision = cy_workspace_revision(player->workspace);
    cy_player_send_output(player);
    cy_player_notify(player, "play.changed", cy_player_report(player));
}

void cy_player_send_fired(const cy_player *player) {
    const cy_debug_site *sites = NULL;
    size_t count = player->run && player->run->debugger ? cy_debug_fired(player->run->debugger, &sites) : 0;
    if (!count)
        return;
    json_t *wires = json_array();
    for (const cy_debug_site *site = sites; site != sites + count; site++) {
        const cy_open_file *file = cy_workspace_file_at_place(player->workspace, site->place.file);
        if (file)
            json_array_append_new(wires,
                                  json_pack("{so ss ss++}", "file", cy_json_string(file->name), "graph",
                                            site->place.graph, "from", site->place.node, ".", site->output));
    }
    cy_player_notify(player, "play.fired", json_pack("{so}", "wires", wires));
}
