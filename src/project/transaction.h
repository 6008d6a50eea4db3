// A build or a reload: a new program is made beside the running one, and then swapped in or thrown away.
#ifndef CY_PROJECT_TRANSACTION_H
#define CY_PROJECT_TRANSACTION_H

#include "project/passes.h"
#include "project/reload.h"
#include "runtime/upgrade.h"

// A report, with the memory of its lists.
typedef struct cy_account {
    cy_reload_report report;
    cy_arena arena;
} cy_account;

typedef struct cy_transaction {
    cy_project *project;
    cy_reload_options options;
    const cy_compile_options *compile;
    bool keeps_errors; // See cy_project_build_anyway
    cy_account *account;
    uint32_t offers_revision; // That which the running program was built with

    cy_arena arena;
    cy_project old;   // Its lists and index are the running program's
    cy_asset *before; // A copy of each of the old assets
    cy_change *change;
    cy_table changed;   // The lookups that now give something else
    cy_table overrides; // types/overrides.h: the running program's, and from cy_plan_compiles the new one's
    CY_LIST(cy_replaced_code) replaced;
} cy_transaction;

// transaction.c

// Given the first six fields, once the files have been read. Gives whether the new program was swapped in.
bool cy_transaction_run(cy_transaction *t);
// Gives the asset an empty log for the phase.
void cy_asset_restart_log(cy_asset *asset, cy_phase phase);

// Installs the code, or leaves the class with none. The old code is not destroyed.
void cy_class_set_code(cy_class *cls, cy_class_code *code);

// build.c

// Makes the new program, as far as it can be made.
void cy_transaction_build(cy_transaction *t);

// stale.c: what must be done again. Each step comes just before the work that it plans.

// Whether its file has been read again, or it has been edited.
bool cy_asset_has_changed(const cy_asset *asset);
// Before any class is declared again.
void cy_note_old_overrides(cy_transaction *t);
void cy_plan_inference(cy_transaction *t);
void cy_plan_types(cy_transaction *t);
void cy_plan_classes(cy_transaction *t);
void cy_plan_compiles(cy_transaction *t);
// Sets work.is_redeclared for each struct that holds, at any depth, a type that has it set.
void cy_mark_outer_structs(const cy_project *project);

// reload.c

struct cy_reloader *cy_reloader_create(cy_heap *heap);
void cy_reloader_destroy(cy_project *project);
// While it is busy, a loader or listener can neither load nor build.
void cy_reloader_set_busy(cy_project *project, bool is_busy);
// False after reporting an error.
bool cy_reloader_may_start(cy_project *project, const char *file);
// Adds a copy of the name to one of the report's lists.
void cy_account_add(cy_account *account, cy_names *list, const char *name);
void cy_account_add_parked(cy_account *account, const cy_registry *registry);

#endif
