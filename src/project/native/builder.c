#include "project/native/builder.h"

#include "project/native/batch.h"
#include "project/native/toolchain.h"
#include "runtime/faults.h"

typedef struct builder_state {
    cy_builder base;
    cy_arena arena;
    cy_toolchain toolchain;
    cy_cache cache;
    cy_compilation compilation;
    bool has_tried; // So nothing more is waited for
} builder_state;

static builder_state *state_of(const cy_project *project) {
    return (builder_state *)project->builder;
}

// One look at what runs on the VM. Nothing of it is kept while the compiler runs: a finished library meets
// its classes again by its key, so it cannot be attached to code that a reload has changed.
typedef struct attempt {
    cy_project *project;
    builder_state *builder;
    cy_arena arena;
    cy_batch batch;
    cy_text source, problem;
    cy_digest key;
} attempt;

typedef enum outcome { ATTACHED, COMPILING, FAILED } outcome;

static void report_error(cy_project *project, const char *code, const cy_text *problem) {
    if (project->world->heap.failed || !problem->length)
        cy_report_out_of_memory(&project->diagnostics, (cy_place){0});
    else
        cy_report(&project->diagnostics, CY_ERROR, code, (cy_place){0}, "%s", problem->chars);
    project->world->heap.failed = false;
}

static void write_source(attempt *a) {
    cy_batch_write(&a->batch, &a->source);
    size_t length = a->source.length;
    cy_text_format(&a->source, "%s %zu\n", cy_version(), sizeof(void *));
    cy_toolchain_describe(&a->builder->toolchain, &a->arena, &a->source);
    a->key = cy_digest_of(cy_text_string(&a->source), a->source.length);
    cy_text_truncate(&a->source, length);
}

static bool attach_cached(attempt *a) {
    const char *path = cy_cache_find(&a->builder->cache, &a->key, &a->arena);
    return path && cy_batch_attach(&a->batch, path, &a->arena, &a->problem);
}

static outcome advance(attempt *a) {
    builder_state *builder = a->builder;
    cy_compilation *compilation = &builder->compilation;
    const cy_heap *heap = &a->project->world->heap;
    write_source(a);
    if (heap->failed)
        return FAILED;
    if (!cy_equal(compilation->key.hex, a->key.hex)) {
        cy_compilation_drop(compilation);
        if (attach_cached(a))
            return ATTACHED;
        cy_text_truncate(&a->problem, 0); // What cannot be loaded is built again
        if (heap->failed || !cy_compilation_start(compilation, &builder->toolchain, &builder->cache, &a->key,
                                                  &a->source, &a->problem))
            return FAILED;
        if (builder->has_tried)
            return COMPILING;
    }
    if (!cy_platform_process_has_ended(&compilation->process, !builder->has_tried))
        return COMPILING;
    if (!cy_compilation_finish(compilation, &builder->toolchain, &builder->cache, &a->problem))
        return FAILED;
    if (attach_cached(a))
        return ATTACHED;
    if (!a->problem.length)
        cy_text_format(&a->problem, "what the C compiler made cannot be read from %s", builder->cache.folder);
    return FAILED;
}

static void log_outcome(attempt *a, bool is_attached) {
    enum { MOST_SHOWN = 8 };
    cy_world *world = a->project->world;
    cy_text line = {.heap = &a->arena.heap};
    cy_text_add(&line, is_attached ? "now running as native code" : "still running on the VM");
    for (uint32_t i = 0; i < a->batch.count && i < MOST_SHOWN; i++)
        cy_text_format(&line, "%s%s", i ? ", " : ": ", a->batch.items[i]->cls->name);
    if (a->batch.count > MOST_SHOWN)
        cy_text_format(&line, " and %u more", (unsigned)(a->batch.count - MOST_SHOWN));
    if (!is_attached)
        cy_text_format(&line, "; %s", cy_text_string(&a->problem));
    const char *message = !world->heap.failed ? line.chars
                          : is_attached       ? "now running as native code"
                                              : "still running on the VM, for want of memory";
    cy_log(world, is_attached ? CY_NOTE : CY_WARNING, &(cy_site){{0}},
           is_attached ? "native" : "native-build", message);
}

// False only if the first build failed.
static bool try_attaching(cy_project *project) {
    builder_state *builder = state_of(project);
    cy_heap *heap = &project->world->heap;
    attempt a = {project, builder, .source.heap = heap, .problem.heap = heap};
    cy_arena_init(&a.arena, heap);
    a.batch = cy_batch_gather(project, &a.arena);
    bool has_work = a.batch.count || heap->failed, is_first = !builder->has_tried;
    outcome result = has_work ? advance(&a) : ATTACHED;
    builder->has_tried |= has_work;
    if (result != COMPILING)
        cy_compilation_drop(&builder->compilation);
    if (is_first && result == FAILED)
        report_error(project, "native-build", &a.problem);
    else if (!is_first && has_work && result != COMPILING)
        log_outcome(&a, result == ATTACHED);
    cy_text_free(&a.source);
    cy_text_free(&a.problem);
    cy_arena_free(&a.arena);
    heap->failed = false;
    return !is_first || result != FAILED;
}

static void update_when_idle(void *project) {
    cy_builder_update(project, false);
}

static bool update(cy_project *project, bool has_program_changed) {
    cy_compilation *compilation = &state_of(project)->compilation;
    bool is_ready = compilation->source && cy_platform_process_has_ended(&compilation->process, false);
    bool is_sound = !(has_program_changed || is_ready) || try_attaching(project);
    // A reload that is waiting comes first, and ends here again.
    cy_world *world = project->world;
    if (compilation->source && !world->when_idle) {
        world->when_idle = update_when_idle;
        world->idle_user = project;
    }
    return is_sound;
}

static void destroy(cy_project *project) {
    builder_state *builder = state_of(project);
    cy_compilation_drop(&builder->compilation);
    cy_cache_close(&builder->cache, &project->world->heap);
    cy_arena_free(&builder->arena);
    cy_free(&project->world->heap, builder, sizeof *builder);
    project->builder = NULL;
}

bool cy_builder_start(cy_project *project) {
    if (project->builder)
        return true;
    cy_heap *heap = &project->world->heap;
    cy_text problem = {.heap = heap};
    builder_state *builder = cy_alloc_zeroed(heap, sizeof *builder);
    if (builder) {
        builder->base = (cy_builder){update, destroy};
        cy_arena_init(&builder->arena, heap);
        project->builder = &builder->base;
    }
    bool has_compiler = builder && cy_toolchain_find(&builder->toolchain, &builder->arena, &problem);
    bool is_ready = has_compiler && cy_cache_open(&builder->cache, &builder->arena, &problem);
    if (is_ready) {
        project->options.generate_c = true;
    } else {
        report_error(project, has_compiler ? "native-cache" : "no-compiler", &problem);
        cy_builder_destroy(project);
    }
    cy_text_free(&problem);
    return is_ready;
}
