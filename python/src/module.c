#include "editing.h"
#include "values.h"

PyTypeObject *cy_py_add_type(PyObject *module, const char *name, int size, PyType_Slot *slots) {
    PyType_Spec spec = {name, size, 0,
                        Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
    PyObject *type = PyType_FromModuleAndSpec(module, &spec, NULL);
    if (type && PyModule_AddType(module, (PyTypeObject *)type) < 0)
        Py_CLEAR(type);
    return (PyTypeObject *)type;
}

void cy_py_free(PyObject *object) {
    PyTypeObject *type = Py_TYPE(object);
    PyObject_GC_Del(object);
    Py_DECREF(type);
}

PyObject *cy_py_string(const char *string) {
    return string ? PyUnicode_DecodeUTF8(string, (Py_ssize_t)strlen(string), "surrogateescape")
                  : Py_NewRef(Py_None);
}

const char *cy_py_name(PyObject *string) {
    const char *chars;
    return PyArg_Parse(string, "s", &chars) ? chars : NULL;
}

void cy_py_append(PyObject **list, PyObject *item) {
    if (!item || PyList_Append(*list, item) < 0)
        Py_CLEAR(*list);
    Py_XDECREF(item);
}

PyObject *cy_py_strings(const char *const *strings, size_t count) {
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count; i++)
        cy_py_append(&list, cy_py_string(strings[i]));
    return list;
}

PyObject *cy_py_diagnostic(const cy_diagnostic *diagnostic) {
    const cy_place *place = &diagnostic->place;
    const char *parts[] = {cy_severity_name(diagnostic->severity),
                           diagnostic->code,
                           diagnostic->message,
                           place->file,
                           place->graph,
                           place->node,
                           place->pin};
    PyObject *list = cy_py_strings(parts, CY_COUNT(parts));
    if (list)
        cy_py_append(&list, place->line ? PyLong_FromUnsignedLong(place->line) : Py_NewRef(Py_None));
    PyObject *tuple = list ? PyList_AsTuple(list) : NULL;
    Py_XDECREF(list);
    return tuple;
}

PyObject *cy_py_diagnostics(const cy_diagnostics *diagnostics) {
    PyObject *list = PyList_New(0);
    for (uint32_t i = 0; list && i < diagnostics->list.count; i++)
        cy_py_append(&list, cy_py_diagnostic(diagnostics->list.items[i]));
    return list;
}

static bool add_functions(PyObject *module) {
    const PyMethodDef *tables[] = {cy_py_world_functions, cy_py_object_functions, cy_py_program_functions,
                                   cy_py_command_functions};
    for (size_t i = 0; i < CY_COUNT(tables); i++)
        if (PyModule_AddFunctions(module, (PyMethodDef *)tables[i]) < 0)
            return false;
    return true;
}

static int fill_module(PyObject *module) {
    cy_py_module *state = PyModule_GetState(module);
    PyObject *errors = PyImport_ImportModule("cyanotype.errors");
    state->error = errors ? PyObject_GetAttrString(errors, "Error") : NULL;
    Py_XDECREF(errors);
    return state->error && cy_py_add_world(module) && cy_py_add_held(module) && cy_py_add_editing(module) &&
                   add_functions(module)
               ? 0
               : -1;
}

static int visit_module(PyObject *module, visitproc visit, void *arg) {
    cy_py_module *state = PyModule_GetState(module);
    Py_VISIT(state->world_type);
    Py_VISIT(state->held_type);
    Py_VISIT(state->error);
    return 0;
}

static int clear_module(PyObject *module) {
    cy_py_module *state = PyModule_GetState(module);
    Py_CLEAR(state->world_type);
    Py_CLEAR(state->held_type);
    Py_CLEAR(state->error);
    return 0;
}

static void free_module(void *module) {
    clear_module(module);
}

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "cyanotype._core",
    .m_size = sizeof(cy_py_module),
    .m_slots = (PyModuleDef_Slot[]){{Py_mod_exec, CY_PY_SLOT(fill_module)}, {0}},
    .m_traverse = visit_module,
    .m_clear = clear_module,
    .m_free = free_module,
};

PyMODINIT_FUNC PyInit__core(void); // NOLINT(readability-identifier-naming)

PyMODINIT_FUNC PyInit__core(void) {
    return PyModuleDef_Init(&definition);
}
