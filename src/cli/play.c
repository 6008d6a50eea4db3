// The run itself, and its results.
#include "cli/play.h"
#include "cli/json_values.h"
#include "cli/progress.h"
#include "cli/system.h"
#include "project/spelling.h"
#include "runtime/actor.h"
#include "runtime/faults.h"

#include <math.h>
#include <stdio.h>

enum { MAX_WAITING_SECONDS = 600, TICKS_PER_PROGRESS = 32 };

int64_t cy_play_tick_count(const cy_play_options *options) {
    return llround((options->has_seconds ? options->seconds : MAX_WAITING_SECONDS) * options->fps);
}

// What does not fit is left out whole, so that the JSON stays sound.
static void keep_if_whole(const cy_json_output *w, size_t start) {
    if (!w->has_failed)
        return;
    cy_text_truncate(w->text, start);
    w->text->heap->failed = true;
}

static void take_print(void *user, const char *chars, size_t length) {
    cy_play *play = user;
    if (play->options->is_json) {
        size_t start = play->printed.length;
        cy_json_output w = {play->project->world, &play->printed};
        cy_text_add(w.text, start ? ", " : "");
        cy_json_write_string(&w, chars, length);
        keep_if_whole(&w, start);
    } else {
        cy_cli_print_line(chars, length);
    }
    if (play->options->watches)
        fflush(stdout);
}

static void keep_output(cy_play *play, const cy_field *output, const void *value) {
    size_t start = play->outputs.length;
    cy_json_output w = {play->project->world, &play->outputs};
    cy_json_write_field(&w, !start, output, value);
    keep_if_whole(&w, start);
}

static void print_output(cy_play *play, const cy_field *output, const void *value) {
    cy_text line = {.heap = &play->project->world->heap};
    cy_text_format(&line, "%s=", output->name);
    cy_value_spell(&line, play->project->world, output->type, value);
    if (!line.heap->failed)
        cy_cli_print_line(line.chars, line.length);
    cy_text_free(&line);
}

static cy_status call_entry(cy_play *play, cy_instance *instance) {
    cy_world *world = play->project->world;
    const cy_function *function = play->entry;
    cy_status status = cy_object_start_ticking(world, instance);
    if (status == CY_OK)
        status = cy_invoke(world, instance, function, play->values);
    for (uint32_t i = function->input_count; status == CY_OK && i < function->parameter_count; i++) {
        (play->options->is_json ? keep_output : print_output)(play, &function->parameters[i],
                                                              play->values[i]);
        if (world->heap.failed)
            cy_stop_out_of_memory(world, NULL);
        status = world->status;
    }
    return status;
}

static cy_status start(cy_play *play) {
    cy_world *world = play->project->world;
    cy_status status = play->entry && play->entry == play->construction
                           ? CY_OK
                           : cy_actor_construct(world, cy_objects_find(&world->objects, play->object));
    // The construction script may have destroyed it.
    cy_instance *instance = status == CY_OK ? cy_objects_find(&world->objects, play->object) : NULL;
    if (!instance)
        return status;
    return play->options->call ? call_entry(play, instance) : cy_object_begin_play(world, instance);
}

// Says why a run without --seconds may have done less than its user expected.
static void explain_ending(const cy_play *play, int64_t ticks) {
    if (cy_world_is_waiting(play->project->world))
        cy_cli_log(NULL, &(cy_diagnostic){CY_WARNING, "still-waiting",
                                          "the run ended at its limit of 600 simulated seconds with nodes "
                                          "still waiting: --seconds sets another length"});
    else if (play->tick && !ticks && !play->options->call)
        cy_cli_log(
            NULL, &(cy_diagnostic){CY_NOTE, "no-ticks",
                                   "Tick never fired, since nothing was waiting: --seconds makes time pass"});
}

static void show_progress(const cy_play_options *options, int64_t ticks) {
    size_t seconds = (size_t)ceil(options->has_seconds ? options->seconds : MAX_WAITING_SECONDS);
    cy_progress_set("running simulated second", (size_t)((double)ticks / options->fps) + 1, seconds, NULL);
}

static cy_status tick(cy_play *play) {
    const cy_play_options *options = play->options;
    cy_world *world = play->project->world;
    int64_t ticks = 0, most = cy_play_tick_count(options);
    for (; ticks < most && (options->has_seconds || cy_world_is_waiting(world)) && !ferror(stdout); ticks++) {
        if (ticks % TICKS_PER_PROGRESS == 0)
            show_progress(options, ticks);
        cy_status status = cy_world_tick(world, 1 / options->fps);
        if (status != CY_OK)
            return status;
    }
    if (!options->has_seconds && !ferror(stdout))
        explain_ending(play, ticks);
    return CY_OK;
}

static void print_text(const char *before, const cy_text *text) {
    fputs(before, stdout);
    fputs(cy_text_string(text), stdout);
}

// False if memory ran out. A failed write is reported as the command ends.
static bool print_json(const cy_play *play) {
    cy_json_output w = {play->project->world};
    cy_instance *instance = cy_objects_find(&w.world->objects, play->object);
    cy_progress_make_room();
    print_text("{\"printed\": [", &play->printed);
    print_text("], \"outputs\": {", &play->outputs);
    fputs("}, \"variables\": {", stdout);
    for (uint32_t i = 0, shown = 0; instance && i < instance->cls->shape.variable_count; i++) {
        const cy_field *variable = &instance->cls->shape.variables[i];
        if (!(variable->flags & CY_FIELD_HIDDEN))
            cy_json_write_field(&w, !shown++, variable, cy_instance_variable(instance, variable));
    }
    puts("}}");
    return !w.has_failed || ferror(stdout) || cy_cli_complain("out of memory while writing JSON");
}

int cy_play_run(cy_play *play) {
    cy_world *world = play->project->world;
    play->printed.heap = play->outputs.heap = &world->heap;
    world->config.print = take_print;
    world->config.user = play;
    if (play->options->watches) {
        cy_progress_stop();
        cy_system_catch_interrupt();
    }
    cy_progress_set("running", 0, 0, NULL);
    cy_status status = start(play);
    if (play->options->watches) {
        fflush(stdout);
        cy_play_forget_program(play);
        status = cy_play_watch(play->project, play->options, status);
    } else if (status == CY_OK) {
        status = tick(play);
    }
    cy_faults_log_repeats(world);
    world->config.print = NULL;
    bool is_shown = !play->options->is_json || print_json(play);
    cy_text_free(&play->printed);
    cy_text_free(&play->outputs);
    return status == CY_OK && is_shown ? CY_EXIT_OK : CY_EXIT_FAILED;
}
