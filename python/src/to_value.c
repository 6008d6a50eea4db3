// Python's values as the world's. Nothing is coerced that would lose information or hide a mistake.
#include "types/suggestions.h"
#include "values.h"

#include <float.h>
#include <math.h>

// The way to the part in hand, for messages: `Items[2].Count`.
typedef struct step {
    const struct step *outer;
    const char *name; // Of a field
    PyObject *key;    // Otherwise, of a map's value
    Py_ssize_t index; // Otherwise
} step;

typedef struct reader {
    cy_py_world *world;
    cy_heap *heap;
    cy_py_source source;
} reader;

static bool convert(const reader *r, const step *at, const cy_type *type, PyObject *object, void *value);

static PyObject *spell(const step *at) {
    if (!at->outer)
        return PyUnicode_FromString(at->name);
    PyObject *outer = spell(at->outer), *path = NULL;
    if (outer && at->name)
        path = PyUnicode_FromFormat("%U.%s", outer, at->name);
    else if (outer)
        path = at->key ? PyUnicode_FromFormat("%U[%R]", outer, at->key)
                       : PyUnicode_FromFormat("%U[%zd]", outer, at->index);
    Py_XDECREF(outer);
    return path;
}

// The format is PyUnicode_FromFormat's. Gives false.
static bool refuse(PyObject *kind, const step *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    PyObject *cause = PyUnicode_FromFormatV(format, arguments), *path = cause ? spell(at) : NULL;
    va_end(arguments);
    if (path)
        PyErr_Format(kind, "%U: %U", path, cause);
    Py_XDECREF(path);
    Py_XDECREF(cause);
    return false;
}

static bool refuse_type(const step *at, const cy_type *type, PyObject *object) {
    PyObject *name = PyType_GetName(Py_TYPE(object));
    if (name)
        refuse(PyExc_TypeError, at, "expected %s, not %U", type->name, name);
    Py_XDECREF(name);
    return false;
}

static bool allocated(const reader *r, bool succeeded) {
    return succeeded || cy_py_out_of_memory(r->world);
}

// NULL with no exception if there is none.
static PyObject *optional_attribute(PyObject *object, const char *name) {
    PyObject *attribute = PyObject_GetAttrString(object, name);
    if (!attribute && PyErr_ExceptionMatches(PyExc_AttributeError))
        PyErr_Clear();
    return attribute;
}

// Takes `name`, which may be NULL.
static bool names_type(PyObject *name, const cy_type *type) {
    const char *chars = name && PyUnicode_Check(name) ? cy_py_name(name) : NULL;
    bool is_same = cy_equal_folded(chars, type->name);
    Py_XDECREF(name);
    return is_same;
}

// Scalars

static bool read_integer(const step *at, const cy_type *type, PyObject *object, int64_t *number) {
    if (PyBool_Check(object) || !PyIndex_Check(object))
        return refuse_type(at, type, object);
    int overflow;
    *number = PyLong_AsLongLongAndOverflow(object, &overflow);
    if (*number == -1 && PyErr_Occurred())
        return false;
    int64_t most = type->kind == CY_KIND_BYTE    ? UINT8_MAX
                   : type->kind == CY_KIND_INT64 ? INT64_MAX
                                                 : INT32_MAX;
    int64_t least = type->kind == CY_KIND_BYTE ? 0 : -most - 1;
    return (!overflow && *number >= least && *number <= most) ||
           refuse(PyExc_OverflowError, at, "%R is out of range for %s (%lld to %lld)", object, type->name,
                  (long long)least, (long long)most);
}

static bool to_integer(const step *at, const cy_type *type, PyObject *object, void *value) {
    int64_t number = 0;
    if (!read_integer(at, type, object, &number))
        return false;
    if (type->kind == CY_KIND_BYTE)
        *(uint8_t *)value = (uint8_t)number;
    else if (type->kind == CY_KIND_INT)
        *(int32_t *)value = (int32_t)number;
    else
        *(int64_t *)value = number;
    return true;
}

static bool to_real(const step *at, const cy_type *type, PyObject *object, void *value) {
    if (PyBool_Check(object) || !(PyIndex_Check(object) || PyType_GetSlot(Py_TYPE(object), Py_nb_float)))
        return refuse_type(at, type, object);
    double real = PyFloat_AsDouble(object);
    if (PyErr_Occurred())
        return false;
    if (type->kind == CY_KIND_DOUBLE)
        *(double *)value = real;
    else if (isfinite(real) && fabs(real) > (double)FLT_MAX)
        return refuse(PyExc_OverflowError, at, "%R is out of range for a 32-bit float", object);
    else
        *(float *)value = (float)real;
    return true;
}

static bool to_string(const reader *r, const step *at, const cy_type *type, PyObject *object, void *value) {
    if (!PyUnicode_Check(object))
        return refuse_type(at, type, object);
    Py_ssize_t length;
    const char *chars = PyUnicode_AsUTF8AndSize(object, &length);
    return chars &&
           allocated(r, type->kind == CY_KIND_NAME ? cy_name_set(r->heap, value, chars, (size_t)length)
                                                   : cy_string_set(r->heap, value, chars, (size_t)length));
}

static bool to_named_enumerator(const step *at, const cy_type *type, PyObject *name, int32_t *value) {
    const char *chars = cy_py_name(name);
    if (!chars)
        return false;
    const cy_enumerator *enumerator = cy_type_find_enumerator(type, chars);
    if (enumerator)
        *value = enumerator->value;
    return enumerator || refuse(PyExc_ValueError, at, "%s has no enumerator called %R%s", type->name, name,
                                cy_nearest_part(type, chars, NULL).hint);
}

static bool to_numbered_enumerator(const reader *r, const step *at, const cy_type *type, PyObject *object,
                                   int32_t *value) {
    int64_t number = 0;
    if (!read_integer(at, type, object, &number))
        return false;
    if (r->source != CY_PY_KEPT && type->origin != CY_ORIGIN_INFERRED &&
        !cy_type_enumerator_of(type, (int32_t)number))
        return refuse(PyExc_ValueError, at, "%s has no enumerator whose value is %R", type->name, object);
    *value = (int32_t)number;
    return true;
}

// A member goes by its name, so one from before a reload still serves.
static bool to_enum(const reader *r, const step *at, const cy_type *type, PyObject *object, int32_t *value) {
    if (PyLong_CheckExact(object))
        return to_numbered_enumerator(r, at, type, object, value);
    if (PyUnicode_CheckExact(object))
        return to_named_enumerator(at, type, object, value);
    PyObject *name =
        names_type(PyType_GetName(Py_TYPE(object)), type) ? optional_attribute(object, "_name_") : NULL;
    bool is_done = name ? to_named_enumerator(at, type, name, value)
                        : !PyErr_Occurred() && refuse_type(at, type, object);
    Py_XDECREF(name);
    return is_done;
}

// References

static bool read_handle(const reader *r, const step *at, const cy_type *type, PyObject *object,
                        cy_object *handle) {
    PyObject *attribute = optional_attribute(object, CY_PY_HANDLE);
    bool is_handle = attribute && Py_IS_TYPE(attribute, r->world->module->held_type);
    const cy_held *held = is_handle ? cy_py_held_of(r->world, attribute) : NULL;
    if (held)
        *handle = *(cy_object *)held->value;
    Py_XDECREF(attribute);
    if (!is_handle)
        return !PyErr_Occurred() && refuse_type(at, type, object);
    return held || refuse(PyExc_ValueError, at, "the object belongs to another world");
}

static bool may_be_a(const cy_class *cls, const cy_class *wanted) {
    return !wanted || cy_class_is_a(cls, wanted) || wanted->shape.origin == CY_ORIGIN_INFERRED;
}

static bool to_object(const reader *r, const step *at, const cy_type *type, PyObject *object,
                      cy_object *value) {
    cy_object handle = 0;
    if (object != Py_None && !read_handle(r, at, type, object, &handle))
        return false;
    const cy_instance *instance = cy_objects_find(&r->world->project->world->objects, handle);
    if (handle && !instance && !at->outer && r->source == CY_PY_GIVEN)
        return refuse(r->world->module->error, at, "the object has been destroyed");
    if (instance && r->source != CY_PY_KEPT && !may_be_a(instance->cls, type->cls))
        return refuse(PyExc_TypeError, at, "expected %s, not %s", type->name, instance->cls->name);
    *value = handle;
    return true;
}

static bool to_class(const reader *r, const step *at, const cy_type *type, PyObject *object,
                     const cy_class **value) {
    if (object == Py_None) {
        *value = NULL;
        return true;
    }
    if (!PyUnicode_Check(object))
        return refuse_type(at, type, object);
    const char *name = cy_py_name(object);
    if (!name)
        return false;
    const cy_class *cls = cy_registry_find_class(r->world->project->world->registry, name);
    if (!cls)
        return refuse(PyExc_ValueError, at, "there is no class called %R%s", object,
                      cy_nearest_type(r->world->project->world->registry, CY_KIND_OBJECT, name, NULL).hint);
    if (r->source != CY_PY_KEPT && !may_be_a(cls, type->cls))
        return refuse(PyExc_TypeError, at, "expected %s, not %s", type->name, cls->name);
    *value = cls;
    return true;
}

// None, or an object and the name of one of its functions.
static bool to_delegate(const reader *r, const step *at, const cy_type *type, PyObject *object,
                        cy_delegate *value) {
    *value = (cy_delegate){0};
    if (object == Py_None)
        return true;
    if (!PyTuple_Check(object) || PyTuple_Size(object) != 2 || !PyUnicode_Check(PyTuple_GetItem(object, 1)))
        return refuse_type(at, type, object);
    const char *name = cy_py_name(PyTuple_GetItem(object, 1));
    cy_object handle = 0;
    if (!name || !read_handle(r, at, type, PyTuple_GetItem(object, 0), &handle))
        return false;
    const cy_instance *target = cy_objects_find(&r->world->project->world->objects, handle);
    if (!target)
        return true;
    const cy_function *function = cy_class_find_function(target->cls, NULL, name);
    if (function)
        *value = (cy_delegate){handle, function->key};
    return function || refuse(PyExc_ValueError, at, "%s has no function called %s", target->cls->name, name);
}

// Structs

// By its present name.
static const cy_field *find_member(const step *at, const cy_type *type, PyObject *key) {
    Py_ssize_t length = 0;
    const char *name = PyUnicode_Check(key) ? PyUnicode_AsUTF8AndSize(key, &length) : NULL;
    const cy_field *member = name ? cy_type_find_member(type, NULL, name) : NULL;
    if (member && cy_member_label_length(member->name) == (size_t)length &&
        memcmp(member->name, name, (size_t)length) == 0)
        return member;
    if (!PyErr_Occurred())
        refuse(PyExc_TypeError, at, "%s has no member called %R%s", type->name, key,
               cy_nearest_part(type, name, NULL).hint);
    return NULL;
}

// Takes `object`, which may be NULL after an error.
static bool to_member(const reader *r, const step *at, const cy_field *member, PyObject *object,
                      char *value) {
    bool is_done =
        object && convert(r, &(step){at, member->name}, member->type, object, value + member->offset);
    Py_XDECREF(object);
    return is_done;
}

static bool restore_parked_members(const reader *r, const cy_type *type, PyObject *object, void *value) {
    PyObject *parked = optional_attribute(object, CY_PY_PARKED);
    const cy_held *held = parked ? cy_py_held_of(r->world, parked) : NULL;
    bool is_done = held && held->type == type
                       ? allocated(r, cy_value_assign(r->heap, type, value, held->value))
                       : !PyErr_Occurred();
    Py_XDECREF(parked);
    return is_done;
}

// Another class of the struct's name will do, such as another world's, unless it has members that would be
// lost.
static bool check_stranger(const step *at, const cy_type *type, PyObject *object) {
    PyObject *cls = (PyObject *)Py_TYPE(object);
    if (!names_type(optional_attribute(cls, "__cy_name__"), type))
        return !PyErr_Occurred() && refuse_type(at, type, object);
    PyObject *members = PyObject_GetAttrString(cls, "__cy_members__");
    PyObject *names = members ? PySequence_List(members) : NULL;
    bool is_sound = names != NULL;
    for (Py_ssize_t i = 0; is_sound && i < PyList_Size(names); i++)
        is_sound = find_member(at, type, PyList_GetItem(names, i)) != NULL;
    Py_XDECREF(members);
    Py_XDECREF(names);
    return is_sound;
}

static bool from_attributes(const reader *r, const step *at, const cy_type *type, PyObject *object,
                            void *value) {
    PyObject *entry = cy_py_class_of(r->world, type), *names = entry ? PyTuple_GetItem(entry, 1) : NULL;
    if (!names)
        return false;
    if ((PyObject *)Py_TYPE(object) != PyTuple_GetItem(entry, 0) && !check_stranger(at, type, object))
        return false;
    bool is_done = !type->parked_count || restore_parked_members(r, type, object, value);
    for (uint32_t i = 0; is_done && i < type->member_count; i++) {
        PyObject *member = PyObject_GetAttr(object, PyTuple_GetItem(names, i));
        // One that has never been set has its default.
        if (!member && PyErr_ExceptionMatches(PyExc_AttributeError))
            PyErr_Clear();
        else
            is_done = to_member(r, at, &type->members[i], member, value);
    }
    return is_done;
}

static bool to_named_member(const reader *r, const step *at, const cy_type *type, PyObject *item,
                            void *value) {
    const cy_field *member = find_member(at, type, PyTuple_GetItem(item, 0));
    return member && to_member(r, at, member, Py_NewRef(PyTuple_GetItem(item, 1)), value);
}

// Members that it leaves out have their defaults.
static bool from_dict(const reader *r, const step *at, const cy_type *type, PyObject *dict, void *value) {
    PyObject *items = PyDict_Items(dict);
    bool is_done = items != NULL;
    for (Py_ssize_t i = 0; is_done && i < PyList_Size(items); i++)
        is_done = to_named_member(r, at, type, PyList_GetItem(items, i), value);
    Py_XDECREF(items);
    return is_done;
}

static bool to_struct(const reader *r, const step *at, const cy_type *type, PyObject *object, void *value) {
    return allocated(r, cy_value_reset(r->heap, type, value)) &&
           (PyDict_Check(object) ? from_dict : from_attributes)(r, at, type, object, value);
}

// Containers. Each is read from a snapshot, since converting an item may run code that changes the original.

static bool to_array(const reader *r, const step *at, const cy_type *type, PyObject *items, cy_array *array) {
    bool is_done = allocated(r, cy_array_resize(r->heap, type->item, array, PyList_Size(items)));
    for (int32_t i = 0; is_done && i < array->count; i++)
        is_done = convert(r, &(step){at, .index = i}, type->item, PyList_GetItem(items, i),
                          cy_array_at(array, type->item, i));
    return is_done;
}

typedef struct entry {
    cy_held *key, *value; // Scratch. A set has no value.
} entry;

static bool put_entry(const reader *r, const step *at, const cy_type *type, PyObject *item, entry scratch,
                      cy_map **map) {
    PyObject *key = scratch.value ? PyTuple_GetItem(item, 0) : item;
    const step inner = {at, .key = key};
    if (!convert(r, &inner, type->item, key, scratch.key->value))
        return false;
    if (scratch.value && cy_map_find(type, *map, scratch.key->value))
        return refuse(PyExc_ValueError, &inner, "this key equals an earlier one, as Blueprints compare them");
    if (scratch.value && !convert(r, &inner, type->value, PyTuple_GetItem(item, 1), scratch.value->value))
        return false;
    return allocated(
        r, cy_map_put(r->heap, type, map, scratch.key->value, scratch.value ? scratch.value->value : NULL));
}

static bool to_map(const reader *r, const step *at, const cy_type *type, PyObject *items, cy_map **map) {
    cy_world *runtime = r->world->project->world;
    entry scratch = {cy_held_create(runtime, type->item, NULL),
                     type->kind == CY_KIND_MAP ? cy_held_create(runtime, type->value, NULL) : NULL};
    bool is_done = allocated(r, scratch.key && (scratch.value || type->kind == CY_KIND_SET));
    cy_map_clear(r->heap, type, map);
    for (Py_ssize_t i = 0; is_done && i < PyList_Size(items); i++)
        is_done = put_entry(r, at, type, PyList_GetItem(items, i), scratch, map);
    cy_held_destroy(runtime, scratch.key);
    cy_held_destroy(runtime, scratch.value);
    return is_done;
}

static bool to_container(const reader *r, const step *at, const cy_type *type, PyObject *object,
                         void *value) {
    bool is_map = type->kind == CY_KIND_MAP;
    if (is_map ? !PyDict_Check(object)
               : !(PyList_Check(object) || PyTuple_Check(object) ||
                   (type->kind == CY_KIND_SET && PyAnySet_Check(object))))
        return refuse_type(at, type, object);
    PyObject *items = is_map ? PyDict_Items(object) : PySequence_List(object);
    bool is_done = items && (type->kind == CY_KIND_ARRAY ? to_array(r, at, type, items, value)
                                                         : to_map(r, at, type, items, value));
    Py_XDECREF(items);
    return is_done;
}

static bool convert(const reader *r, const step *at, const cy_type *type, PyObject *object, void *value) {
    switch (type->kind) {
    case CY_KIND_BOOL:
        *(bool *)value = object == Py_True;
        return PyBool_Check(object) || refuse_type(at, type, object);
    case CY_KIND_BYTE:
    case CY_KIND_INT:
    case CY_KIND_INT64: return to_integer(at, type, object, value);
    case CY_KIND_FLOAT:
    case CY_KIND_DOUBLE: return to_real(at, type, object, value);
    case CY_KIND_NAME:
    case CY_KIND_STRING:
    case CY_KIND_TEXT: return to_string(r, at, type, object, value);
    case CY_KIND_ENUM: return to_enum(r, at, type, object, value);
    case CY_KIND_STRUCT: return to_struct(r, at, type, object, value);
    case CY_KIND_OBJECT: return to_object(r, at, type, object, value);
    case CY_KIND_CLASS: return to_class(r, at, type, object, value);
    case CY_KIND_DELEGATE: return to_delegate(r, at, type, object, value);
    case CY_KIND_ARRAY:
    case CY_KIND_SET:
    case CY_KIND_MAP: return to_container(r, at, type, object, value);
    default: return refuse_type(at, type, object);
    }
}

bool cy_py_to_value(cy_py_world *world, const cy_field *field, PyObject *object, cy_py_source source,
                    void *value) {
    const reader r = {world, &world->project->world->heap, source};
    world->seals++;
    bool is_done = convert(&r, &(step){.name = field->name}, field->type, object, value);
    world->seals--;
    return is_done;
}
