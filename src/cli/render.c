// cyano render
#include "cli/progress.h"
#include "cli/versions.h"
#include "project/files.h"
#include "project/host_file.h"
#include "project/platform.h"
#include "project/save.h"
#include "review/svg/picture.h"
#include "review/words.h"

#include <stdio.h>
#include <string.h>

enum { FLAG_CLASS = CY_FIRST_OWN_FLAG, FLAG_GRAPH, FLAG_LAYOUT, FLAG_COVERAGE, FLAG_DIFF };

typedef struct job {
    const char *output, *class_name, *graph, *coverage, *old;
    bool lays_out;
    cy_marks marks;
    cy_picture_sections sections;
} job;

static bool take_flag(void *options, int flag, const char *value) {
    job *self = options;
    switch (flag) {
    case FLAG_CLASS: self->class_name = value; return true;
    case FLAG_GRAPH: self->graph = value; return true;
    case FLAG_LAYOUT: self->lays_out = true; return true;
    case FLAG_COVERAGE: self->coverage = value; return true;
    case FLAG_DIFF: self->old = value; return true;
    default: break;
    }
    self->output = value;
    return cy_equal(value, "-") || cy_has_extension(value, ".svg") ||
           cy_cli_complain("the output must be - or end in .svg, and '%s' does not", value);
}

// Choosing

static bool is_drawable(const cy_asset *asset) {
    return asset->file && !cy_is_host_file(asset->file->path);
}

static bool refuse_class(const job *self, const cy_assets *assets) {
    cy_text names = {.heap = &self->marks.arena->heap};
    CY_EACH (const cy_asset, asset, *assets)
        if (is_drawable(asset))
            cy_list_word(&names, asset->blueprint->name);
    if (!names.length)
        return cy_cli_complain("these paths hold no Blueprint to draw");
    return cy_cli_complain("no Blueprint is called '%s'; these are: %s", self->class_name,
                           cy_text_string(&names));
}

static bool refuse_graph(const job *self, const cy_project *project, const cy_assets *chosen) {
    cy_picture_sections all = {0};
    cy_text names = {.heap = &self->marks.arena->heap};
    CY_EACH (const cy_asset, asset, *chosen)
        cy_add_sections(&all, &self->marks, project, asset, NULL);
    for (uint32_t i = 0; i < all.count; i++)
        if (all.items[i].graph)
            cy_list_word(&names, all.items[i].graph->name);
    return cy_cli_complain("no graph is called '%s'%s%s", self->graph, names.length ? "; these are: " : "",
                           cy_text_string(&names));
}

static bool read_coverage(job *self, const cy_assets *chosen) {
    cy_text bytes = {.heap = &self->marks.arena->heap};
    int error = cy_platform_read_file(self->coverage, &bytes);
    if (error)
        return cy_cli_complain("%s cannot be read: %s", self->coverage, strerror(error));
    json_error_t problem;
    json_t *coverage = json_loadb(cy_text_string(&bytes), bytes.length, 0, &problem);
    if (!coverage)
        return cy_cli_complain("%s:%d: %s", self->coverage, problem.line, problem.text);
    bool is_coverage = json_integer_value(json_object_get(coverage, "coverage")) == 1, covers_any = false;
    CY_EACH (const cy_asset, asset, *chosen)
        covers_any |= cy_mark_coverage(&self->marks, coverage, asset->blueprint);
    json_decref(coverage);
    if (!is_coverage)
        return cy_cli_complain("%s is not what `cyano test --coverage-file` writes", self->coverage);
    return covers_any ||
           cy_cli_complain("%s says nothing of %s", self->coverage, chosen->items[0]->blueprint->name);
}

static bool choose(job *self, const cy_project *project, const cy_assets *assets) {
    cy_assets chosen = {0};
    CY_EACH (cy_asset, asset, *assets)
        if (is_drawable(asset) &&
            (!self->class_name || cy_equal_folded(self->class_name, asset->blueprint->name)) &&
            (!cy_project_settle(project, asset) || !CY_PUSH(&self->marks.arena->heap, chosen, asset)))
            return cy_cli_complain("out of memory");
    if (!chosen.count)
        return refuse_class(self, assets);
    if (self->coverage && !read_coverage(self, &chosen))
        return false;
    CY_EACH (const cy_asset, asset, chosen)
        cy_add_sections(&self->sections, &self->marks, project, asset, self->graph);
    return self->sections.count || refuse_graph(self, project, &chosen);
}

// Drawing

static bool write_picture(const job *self, const cy_text *svg) {
    cy_progress_make_room();
    if (cy_equal(self->output, "-"))
        return fwrite(svg->chars, 1, svg->length, stdout) == svg->length;
    return cy_cli_check_written(self->output, cy_platform_write_output(self->output, svg));
}

static bool draw(job *self, const cy_project *project, const cy_assets *assets) {
    if (!choose(self, project, assets))
        return false;
    cy_mark_problems(&self->marks, &project->diagnostics);
    // No banner can show these.
    CY_EACH (const cy_diagnostic, diagnostic, project->diagnostics.list)
        if (diagnostic->severity == CY_ERROR && !diagnostic->place.node_id)
            cy_cli_log(NULL, diagnostic);
    cy_text svg = {.heap = self->marks.arena->parent};
    cy_progress_set("drawing", 0, 0, self->output);
    bool is_drawn = !self->marks.arena->heap.failed &&
                    cy_draw_picture(&svg, &self->sections, &self->marks, self->lays_out);
    bool is_written = is_drawn ? write_picture(self, &svg) : cy_cli_complain("out of memory");
    cy_text_free(&svg);
    return is_written;
}

static bool draw_paths(job *self, const cy_arguments *arguments) {
    cy_project *project;
    int exit_code = cy_cli_open(arguments, &project);
    if (!project)
        return false;
    bool is_open = exit_code != CY_EXIT_USAGE && cy_project_is_complete(project);
    if (!is_open)
        cy_cli_log_all(&project->diagnostics);
    bool is_done = is_open && draw(self, project, &project->assets);
    cy_project_close(project);
    return is_done;
}

static bool draw_versions(job *self, const cy_opened_version *old, const cy_opened_version *now) {
    const cy_opened_version *shown = now->project ? now : old;
    if (!shown->project)
        return cy_cli_complain("neither version holds a Blueprint to draw");
    cy_asset *asset = shown->asset;
    cy_mark_changes(&self->marks, cy_version_scope(old), cy_version_scope(now));
    return draw(self, shown->project, &(cy_assets){&asset, 1});
}

static bool draw_diff(job *self, const cy_arguments *arguments) {
    const char *const files[] = {self->old, arguments->paths[0]};
    if (cy_platform_is_folder(files[0]) || cy_platform_is_folder(files[1]))
        return cy_cli_complain("--diff compares two files: cyano render NEW --diff OLD -o OUT.svg");
    cy_versions versions = {0};
    for (int i = 1; i < arguments->path_count; i++)
        if (!cy_versions_take_flag(&versions, CY_FLAG_WITH, arguments->paths[i]))
            return false;
    // An old version is often in a temporary file, away from the types that it uses.
    bool is_alike = cy_equal_folded(strrchr(files[0], '.'), strrchr(files[1], '.'));
    if (cy_project_can_save_as(files[1]) && (is_alike || !cy_project_can_save_as(files[0])))
        versions.path = files[1];
    cy_opened_version opened[2];
    bool is_done = cy_versions_open(&versions, arguments, files, 2, opened) &&
                   draw_versions(self, &opened[0], &opened[1]);
    cy_version_close(&opened[0]);
    cy_version_close(&opened[1]);
    cy_versions_free(&versions);
    return is_done;
}

static int render(int argc, char **argv, const cy_loader *scripts) {
    cy_arguments arguments;
    cy_arena arena;
    job self = {.marks.arena = &arena};
    int exit_code;
    if (!cy_cli_parse(&cy_cli_render, argc, argv, scripts, &arguments, &self, &exit_code))
        return exit_code;
    if (!self.output || (self.old && self.coverage)) {
        cy_cli_complain(self.output ? "one picture shows --coverage or --diff, not both"
                                    : "render needs -o to name its output: cyano render PATH -o OUT.svg");
        return CY_EXIT_USAGE;
    }
    cy_heap heap = {.limit = arguments.world.max_memory};
    cy_arena_init(&arena, &heap);
    bool is_done = self.old ? draw_diff(&self, &arguments) : draw_paths(&self, &arguments);
    cy_arena_free(&arena);
    return is_done ? CY_EXIT_OK : CY_EXIT_USAGE;
}

static const struct option flags[] = {CY_COMMON_FLAGS,
                                      {"output", required_argument, NULL, 'o'},
                                      {"class", required_argument, NULL, FLAG_CLASS},
                                      {"graph", required_argument, NULL, FLAG_GRAPH},
                                      {"layout", no_argument, NULL, FLAG_LAYOUT},
                                      {"coverage", required_argument, NULL, FLAG_COVERAGE},
                                      {"diff", required_argument, NULL, FLAG_DIFF},
                                      {0}};

const cy_cli_command cy_cli_render = {
    .name = "render",
    .summary = "Draw graphs as an SVG picture",
    .flag_help = "  -o, --output FILE   The file to write: NAME.svg, or - for standard output\n"
                 "  --class NAME        Draw only this Blueprint\n"
                 "  --graph NAME        Draw only this graph\n"
                 "  --layout            Lay out every node, even those that have positions\n"
                 "  --coverage FILE     Mark what never ran, by the file that `cyano test` wrote\n"
                 "  --diff OLD          Mark how the first PATH differs from this version of it\n",
    .flags = flags,
    .take_flag = take_flag,
    .main = render,
};
