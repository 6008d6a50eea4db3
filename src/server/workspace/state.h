// The inside of a workspace, for the session and the project's methods.
//
// A function that takes `problem` adds its reason there when it gives false.
#ifndef CY_SERVER_WORKSPACE_STATE_H
#define CY_SERVER_WORKSPACE_STATE_H

#include "project/files.h"
#include "project/platform_cache.h"
#include "review/words.h"
#include "server/workspace.h"

#include <jansson.h>

#define CY_JSON_EXTENSION ".bp.json"
#define CY_UNREAL_EXTENSION ".t3d"
#define CY_SCRIPT_EXTENSION ".bp.py"

// A file at one moment.
typedef struct cy_content {
    cy_file_form form;
    cy_text bytes;
} cy_content;

// A name in the folder. It lasts as long as the workspace, whether or not a file has the name.
typedef struct cy_folder_file {
    const char *name, *path;
    cy_content now;
    cy_content saved; // What `now` was when it last stood for the file on disk
    cy_key saved_key; // Of that file
    uint64_t revision;
    uint64_t document_revision; // As the edit in hand began
    bool is_edited;             // By that edit

    cy_content disk; // As last seen
    cy_key disk_key;
    const char *obstacle; // Why it can be neither read nor written, or NULL
    cy_file_facts facts;
    bool is_quiet; // Two readings have had these facts

    // These belong to the last build.
    cy_open_file *open;  // Its first document
    cy_key followed_key; // Of its document as text, if following has changed that
} cy_folder_file;

// One span of a text. It holds whatever the file does not, so one action both undoes and redoes it.
typedef struct cy_splice {
    cy_folder_file *file;
    size_t start, length;
    cy_content held;
} cy_splice;

typedef struct cy_undo_step {
    cy_text title, graph;
    const cy_folder_file *file; // That it was made in
    CY_LIST(cy_splice) splices;
} cy_undo_step;

typedef struct cy_recompiled {
    const cy_asset *asset;
    cy_diagnostics diagnostics;
} cy_recompiled;

// All that one build made.
typedef struct cy_workspace_build {
    cy_project *project;
    cy_arena arena;
    CY_LIST(cy_open_file *) files;
    cy_table index; // Of files, by name and by document
    CY_LIST(cy_recompiled *) recompiled;
    cy_table superseded; // The keys of the project's diagnostics that those take the place of
} cy_workspace_build;

struct cy_workspace {
    const cy_session_config *config;
    cy_heap heap;
    cy_arena arena;
    const char *real_folder;
    CY_LIST(cy_folder_file *) files; // By name
    cy_table by_name;
    cy_names imports; // Whatever the scripts have been seen to depend on
    cy_key imports_key;

    cy_workspace_build *build;
    bool needs_build; // The documents do not show the texts
    uint64_t builds;
    bool is_in_commands; // Every document is inside cy_edit_begin
    bool was_rebuilt;    // Since revisions last moved
    uint64_t revision;   // Of the texts
    uint64_t news;       // Moves with anything that clients are shown
    cy_text draft_problem;
    cy_folder_lock drafts_lock;
    bool is_second; // Another editor had that lock

    CY_LIST(cy_undo_step) steps;
    uint32_t done; // Steps from here on can be redone
    cy_undo_step open_step;
};

// workspace.c

cy_workspace *cy_workspace_open(const cy_session_config *config, cy_text *problem);
void cy_workspace_close(cy_workspace *workspace);
// Replaces the documents if they need it.
bool cy_workspace_build_if_needed(cy_workspace *workspace, cy_text *problem);
// Moves revisions on, after texts have changed for good. NULL if it is not only this file's.
void cy_workspace_note_change(cy_workspace *workspace, cy_folder_file *file);
// The file that has this document.
cy_folder_file *cy_workspace_home_of(const cy_workspace *workspace, const cy_open_file *open);

// texts.c

// Whether it names something that a listing of the folder would show.
bool cy_is_plain_name(const char *name);
bool cy_is_editable_name(const char *name);

cy_folder_file *cy_folder_find(const cy_workspace *workspace, const char *name);
// NULL when out of memory.
cy_folder_file *cy_folder_find_or_add(cy_workspace *workspace, const char *name);
bool cy_content_equal(const cy_content *a, const cy_content *b);
// False, with nothing changed, when out of memory.
bool cy_content_copy(cy_content *to, const cy_content *from);
bool cy_folder_file_is_unsaved(const cy_folder_file *file);
bool cy_folder_file_has_conflict(const cy_folder_file *file);
bool cy_folder_file_check_conflict(const cy_folder_file *file, cy_text *problem);

// steps.c

// As part of the open step. False when out of memory.
bool cy_step_put(cy_workspace *workspace, cy_folder_file *file, const cy_content *content);
// Of the open step. The last two may be NULL.
void cy_step_describe(cy_workspace *workspace, const char *title, const cy_folder_file *file,
                      const char *graph);
// Makes the open step the last, unless it is empty. When out of memory, it abandons it and gives false.
bool cy_step_keep(cy_workspace *workspace);
void cy_step_abandon(cy_workspace *workspace);
// NULL if there is none.
const cy_undo_step *cy_step_undo(cy_workspace *workspace);
const cy_undo_step *cy_step_redo(cy_workspace *workspace);
bool cy_steps_touch(const cy_workspace *workspace, const cy_folder_file *file);
void cy_steps_free(cy_workspace *workspace);

// writing.c

// Adds the document as .bp.json text, or as Unreal's.
bool cy_workspace_write(const cy_workspace *workspace, const cy_asset *asset, bool as_unreal, cy_text *text,
                        cy_text *problem);
// Makes the document its file's text, in the open step.
bool cy_workspace_store(cy_workspace *workspace, cy_folder_file *file, cy_text *problem);
// Sets each file's followed_key, after a build.
bool cy_workspace_note_following(cy_workspace *workspace); // False when out of memory
// Builds, and stores the documents that have been edited, or that follow those.
bool cy_workspace_redeclare(cy_workspace *workspace, cy_text *problem);

// disk.c

// Whether there is nothing there, or something that is inside the folder once links are followed.
bool cy_workspace_contains(cy_workspace *workspace, const char *path);
// Takes in what has changed. Unless it is thorough, it trusts sizes and times. No step may be open.
bool cy_workspace_scan(cy_workspace *workspace, bool is_thorough, cy_text *problem);
// After a build.
void cy_workspace_note_imports(cy_workspace *workspace);
bool cy_workspace_resolve(cy_workspace *workspace, cy_folder_file *file, bool keeps_mine, cy_text *problem);
// NULL: every file.
bool cy_workspace_save(cy_workspace *workspace, const cy_folder_file *only, cy_text *problem);

// recovery.c

// Both set draft_problem if they fail.
void cy_workspace_keep_drafts(cy_workspace *workspace);
void cy_workspace_recover_drafts(cy_workspace *workspace);

// problems.c

// Before and after an edit of this graph's nodes, which renews the diagnostics that it can change.
void cy_workspace_prepare_recompile(cy_workspace *workspace, const cy_asset *asset, const cy_graph *graph);
void cy_workspace_recompile(cy_workspace *workspace, const cy_asset *asset, const cy_graph *graph);
// As the protocol has them.
json_t *cy_workspace_diagnostics(cy_workspace *workspace);
// Adds a diagnostic's address to the object, for a place in the program that is playing.
void cy_workspace_put_place(cy_workspace *workspace, json_t *json, cy_place place);
// Why the file has no document.
const char *cy_workspace_reading_error(const cy_workspace *workspace, const cy_folder_file *file);

#endif
