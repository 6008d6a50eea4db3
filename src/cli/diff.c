// cyano diff
#include "cli/diff_report.h"
#include "cli/progress.h"
#include "cli/versions.h"
#include "project/platform.h"

#include <string.h>

#define ABSENT "/dev/null"

enum { FLAG_JSON = CY_FIRST_OWN_FLAG, FLAG_GIT };

typedef struct comparer {
    cy_versions versions;
    cy_arguments arguments;
    bool is_json, is_for_git;
    json_t *differences;
    int exit_code;        // The worst so far
    size_t number, count; // Of the files in a folder
    cy_arena arena;
} comparer;

static bool take_flag(void *options, int flag, const char *value) {
    comparer *c = options;
    c->is_json |= flag == FLAG_JSON;
    c->is_for_git |= flag == FLAG_GIT;
    return flag == FLAG_JSON || flag == FLAG_GIT || cy_versions_take_flag(&c->versions, flag, value);
}

static void raise_to(comparer *c, int exit_code) {
    c->exit_code = exit_code > c->exit_code ? exit_code : c->exit_code;
}

static void print_heading(comparer *c, const char *before, const char *after) {
    cy_text line = {.heap = &c->arena.heap};
    cy_text_format(&line, "diff %s %s", before, after);
    cy_cli_print_safely(&line);
}

// With `has_heading`, the files are named if there is anything to tell. Gives whether there was.
static bool compare_files(comparer *c, const char *before, const char *after, bool has_heading) {
    cy_opened_version opened[2];
    if (!cy_versions_open(&c->versions, &c->arguments, (const char *[]){before, after}, 2, opened)) {
        raise_to(c, CY_EXIT_USAGE);
        return true;
    }
    const cy_scope *scopes[] = {cy_version_scope(&opened[0]), cy_version_scope(&opened[1])};
    const char *file = c->versions.path ? c->versions.path : scopes[1] ? after : before;
    cy_arena arena;
    cy_arena_init(&arena, c->arena.parent);
    cy_diff diff;
    cy_progress_set("comparing", c->number, c->count, file);
    if (!cy_diff_blueprints(&arena, scopes[0], scopes[1], &diff))
        diff.list.count = 0;
    if (has_heading && diff.list.count && !c->is_json)
        print_heading(c, before, after);
    CY_EACH (const cy_difference, difference, diff.list) {
        if (c->is_json)
            c->differences = cy_appended(c->differences, cy_cli_json_difference(difference, file));
        else
            cy_cli_print_difference(&arena, scopes, difference);
    }
    if (arena.heap.failed)
        cy_cli_complain("out of memory");
    raise_to(c, arena.heap.failed ? CY_EXIT_USAGE : diff.changes_meaning ? CY_EXIT_FAILED : CY_EXIT_OK);
    cy_arena_free(&arena);
    cy_version_close(&opened[0]);
    cy_version_close(&opened[1]);
    return diff.list.count > 0;
}

// Folders

// Of its name without the extension. 0 unless it is a Blueprint's file.
static cy_key stem_key(const char *path) {
    static const char *const EXTENSIONS[] = {".bp.json", ".t3d"};
    const char *name = cy_platform_file_name(path);
    for (size_t i = 0; i < CY_COUNT(EXTENSIONS); i++)
        if (cy_has_extension(name, EXTENSIONS[i]))
            return cy_key_of_bytes(name, strlen(name) - strlen(EXTENSIONS[i]));
    return 0;
}

static cy_key name_key(const char *path) {
    return cy_key_of(cy_platform_file_name(path));
}

static bool list_files(comparer *c, const char *folder, cy_names *files) {
    cy_names all = {0};
    int error = cy_platform_list_folder(folder, &c->arena, &all);
    CY_EACH (const char, path, all)
        if (stem_key(path) && !cy_platform_is_folder(path))
            (void)CY_PUSH(&c->arena.heap, *files, path);
    return !error || cy_cli_complain("%s cannot be read: %s", folder, strerror(error));
}

static void pair_files(comparer *c, const cy_names *files, cy_key (*key_of)(const char *),
                       cy_table *partners) {
    cy_heap *heap = &c->arena.heap;
    cy_table waiting = {0};
    CY_EACH (const char, path, files[0])
        if (!cy_table_get(partners, cy_key_of_pointer(path)))
            cy_table_put(heap, &waiting, key_of(path), path);
    CY_EACH (const char, path, files[1]) {
        const char *found = cy_table_get(&waiting, key_of(path));
        if (!found || cy_table_get(partners, cy_key_of_pointer(path)))
            continue;
        cy_table_remove(&waiting, key_of(path));
        cy_table_put(heap, partners, cy_key_of_pointer(path), found);
        cy_table_put(heap, partners, cy_key_of_pointer(found), path);
    }
}

// Then neither need be opened, with all the files that it depends on.
static bool have_same_bytes(cy_heap *heap, const char *a, const char *b) {
    cy_text first = {.heap = heap}, second = first;
    bool is_same = !cy_platform_read_file(a, &first) && !cy_platform_read_file(b, &second) &&
                   first.length == second.length &&
                   memcmp(cy_text_string(&first), cy_text_string(&second), first.length) == 0;
    cy_text_free(&first);
    cy_text_free(&second);
    return is_same;
}

// A file that has been converted is still the same file.
static void compare_folders(comparer *c, const char *before, const char *after) {
    cy_names files[2] = {{0}};
    if (!list_files(c, before, &files[0]) || !list_files(c, after, &files[1])) {
        raise_to(c, CY_EXIT_USAGE);
        return;
    }
    cy_table partners = {0};
    pair_files(c, files, name_key, &partners);
    pair_files(c, files, stem_key, &partners);
    CY_EACH (const char, path, files[0])
        if (!cy_table_get(&partners, cy_key_of_pointer(path)))
            compare_files(c, path, ABSENT, true);
    CY_EACH (const char, path, files[1]) {
        const char *old = cy_table_get(&partners, cy_key_of_pointer(path));
        c->number = path_index + 1;
        c->count = files[1].count;
        if (!old || !have_same_bytes(c->arena.parent, old, path))
            compare_files(c, old ? old : ABSENT, path, true);
    }
}

static int compare_paths(comparer *c) {
    char **paths = c->arguments.paths;
    bool are_folders = cy_platform_is_folder(paths[0]);
    if (c->arguments.path_count != 2 || are_folders != cy_platform_is_folder(paths[1]) ||
        (are_folders && c->versions.path)) {
        cy_cli_complain("diff takes two files, or two folders and no --path: cyano diff BEFORE AFTER");
        return CY_EXIT_USAGE;
    }
    c->differences = c->is_json ? json_array() : NULL;
    if (are_folders)
        compare_folders(c, paths[0], paths[1]);
    else
        compare_files(c, paths[0], paths[1], false);
    if (c->is_json && !cy_cli_json_print(json_pack("{so}", "differences", c->differences)))
        return CY_EXIT_USAGE;
    return c->exit_code;
}

// Git gives the path, then a file, a hash and a mode for each version, and after a rename the new path and a
// note. For a path that has yet to be merged it gives only that. It gives up at any exit code but 0.
static int compare_for_git(comparer *c) {
    enum { OLD_FILE = 1, NEW_FILE = 4, NEW_PATH = 7, RENAMED = 9 };
    char **words = c->arguments.paths;
    int count = c->arguments.path_count;
    if (count != 1 && count != NEW_PATH && count != RENAMED) {
        cy_cli_complain("--git takes the 1, 7 or 9 arguments that git gives a diff driver");
        return CY_EXIT_USAGE;
    }
    c->versions.path = words[count == RENAMED ? NEW_PATH : 0];
    print_heading(c, words[0], c->versions.path);
    const char *remark = NULL;
    if (count == 1)
        remark = "not yet merged";
    else if (!compare_files(c, words[OLD_FILE], words[NEW_FILE], false))
        remark = "no change of meaning";
    else if (c->exit_code == CY_EXIT_USAGE)
        remark = "cannot be compared: `git diff --no-ext-diff --no-textconv` shows its text";
    if (remark)
        cy_cli_print_line(remark, strlen(remark));
    return CY_EXIT_OK;
}

static int diff(int argc, char **argv, const cy_loader *scripts) {
    comparer c = {0};
    int exit_code;
    if (!cy_versions_parse(&cy_cli_diff, argc, argv, scripts, &c.arguments, &c, &c.versions, &exit_code))
        return exit_code;
    cy_heap heap = {0};
    cy_arena_init(&c.arena, &heap);
    exit_code = c.is_for_git ? compare_for_git(&c) : compare_paths(&c);
    if (c.arena.heap.failed) {
        cy_cli_complain("out of memory");
        exit_code = CY_EXIT_USAGE;
    }
    cy_arena_free(&c.arena);
    cy_versions_free(&c.versions);
    return exit_code;
}

static const struct option flags[] = {CY_COMMON_FLAGS,
                                      CY_VERSION_FLAGS,
                                      {"json", no_argument, NULL, FLAG_JSON},
                                      {"git", no_argument, NULL, FLAG_GIT},
                                      {0}};

const cy_cli_command cy_cli_diff = {
    .name = "diff",
    .summary = "List the changes of meaning between two files or folders",
    .usage = "BEFORE AFTER",
    .usage_help = "Each is Unreal text, a .bp.json file or a folder. It exits 1 if they differ in meaning.",
    .flag_help = "  --json              Print one JSON object\n" CY_VERSION_FLAG_HELP
                 "  --git               Take the arguments that git gives a diff driver, and exit 0\n",
    .flags = flags,
    .take_flag = take_flag,
    .main = diff,
};
