// From a handle and an operation's name to the operation.
#include "editing.h"

#include "library/library.h"

#define EDITOR "cyanotype._core.Editor"

PyObject *cy_py_edit_raise(const cy_py_edit *edit, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    PyObject *message = PyUnicode_FromFormatV(format, arguments);
    va_end(arguments);
    if (message)
        PyErr_SetObject(edit->world->module->error, message);
    Py_XDECREF(message);
    return NULL;
}

PyObject *cy_py_edit_result(const cy_py_edit *edit, bool is_done) {
    return is_done ? Py_NewRef(Py_None) : cy_py_edit_raise(edit, "%s", cy_edit_problem(edit->blueprint));
}

PyObject *cy_py_type_spelling(const cy_type_ref *type) {
    cy_heap heap = {0};
    cy_text text = {.heap = &heap};
    if (type)
        cy_type_ref_write(&text, type);
    PyObject *spelling = heap.failed ? PyErr_NoMemory() : cy_py_string(text.chars);
    cy_text_free(&text);
    return spelling;
}

static bool take_scope(cy_py_edit *edit) {
    cy_draft *draft = &edit->editor->draft;
    const cy_asset *asset = cy_draft_asset(draft, edit->world->project, edit->blueprint);
    if (asset)
        edit->scope = cy_project_scope(draft->project, asset);
    return asset != NULL;
}

bool cy_py_edit_redraft(cy_py_edit *edit) {
    cy_draft_forget(&edit->editor->draft);
    return take_scope(edit) || cy_edit_refuse(edit->blueprint, "out of memory");
}

static cy_blueprint *find_marked(const cy_project *project, uint64_t mark) {
    CY_EACH (cy_blueprint, blueprint, project->documents)
        if (mark && blueprint->mark == mark)
            return blueprint;
    return NULL;
}

static cy_node *find_node(const cy_graph *graph, const char *id, uint32_t hint) {
    bool is_there = hint < graph->nodes.count && cy_equal(graph->nodes.items[hint]->id, id);
    return is_there ? graph->nodes.items[hint] : cy_graph_find_node(graph, id);
}

bool cy_py_edit_locate(cy_py_edit *edit, PyObject *handle, cy_py_level level) {
    static const char *const formats[] = {"|KssIps", "K|ssIps", "Ks|sIps", "KssI|ps", "KssIps"};
    unsigned long long mark = 0;
    const char *graph = NULL, *node = NULL, *pin = NULL;
    unsigned hint = 0;
    int is_output = 0;
    if (!PyArg_ParseTuple(handle, formats[level], &mark, &graph, &node, &hint, &is_output, &pin))
        return false;
    if (level == CY_PY_PROJECT)
        return true;
    edit->blueprint = find_marked(edit->world->project, mark);
    if (!edit->blueprint)
        return cy_py_edit_raise(edit, "the Blueprint has been read again from its file, or is gone: ask the "
                                      "world for it again");
    edit->graph = graph ? cy_blueprint_find_graph(edit->blueprint, graph, NULL) : NULL;
    if (graph && !edit->graph)
        return cy_py_edit_raise(edit, "the graph %s has been removed", graph);
    edit->node = node && edit->graph ? find_node(edit->graph, node, hint) : NULL;
    if (node && !edit->node)
        return cy_py_edit_raise(edit, "the node %s has been removed", node);
    edit->pin =
        pin && edit->node ? cy_node_find_pin(edit->node, is_output ? CY_OUTPUT : CY_INPUT, pin) : NULL;
    if (pin && !edit->pin)
        return cy_py_edit_raise(edit, "the pin %s.%s has been removed", node, pin);
    return take_scope(edit) || PyErr_NoMemory();
}

static const cy_py_operation *find_operation(const char *name) {
    static const cy_py_operation *const lists[] = {cy_py_document_operations, cy_py_node_operations};
    for (size_t i = 0; i < CY_COUNT(lists); i++)
        for (const cy_py_operation *operation = lists[i]; operation->name; operation++)
            if (cy_equal(operation->name, name))
                return operation;
    PyErr_Format(PyExc_ValueError, "no edit is called %s", name);
    return NULL;
}

// edit(world, editor, operation, handle, arguments)
static PyObject *apply_edit(PyObject *module, PyObject *args) {
    PyObject *world, *editor, *handle, *arguments;
    const char *name;
    if (!PyArg_ParseTuple(args, "OOsO!O!", &world, &editor, &name, &PyTuple_Type, &handle, &PyTuple_Type,
                          &arguments))
        return NULL;
    cy_py_edit edit = {.editor = PyCapsule_GetPointer(editor, EDITOR)};
    const cy_py_operation *operation = edit.editor ? find_operation(name) : NULL;
    if (!operation)
        return NULL;
    // A batch seals the world against everything but edits.
    edit.world = cy_py_world_enter(module, world, edit.editor->batches ? CY_PY_READ : CY_PY_ALONE, "edit");
    if (!edit.world)
        return NULL;
    bool is_there = cy_py_edit_locate(&edit, handle, operation->level);
    return cy_py_world_leave(edit.world, is_there ? operation->apply(&edit, arguments) : NULL);
}

static void free_editor(PyObject *capsule) {
    cy_py_editor *editor = PyCapsule_GetPointer(capsule, EDITOR);
    cy_draft_forget(&editor->draft);
    PyMem_Free(editor);
}

static PyObject *new_editor(PyObject *module, PyObject *unused) {
    (void)module, (void)unused;
    cy_py_editor *editor = PyMem_Malloc(sizeof *editor);
    if (!editor)
        return PyErr_NoMemory();
    *editor = (cy_py_editor){.draft = {cy_library_register}};
    PyObject *capsule = PyCapsule_New(editor, EDITOR, free_editor);
    if (!capsule)
        PyMem_Free(editor);
    return capsule;
}

bool cy_py_add_editing(PyObject *module) {
    static PyMethodDef functions[] = {
        {"edit", apply_edit, METH_VARARGS}, {"new_editor", new_editor, METH_NOARGS}, {0}};
    return PyModule_AddFunctions(module, functions) == 0;
}
