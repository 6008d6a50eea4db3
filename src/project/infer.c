// Types, classes and variables that pasted text uses and nobody declares.
#include "base/limits.h"
#include "embed/program.h"
#include "project/inference.h"
#include "types/suggestions.h"

static cy_asset *add_document(cy_inference *inference, cy_blueprint_kind kind, const char *name,
                              const char *path) {
    cy_project *project = inference->project;
    cy_blueprint *blueprint =
        cy_blueprint_create(&project->world->heap, kind, name, inference->scope.blueprint->file);
    cy_asset *asset = blueprint ? cy_project_add(project, blueprint) : NULL;
    if (!asset)
        return NULL;
    blueprint->is_inferred = true;
    asset->is_held = false;
    asset->work = (cy_asset_work){.is_listed = true, .is_changed = true};
    asset->path = cy_blueprint_string(blueprint, path);
    return cy_project_name_asset(project, asset) ? asset : NULL;
}

cy_blueprint *cy_infer_type(cy_inference *inference, const cy_terminal *terminal) {
    if (!terminal->name || (terminal->kind != CY_KIND_STRUCT && terminal->kind != CY_KIND_ENUM))
        return NULL;
    const cy_type *type = cy_registry_find_type(inference->scope.registry, terminal->name);
    if (type && (type->origin == CY_ORIGIN_NATIVE || cy_is_built(inference->project->world, type)))
        return NULL;
    cy_blueprint_kind kind = terminal->kind == CY_KIND_STRUCT ? CY_BLUEPRINT_STRUCT : CY_BLUEPRINT_ENUM;
    cy_asset *asset = cy_project_find_type(inference->project, terminal->name);
    if (!asset)
        asset = add_document(inference, kind, terminal->name, terminal->path);
    if (!asset || !asset->blueprint->is_inferred || asset->blueprint->kind != kind)
        return NULL;
    cy_infer_recall(inference, asset);
    return asset->blueprint;
}

cy_asset *cy_infer_class(cy_inference *inference, cy_blueprint_kind kind, const char *name,
                         const char *path) {
    const cy_class *cls = cy_scope_find_class(&inference->scope, name);
    cy_asset *asset = cls ? cy_project_asset_of(inference->project, cls) : NULL;
    if (asset ||
        (cls && (cls->shape.origin != CY_ORIGIN_INFERRED || cy_is_built(inference->project->world, cls))))
        return asset;
    return add_document(inference, kind, name, path);
}

static cy_key id_key(const cy_declarations *list, const char *id) {
    return cy_key_join(cy_key_of(id), cy_key_of_pointer(list));
}

static cy_key name_key(const cy_declarations *list, const char *name) {
    return cy_key_join(cy_key_of_pointer(list), cy_project_name_key(name));
}

cy_declaration *cy_infer_find(const cy_inference *inference, const cy_declarations *list, const char *id,
                              const char *name) {
    cy_declaration *found = id ? cy_table_get(&inference->declarations, id_key(list, id)) : NULL;
    if (!found && name)
        found = cy_table_get(&inference->declarations, name_key(list, name));
    // A declaration that has been renamed keeps its first name as its id.
    return found || !name ? found : cy_table_get(&inference->declarations, id_key(list, name));
}

void cy_infer_index(cy_inference *inference, const cy_declarations *list, const char *name,
                    const cy_declaration *declaration) {
    cy_table_put(&inference->arena.heap, &inference->declarations, name_key(list, name), declaration);
}

void cy_infer_index_declaration(cy_inference *inference, const cy_declarations *list,
                                const cy_declaration *declaration) {
    CY_EACH (const char, name, declaration->former_names)
        if (!cy_infer_find(inference, list, NULL, name))
            cy_infer_index(inference, list, name, declaration);
    cy_infer_index(inference, list, declaration->name, declaration);
    cy_table_put(&inference->arena.heap, &inference->declarations, id_key(list, declaration->id),
                 declaration);
}

bool cy_infer_is_new(cy_inference *inference, const cy_blueprint *blueprint, const char *name) {
    cy_key key = cy_key_join(cy_key_of_pointer(blueprint), cy_project_name_key(name));
    return !cy_table_get(&inference->relations, key) &&
           cy_table_put(&inference->arena.heap, &inference->relations, key, blueprint);
}

// What else an inferred member or enumerator goes by, or NULL.
static const char *label_of(cy_inference *inference, cy_blueprint_kind kind, const cy_declaration *member) {
    if (kind == CY_BLUEPRINT_STRUCT)
        return cy_arena_chars(&inference->arena, member->name, cy_member_label_length(member->name));
    return kind == CY_BLUEPRINT_ENUM ? member->literal : NULL;
}

void cy_infer_recall(cy_inference *inference, const cy_asset *asset) {
    const cy_blueprint *blueprint = asset->blueprint;
    cy_key key = cy_key_of_pointer(asset);
    if (!asset->is_built || asset->work.is_inferring || cy_table_get(&inference->relations, key) ||
        !cy_table_put(&inference->arena.heap, &inference->relations, key, asset))
        return;
    CY_EACH (const cy_declaration, variable, blueprint->variables) {
        const char *label = label_of(inference, blueprint->kind, variable);
        if (label)
            cy_infer_index(inference, &blueprint->variables, label, variable);
        cy_infer_index_declaration(inference, &blueprint->variables, variable);
    }
    CY_EACH (const cy_graph, graph, blueprint->graphs)
        cy_infer_is_new(inference, blueprint, graph->name);
    cy_infer_index_implied(inference, asset);
}

cy_declaration *cy_infer_add(cy_inference *inference, cy_blueprint *blueprint, cy_declarations *list,
                             const cy_declaration *like) {
    cy_declaration *declaration = cy_edit_add_declaration(blueprint, list, like);
    if (declaration)
        cy_infer_index_declaration(inference, list, declaration);
    return declaration;
}

void cy_infer_widen(cy_blueprint *blueprint, cy_declaration *declaration, const cy_type_ref *use) {
    cy_type_ref type = *declaration->type;
    if (!(declaration->flags & CY_FIELD_INFERRED) || type.container != use->container)
        return;
    if (type.item.kind == CY_KIND_FLOAT && use->item.kind == CY_KIND_DOUBLE)
        type.item = use->item;
    if (type.value.kind == CY_KIND_FLOAT && use->value.kind == CY_KIND_DOUBLE)
        type.value = use->value;
    if (!cy_type_ref_equal(&type, declaration->type))
        cy_edit_set_type(blueprint, &declaration->type, &type);
}

bool cy_infer_shows_value(const cy_pin *pin) {
    return pin->node->brought_pins && !(pin->flags & (CY_PIN_PLACEHOLDER | CY_PIN_ORPHANED)) &&
           !cy_pin_is_exec(pin) && !cy_type_ref_has_wildcard(pin->type);
}

static void infer_terminal(cy_inference *inference, const cy_terminal *terminal) {
    if (terminal->name && (terminal->kind == CY_KIND_OBJECT || terminal->kind == CY_KIND_CLASS))
        cy_infer_class(inference, CY_BLUEPRINT_CLASS, terminal->name, terminal->path);
    else
        cy_infer_type(inference, terminal);
}

static void infer_mention(cy_inference *inference, const cy_type_ref *type) {
    infer_terminal(inference, &type->item);
    if (type->container == CY_MAP_OF)
        infer_terminal(inference, &type->value);
}

static void read_declarations(cy_inference *inference, const cy_declarations *list) {
    CY_EACH (const cy_declaration, declaration, *list) {
        cy_infer_index_declaration(inference, list, declaration);
        if (declaration->type)
            infer_mention(inference, declaration->type);
    }
}

static void infer_pin_types(void *inference, cy_graph *graph, cy_node *node) {
    (void)graph;
    read_declarations(inference, &node->parameters);
    CY_EACH (const cy_pin, pin, node->pins)
        if (node->brought_pins || pin->flags & CY_PIN_ORPHANED)
            infer_mention(inference, pin->type);
}

// An engine class that a Blueprint extends is nearly always an Actor, and only an Actor begins play.
static void infer_ancestors(cy_inference *inference, const cy_asset *asset) {
    const cy_blueprint *blueprint = asset->blueprint;
    cy_scope *scope = &inference->scope;
    CY_EACH (const char, name, blueprint->interfaces)
        if (!cy_registry_find_class(scope->registry, name))
            add_document(inference, CY_BLUEPRINT_INTERFACE, name, NULL);
    if (!blueprint->parent || cy_registry_find_class(scope->registry, blueprint->parent))
        return;
    cy_suggestion near =
        cy_nearest_type(scope->registry, CY_KIND_OBJECT, blueprint->parent, &inference->project->diagnostics);
    CY_EACH (const cy_asset, other, inference->project->assets)
        if (!cy_suggest(&near, other != asset ? other->blueprint->name : NULL))
            break;
    cy_asset *parent = add_document(inference, CY_BLUEPRINT_CLASS, blueprint->parent, NULL);
    if (parent)
        cy_edit_set_string(parent->blueprint, &parent->blueprint->parent, "Actor");
    cy_report(&inference->project->diagnostics, CY_WARNING, "unknown-parent",
              (cy_place){.file = blueprint->file},
              "nobody declares %s, the parent of %s, so it is taken to be an Actor%s", blueprint->parent,
              blueprint->name, near.hint);
}

static void infer_interfaces(cy_inference *inference, const cy_asset *asset) {
    cy_project_visit_nodes(asset, cy_infer_interfaces, inference);
}

static void infer_types(cy_inference *inference, const cy_asset *asset) {
    read_declarations(inference, &asset->blueprint->variables);
    CY_EACH (const cy_graph, graph, asset->blueprint->graphs) {
        read_declarations(inference, &graph->inputs);
        read_declarations(inference, &graph->outputs);
        read_declarations(inference, &graph->locals);
    }
    cy_project_visit_nodes(asset, infer_pin_types, inference);
    cy_project_visit_nodes(asset, cy_infer_implementations, inference);
    cy_project_visit_nodes(asset, cy_infer_members, inference);
    cy_project_visit_nodes(asset, cy_infer_enum_order, inference);
}

static void infer_local(cy_inference *inference, cy_graph *graph, const cy_declaration *use) {
    if (cy_infer_find(inference, &graph->inputs, use->id, use->name) ||
        cy_infer_find(inference, &graph->outputs, use->id, use->name))
        return;
    cy_declaration *known = cy_infer_find(inference, &graph->locals, use->id, use->name);
    if (known)
        cy_infer_widen(graph->blueprint, known, use->type);
    else
        cy_infer_add(inference, graph->blueprint, &graph->locals, use);
}

bool cy_infer_has_variable(cy_inference *inference, const cy_asset *owner, const cy_declaration *use) {
    const cy_asset *asset = owner;
    for (int depth = 0; asset && depth < CY_MAX_NESTING; depth++) {
        cy_infer_recall(inference, asset);
        cy_declaration *known = cy_infer_find(inference, &asset->blueprint->variables, use->id, use->name);
        if (known && known->type) {
            cy_infer_widen(asset->blueprint, known, use->type);
            return true;
        }
        const cy_class *parent = cy_project_parent_of(inference->project, asset);
        asset = parent ? cy_project_asset_of(inference->project, parent) : NULL;
        const cy_field *native = parent && !asset ? cy_class_find_variable(parent, use->id, use->name) : NULL;
        if (native &&
            (!(native->flags & CY_FIELD_HIDDEN) || cy_type_ref_equal(&native->type->ref, use->type)))
            return true;
    }
    return false;
}

void cy_infer_member_variable(cy_inference *inference, cy_asset *owner, const cy_declaration *use) {
    if (!cy_infer_has_variable(inference, owner, use))
        cy_infer_add(inference, owner->blueprint, &owner->blueprint->variables, use);
}

cy_asset *cy_infer_owner(cy_inference *inference, const cy_reference *member) {
    return member->owner ? cy_infer_class(inference, CY_BLUEPRINT_CLASS, member->owner, NULL)
                         : cy_project_asset_of(inference->project, inference->scope.self);
}

static void infer_variable(void *user, cy_graph *graph, cy_node *node) {
    cy_inference *inference = user;
    const cy_reference *target = &node->target;
    cy_role role = node->cls->role;
    if (!cy_role_is_variable(role) || !target->name)
        return;
    const cy_pin *pin =
        role == CY_ROLE_GET ? cy_node_output(node, target->name) : cy_node_input(node, target->name);
    if (!pin || !cy_infer_shows_value(pin))
        return;
    cy_declaration use = {target->id, target->name, pin->type, .flags = CY_FIELD_INFERRED};
    if (target->is_local) {
        infer_local(inference, graph, &use);
        return;
    }
    cy_asset *owner = cy_infer_owner(inference, target);
    if (owner)
        cy_infer_member_variable(inference, owner, &use);
}

static void infer_default_enumerators(cy_inference *inference, const cy_declarations *list) {
    CY_EACH (const cy_declaration, declaration, *list)
        if (declaration->type)
            cy_infer_enumerators_of(inference, declaration->type, declaration->literal);
}

static void infer_values(cy_inference *inference, const cy_asset *asset) {
    cy_project_visit_nodes(asset, cy_infer_class_uses, inference);
    cy_project_visit_nodes(asset, infer_variable, inference);
    cy_project_visit_nodes(asset, cy_infer_enumerators, inference);
    infer_default_enumerators(inference, &asset->blueprint->variables);
    CY_EACH (const cy_graph, graph, asset->blueprint->graphs) {
        infer_default_enumerators(inference, &graph->inputs);
        infer_default_enumerators(inference, &graph->outputs);
        infer_default_enumerators(inference, &graph->locals);
    }
}

void cy_project_infer(cy_project *project) {
    // Each step sees every file before the next starts, so the order of the files matters as little as it
    // can.
    static void (*const steps[])(cy_inference *, const cy_asset *) = {infer_ancestors,
                                                                      infer_interfaces,
                                                                      infer_types,
                                                                      cy_infer_index_implied,
                                                                      cy_infer_called_dispatchers,
                                                                      cy_infer_bound_dispatchers,
                                                                      infer_values};
    cy_inference inference = {project};
    cy_arena_init(&inference.arena, &project->world->heap);
    for (size_t i = 0; i < CY_COUNT(steps); i++) {
        CY_EACH (cy_asset, asset, project->assets) {
            if (!asset->work.is_inferring || project->world->heap.failed)
                continue;
            inference.scope = cy_project_scope(project, asset);
            cy_registry_log_lookups(project->world->registry, &asset->lookups[CY_PHASE_INFER]);
            steps[i](&inference, asset);
        }
    }
    cy_registry_log_lookups(project->world->registry, NULL);
    cy_arena_free(&inference.arena);
}
