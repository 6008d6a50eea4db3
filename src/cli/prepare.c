// All that `cyano run` decides and checks before the first node runs.
#include "cli/play.h"
#include "cli/typed_values.h"
#include "nodes/suggestions.h"
#include "project/analysis.h"
#include "project/playable.h"
#include "review/words.h"
#include "runtime/collect.h"
#include "types/literal.h"

#include <string.h>

static const char *or_none(const cy_text *list) {
    return list->length ? list->chars : "none";
}

// A library is played only by calling one of its functions.
static bool can_play(const cy_play *play, const cy_asset *asset) {
    const char *call = play->options->call;
    if (asset->blueprint->kind == CY_BLUEPRINT_LIBRARY)
        return call && cy_class_find_function(asset->cls, NULL, call);
    return asset->blueprint->kind == CY_BLUEPRINT_CLASS && !asset->blueprint->is_inferred;
}

static bool pick_class(cy_play *play) {
    const cy_project *project = play->project;
    const char *wanted = play->options->class_name;
    const cy_class *named = wanted ? cy_registry_find_class(project->world->registry, wanted) : NULL;
    cy_text names = {.heap = &play->arena.heap};
    cy_suggestion near = cy_suggestion_for(wanted, NULL);
    uint32_t count = 0;
    CY_EACH (const cy_asset, asset, project->assets) {
        if (!can_play(play, asset))
            continue;
        cy_list_word(&names, asset->blueprint->name);
        cy_suggest(&near, asset->blueprint->name);
        if (!wanted || asset->cls == named) {
            play->cls = asset->cls;
            count++;
        }
    }
    if (count == 1)
        return true;
    if (wanted)
        return cy_cli_complain("no Blueprint is named '%s'. Blueprints: %s%s", wanted, or_none(&names),
                               near.hint);
    if (count)
        return cy_cli_complain("there are several Blueprints, so pick one with --class: %s", or_none(&names));
    return cy_cli_complain("there is nothing to spawn: the files declare no Blueprint class");
}

static const char *list_entries(cy_play *play) {
    const cy_shape *shape = &play->cls->shape;
    cy_text names = {.heap = &play->arena.heap};
    for (uint32_t i = 0; i < shape->method_count; i++)
        if (cy_entry_has_code(&shape->methods[i]->entry))
            cy_list_word(&names, shape->methods[i]->name);
    return or_none(&names);
}

static bool pick_call(cy_play *play, const char *name) {
    play->entry = cy_find_playable(play->cls, name);
    cy_suggestion near = cy_suggestion_for(play->entry ? NULL : name, NULL);
    cy_suggest_methods(&near, play->cls);
    return play->entry || cy_cli_complain("%s has no function or event named '%s'. It has: %s%s",
                                          play->cls->name, name, list_entries(play), near.hint);
}

static bool pick_entries(cy_play *play) {
    play->tick = cy_find_playable(play->cls, "ReceiveTick");
    play->construction =
        cy_class_is_actor(play->cls) ? cy_find_playable(play->cls, "UserConstructionScript") : NULL;
    if (play->options->call)
        return pick_call(play, play->options->call);
    play->entry = cy_find_playable(play->cls, "ReceiveBeginPlay");
    return play->entry || play->tick || play->construction ||
           cy_cli_complain(
               "%s has no BeginPlay and no Tick, so name a function or event with --call. It has: %s",
               play->cls->name, list_entries(play));
}

// What --set or --arg can name.
typedef struct targets {
    const char *flag, *owner, *noun;
    const cy_field *fields;
    uint32_t count;
} targets;

// NULL if it does not name this field. Spaces around the `=` belong to neither side.
static const char *value_in(const char *assignment, const cy_field *field) {
    size_t length = strlen(field->name);
    if (field->name[0] != ' ')
        assignment += strspn(assignment, " \t");
    if (strlen(assignment) <= length || !cy_chars_equal_folded(assignment, field->name, length))
        return NULL;
    size_t gap = strspn(assignment + length, " \t");
    const char *value = assignment + length + gap + 1;
    return value[-1] != '=' ? NULL : gap ? value + strspn(value, " \t") : value;
}

// A name may hold `=`, so each field is tried against the start of the assignment.
static const cy_field *find_target(cy_play *play, const targets *among, const char *assignment) {
    for (uint32_t i = 0; i < among->count; i++)
        if (value_in(assignment, &among->fields[i]))
            return &among->fields[i];
    cy_suggestion near =
        cy_suggestion_for(cy_arena_chars(&play->arena, assignment, strcspn(assignment, "=")), NULL);
    cy_suggest_fields(&near, among->fields, among->count);
    cy_text names = {.heap = &play->arena.heap};
    for (uint32_t i = 0; i < among->count; i++)
        if (!(among->fields[i].flags & CY_FIELD_HIDDEN))
            cy_list_word(&names, among->fields[i].name);
    cy_cli_complain("%s: %s has no %s named '%.*s'. It has: %s%s", among->flag, among->owner, among->noun,
                    (int)strcspn(assignment, "="), assignment, or_none(&names), near.hint);
    return NULL;
}

static bool assign(cy_play *play, const char *flag, const cy_field *field, const char *literal, void *value) {
    cy_text problem = {.heap = &play->arena.heap};
    return cy_value_parse(play->project->world->registry, field->type, literal, value, &problem) ||
           cy_cli_complain("%s %s, of type %s: %s", flag, field->name, field->type->name,
                           cy_text_string(&problem));
}

static bool assign_typed(cy_play *play, const char *flag, const cy_field *field, const char *assignment,
                         void *value) {
    const char *literal = cy_cli_typed_literal(&play->arena, flag, field, value_in(assignment, field));
    return literal && assign(play, flag, field, literal, value);
}

static bool set_variables(cy_play *play, cy_instance *instance) {
    const cy_shape *shape = &play->cls->shape;
    targets variables = {"--set", play->cls->name, "variable", shape->variables, shape->variable_count};
    bool is_valid = true;
    CY_EACH (const char, assignment, play->options->sets) {
        const cy_field *field = find_target(play, &variables, assignment);
        is_valid &=
            field && assign_typed(play, "--set", field, assignment, cy_instance_variable(instance, field));
        if (field)
            cy_table_put(&play->arena.heap, &play->given, field->key, field);
    }
    return is_valid;
}

// Each starts at its default. False when out of memory.
static bool create_arguments(cy_play *play) {
    const cy_function *function = play->entry;
    play->values = CY_NEW_ARRAY(&play->arena, void *, function->parameter_count + 1);
    for (uint32_t i = 0; play->values && i < function->parameter_count; i++) {
        const cy_field *parameter = &function->parameters[i];
        void *value = play->values[i] = cy_arena_alloc(&play->arena, 1, parameter->type->size + 1);
        if (!value || !assign(play, "--arg", parameter, parameter->literal ? parameter->literal : "", value))
            return false;
    }
    return play->values != NULL;
}

static bool set_arguments(cy_play *play) {
    const cy_function *function = play->entry;
    targets inputs = {"--arg", function->name, "input", function->parameters, function->input_count};
    bool is_valid = true;
    CY_EACH (const char, assignment, play->options->arguments) {
        const cy_field *field = find_target(play, &inputs, assignment);
        is_valid &=
            field && assign_typed(play, "--arg", field, assignment, play->values[field - inputs.fields]);
    }
    return is_valid;
}

static void report_unset_variables(cy_play *play, cy_diagnostics *diagnostics) {
    cy_unset_variables variables = cy_project_unset_variables(play->project, &play->arena);
    CY_EACH (const cy_unset_variable, unset, variables) {
        const char *name = unset->variable->name;
        cy_place place = cy_node_place(unset->reader);
        if (!cy_class_extends(play->cls, unset->owner))
            cy_report(diagnostics, CY_WARNING, "unset-variable", place,
                      "%s.%s is read but never set, and pasted text holds no initial values",
                      unset->owner->name, name);
        else if (!cy_table_get(&play->given, unset->variable->key))
            cy_report(diagnostics, CY_WARNING, "unset-variable", place,
                      "%s is read but never set, and pasted text holds no initial values: give it one with "
                      "--set %s=VALUE",
                      name, name);
    }
}

static void report_unbound_externals(cy_play *play, cy_diagnostics *diagnostics) {
    cy_reach reach = {play->project, &play->arena};
    if (play->construction)
        cy_reach_add(&reach, play->construction);
    if (play->entry)
        cy_reach_add(&reach, play->entry);
    const cy_play_options *options = play->options;
    if (play->tick &&
        (options->has_seconds ? cy_play_tick_count(options) > 0 : options->watches || reach.can_wait))
        cy_reach_add(&reach, play->tick);
    CY_EACH (const cy_callee, callee, reach.externals) {
        const char *name = cy_external_name(&play->arena, callee->function);
        cy_report(diagnostics, CY_ERROR, "unbound-external",
                  callee->site ? callee->site->place : (cy_place){0},
                  "%s is an external that nothing supplies: --stub runs without it%s",
                  name ? name : callee->function->name,
                  cy_nearest_native(play->project->world->registry, name, diagnostics).hint);
    }
}

static bool is_ready(cy_play *play) {
    cy_diagnostics diagnostics;
    cy_diagnostics_init(&diagnostics, &play->arena.heap);
    report_unset_variables(play, &diagnostics);
    if (!play->project->world->config.stub_externals)
        report_unbound_externals(play, &diagnostics);
    if (play->arena.heap.failed)
        cy_report_out_of_memory(&diagnostics, (cy_place){0});
    cy_cli_log_all(&diagnostics);
    return !diagnostics.errors;
}

int cy_play_prepare(cy_play *play) {
    if (!pick_class(play) || !pick_entries(play))
        return CY_EXIT_USAGE;
    cy_instance *instance = cy_object_create(play->project->world, play->cls);
    if (!instance || !cy_object_hold(play->project->world, instance->handle) ||
        (play->options->call && !create_arguments(play))) {
        cy_cli_complain("out of memory: the limit is set by --max-memory");
        return CY_EXIT_FAILED;
    }
    play->object = instance->handle;
    bool is_valid = set_variables(play, instance);
    if (play->options->call)
        is_valid &= set_arguments(play);
    return !is_valid ? CY_EXIT_USAGE : is_ready(play) ? CY_EXIT_OK : CY_EXIT_FAILED;
}

void cy_play_forget_program(cy_play *play) {
    for (uint32_t i = 0; play->values && play->values[i]; i++)
        cy_value_destroy(&play->project->world->heap, play->entry->parameters[i].type, play->values[i]);
    play->values = NULL;
    play->cls = NULL;
    play->entry = play->tick = play->construction = NULL;
}

void cy_play_free(cy_play *play) {
    cy_play_forget_program(play);
    cy_arena_free(&play->arena);
}
