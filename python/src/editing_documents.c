// Editing a document: its history, its declarations and its graphs.
#include "editing.h"

#include "formats/json/spelling.h"
#include "graph/edit.h"
#include "project/save.h"

static cy_blueprint *find_named(const cy_project *project, const char *name) {
    CY_EACH (cy_blueprint, blueprint, project->documents)
        if (!blueprint->is_inferred && cy_equal_folded(blueprint->name, name))
            return blueprint;
    return NULL;
}

static PyObject *mark_of(cy_py_edit *edit, const cy_blueprint *blueprint) {
    return cy_draft_asset(&edit->editor->draft, edit->world->project, blueprint)
               ? PyLong_FromUnsignedLongLong(blueprint->mark)
               : PyErr_NoMemory();
}

static PyObject *open_document(cy_py_edit *edit, PyObject *arguments) {
    const char *name;
    if (!PyArg_ParseTuple(arguments, "s", &name))
        return NULL;
    const cy_blueprint *blueprint = find_named(edit->world->project, name);
    if (!blueprint)
        return cy_py_edit_raise(edit, "no Blueprint is named '%s'", name);
    cy_asset *asset = cy_project_asset_with(edit->world->project, blueprint);
    if (asset->is_from_loader)
        return cy_py_edit_raise(edit, "%s is declared by a script: edit %s", name, blueprint->file);
    asset->is_held = true;
    return mark_of(edit, blueprint);
}

static bool check_new(cy_py_edit *edit, const char *name, const char *parent) {
    const cy_project *project = edit->world->project;
    cy_registry *registry = project->world->registry;
    if (!*name)
        return cy_py_edit_raise(edit, "a name cannot be empty");
    const cy_class *cls = cy_registry_find_class(registry, name);
    if (find_named(project, name) || cy_registry_find_type(registry, name) ||
        (cls && cls->shape.origin == CY_ORIGIN_NATIVE))
        return cy_py_edit_raise(edit, "the name %s is taken", name);
    if (parent && !find_named(project, parent) && !cy_registry_find_class(registry, parent))
        return cy_py_edit_raise(edit, "no class is named '%s'", parent);
    return true;
}

static PyObject *create_document(cy_py_edit *edit, PyObject *arguments) {
    const char *kind, *name, *parent;
    if (!PyArg_ParseTuple(arguments, "ssz", &kind, &name, &parent) || !check_new(edit, name, parent))
        return NULL;
    const cy_json_word *word = cy_json_file_kinds;
    while (word->word && !cy_equal(word->word, kind))
        word++;
    if (!word->word || (parent && word->value != CY_BLUEPRINT_CLASS))
        return cy_py_edit_raise(edit,
                                "the kinds are class, struct, enum, interface and library, and only a class "
                                "has a parent");
    cy_project *project = edit->world->project;
    cy_blueprint *blueprint = cy_blueprint_create(&project->world->heap, word->value, name, name);
    if (blueprint && !cy_edit_set_string(blueprint, &blueprint->parent, parent)) {
        cy_blueprint_destroy(blueprint);
        blueprint = NULL;
    }
    return blueprint && cy_project_add(project, blueprint) ? mark_of(edit, blueprint) : PyErr_NoMemory();
}

// Its name, its kind, its file, and for each graph its id, its name and whether it has events.
static PyObject *describe_document(cy_py_edit *edit, PyObject *arguments) {
    (void)arguments;
    const cy_blueprint *blueprint = edit->blueprint;
    PyObject *graphs = PyList_New(0);
    CY_EACH (const cy_graph, graph, blueprint->graphs)
        if (graphs)
            cy_py_append(&graphs, Py_BuildValue("ssN", graph->id, graph->name,
                                                PyBool_FromLong(graph->kind == CY_EVENT_GRAPH)));
    return Py_BuildValue("ssNN", blueprint->name, cy_json_file_kinds[blueprint->kind].word,
                         cy_py_string(blueprint->file), graphs);
}

// Gives what went wrong, as diagnostics.
static PyObject *save(cy_py_edit *edit, PyObject *arguments) {
    const char *path;
    if (!PyArg_ParseTuple(arguments, "y", &path))
        return NULL;
    if (edit->editor->batches)
        return cy_py_edit_raise(edit, "cannot save during a batch");
    if (!cy_project_can_save_as(path))
        return cy_py_edit_raise(edit, "save needs a path that ends in .bp.json or .t3d, and has '%s'", path);
    cy_project *project = edit->world->project;
    cy_heap heap = {0};
    cy_diagnostics diagnostics;
    cy_diagnostics_init(&diagnostics, &heap);
    bool is_saved = cy_draft_save(&edit->editor->draft, project,
                                  cy_project_asset_with(project, edit->blueprint), path, &diagnostics);
    PyObject *result = Py_BuildValue("NN", PyBool_FromLong(is_saved), cy_py_diagnostics(&diagnostics));
    cy_diagnostics_free(&diagnostics);
    return result;
}

// History

// The world stays entered and sealed until the batch ends, so nothing can reload half of it.
static PyObject *begin_batch(cy_py_edit *edit, PyObject *arguments) {
    (void)arguments;
    cy_edit_begin(edit->blueprint);
    edit->editor->batches++;
    edit->world->entries++;
    edit->world->seals++;
    return Py_NewRef(Py_None);
}

static PyObject *end_batch(cy_py_edit *edit, PyObject *arguments) {
    int is_abandoned;
    if (!PyArg_ParseTuple(arguments, "p", &is_abandoned))
        return NULL;
    if (!edit->editor->batches)
        return cy_py_edit_raise(edit, "no batch is open");
    if (is_abandoned)
        cy_edit_refuse(edit->blueprint, "a part of the batch was abandoned");
    bool is_done = cy_edit_end(edit->blueprint);
    edit->editor->batches--;
    edit->world->entries--;
    edit->world->seals--;
    if (!is_done)
        cy_draft_forget(&edit->editor->draft);
    return cy_py_edit_result(edit, is_done || is_abandoned);
}

static PyObject *step(cy_py_edit *edit, PyObject *arguments) {
    int is_forward;
    if (!PyArg_ParseTuple(arguments, "p", &is_forward))
        return NULL;
    if (edit->editor->batches)
        return cy_py_edit_raise(edit, "cannot undo or redo during a batch");
    cy_draft_forget(&edit->editor->draft);
    return PyBool_FromLong((is_forward ? cy_edit_redo : cy_edit_undo)(edit->blueprint));
}

// Declarations

// `name` picks one of a graph's lists.
static cy_section section_of(cy_py_edit *edit, const char *name) {
    cy_graph *graph = edit->graph;
    if (edit->node || !graph)
        return (cy_section){edit->blueprint,
                            edit->node ? &edit->node->parameters : &edit->blueprint->variables};
    cy_declarations *list = cy_equal(name, "inputs")    ? &graph->inputs
                            : cy_equal(name, "outputs") ? &graph->outputs
                                                        : &graph->locals;
    return (cy_section){edit->blueprint, list, graph};
}

static PyObject *describe_declaration(const cy_declaration *declaration) {
    PyObject *flags = PyList_New(0);
    for (const cy_json_word *flag = cy_json_field_flags; flags && flag->word; flag++)
        if (declaration->flags & flag->value)
            cy_py_append(&flags, cy_py_string(flag->word));
    return Py_BuildValue("ssNzN", declaration->id, declaration->name, cy_py_type_spelling(declaration->type),
                         declaration->literal, flags);
}

static PyObject *list_declarations(cy_py_edit *edit, PyObject *arguments) {
    const char *name;
    if (!PyArg_ParseTuple(arguments, "s", &name))
        return NULL;
    PyObject *list = PyList_New(0);
    const cy_declarations *declarations = section_of(edit, name).list;
    CY_EACH (const cy_declaration, declaration, *declarations)
        if (list)
            cy_py_append(&list, describe_declaration(declaration));
    return list;
}

// Refuses the open command if the type or a flag is misspelled.
static bool read_details(cy_py_edit *edit, cy_arena *arena, cy_declaration *like, const char *type,
                         PyObject *flags) {
    like->type = type ? cy_type_ref_parse(arena, type, strlen(type)) : NULL;
    if (type && !like->type)
        return cy_edit_refuse(edit->blueprint, "\"%s\" is not a type, such as int or Array<Vector>", type);
    for (Py_ssize_t i = 0; i < PyTuple_Size(flags); i++) {
        const char *name = cy_py_name(PyTuple_GetItem(flags, i));
        PyErr_Clear();
        const cy_json_word *flag = cy_json_field_flags;
        while (flag->word && !cy_equal(flag->word, name))
            flag++;
        if (!flag->word)
            return cy_edit_refuse(edit->blueprint, "no flag is called %s", name ? name : "that");
        like->flags |= flag->value;
    }
    return true;
}

// Ends a command that has changed what is declared, once the nodes that use it have followed.
static bool end_declaring(cy_py_edit *edit, const cy_graph *graph, const char *id, const char *name) {
    if (id && cy_py_edit_redraft(edit))
        cy_command_follow(&edit->scope, edit->blueprint, graph, id, name);
    bool is_done = cy_edit_end(edit->blueprint);
    if (!is_done)
        cy_draft_forget(&edit->editor->draft);
    return is_done;
}

// `changed` is NULL if the command was refused.
static PyObject *end_in_section(cy_py_edit *edit, cy_section section, const cy_declaration *changed) {
    const char *id = changed ? changed->id : NULL, *name = changed ? changed->name : NULL;
    if (changed && edit->node) {
        name = edit->node->target.name;
        id = edit->node->target.id ? edit->node->target.id : name;
    }
    return end_declaring(edit, section.graph, id, name) && changed ? cy_py_string(changed->id)
                                                                   : cy_py_edit_result(edit, false);
}

static cy_declaration *require_declaration(cy_section section, const char *id) {
    cy_declaration *declaration = cy_declarations_find(section.list, id, NULL);
    if (!declaration)
        cy_edit_refuse(section.blueprint, "%s has been removed", id);
    return declaration;
}

// With no id it adds one, and otherwise it changes that one. Gives the id.
static PyObject *declare(cy_py_edit *edit, PyObject *arguments) {
    const char *list, *id, *type;
    PyObject *flags;
    cy_declaration like = {0}, *declaration = NULL;
    if (!PyArg_ParseTuple(arguments, "szszzO!", &list, &id, &like.name, &type, &like.literal, &PyTuple_Type,
                          &flags))
        return NULL;
    cy_section section = section_of(edit, list);
    cy_arena arena;
    cy_arena_init(&arena, edit->blueprint->arena.parent);
    cy_edit_begin(edit->blueprint);
    bool is_valid = read_details(edit, &arena, &like, type, flags);
    if (edit->node && !cy_equal(edit->node->cls->name, "CustomEvent"))
        cy_edit_refuse(edit->blueprint, "only a custom event has parameters of its own");
    else if (is_valid && !id)
        declaration = cy_command_add_declaration(&edit->scope, section, &like);
    else if (is_valid && (declaration = require_declaration(section, id)))
        cy_command_change_declaration(&edit->scope, section, declaration, &like);
    cy_arena_free(&arena);
    return end_in_section(edit, section, declaration);
}

// To an index, or with None out of its list.
static PyObject *move_declaration(cy_py_edit *edit, PyObject *arguments) {
    const char *list, *id;
    PyObject *to;
    if (!PyArg_ParseTuple(arguments, "ssO", &list, &id, &to))
        return NULL;
    size_t index = Py_IsNone(to) ? 0 : PyLong_AsSize_t(to);
    if (PyErr_Occurred())
        return NULL;
    cy_section section = section_of(edit, list);
    cy_edit_begin(edit->blueprint);
    const cy_declaration *declaration = require_declaration(section, id);
    if (declaration && Py_IsNone(to))
        cy_command_remove_declaration(section, declaration);
    else if (declaration)
        cy_command_move_declaration(section, declaration, index < UINT32_MAX ? (uint32_t)index : UINT32_MAX);
    return end_in_section(edit, section, declaration);
}

// Graphs

static PyObject *end_at_graph(cy_py_edit *edit, const cy_graph *graph) {
    return end_declaring(edit, NULL, graph ? graph->id : NULL, graph ? graph->name : NULL) && graph
               ? cy_py_string(graph->id)
               : cy_py_edit_result(edit, false);
}

static PyObject *add_graph(cy_py_edit *edit, PyObject *arguments) {
    const char *word, *name;
    int is_pure;
    if (!PyArg_ParseTuple(arguments, "ssp", &word, &name, &is_pure))
        return NULL;
    cy_graph_kind kind = cy_equal(word, "function")     ? CY_FUNCTION_GRAPH
                         : cy_equal(word, "macro")      ? CY_MACRO_GRAPH
                         : cy_equal(word, "dispatcher") ? CY_DISPATCHER_GRAPH
                                                        : CY_EVENT_GRAPH;
    cy_edit_begin(edit->blueprint);
    return end_at_graph(edit, cy_command_add_graph(edit->blueprint, kind, name, is_pure));
}

// With None, it removes the graph.
static PyObject *rename_graph(cy_py_edit *edit, PyObject *arguments) {
    const char *name;
    if (!PyArg_ParseTuple(arguments, "z", &name))
        return NULL;
    cy_edit_begin(edit->blueprint);
    bool is_done = name ? cy_command_rename_graph(edit->graph, name) : cy_command_remove_graph(edit->graph);
    return end_at_graph(edit, is_done ? edit->graph : NULL);
}

const cy_py_operation cy_py_document_operations[] = {
    {"open", CY_PY_PROJECT, open_document},
    {"create", CY_PY_PROJECT, create_document},
    {"describe", CY_PY_BLUEPRINT, describe_document},
    {"save", CY_PY_BLUEPRINT, save},
    {"begin", CY_PY_BLUEPRINT, begin_batch},
    {"end", CY_PY_BLUEPRINT, end_batch},
    {"step", CY_PY_BLUEPRINT, step},
    {"declarations", CY_PY_BLUEPRINT, list_declarations},
    {"declare", CY_PY_BLUEPRINT, declare},
    {"move_declaration", CY_PY_BLUEPRINT, move_declaration},
    {"add_graph", CY_PY_BLUEPRINT, add_graph},
    {"rename_graph", CY_PY_GRAPH, rename_graph},
    {0},
};
