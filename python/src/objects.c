// Spawning objects, calling them, and reading and writing their variables.
#include "base/suggestion.h"
#include "callbacks.h"
#include "runtime/actor.h"
#include "types/literal.h"
#include "values.h"

// NULL, with no exception, if it has been destroyed.
static cy_instance *find_instance(const cy_py_world *world, PyObject *handle) {
    const cy_held *held = cy_py_held_of(world, handle);
    return held && held->type->kind == CY_KIND_OBJECT
               ? cy_objects_find(&world->project->world->objects, *(cy_object *)held->value)
               : NULL;
}

static cy_instance *live_instance(const cy_py_world *world, PyObject *handle) {
    cy_instance *instance = find_instance(world, handle);
    if (!instance)
        PyErr_SetString(world->module->error, "the object has been destroyed");
    return instance;
}

static bool is_visible(const cy_field *field) {
    return !(field->flags & CY_FIELD_HIDDEN);
}

static PyObject *field_names(const cy_field *fields, uint32_t count) {
    PyObject *names = PyList_New(0);
    for (uint32_t i = 0; names && i < count; i++)
        if (is_visible(&fields[i]))
            cy_py_append(&names, cy_py_string(fields[i].name));
    return names;
}

static cy_suggestion nearest_name(const char *name, PyObject *known) {
    cy_suggestion near = cy_suggestion_for(known ? name : NULL, NULL);
    for (Py_ssize_t i = 0; near.candidates_left && !PyErr_Occurred() && i < PyList_Size(known); i++)
        cy_suggest(&near, PyUnicode_AsUTF8AndSize(PyList_GetItem(known, i), NULL));
    return near;
}

// Takes `known`, a list of the names that there are.
static void refuse_name(PyObject *kind, const char *owner, const char *noun, const char *name,
                        PyObject *known) {
    cy_suggestion near = nearest_name(name, known);
    // A KeyError shows its message's repr, which would escape a mixture of quotes.
    for (char *at = near.hint; *at; at++)
        if (*at == '"')
            *at = '\'';
    if (known)
        PyErr_Format(kind, "%s has no %s called '%s'. It has: %R%s", owner, noun, name, known, near.hint);
    Py_XDECREF(known);
}

// Variables

static const cy_field *find_variable(const cy_class *cls, const char *name) {
    const cy_field *variable = cy_class_find_variable(cls, NULL, name);
    if (variable && is_visible(variable))
        return variable;
    refuse_name(PyExc_KeyError, cls->name, "variable", name,
                field_names(cls->shape.variables, cls->shape.variable_count));
    return NULL;
}

// A value that is refused leaves the variable as it was.
static bool assign(cy_py_world *world, cy_instance *instance, const char *name, PyObject *object) {
    const cy_field *variable = find_variable(instance->cls, name);
    cy_py_held *fresh = variable ? cy_py_hold(world, variable->type, NULL) : NULL;
    bool is_done = fresh && cy_py_to_value(world, variable, object, CY_PY_GIVEN, fresh->held->value);
    if (is_done) {
        void *value = cy_instance_variable(instance, variable);
        cy_value_destroy(&world->project->world->heap, variable->type, value);
        memcpy(value, fresh->held->value, variable->type->size);
        memset(fresh->held->value, 0, variable->type->size);
    }
    Py_XDECREF((PyObject *)fresh);
    return is_done;
}

static PyObject *get_variable(PyObject *module, PyObject *args) {
    PyObject *self, *handle;
    const char *name;
    cy_py_world *world = PyArg_ParseTuple(args, "OOs", &self, &handle, &name)
                             ? cy_py_world_enter(module, self, CY_PY_READ, "read a variable")
                             : NULL;
    if (!world)
        return NULL;
    cy_instance *instance = live_instance(world, handle);
    const cy_field *variable = instance ? find_variable(instance->cls, name) : NULL;
    return cy_py_world_leave(
        world,
        variable ? cy_py_from_value(world, variable->type, cy_instance_variable(instance, variable)) : NULL);
}

static PyObject *set_variable(PyObject *module, PyObject *args) {
    PyObject *self, *handle, *value;
    const char *name;
    cy_py_world *world = PyArg_ParseTuple(args, "OOsO", &self, &handle, &name, &value)
                             ? cy_py_world_enter(module, self, CY_PY_RUN, "write a variable")
                             : NULL;
    if (!world)
        return NULL;
    cy_instance *instance = live_instance(world, handle);
    return cy_py_world_leave(world,
                             instance && assign(world, instance, name, value) ? Py_NewRef(Py_None) : NULL);
}

// Calls

static PyObject *function_names(const cy_class *cls) {
    PyObject *names = PyList_New(0);
    for (uint32_t i = 0; names && i < cls->shape.method_count; i++)
        if (cy_entry_has_code(&cls->shape.methods[i]->entry))
            cy_py_append(&names, cy_py_string(cls->shape.methods[i]->name));
    return names;
}

static const cy_function *find_function(cy_arena *arena, const cy_class *cls, const char *name) {
    const cy_function *function = cy_class_find_function(cls, NULL, name);
    if (!function)
        function = cy_class_find_function(cls, NULL, cy_arena_format(arena, "Receive%s", name));
    if (!function)
        refuse_name(PyExc_KeyError, cls->name, "function or event", name, function_names(cls));
    return function;
}

// Each has its default. NULL when out of memory.
static void **new_arguments(cy_world *runtime, cy_arena *arena, const cy_function *function) {
    void **values = CY_NEW_ARRAY(arena, void *, function->parameter_count + 1);
    cy_text problem = {.heap = &arena->heap};
    for (uint32_t i = 0; values && i < function->parameter_count; i++) {
        const cy_field *parameter = &function->parameters[i];
        values[i] = cy_arena_alloc(arena, 1, parameter->type->size + 1);
        if (values[i] && cy_value_init(&runtime->heap, parameter->type, values[i]) && parameter->literal)
            cy_value_parse(runtime->registry, parameter->type, parameter->literal, values[i], &problem);
    }
    return values;
}

static bool pass_arguments(cy_py_world *world, const cy_function *function, PyObject *given, void **values) {
    PyObject *key, *object;
    for (Py_ssize_t at = 0; PyDict_Next(given, &at, &key, &object);) {
        const char *name = cy_py_name(key);
        const cy_field *input = name ? cy_function_find_parameter(function, name, false) : NULL;
        if (name && !input)
            refuse_name(PyExc_TypeError, function->name, "input", name,
                        field_names(function->parameters, function->input_count));
        if (!input ||
            !cy_py_to_value(world, input, object, CY_PY_GIVEN, values[input - function->parameters]))
            return false;
    }
    return true;
}

static PyObject *collect_outputs(cy_py_world *world, const cy_function *function, void **values) {
    PyObject *outputs = PyDict_New();
    for (uint32_t i = function->input_count; outputs && i < function->parameter_count; i++) {
        PyObject *output = cy_py_from_value(world, function->parameters[i].type, values[i]);
        if (!output || PyDict_SetItemString(outputs, function->parameters[i].name, output) < 0)
            Py_CLEAR(outputs);
        Py_XDECREF(output);
    }
    return outputs;
}

static PyObject *invoke(cy_py_world *world, cy_arena *arena, cy_instance *instance,
                        const cy_function *function, PyObject *given) {
    cy_world *runtime = world->project->world;
    void **values = new_arguments(runtime, arena, function);
    bool is_done = values && !arena->heap.failed && !runtime->heap.failed
                       ? pass_arguments(world, function, given, values) &&
                             cy_py_check_status(world, cy_invoke(runtime, instance, function, values))
                       : cy_py_out_of_memory(world);
    PyObject *outputs = is_done ? collect_outputs(world, function, values) : NULL;
    for (uint32_t i = 0; values && i < function->parameter_count; i++)
        if (values[i])
            cy_value_destroy(&runtime->heap, function->parameters[i].type, values[i]);
    return outputs;
}

static PyObject *call(PyObject *module, PyObject *args) {
    PyObject *self, *handle, *given;
    const char *name;
    cy_py_world *world = PyArg_ParseTuple(args, "OOsO!", &self, &handle, &name, &PyDict_Type, &given)
                             ? cy_py_world_enter(module, self, CY_PY_RUN, "call a function")
                             : NULL;
    if (!world)
        return NULL;
    cy_arena arena;
    cy_arena_init(&arena, &world->project->world->heap);
    cy_instance *instance = live_instance(world, handle);
    const cy_function *function = instance ? find_function(&arena, instance->cls, name) : NULL;
    PyObject *outputs = function ? invoke(world, &arena, instance, function, given) : NULL;
    cy_arena_free(&arena);
    return cy_py_world_leave(world, outputs);
}

// An object's life

static bool can_spawn(const cy_class *cls) {
    return cls && cls->shape.arena && cls->shape.kind == CY_CLASS_OBJECT;
}

static const cy_class *find_class(const cy_project *project, const char *name) {
    const cy_class *cls = cy_registry_find_class(project->world->registry, name);
    if (can_spawn(cls))
        return cls;
    PyObject *names = PyList_New(0);
    CY_EACH (const cy_asset, asset, project->assets)
        if (names && can_spawn(asset->cls) && !asset->blueprint->is_inferred)
            cy_py_append(&names, cy_py_string(asset->cls->name));
    refuse_name(PyExc_KeyError, "the world", "class to spawn", name, names);
    return NULL;
}

static bool start(cy_py_world *world, cy_instance *instance, PyObject *variables) {
    PyObject *key, *value;
    for (Py_ssize_t at = 0; PyDict_Next(variables, &at, &key, &value);) {
        const char *name = cy_py_name(key);
        if (!name || !assign(world, instance, name, value))
            return false;
    }
    cy_world *runtime = world->project->world;
    cy_object object = instance->handle;
    if (!cy_py_check_status(world, cy_actor_construct(runtime, instance)))
        return false;
    // The construction script may have destroyed it.
    instance = cy_objects_find(&runtime->objects, object);
    return !instance || cy_py_check_status(world, cy_object_begin_play(runtime, instance));
}

// The caller gets no handle to one that fails to start, so it is not left running.
static PyObject *spawn_class(cy_py_world *world, const cy_class *cls, PyObject *variables) {
    cy_instance *instance = cy_object_create(world->project->world, cls);
    if (!instance) {
        cy_py_out_of_memory(world);
        return NULL;
    }
    cy_object object = instance->handle;
    PyObject *handle = start(world, instance, variables) ? cy_py_handle(world, object) : NULL;
    if (!handle)
        cy_object_destroy(world->project->world, object);
    return handle;
}

static PyObject *spawn(PyObject *module, PyObject *args) {
    PyObject *self, *variables;
    const char *name;
    cy_py_world *world = PyArg_ParseTuple(args, "OsO!", &self, &name, &PyDict_Type, &variables)
                             ? cy_py_world_enter(module, self, CY_PY_RUN, "spawn")
                             : NULL;
    if (!world)
        return NULL;
    const cy_class *cls = find_class(world->project, name);
    return cy_py_world_leave(world, cls ? spawn_class(world, cls, variables) : NULL);
}

static PyObject *destroy(PyObject *module, PyObject *args) {
    PyObject *self, *handle;
    cy_py_world *world = PyArg_ParseTuple(args, "OO", &self, &handle)
                             ? cy_py_world_enter(module, self, CY_PY_RUN, "destroy an object")
                             : NULL;
    if (!world)
        return NULL;
    const cy_instance *instance = find_instance(world, handle);
    bool is_done =
        !instance || cy_py_check_status(world, cy_actor_destroy(world->project->world, instance->handle));
    return cy_py_world_leave(world, is_done ? Py_NewRef(Py_None) : NULL);
}

// None once it has been destroyed.
static PyObject *object_name(PyObject *module, PyObject *args) {
    PyObject *self, *handle;
    cy_py_world *world = PyArg_ParseTuple(args, "OO", &self, &handle)
                             ? cy_py_world_enter(module, self, CY_PY_READ, "look at an object")
                             : NULL;
    if (!world)
        return NULL;
    const cy_instance *instance = find_instance(world, handle);
    cy_text text = {.heap = &(cy_heap){0}};
    if (instance)
        cy_object_write_name(world->project->world, &text, instance->handle);
    PyObject *name = cy_py_string(instance ? cy_text_string(&text) : NULL);
    cy_text_free(&text);
    return cy_py_world_leave(world, name);
}

static PyObject *hint(PyObject *module, PyObject *arguments) {
    (void)module;
    const char *name;
    PyObject *known;
    if (!PyArg_ParseTuple(arguments, "sO!", &name, &PyList_Type, &known))
        return NULL;
    cy_suggestion near = nearest_name(name, known);
    return PyErr_Occurred() ? NULL : cy_py_string(near.hint);
}

const PyMethodDef cy_py_object_functions[] = {
    {"hint", hint, METH_VARARGS, NULL},
    {"spawn", spawn, METH_VARARGS, NULL},
    {"destroy", destroy, METH_VARARGS, NULL},
    {"call", call, METH_VARARGS, NULL},
    {"get_variable", get_variable, METH_VARARGS, NULL},
    {"set_variable", set_variable, METH_VARARGS, NULL},
    {"object_name", object_name, METH_VARARGS, NULL},
    {0},
};
