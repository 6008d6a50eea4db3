// The files and folders that a project has been given, and what was last read from each.
#ifndef CY_PROJECT_FILES_H
#define CY_PROJECT_FILES_H

#include "project/loaders.h"

typedef struct cy_dependency {
    char *path;
    cy_key content;
} cy_dependency;

// What went into one reading of a file.
typedef struct cy_file_version {
    cy_key content;
    CY_LIST(cy_dependency) dependencies;
} cy_file_version;

// How a file's bytes are to be taken. An editor's drafts hold these numbers.
typedef enum cy_file_form {
    CY_FILE_AS_NAMED,
    CY_FILE_AS_JSON, // Whatever its extension says
    CY_FILE_ABSENT,  // It declares nothing any more
} cy_file_form;

typedef struct cy_file {
    char *path;
    bool is_built;
    bool is_named;     // Otherwise it has only appeared in a folder
    bool is_in_memory; // What was built came from there
    cy_file_version built;

    // Bytes that were loaded from memory: until they are built, and afterwards if they may be read again.
    bool is_offered;
    cy_text offered, kept;
    cy_file_form form;
    bool is_json; // As it was last read

    bool is_pending; // `latest` has been read, and `assets` wait for a build
    bool has_failed; // The last attempt to read it
    cy_file_version latest;
    cy_assets assets;
} cy_file;

typedef struct cy_folder {
    char *path;
    bool is_built;
} cy_folder;

typedef struct cy_files {
    CY_LIST(cy_file *) list; // In the order loaded
    cy_table by_path;
    CY_LIST(cy_folder) folders;
    CY_LIST(cy_loader) loaders;
} cy_files;

// files.c

// Paths and extensions are kept in the world's heap, one by one.
char *cy_files_copy_string(cy_project *project, const char *string);
// NULL when out of memory.
cy_file *cy_files_find_or_add(cy_project *project, const char *path);
void cy_files_destroy(cy_project *project);
// Frees what the last reading made.
void cy_file_drop_latest(cy_project *project, cy_file *file);
void cy_file_withdraw_offer(cy_file *file);
// Removes the files that have nothing to show and nothing to wait for.
void cy_files_sweep(cy_project *project);
// Each ends a transaction, which has taken the pending files' assets or not got as far.
void cy_files_commit(cy_project *project);
void cy_files_roll_back(cy_project *project);

// reading.c

// Many times as fast as cy_key_of_bytes, and never stored.
cy_key cy_key_of_content(const cy_text *bytes);
// A file that cannot be read has a key too.
cy_key cy_key_of_file(cy_project *project, const char *path);
// The host reads every file, so the file system must not be touched.
bool cy_files_are_the_hosts(const cy_project *project);
bool cy_files_is_in_folders(const cy_project *project, const char *path);
// Reports an errno value, and gives false.
bool cy_files_refuse(cy_project *project, const char *path, int error);
// Makes the file pending if it differs from what was built. False after reporting an error.
bool cy_file_refresh(cy_project *project, cy_file *file);

// load.c

// As cy_project_load_memory.
bool cy_project_load_form(cy_project *project, const char *file, cy_file_form form, const cy_text *bytes);
// Refreshes every file, those that are new in a folder included; or only what has been offered from memory.
bool cy_files_refresh(cy_project *project, bool reads_disk);
// The asset's document has been written to `path` as these bytes.
void cy_files_note_saved(const cy_project *project, const cy_asset *asset, const char *path,
                         const cy_text *bytes);

#endif
