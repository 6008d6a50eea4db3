// The core's edit commands, for cyanotype.editing. Python holds only ids, which are looked up at every use.
#ifndef CY_PYTHON_EDITING_H
#define CY_PYTHON_EDITING_H

#include "graph/commands.h"
#include "project/draft.h"
#include "world.h"

// One for each world that is edited.
typedef struct cy_py_editor {
    cy_draft draft;
    uint32_t batches; // That are open
} cy_py_editor;

// One operation, and as much as its handle names.
typedef struct cy_py_edit {
    cy_py_world *world;
    cy_py_editor *editor;
    cy_blueprint *blueprint;
    cy_graph *graph;
    cy_node *node;
    cy_pin *pin;
    cy_scope scope; // The draft's
} cy_py_edit;

// What a handle names, at least.
typedef enum cy_py_level { CY_PY_PROJECT, CY_PY_BLUEPRINT, CY_PY_GRAPH, CY_PY_NODE, CY_PY_PIN } cy_py_level;

// A list of these ends with a NULL name.
typedef struct cy_py_operation {
    const char *name;
    cy_py_level level;
    PyObject *(*apply)(cy_py_edit *edit, PyObject *arguments);
} cy_py_operation;

extern const cy_py_operation cy_py_document_operations[], cy_py_node_operations[];

// Finds what a handle names: (mark, graph id, node id, node index, pin direction, pin id), or the start of
// that. The index is only a hint. False, with an exception set, if any of it has gone.
bool cy_py_edit_locate(cy_py_edit *edit, PyObject *handle, cy_py_level level);
// Takes in what the edit has declared. If there is no memory for that, refuses the open command.
bool cy_py_edit_redraft(cy_py_edit *edit);
// Raises cyanotype.Error, and gives NULL.
PyObject *cy_py_edit_raise(const cy_py_edit *edit, const char *format, ...) CY_PRINTF(2, 3);
// None, or else the reason that the last command was refused, raised.
PyObject *cy_py_edit_result(const cy_py_edit *edit, bool is_done);
// As .bp.json spells it. None for NULL.
PyObject *cy_py_type_spelling(const cy_type_ref *type);

bool cy_py_add_editing(PyObject *module);

#endif
