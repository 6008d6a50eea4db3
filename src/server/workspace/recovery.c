// Unsaved texts, kept on disk in case the server is killed.
//
// They share one file, so that an edit to several comes back whole or not at all. After the heading, each has
// a line `FORM KEY SIZE NAME-SIZE NAME` and then its bytes. KEY is that of the file that it was made from.
#include "server/workspace/state.h"

#include "base/number.h"
#include "project/platform.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char HEADING[] = "cyanotype drafts 1\n";

typedef struct places {
    const char *folder, *drafts, *ignore, *damaged;
} places;

static bool find_places(cy_workspace *workspace, cy_arena *arena, places *at) {
    if (workspace->is_second)
        return cy_explain(&workspace->draft_problem,
                          "unsaved edits are not being kept: another editor had this folder open first");
    const char *folder = workspace->config->folder;
    *at = (places){cy_arena_format(arena, "%s/.cyanotype", folder),
                   cy_arena_format(arena, "%s/.cyanotype/drafts", folder),
                   cy_arena_format(arena, "%s/.cyanotype/.gitignore", folder),
                   cy_arena_format(arena, "%s/.cyanotype/damaged", folder)};
    if (arena->heap.failed)
        return cy_explain(&workspace->draft_problem, "unsaved edits are not being kept: out of memory");
    return (cy_workspace_contains(workspace, at->folder) && cy_workspace_contains(workspace, at->drafts) &&
            cy_workspace_contains(workspace, at->ignore)) ||
           cy_explain(&workspace->draft_problem,
                      "unsaved edits are not being kept: .cyanotype leads out of the folder");
}

static void add_drafts(const cy_workspace *workspace, cy_text *text) {
    CY_EACH (const cy_folder_file, file, workspace->files) {
        const cy_text *bytes = &file->now.bytes;
        if (!cy_folder_file_is_unsaved(file))
            continue;
        cy_text_format(text, "%s%d %" PRId64 " %zu %zu %s\n", text->length ? "" : HEADING,
                       (int)file->now.form, (int64_t)file->saved_key, bytes->length, strlen(file->name),
                       file->name);
        cy_text_add_chars(text, cy_text_string(bytes), bytes->length);
    }
}

static int write_drafts(const places *at, const cy_text *drafts) {
    cy_text ignore = {.heap = drafts->heap};
    cy_text_add(&ignore, "*\n");
    if (drafts->heap->failed)
        return ENOMEM;
    if (drafts->length) {
        int error = cy_platform_make_folder(at->folder);
        error = error ? error : cy_platform_replace_file(at->ignore, &ignore);
        return error ? error : cy_platform_replace_file(at->drafts, drafts);
    }
    if (remove(at->drafts) == 0 && !cy_platform_file_facts(at->damaged, &(cy_file_facts){0})) {
        (void)remove(at->ignore);
        cy_platform_remove_empty_folder(at->folder);
    }
    return 0;
}

void cy_workspace_keep_drafts(cy_workspace *workspace) {
    cy_arena arena;
    cy_arena_init(&arena, &workspace->heap);
    cy_text drafts = {.heap = &arena.heap};
    cy_text_truncate(&workspace->draft_problem, 0);
    add_drafts(workspace, &drafts);
    places at;
    int error = find_places(workspace, &arena, &at) ? write_drafts(&at, &drafts) : 0;
    if (error)
        cy_explain(&workspace->draft_problem,
                   "unsaved edits are not being kept: .cyanotype cannot be written: %s", strerror(error));
    cy_arena_free(&arena);
}

typedef struct draft {
    const char *name;
    cy_key key;
    cy_content content;
} draft;

// Moves `rest` past it.
static bool read_draft(cy_arena *arena, cy_text *rest, draft *read) {
    enum { FORM, KEY, SIZE, NAME_SIZE, FIELDS };
    int64_t fields[FIELDS];
    for (int i = 0; i < FIELDS; i++) {
        size_t length = cy_read_integer(rest->chars, rest->length, &fields[i]);
        if (!length || length == rest->length || (i != KEY && (uint64_t)fields[i] > INT32_MAX))
            return false;
        rest->chars += length + 1;
        rest->length -= length + 1;
    }
    size_t size = (size_t)fields[SIZE], line = (size_t)fields[NAME_SIZE] + 1;
    if (line > rest->length || size > rest->length - line || fields[FORM] > CY_FILE_ABSENT)
        return false;
    *read = (draft){cy_arena_chars(arena, rest->chars, line - 1),
                    (cy_key)fields[KEY],
                    {(cy_file_form)fields[FORM], {.chars = rest->chars + line, .length = size}}};
    rest->chars += line + size;
    rest->length -= line + size;
    return read->name && *read->name != '.' && cy_platform_file_name(read->name) == read->name &&
           cy_is_editable_name(read->name);
}

// They come back as one step, so undo leads to what is on disk.
static bool take_drafts(cy_workspace *workspace, cy_arena *arena, cy_text rest) {
    CY_LIST(draft) drafts = {0};
    if (!cy_starts_with(cy_text_string(&rest), HEADING))
        return false;
    rest.chars += strlen(HEADING);
    rest.length -= strlen(HEADING);
    for (draft read; rest.length;)
        if (!read_draft(arena, &rest, &read) || !CY_PUSH(&arena->heap, drafts, read))
            return false;
    workspace->needs_build = true;
    for (uint32_t i = 0; i < drafts.count; i++) {
        cy_folder_file *file = cy_folder_find_or_add(workspace, drafts.items[i].name);
        if (!file || !cy_step_put(workspace, file, &drafts.items[i].content)) {
            cy_step_abandon(workspace);
            return false;
        }
        file->saved_key = drafts.items[i].key;
    }
    cy_step_describe(workspace, "Recover unsaved edits", NULL, NULL);
    return cy_step_keep(workspace);
}

void cy_workspace_recover_drafts(cy_workspace *workspace) {
    cy_arena arena;
    cy_arena_init(&arena, &workspace->heap);
    cy_text bytes = {.heap = &arena.heap};
    // The drafts stay the first editor's even after it ends, as they may be all that is left of its edits.
    workspace->is_second = !cy_platform_lock_folder(workspace->config->folder, &workspace->drafts_lock);
    places at;
    if (find_places(workspace, &arena, &at) && cy_platform_file_facts(at.drafts, &(cy_file_facts){0}) &&
        (cy_platform_read_file(at.drafts, &bytes) || !take_drafts(workspace, &arena, bytes)))
        cy_explain(&workspace->draft_problem,
                   "earlier unsaved edits cannot be read, and are in .cyanotype/%s",
                   cy_platform_move_file(at.drafts, at.damaged) ? "drafts" : "damaged");
    cy_arena_free(&arena);
}
