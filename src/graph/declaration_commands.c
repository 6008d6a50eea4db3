// Commands on variables, members, enumerators, parameters and locals.
#include "graph/command.h"
#include "graph/commands.h"
#include "graph/edit.h"
#include "graph/macros.h"

// A graph's inputs, outputs and locals share their names and ids.
static const cy_declaration *find_among(cy_section section, const char *id, const char *name) {
    const cy_graph *graph = section.graph;
    if (!graph)
        return cy_declarations_find(section.list, id, name);
    const cy_declaration *found = cy_declarations_find(&graph->inputs, id, name);
    found = found ? found : cy_declarations_find(&graph->outputs, id, name);
    return found ? found : cy_declarations_find(&graph->locals, id, name);
}

static const cy_field *find_inherited(const cy_scope *scope, cy_section section, const char *id,
                                      const char *name) {
    bool is_variable = section.list == &section.blueprint->variables;
    const cy_class *parent = is_variable && scope->self ? scope->self->shape.parent : NULL;
    return parent ? cy_class_find_variable(parent, id, name) : NULL;
}

static bool check_name(cy_command *command, cy_section section, const cy_declaration *old, const char *name) {
    if (!cy_command_check_name(command->blueprint, name))
        return false;
    const cy_declaration *holder = find_among(section, NULL, name);
    if (holder && holder != old)
        return cy_edit_refuse(command->blueprint, "the name %s is taken", holder->name);
    return holder || !find_inherited(command->scope, section, NULL, name) ||
           cy_edit_refuse(command->blueprint, "%s inherits a variable called %s", command->blueprint->name,
                          name);
}

static bool check_type(cy_command *command, cy_section section, const cy_declaration *like) {
    cy_blueprint *blueprint = command->blueprint;
    const cy_type_ref *ref = like->type;
    if (blueprint->kind == CY_BLUEPRINT_ENUM)
        return !ref || cy_edit_refuse(blueprint, "an enumerator has no type");
    if (!ref)
        return cy_edit_refuse(blueprint, "%s needs a type", like->name);
    if (ref->item.kind == CY_KIND_EXEC || cy_type_ref_has_wildcard(ref)) {
        bool is_pin =
            section.graph && cy_graph_is_inlined(section.graph) && section.list != &section.graph->locals;
        return is_pin ||
               cy_edit_refuse(blueprint, "only a macro's inputs and outputs can be exec or a wildcard");
    }
    const cy_type *type = cy_scope_resolve(command->scope, ref);
    if (type)
        return !like->literal || cy_command_check_value(command, type, like->literal);
    cy_text spelling = {.heap = &command->scratch.heap};
    cy_type_ref_write(&spelling, ref);
    return cy_edit_refuse(blueprint, "nobody declares the type %s", cy_text_string(&spelling));
}

static bool check_section(cy_section section) {
    cy_blueprint *blueprint = section.blueprint;
    bool has_variables = blueprint->kind != CY_BLUEPRINT_INTERFACE && blueprint->kind != CY_BLUEPRINT_LIBRARY;
    if (section.list == &blueprint->variables && !has_variables)
        return cy_edit_refuse(blueprint, "an interface or a library has no variables");
    const cy_graph *graph = section.graph;
    if (graph && graph->kind == CY_EVENT_GRAPH)
        return cy_edit_refuse(blueprint, "an event graph has no inputs, outputs or locals");
    return !graph || graph->kind != CY_DISPATCHER_GRAPH || section.list == &graph->inputs ||
           cy_edit_refuse(blueprint, "a dispatcher has only inputs");
}

// If it is not there, refuses the open command and gives the count.
static uint32_t require_position(cy_section section, const cy_declaration *declaration) {
    CY_EACH (const cy_declaration, each, *section.list)
        if (each == declaration)
            return each_index;
    cy_edit_refuse(section.blueprint, "%s has been removed", declaration->name);
    return section.list->count;
}

cy_declaration *cy_command_add_declaration(const cy_scope *scope, cy_section section,
                                           const cy_declaration *like) {
    cy_command command;
    cy_command_begin(&command, scope, section.blueprint);
    cy_declaration *added = NULL;
    if (check_section(section) && check_name(&command, section, NULL, like->name) &&
        check_type(&command, section, like)) {
        cy_declaration fresh = *like;
        fresh.id = cy_command_new_id(section.blueprint, like->name,
                                     find_among(section, like->name, NULL) ||
                                         find_inherited(scope, section, like->name, NULL));
        added = cy_edit_add_declaration(section.blueprint, section.list, &fresh);
    }
    return cy_command_end(&command) ? added : NULL;
}

bool cy_command_change_declaration(const cy_scope *scope, cy_section section, cy_declaration *declaration,
                                   const cy_declaration *like) {
    cy_blueprint *blueprint = section.blueprint;
    cy_command command;
    cy_command_begin(&command, scope, blueprint);
    if (require_position(section, declaration) < section.list->count &&
        check_name(&command, section, declaration, like->name) && check_type(&command, section, like)) {
        cy_edit_set_string(blueprint, &declaration->name, like->name);
        cy_edit_set_string(blueprint, &declaration->literal, like->literal);
        if (like->type && !(declaration->type && cy_type_ref_equal(declaration->type, like->type)))
            cy_edit_set_type(blueprint, &declaration->type, like->type);
        CY_EDIT_SET(blueprint, uint32_t, declaration->flags, like->flags);
    }
    return cy_command_end(&command);
}

bool cy_command_move_declaration(cy_section section, const cy_declaration *declaration, uint32_t index) {
    cy_edit_begin(section.blueprint);
    uint32_t count = section.list->count, from = require_position(section, declaration);
    if (index >= count)
        cy_edit_refuse(section.blueprint, "%s cannot go past the end of its list", declaration->name);
    else if (from < count && from != index && cy_edit_remove(section.blueprint, section.list, from))
        cy_edit_insert(section.blueprint, section.list, index, declaration);
    return cy_edit_end(section.blueprint);
}

bool cy_command_remove_declaration(cy_section section, const cy_declaration *declaration) {
    cy_edit_begin(section.blueprint);
    uint32_t index = require_position(section, declaration);
    if (index < section.list->count)
        cy_edit_remove(section.blueprint, section.list, index);
    return cy_edit_end(section.blueprint);
}
