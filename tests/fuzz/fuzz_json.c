// .bp.json and .host.json files, with a form feed between them. They are reviewed, written back, built and
// played. The files after an empty one are a second version, which is compared with the first, and
// reloaded under the live objects. A third is merged with the second.
#include "formats/formats.h"
#include "formats/unreal/write.h"
#include "fuzz/json_mutator.h"
#include "fuzz/projects.h"
#include "fuzz/sandbox.h"
#include "project/export_c/export.h"
#include "project/host_file.h"
#include "project/reload.h"
#include "project/save.h"
#include "review/lint/findings.h"
#include "review/merge/merge.h"
#include "review/show/show.h"
#include "review/svg/picture.h"
#include "runtime/actor.h"
#include "save/save.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SEPARATOR = '\f', MOST_FILES = 12, MOST_CALLS = 6, TICKS = 3, MEMORY = 24 << 20 };

static const cy_world_config config = {
    .max_memory = MEMORY, .max_loops = 500, .max_depth = 12, .stub_externals = true};

typedef struct version {
    struct file {
        char name[32];
        const char *bytes;
        size_t size;
    } files[MOST_FILES];
    size_t count;
} version;

static bool is_host_text(const char *bytes, size_t size) {
    static const char key[] = "\"cyanotype-host\"";
    const char *quote = memchr(bytes, '"', size);
    return quote && (size_t)(bytes + size - quote) >= strlen(key) && !memcmp(quote, key, strlen(key));
}

// Files are named by their place, so the second version's replace the first's in order.
static version take_version(const char **at, const char *end) {
    version taken = {0};
    while (*at < end && taken.count < MOST_FILES) {
        const char *start = *at, *stop = memchr(start, SEPARATOR, (size_t)(end - start));
        size_t size = (size_t)((stop ? stop : end) - start);
        *at = stop ? stop + 1 : end;
        if (!size)
            break;
        struct file *file = &taken.files[taken.count];
        *file = (struct file){.bytes = start, .size = size};
        snprintf(file->name, sizeof file->name, "%zu.%s.json", taken.count++,
                 is_host_text(start, size) ? "host" : "bp");
    }
    return taken;
}

static bool load(cy_project *project, const version *files) {
    bool is_loaded = true;
    for (const struct file *each = files->files; each < files->files + files->count; each++)
        is_loaded &= cy_project_load_memory(project, each->name, each->bytes, each->size);
    return is_loaded;
}

// As the commands do. NULL if a file cannot be read, or memory runs out.
static cy_project *open_version(const version *files, cy_compile_options options) {
    cy_project *project = open_project(&config);
    if (load(project, files)) {
        cy_project_build_anyway(project, &options);
        if (cy_project_is_complete(project))
            return project;
    }
    close_project(project);
    return NULL;
}

static bool is_written_by_hand(const cy_asset *asset) {
    return asset->file && !cy_is_host_file(asset->blueprint->file);
}

// Reviewing

static void draw(const cy_project *project, const cy_asset *asset, const cy_scope *before, cy_arena *arena) {
    cy_marks marks = {arena};
    cy_picture_sections sections = {0};
    cy_scope scope = cy_project_scope(project, asset);
    if (before)
        cy_mark_changes(&marks, before, &scope);
    cy_add_sections(&sections, &marks, project, asset, NULL);
    cy_mark_problems(&marks, &project->diagnostics);
    if (sections.count && !arena->heap.failed)
        cy_draw_picture(&(cy_text){.heap = &arena->heap}, &sections, &marks, false);
}

static const cy_asset *asset_of(const cy_project *project, const char *file) {
    CY_EACH (const cy_asset, asset, project->assets)
        if (is_written_by_hand(asset) && cy_equal(asset->blueprint->file, file))
            return cy_project_settle(project, asset) ? asset : NULL;
    return NULL;
}

static bool write_file(const cy_project *project, const char *file, cy_text *text, cy_diagnostics *problems) {
    const cy_asset *asset = asset_of(project, file);
    if (!asset)
        return false;
    cy_scope scope = cy_project_scope(project, asset);
    return cy_write_json(&scope, text, problems);
}

static void require_readable(bool is_read, const cy_diagnostics *problems) {
    if (!is_read)
        fuzz_fail(__FILE__, __LINE__, problems->list.items[problems->list.count - 1]->message);
}

// False if one of the files cannot be written.
static bool write_version(const cy_project *project, version *files, cy_arena *arena,
                          cy_diagnostics *problems) {
    for (struct file *each = files->files; each < files->files + files->count; each++) {
        cy_text text = {.heap = &arena->heap};
        if (write_file(project, each->name, &text, problems))
            each->bytes = text.chars, each->size = text.length;
        else if (!cy_is_host_file(each->name))
            return false;
    }
    return true;
}

// What has been written can be read.
static bool write_again(version *files, cy_arena *arena, cy_diagnostics *problems) {
    cy_project *project = open_project(&(cy_world_config){0});
    require_readable(load(project, files), &project->diagnostics);
    cy_project_build_anyway(project, &(cy_compile_options){0});
    bool is_written = write_version(project, files, arena, problems);
    close_project(project);
    return is_written;
}

static bool has_pasted_pins(const version *files) {
    for (const struct file *each = files->files; each < files->files + files->count; each++) {
        char *text = fuzz_terminated((const uint8_t *)each->bytes, each->size);
        bool is_found = strstr(text, "\"pins\"") || strstr(text, "\"unreal\"");
        free(text);
        if (is_found)
            return true;
    }
    return false;
}

static cy_text text_of(const struct file *file) {
    return (cy_text){.chars = (char *)file->bytes, .length = file->size};
}

// A saved file is saved the same. Pasted pins that have been edited by hand may take two more saves to
// settle.
static void write_back(const cy_project *project, const version *files, cy_arena *arena,
                       cy_diagnostics *problems) {
    version written = *files;
    bool is_written = write_version(project, &written, arena, problems);
    for (int saves = has_pasted_pins(files) ? 2 : 0; is_written && saves; saves--)
        is_written = write_again(&written, arena, problems);
    version again = written;
    if (!is_written || !write_again(&again, arena, problems))
        return;
    for (size_t i = 0; i < written.count; i++) {
        cy_text first = text_of(&written.files[i]), second = text_of(&again.files[i]);
        REQUIRE(fuzz_same_text(&first, &second));
    }
}

static void review(const cy_project *project, const version *files, cy_arena *arena) {
    cy_diagnostics problems;
    cy_diagnostics_init(&problems, arena->parent);
    cy_lint_project(project, project->diagnostics.list.items, project->diagnostics.list.count, &problems);
    CY_EACH (const cy_asset, asset, project->assets) {
        if (!is_written_by_hand(asset) || !cy_project_settle(project, asset))
            continue;
        cy_text text = {.heap = arena->parent};
        cy_scope scope = cy_project_scope(project, asset);
        cy_show(&text, project, asset, NULL);
        cy_write_unreal_text(&scope, &text, &problems);
        cy_text_free(&text);
        draw(project, asset, NULL, arena);
    }
    write_back(project, files, arena, &problems);
    cy_diagnostics_free(&problems);
}

static void merge(const cy_scope *base, const cy_scope *ours, const cy_scope *theirs, cy_arena *arena) {
    cy_text json = {.heap = &arena->heap};
    cy_diagnostics problems;
    cy_diagnostics_init(&problems, &(cy_heap){0});
    if (cy_merge(base, ours, theirs, &json, &problems)) {
        cy_source source = {"merged.bp.json", "merged", json.chars, json.length};
        cy_blueprint *merged = cy_read_json(problems.arena.parent, &source, &problems);
        require_readable(merged, &problems);
        cy_blueprint_destroy(merged);
    }
    cy_diagnostics_free(&problems);
}

static void review_changes(const cy_project *old, const version *second, const version *third,
                           cy_arena *arena) {
    cy_project *ours = open_version(second, (cy_compile_options){.debug = true});
    cy_project *theirs = third->count ? open_version(third, (cy_compile_options){0}) : NULL;
    for (const struct file *each = second->files; ours && each < second->files + second->count; each++) {
        const cy_asset *before = asset_of(old, each->name), *after = asset_of(ours, each->name),
                       *other = theirs ? asset_of(theirs, each->name) : NULL;
        if (!before || !after)
            continue;
        cy_scope base = cy_project_scope(old, before), our_scope = cy_project_scope(ours, after);
        cy_scope their_scope = other ? cy_project_scope(theirs, other) : base;
        draw(ours, after, &base, arena);
        merge(&base, &our_scope, &their_scope, arena);
    }
    if (ours)
        close_project(ours);
    if (theirs)
        close_project(theirs);
}

// Playing

static void spawn_each(const cy_project *project) {
    cy_world *world = project->world;
    CY_EACH (const cy_asset, asset, project->classes) {
        if (!asset->file || asset->cls->shape.kind != CY_CLASS_OBJECT)
            continue;
        cy_instance *instance = cy_object_create(world, asset->cls);
        cy_object object = instance ? instance->handle : 0;
        if (instance && cy_actor_construct(world, instance) == CY_OK &&
            (instance = cy_objects_find(&world->objects, object)))
            cy_object_begin_play(world, instance);
    }
}

static void call_and_tick(cy_world *world, cy_text *text) {
    for (uint32_t i = 0; i < world->objects.slots.count && i < MOST_FILES; i++) {
        cy_object object = (cy_object)world->objects.slots.items[i].generation << 32 | i;
        cy_instance *instance = cy_objects_find(&world->objects, object);
        for (uint32_t j = 0; instance && j < instance->cls->shape.function_count && j < MOST_CALLS; j++) {
            const cy_function *function = instance->cls->shape.functions[j];
            if (cy_entry_has_code(&function->entry))
                call_with_defaults(world, instance, function, text);
            instance = cy_objects_find(&world->objects, object);
        }
    }
    // Each object may spawn hundreds more in each tick.
    for (int i = 0; i < TICKS && world->objects.slots.count < 100; i++)
        cy_world_tick(world, 0.15);
    write_objects(world, text);
}

static void play(cy_project *project, const version *first, const version *second, cy_arena *arena) {
    cy_text text = {.heap = &arena->heap};
    cy_project_export_c(project, "program", &text);
    spawn_each(project);
    call_and_tick(project->world, &text);
    cy_text saved = {.heap = &project->world->heap};
    bool is_saved = cy_world_save(project->world, &saved);
    // There and back, since what the second version drops is parked for the first to find.
    const version *versions[] = {second, first};
    for (size_t i = 0; second->count && i < CY_COUNT(versions); i++) {
        load(project, versions[i]);
        cy_project_reload(project, (cy_reload_options){0});
        call_and_tick(project->world, &text);
        if (i == 0 && is_saved)
            cy_world_restore(project->world, saved.chars, saved.length, &project->diagnostics);
    }
    cy_text_free(&saved);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *at = (const char *)data, *end = at + size;
    version first = take_version(&at, end), second = take_version(&at, end);
    version third = take_version(&at, end);
    cy_project *project = open_version(&first, (cy_compile_options){.optimise = true, .generate_c = true});
    if (!project)
        return 0;
    cy_heap heap = {.limit = MEMORY};
    cy_arena arena;
    cy_arena_init(&arena, &heap);
    review(project, &first, &arena);
    if (second.count)
        review_changes(project, &second, &third, &arena);
    if (!project->diagnostics.errors)
        play(project, &first, &second, &arena);
    cy_arena_free(&arena);
    close_project(project);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    // A further version starts as a copy of the first.
    const char *at = (const char *)data;
    version first = take_version(&at, at + size);
    const struct file *last = first.count ? &first.files[first.count - 1] : NULL;
    size_t length = last ? (size_t)(last->bytes - (const char *)data) + last->size : 0;
    if (seed % 24 == 0 && last && size + length + 2 <= most) {
        size -= data[size - 1] == SEPARATOR;
        data[size] = data[size + 1] = SEPARATOR;
        memcpy(data + size + 2, data, length);
        size += length + 2;
    }
    return mutate_json(SEPARATOR, data, size, most, seed);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other, size_t other_size,
                                 uint8_t *out, size_t most, unsigned seed) {
    return cross_json(SEPARATOR, data, size, other, other_size, out, most, seed);
}
