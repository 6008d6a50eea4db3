// Editing a graph: its nodes, their pins and their wires.
#include "editing.h"

#include "base/limits.h"
#include "formats/json/reader.h"
#include "formats/json/spelling.h"
#include "graph/edit.h"
#include "nodes/catalog.h"
#include "nodes/suggestions.h"

// Its name, and the ids of its nodes.
static PyObject *describe_graph(cy_py_edit *edit, PyObject *arguments) {
    (void)arguments;
    PyObject *ids = PyList_New(0);
    CY_EACH (const cy_node, node, edit->graph->nodes)
        if (ids)
            cy_py_append(&ids, cy_py_string(node->id));
    return Py_BuildValue("sN", edit->graph->name, ids);
}

// An event or a Timeline declares something for other nodes to use.
static void note_change_of(cy_py_edit *edit, const cy_node_class *cls) {
    if (cls->role == CY_ROLE_EVENT || cls->role == CY_ROLE_INSTANCE || cy_equal(cls->name, "Timeline"))
        cy_draft_forget(&edit->editor->draft);
}

// Gives its id and its index.
static PyObject *add_node(cy_py_edit *edit, PyObject *arguments) {
    const char *kind, *name, *owner, *id;
    if (!PyArg_ParseTuple(arguments, "szzz", &kind, &name, &owner, &id))
        return NULL;
    const cy_node_class *cls = cy_node_class_named(kind);
    cy_edit_begin(edit->blueprint);
    const cy_node *node = NULL;
    if (!cls) {
        cy_edit_refuse(edit->blueprint, "there is no kind of node called \"%s\"%s", kind,
                       cy_nearest_node_kind(kind, NULL).hint);
    } else if (!name && cy_json_needs_target(cls)) {
        cy_edit_refuse(edit->blueprint, "a %s node needs a target", cls->name);
    } else {
        name = cy_equal(cls->name, "Event") && !owner ? cy_json_long_event_name(name) : name;
        node = cy_command_add_node(&edit->scope, edit->graph, cls, id,
                                   cy_command_target(&edit->scope, edit->graph, cls, owner, name));
        note_change_of(edit, cls);
    }
    if (!cy_edit_end(edit->blueprint) || !node)
        return cy_py_edit_result(edit, false);
    return Py_BuildValue("sI", node->id, edit->graph->nodes.count - 1);
}

static PyObject *remove_node(cy_py_edit *edit, PyObject *arguments) {
    (void)arguments;
    bool is_done = cy_command_remove_node(&edit->scope, edit->node);
    note_change_of(edit, edit->node->cls);
    return cy_py_edit_result(edit, is_done);
}

// Its kind, its target, its position, its comment, and the direction, id and name of each pin.
static PyObject *describe_node(cy_py_edit *edit, PyObject *arguments) {
    (void)arguments;
    const cy_node *node = edit->node;
    PyObject *pins = PyList_New(0);
    CY_EACH (const cy_pin, pin, node->pins)
        if (pins)
            cy_py_append(&pins, Py_BuildValue("iss", pin->direction == CY_OUTPUT, pin->id, pin->name));
    return Py_BuildValue("sz(ii)zN", node->cls->name, node->target.name, node->x, node->y, node->comment,
                         pins);
}

// The id of the pin that a wire to the node alone means, or None.
static PyObject *bare_pin(cy_py_edit *edit, PyObject *arguments) {
    int is_output, is_exec;
    if (!PyArg_ParseTuple(arguments, "pp", &is_output, &is_exec))
        return NULL;
    CY_EACH (const cy_pin, pin, edit->node->pins)
        if (cy_json_suits_bare_wire(pin, is_output ? CY_OUTPUT : CY_INPUT, is_exec))
            return cy_py_string(pin->id);
    return Py_NewRef(Py_None);
}

static PyObject *move_node(cy_py_edit *edit, PyObject *arguments) {
    int x, y;
    if (!PyArg_ParseTuple(arguments, "ii", &x, &y))
        return NULL;
    return cy_py_edit_result(edit, cy_command_move_node(edit->node, x, y));
}

static PyObject *set_comment(cy_py_edit *edit, PyObject *arguments) {
    const char *comment;
    if (!PyArg_ParseTuple(arguments, "z", &comment))
        return NULL;
    return cy_py_edit_result(edit, cy_command_set_comment(edit->node, comment));
}

static PyObject *refresh_node(cy_py_edit *edit, PyObject *arguments) {
    (void)arguments;
    return cy_py_edit_result(edit, cy_command_rebuild_node(&edit->scope, edit->node));
}

// At the end of the series, or beside the handle's pin. Gives the new pin's direction and id.
static PyObject *add_pin(cy_py_edit *edit, PyObject *arguments) {
    int is_after;
    if (!PyArg_ParseTuple(arguments, "p", &is_after))
        return NULL;
    const cy_pin *pin = !edit->pin ? cy_command_add_pin(&edit->scope, edit->node)
                        : is_after ? cy_command_insert_pin_after(&edit->scope, edit->pin)
                                   : cy_command_insert_pin_before(&edit->scope, edit->pin);
    return pin ? Py_BuildValue("is", pin->direction == CY_OUTPUT, pin->id) : cy_py_edit_result(edit, false);
}

// Its name, its type, its literal, the node and id at the far end of each wire, and the ids of its parts.
static PyObject *describe_pin(cy_py_edit *edit, PyObject *arguments) {
    (void)arguments;
    const cy_pin *pin = edit->pin;
    PyObject *links = PyList_New(0), *parts = PyList_New(0);
    CY_EACH (const cy_pin, far, pin->links)
        if (links)
            cy_py_append(&links, Py_BuildValue("ss", far->node->id, far->id));
    CY_EACH (const cy_pin, part, pin->parts)
        if (parts)
            cy_py_append(&parts, cy_py_string(part->id));
    return Py_BuildValue("sNzNN", pin->name, cy_py_type_spelling(pin->type),
                         pin->literal ? pin->literal : pin->default_literal, links, parts);
}

static PyObject *wire(cy_py_edit *edit, PyObject *arguments) {
    PyObject *handle;
    int is_on;
    cy_py_edit far = *edit;
    if (!PyArg_ParseTuple(arguments, "O!p", &PyTuple_Type, &handle, &is_on) ||
        !cy_py_edit_locate(&far, handle, CY_PY_PIN))
        return NULL;
    return cy_py_edit_result(
        edit, (is_on ? cy_command_connect : cy_command_disconnect)(&edit->scope, edit->pin, far.pin));
}

static PyObject *set_literal(cy_py_edit *edit, PyObject *arguments) {
    const char *literal;
    if (!PyArg_ParseTuple(arguments, "z", &literal))
        return NULL;
    return cy_py_edit_result(edit, cy_command_set_literal(&edit->scope, edit->pin, literal));
}

// From a value as JSON to Unreal's spelling.
static PyObject *spell_literal(cy_py_edit *edit, PyObject *arguments) {
    const char *chars;
    if (!PyArg_ParseTuple(arguments, "s", &chars))
        return NULL;
    json_error_t error;
    json_t *value = json_loads(chars, JSON_DECODE_ANY, &error);
    if (!value)
        return cy_py_edit_raise(edit, "the value cannot be spelled: %s", error.text);
    cy_heap heap = {0};
    cy_text text = {.heap = &heap};
    PyObject *literal =
        !cy_json_add_literal(&text, value, 0)
            ? cy_py_edit_raise(edit, "the value is nested deeper than the limit of %d", CY_MAX_NESTING)
        : heap.failed ? PyErr_NoMemory()
                      : cy_py_string(cy_text_string(&text));
    cy_text_free(&text);
    json_decref(value);
    return literal;
}

static PyObject *split_pin(cy_py_edit *edit, PyObject *arguments) {
    int is_on;
    if (!PyArg_ParseTuple(arguments, "p", &is_on))
        return NULL;
    return cy_py_edit_result(
        edit, (is_on ? cy_command_split_pin : cy_command_recombine_pin)(&edit->scope, edit->pin));
}

static PyObject *remove_pin(cy_py_edit *edit, PyObject *arguments) {
    (void)arguments;
    return cy_py_edit_result(edit, cy_command_remove_pin(&edit->scope, edit->pin));
}

const cy_py_operation cy_py_node_operations[] = {
    {"describe_graph", CY_PY_GRAPH, describe_graph},
    {"add_node", CY_PY_GRAPH, add_node},
    {"remove_node", CY_PY_NODE, remove_node},
    {"describe_node", CY_PY_NODE, describe_node},
    {"bare_pin", CY_PY_NODE, bare_pin},
    {"move_node", CY_PY_NODE, move_node},
    {"set_comment", CY_PY_NODE, set_comment},
    {"refresh_node", CY_PY_NODE, refresh_node},
    {"add_pin", CY_PY_NODE, add_pin},
    {"describe_pin", CY_PY_PIN, describe_pin},
    {"wire", CY_PY_PIN, wire},
    {"set_literal", CY_PY_PIN, set_literal},
    {"literal", CY_PY_PROJECT, spell_literal},
    {"split_pin", CY_PY_PIN, split_pin},
    {"remove_pin", CY_PY_PIN, remove_pin},
    {0},
};
