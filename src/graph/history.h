// Undo and redo.
//
// Every change to a document comes down to a few steps: overwrite a field, and insert, remove or replace an
// item of a list. Between cy_edit_begin and cy_edit_end they are recorded, and form one command. Outside,
// they are not, which is how a file is loaded and how the compiler changes its working copy. Such a change
// makes the document forget the commands before it.
#ifndef CY_GRAPH_HISTORY_H
#define CY_GRAPH_HISTORY_H

#include "graph/document.h"

// For cy_blueprint_create. NULL when out of memory.
struct cy_history *cy_history_create(cy_arena *arena);

// Commands nest, and the outermost is the one that is undone.
void cy_edit_begin(cy_blueprint *blueprint);
// If anything in the command was refused or ran out of memory, takes all of it back and returns false.
bool cy_edit_end(cy_blueprint *blueprint);
// Dooms the open command, and returns false. The first reason is kept.
bool cy_edit_refuse(cy_blueprint *blueprint, const char *format, ...) CY_PRINTF(2, 3);
// Why the last change failed.
const char *cy_edit_problem(const cy_blueprint *blueprint);

// False when there is nothing to undo or redo. They never allocate.
bool cy_edit_undo(cy_blueprint *blueprint);
bool cy_edit_redo(cy_blueprint *blueprint);
// Moves on with every change, undo and redo. A command that is refused leaves it as it was.
uint64_t cy_edit_revision(const cy_blueprint *blueprint);

// The steps. Each returns false, having changed nothing, when out of memory. What is stored must live
// in the document or be static. `list` is the address of a CY_LIST of pointers.
bool cy_edit_write(cy_blueprint *blueprint, void *field, const void *value, size_t size);
bool cy_edit_insert(cy_blueprint *blueprint, void *list, uint32_t index, const void *item);
bool cy_edit_remove(cy_blueprint *blueprint, void *list, uint32_t index);
bool cy_edit_replace(cy_blueprint *blueprint, void *list, uint32_t index, const void *item);
// Gives the list these items in one step, which is how to remove or reorder many. `items` is copied.
bool cy_edit_replace_all(cy_blueprint *blueprint, void *list, const void *items, uint32_t count);

#define CY_EDIT_SET(blueprint, type, field, value) \
    cy_edit_write(blueprint, &(field), (type[]){value}, sizeof(field))
#define CY_EDIT_APPEND(blueprint, list, item) cy_edit_insert(blueprint, &(list), (list).count, item)

#endif
