// The world's values as Python's.
#include "values.h"

static PyObject *convert(cy_py_world *world, const cy_type *type, const void *value);

static PyObject *describe_members(const cy_type *type) {
    PyObject *members = PyList_New(0);
    for (uint32_t i = 0; members && i < type->member_count; i++) {
        const cy_field *member = &type->members[i];
        Py_ssize_t length = (Py_ssize_t)cy_member_label_length(member->name);
        cy_py_append(&members,
                     Py_BuildValue("sN", member->id, PyUnicode_FromStringAndSize(member->name, length)));
    }
    return members;
}

static PyObject *describe_enumerators(const cy_type *type) {
    PyObject *enumerators = PyList_New(0);
    for (uint32_t i = 0; enumerators && i < type->enumerator_count; i++)
        cy_py_append(&enumerators,
                     Py_BuildValue("si", type->enumerators[i].label, type->enumerators[i].value));
    return enumerators;
}

static PyObject *ask_for_class(cy_py_world *world, const cy_type *type) {
    if (type->kind == CY_KIND_ENUM)
        return cy_py_ask_host(world, "enum_class",
                              Py_BuildValue("sN", type->name, describe_enumerators(type)));
    return cy_py_ask_host(world, "struct_class", Py_BuildValue("sN", type->name, describe_members(type)));
}

PyObject *cy_py_class_of(cy_py_world *world, const cy_type *type) {
    PyObject *key = PyLong_FromVoidPtr((void *)type);
    PyObject *entry = key ? PyDict_GetItemWithError(world->classes, key) : NULL;
    if (!entry && !PyErr_Occurred()) {
        PyObject *made = ask_for_class(world, type);
        entry = made && PyDict_SetItem(world->classes, key, made) == 0 ? made : NULL;
        Py_XDECREF(made);
    }
    Py_XDECREF(key);
    return entry;
}

// Takes `value`, which may be NULL after an error. A class's own __setattr__ has no say.
static bool set_attribute(PyObject *object, PyObject *name, PyObject *value) {
    bool is_set = name && value && PyObject_GenericSetAttr(object, name, value) == 0;
    Py_XDECREF(value);
    return is_set;
}

static bool keep_parked_members(cy_py_world *world, const cy_type *type, const void *value,
                                PyObject *object) {
    PyObject *name = PyUnicode_InternFromString(CY_PY_PARKED);
    bool is_kept = name && set_attribute(object, name, (PyObject *)cy_py_hold(world, type, value));
    Py_XDECREF(name);
    return is_kept;
}

static PyObject *from_struct(cy_py_world *world, const cy_type *type, const char *value) {
    PyObject *entry = cy_py_class_of(world, type), *names = entry ? PyTuple_GetItem(entry, 1) : NULL;
    PyObject *object = names ? PyType_GenericAlloc((PyTypeObject *)PyTuple_GetItem(entry, 0), 0) : NULL;
    bool is_sound = object != NULL;
    for (uint32_t i = 0; is_sound && i < type->member_count; i++) {
        const cy_field *member = &type->members[i];
        is_sound = set_attribute(object, PyTuple_GetItem(names, i),
                                 convert(world, member->type, value + member->offset));
    }
    if (!is_sound || (type->parked_count && !keep_parked_members(world, type, value, object)))
        Py_CLEAR(object);
    return object;
}

// A value that has no enumerator, as a byte may give, is a plain int.
static PyObject *from_enum(cy_py_world *world, const cy_type *type, int32_t value) {
    PyObject *entry = cy_py_class_of(world, type), *number = entry ? PyLong_FromLong(value) : NULL;
    PyObject *member = number ? PyDict_GetItem(PyTuple_GetItem(entry, 1), number) : NULL;
    if (!member)
        return number;
    Py_DECREF(number);
    return Py_NewRef(member);
}

static PyObject *from_array(cy_py_world *world, const cy_type *type, const cy_array *array) {
    PyObject *list = PyList_New(0);
    for (int32_t i = 0; list && i < array->count; i++)
        cy_py_append(&list, convert(world, type->item, cy_array_at(array, type->item, i)));
    return list;
}

static bool add_entry(cy_py_world *world, const cy_type *type, const cy_map_cursor *at, PyObject *container) {
    PyObject *key = convert(world, type->item, at->key);
    PyObject *value = key && type->kind == CY_KIND_MAP ? convert(world, type->value, at->value) : NULL;
    bool is_added = type->kind == CY_KIND_MAP ? value && PyDict_SetItem(container, key, value) == 0
                                              : key && PySet_Add(container, key) == 0;
    Py_XDECREF(key);
    Py_XDECREF(value);
    return is_added;
}

static PyObject *from_map(cy_py_world *world, const cy_type *type, const cy_map *map) {
    PyObject *container = type->kind == CY_KIND_MAP ? PyDict_New() : PySet_New(NULL);
    for (cy_map_cursor at = {0}; container && cy_map_next(type, map, &at);)
        if (!add_entry(world, type, &at, container))
            Py_CLEAR(container);
    return container;
}

static PyObject *from_object(cy_py_world *world, cy_object object) {
    const cy_instance *instance = cy_objects_find(&world->project->world->objects, object);
    if (!instance)
        return Py_NewRef(Py_None);
    return cy_py_handle(world, object);
}

PyObject *cy_py_handle(cy_py_world *world, cy_object object) {
    const cy_class *root = cy_registry_class(world->project->world->registry, 0);
    return cy_py_ask_host(
        world, "handle",
        Py_BuildValue("NK", cy_py_hold(world, &root->object_type, &object), (unsigned long long)object));
}

static PyObject *from_delegate(cy_py_world *world, const cy_delegate *delegate) {
    const cy_instance *target = cy_objects_find(&world->project->world->objects, delegate->object);
    const cy_function *function = target ? cy_class_function_of(target->cls, delegate->function) : NULL;
    return function ? Py_BuildValue("Ns", cy_py_handle(world, delegate->object), function->name)
                    : Py_NewRef(Py_None);
}

static PyObject *from_string(const cy_type *type, const cy_string *string) {
    if (type->kind == CY_KIND_NAME && !cy_string_length(string))
        return PyUnicode_FromString("None");
    return PyUnicode_FromStringAndSize(cy_string_chars(string), cy_string_length(string));
}

static PyObject *from_class(const cy_class *cls) {
    return cy_py_string(cls ? cls->name : NULL);
}

static PyObject *convert(cy_py_world *world, const cy_type *type, const void *value) {
    switch (type->kind) {
    case CY_KIND_BOOL: return PyBool_FromLong(*(const bool *)value);
    case CY_KIND_BYTE: return PyLong_FromLong(*(const uint8_t *)value);
    case CY_KIND_INT: return PyLong_FromLong(*(const int32_t *)value);
    case CY_KIND_INT64: return PyLong_FromLongLong(*(const int64_t *)value);
    case CY_KIND_FLOAT: return PyFloat_FromDouble((double)*(const float *)value);
    case CY_KIND_DOUBLE: return PyFloat_FromDouble(*(const double *)value);
    case CY_KIND_NAME:
    case CY_KIND_STRING:
    case CY_KIND_TEXT: return from_string(type, *(cy_string *const *)value);
    case CY_KIND_ENUM: return from_enum(world, type, *(const int32_t *)value);
    case CY_KIND_STRUCT: return from_struct(world, type, value);
    case CY_KIND_OBJECT: return from_object(world, *(const cy_object *)value);
    case CY_KIND_CLASS: return from_class(*(const cy_class *const *)value);
    case CY_KIND_DELEGATE: return from_delegate(world, value);
    case CY_KIND_ARRAY: return from_array(world, type, value);
    case CY_KIND_SET:
    case CY_KIND_MAP: return from_map(world, type, *(cy_map *const *)value);
    default: return PyErr_Format(PyExc_TypeError, "no value is of type %s", type->name);
    }
}

PyObject *cy_py_from_value(cy_py_world *world, const cy_type *type, const void *value) {
    world->seals++;
    PyObject *object = convert(world, type, value);
    world->seals--;
    return object;
}
