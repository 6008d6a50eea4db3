// Unreal text is read, compiled and played. Whatever is then written from it, in either format, must read
// again.
#include "formats/formats.h"
#include "formats/unreal/write.h"
#include "fuzz/sandbox.h"
#include "project/loading.h"
#include "project/save.h"

#include <stdio.h>

static const char FILE_NAME[] = "BP_Test.t3d";

typedef cy_blueprint *read_fn(cy_heap *heap, const cy_source *source, cy_diagnostics *diagnostics);
typedef bool write_fn(const cy_scope *scope, cy_text *text, cy_diagnostics *diagnostics);

static bool is_readable(read_fn *read, const char *bytes, size_t size, bool is_expected) {
    cy_heap heap = {0};
    cy_diagnostics diagnostics;
    cy_diagnostics_init(&diagnostics, &heap);
    cy_blueprint *blueprint = read(&heap, &(cy_source){FILE_NAME, "BP_Test", bytes, size}, &diagnostics);
    bool is_read = blueprint != NULL, is_past_limit = false;
    REQUIRE(is_read == !diagnostics.errors);
    CY_EACH (const cy_diagnostic, diagnostic, diagnostics.list) {
        REQUIRE(!cy_equal(diagnostic->code, "out-of-memory") && fuzz_is_utf8(diagnostic->message));
        is_past_limit |= cy_equal(diagnostic->code, "limit");
        if (is_expected && !is_read)
            fprintf(stderr, "%s\n%u: %s\n", bytes, (unsigned)diagnostic->place.line, diagnostic->message);
    }
    if (blueprint)
        cy_blueprint_destroy(blueprint);
    cy_diagnostics_free(&diagnostics);
    REQUIRE(heap.used == 0);
    // Writing adds to some names, and so can take one past its limit.
    REQUIRE(is_read || !is_expected || is_past_limit);
    return is_read;
}

static void write_and_read(const cy_scope *scope, write_fn *write, read_fn *read) {
    cy_heap heap = {0};
    cy_text text = {.heap = &heap};
    cy_diagnostics diagnostics;
    cy_diagnostics_init(&diagnostics, &heap);
    if (write(scope, &text, &diagnostics))
        is_readable(read, cy_text_string(&text), text.length, true);
    else
        REQUIRE(diagnostics.errors);
    cy_diagnostics_free(&diagnostics);
    cy_text_free(&text);
    REQUIRE(heap.used == 0);
}

static void convert(const cy_project *project) {
    if (!project->assets.count || !cy_project_is_complete(project) ||
        !cy_project_settle(project, project->assets.items[0]))
        return;
    cy_scope scope = cy_project_scope(project, project->assets.items[0]);
    write_and_read(&scope, cy_write_unreal_text, cy_read_unreal_text);
    write_and_read(&scope, cy_write_json, cy_read_json);
}

static void play(cy_world *world) {
    const cy_class *cls = cy_project_of(world)->assets.items[0]->cls;
    if (!cls)
        return;
    cy_object object = cy_spawn(world, cls->name);
    for (uint32_t i = 0; object && i < cls->shape.method_count && i < 8; i++)
        cy_send(world, object, cy_find(world, cls->name, cls->shape.methods[i]->name), NULL, 0, NULL, 0);
    cy_tick(world, 0.25);
    cy_tick(world, 2);
    cy_destroy(world, object);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *bytes = (const char *)data;
    if (!is_readable(cy_read_unreal_text, bytes, size, false))
        return 0;
    fuzz_sandbox sandbox;
    cy_project *project = cy_project_of(fuzz_sandbox_open(&sandbox));
    if (fuzz_sandbox_load(&sandbox, FILE_NAME, bytes, size) == CY_OK) {
        convert(project);
        play(sandbox.world);
    } else {
        // The tools keep what does not compile.
        fuzz_sandbox_close(&sandbox);
        project = cy_project_of(fuzz_sandbox_open(&sandbox));
        REQUIRE(cy_project_load_memory(project, FILE_NAME, bytes, size));
        cy_project_build_anyway(project, &(cy_compile_options){0});
        convert(project);
    }
    fuzz_sandbox_close(&sandbox);
    return 0;
}
