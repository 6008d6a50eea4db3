// The method `file.change`: a Blueprint's name, parent, interfaces and inherited defaults.
#include "graph/edit.h"
#include "graph/literals.h"
#include "project/platform.h"
#include "server/declaring.h"
#include "server/workspace/state.h"

static const cy_class *find_class(cy_request *request, const char *name) {
    const cy_class *cls = cy_registry_find_class(request->scope.registry, name);
    return cls ? cls : cy_decline(request, "no class or interface is named %s", name);
}

// Defaults go with the variables that the new parent lacks.
static bool set_parent(cy_request *request, const char *name) {
    cy_blueprint *blueprint = request->blueprint;
    const cy_class *parent = find_class(request, name);
    for (uint32_t i = blueprint->variables.count; parent && i--;) {
        const cy_declaration *own = blueprint->variables.items[i];
        const cy_field *inherited = cy_class_find_variable(parent, own->id, own->name);
        if (!own->type &&
            !(inherited && cy_literal_fits(request->scope.registry, inherited->type, own->literal, NULL)))
            cy_edit_remove(blueprint, &blueprint->variables, i);
    }
    return parent && cy_edit_set_string(blueprint, &blueprint->parent, parent->name);
}

static bool set_interfaces(cy_request *request, const json_t *names) {
    cy_blueprint *blueprint = request->blueprint;
    cy_names list = {0};
    cy_table seen = {0};
    for (size_t i = 0; i < json_array_size(names); i++) {
        const cy_class *cls = find_class(request, json_string_value(json_array_get(names, i)));
        if (!cls)
            return false;
        if (cy_table_get(&seen, cy_key_of_pointer(cls)))
            continue;
        cy_table_put(&request->arena->heap, &seen, cy_key_of_pointer(cls), cls);
        (void)CY_PUSH(&request->arena->heap, list, cls->name);
    }
    return cy_edit_replace_all(blueprint, &blueprint->interfaces, NULL, 0) &&
           cy_edit_add_names(blueprint, &blueprint->interfaces, &list);
}

static bool set_default(cy_request *request, const char *name, const json_t *value) {
    cy_blueprint *blueprint = request->blueprint;
    const cy_class *parent = request->scope.self->shape.parent;
    const cy_field *variable = parent ? cy_class_find_variable(parent, NULL, name) : NULL;
    const char *literal = json_string_value(value);
    if (!variable)
        return cy_decline(request, "%s inherits no variable called %s", blueprint->name, name);
    if (!literal && !json_is_null(value))
        return cy_decline(request, "the default of %s must be a string or null", name);
    cy_text problem = {.heap = &request->arena->heap};
    if (literal && !cy_literal_fits(request->scope.registry, variable->type, literal, &problem))
        return cy_decline(request, "the default of %s: %s", name, cy_text_string(&problem));
    CY_EACH (cy_declaration, own, blueprint->variables)
        if (cy_class_find_variable(parent, own->id, own->name) == variable)
            return literal ? cy_edit_set_string(blueprint, &own->literal, literal)
                           : cy_edit_remove(blueprint, &blueprint->variables, own_index);
    cy_declaration like = {variable->id, cy_default_key(parent, variable->id, variable->name),
                           .literal = literal};
    return !literal || cy_edit_add_declaration(blueprint, &blueprint->variables, &like);
}

static bool set_defaults(cy_request *request, json_t *defaults) {
    for (void *at = json_object_iter(defaults); at; at = json_object_iter_next(defaults, at))
        if (!set_default(request, json_object_iter_key(at), json_object_iter_value(at)))
            return false;
    return true;
}

static bool takes_class(const cy_node *node) {
    CY_EACH (const cy_pin, pin, node->pins)
        if (pin->direction == CY_INPUT && pin->type->item.kind == CY_KIND_CLASS)
            return true;
    return false;
}

// A node whose result follows the class that it is given was stored with all its pins, while nobody declared
// the new name.
static void refresh_pickers(cy_request *request) {
    cy_subject subject = cy_subject_of_blueprint(&request->scope);
    cy_spots uses = cy_find_uses(request->arena, cy_workspace_project(request->workspace), &subject);
    CY_EACH (const cy_spot, spot, uses) {
        cy_node *node = spot->declaration ? NULL : spot->node;
        if (node && node->brought_pins && !node->unreal_class && takes_class(node))
            cy_command_rebuild_node(&spot->scope, node);
    }
}

static bool set_name(cy_request *request, const char *name) {
    if (cy_equal(name, request->blueprint->name))
        return true;
    if (!cy_has_extension(request->file->name, CY_JSON_EXTENSION))
        return cy_decline(request, "Unreal text does not keep a new name: convert %s first",
                          request->file->name);
    cy_refactor r = cy_request_refactor(request);
    if (!cy_request_finish_declaring(request, cy_refactor_rename_blueprint(&r, name)))
        return false;
    if (request->scope.self)
        refresh_pickers(request);
    return true;
}

// Each step needs to see what the one before has declared.
json_t *cy_change_file(cy_request *request) {
    const char *name = cy_param_string(request, "name"), *parent = cy_param_string(request, "parent");
    json_t *interfaces = json_object_get(request->params, "interfaces"),
           *defaults = json_object_get(request->params, "defaults");
    if ((parent || interfaces || defaults) && request->blueprint->kind != CY_BLUEPRINT_CLASS)
        return cy_decline(request, "only a class has a parent, interfaces and inherited defaults");
    bool is_done =
        (!parent || cy_request_finish_declaring(request, set_parent(request, parent))) &&
        (!interfaces || cy_request_finish_declaring(request, set_interfaces(request, interfaces))) &&
        (!defaults || cy_request_finish_declaring(request, set_defaults(request, defaults))) &&
        (!name || set_name(request, name));
    return is_done ? json_null() : NULL;
}
