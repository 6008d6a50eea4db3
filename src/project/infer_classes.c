// What pasted text shows of how classes are related: parents, interfaces, and which ones are spawned.
#include "base/limits.h"
#include "nodes/picked_class.h"
#include "project/inference.h"

// The class that first declared the function which this node gives a body, or calls on the parent.
static const char *overridden_owner(const cy_node *node) {
    cy_role role = node->cls->role;
    return role == CY_ROLE_ENTRY || cy_node_is(node, "Event") || cy_node_is(node, "CallParent")
               ? node->target.owner
               : NULL;
}

// Parents

typedef struct lineage {
    cy_project *project;
    cy_asset *asset;
    cy_table by_alias; // The Blueprint with the fewest other names, since a child has its parent's too
    cy_table adopted;  // The assets that were given a parent here
} lineage;

static cy_asset *asset_named(const cy_project *project, const char *name) {
    const cy_class *cls = cy_registry_find_class(project->world->registry, name);
    return cls ? cy_project_asset_of(project, cls) : NULL;
}

static bool descends(const cy_project *project, const cy_asset *asset, const cy_asset *ancestor) {
    for (int depth = 0; asset && asset != ancestor && depth < CY_MAX_NESTING; depth++)
        asset = asset_named(project, asset->blueprint->parent);
    return asset && asset == ancestor;
}

// Of several ancestors, the parent is the one that descends from the others.
static void offer_parent(lineage *work, const cy_asset *offered) {
    cy_project *project = work->project;
    cy_blueprint *blueprint = work->asset->blueprint;
    cy_key key = cy_key_of_pointer(work->asset);
    if (!offered || offered->blueprint->kind != CY_BLUEPRINT_CLASS || descends(project, offered, work->asset))
        return;
    bool is_better = cy_table_get(&work->adopted, key)
                         ? descends(project, offered, asset_named(project, blueprint->parent))
                         : cy_equal(blueprint->parent, "Actor");
    if (is_better && cy_table_put(&project->world->heap, &work->adopted, key, offered))
        cy_edit_set_string(blueprint, &blueprint->parent, offered->blueprint->name);
}

static cy_asset *asset_called(const lineage *work, const char *name) {
    cy_asset *asset = asset_named(work->project, name);
    return asset ? asset : cy_table_get(&work->by_alias, cy_project_name_key(name));
}

static void offer_overridden(void *user, cy_graph *graph, cy_node *node) {
    (void)graph;
    lineage *work = user;
    const char *owner = overridden_owner(node);
    // A function's entry may name its own class, which another paste of it would share.
    if (owner)
        offer_parent(work, node->cls->role == CY_ROLE_ENTRY ? asset_named(work->project, owner)
                                                            : asset_called(work, owner));
}

static void index_aliases(lineage *work, cy_asset *asset) {
    CY_EACH (const char, alias, asset->blueprint->aliases) {
        cy_key key = cy_project_name_key(alias);
        const cy_asset *other = cy_table_get(&work->by_alias, key);
        if (!other || other->blueprint->aliases.count > asset->blueprint->aliases.count)
            cy_table_put(&work->project->world->heap, &work->by_alias, key, asset);
    }
}

// An inherited member's `self` pin names the ancestor, which the reader took for this class.
static void drop_ancestors_names(const lineage *work, const cy_asset *asset) {
    cy_blueprint *blueprint = asset->blueprint;
    for (uint32_t i = blueprint->aliases.count; i--;) {
        const cy_asset *other = asset_called(work, blueprint->aliases.items[i]);
        if (other != asset && descends(work->project, asset, other))
            cy_edit_remove(blueprint, &blueprint->aliases, i);
    }
}

void cy_project_infer_parents(cy_project *project) {
    lineage work = {project};
    CY_EACH (cy_asset, asset, project->assets)
        index_aliases(&work, asset);
    // The second round chooses among ancestors, now that they have parents of their own.
    for (int round = 0; round < 2; round++) {
        CY_EACH (cy_asset, asset, project->assets) {
            if (!asset->work.is_inferring)
                continue;
            work.asset = asset;
            cy_registry_log_lookups(project->world->registry, &asset->lookups[CY_PHASE_INFER]);
            CY_EACH (const char, alias, asset->blueprint->aliases)
                offer_parent(&work, asset_named(project, alias));
            cy_project_visit_nodes(asset, offer_overridden, &work);
        }
    }
    cy_registry_log_lookups(project->world->registry, NULL);
    CY_EACH (cy_asset, asset, project->assets)
        drop_ancestors_names(&work, asset);
    cy_table_free(&project->world->heap, &work.by_alias);
    cy_table_free(&project->world->heap, &work.adopted);
}

// Interfaces

void cy_infer_interfaces(void *user, cy_graph *graph, cy_node *node) {
    (void)graph;
    cy_inference *inference = user;
    if (cy_node_is(node, "Message") && node->target.owner && node->unreal_class)
        cy_infer_class(inference, CY_BLUEPRINT_INTERFACE, node->target.owner, NULL);
    CY_EACH (const cy_pin, pin, node->pins) {
        const cy_terminal *type = &pin->type->item;
        if (cy_equal(type->category, "interface") && type->name)
            cy_infer_class(inference, CY_BLUEPRINT_INTERFACE, type->name, type->path);
        const cy_class *picked =
            type->kind == CY_KIND_CLASS && cy_equal(type->name, "Interface") && !pin->links.count
                ? cy_picked_class(&inference->scope, pin)
                : NULL;
        if (picked)
            cy_infer_class(inference, CY_BLUEPRINT_INTERFACE, picked->name, NULL);
    }
}

static cy_blueprint *interface_named(cy_inference *inference, const char *name) {
    const cy_asset *asset = asset_named(inference->project, name);
    if (!asset || asset->blueprint->kind != CY_BLUEPRINT_INTERFACE)
        return NULL;
    cy_infer_recall(inference, asset);
    return asset->blueprint;
}

// NULL unless the interface is inferred and does not have the function yet.
static cy_graph *add_function(cy_inference *inference, cy_blueprint *contract, const char *name) {
    return contract && contract->is_inferred && name && cy_infer_is_new(inference, contract, name)
               ? cy_edit_add_graph(contract, CY_FUNCTION_GRAPH, NULL, name)
               : NULL;
}

static void copy_declarations(cy_blueprint *contract, cy_declarations *to, const cy_declarations *from) {
    CY_EACH (const cy_declaration, declaration, *from)
        cy_edit_add_declaration(contract, to, declaration);
}

void cy_infer_implementations(void *user, cy_graph *graph, cy_node *node) {
    cy_inference *inference = user;
    cy_blueprint *contract = interface_named(inference, overridden_owner(node)), *own = graph->blueprint;
    if (!contract || own->kind != CY_BLUEPRINT_CLASS || cy_node_is(node, "CallParent"))
        return;
    uint32_t at = 0;
    while (at < own->interfaces.count && !cy_equal_folded(own->interfaces.items[at], contract->name))
        at++;
    const char *name = cy_blueprint_string(own, contract->name);
    if (name && at == own->interfaces.count)
        CY_EDIT_APPEND(own, own->interfaces, name);
    bool is_event = node->cls->role == CY_ROLE_EVENT;
    cy_graph *function = add_function(inference, contract, is_event ? node->target.name : graph->name);
    if (function)
        copy_declarations(contract, &function->inputs, is_event ? &node->parameters : &graph->inputs);
    if (function && !is_event)
        copy_declarations(contract, &function->outputs, &graph->outputs);
}

static void infer_message(cy_inference *inference, const cy_node *node) {
    cy_blueprint *contract = interface_named(inference, node->target.owner);
    cy_graph *function = node->unreal_class ? add_function(inference, contract, node->target.name) : NULL;
    CY_EACH (const cy_pin, pin, node->pins)
        if (function && !pin->parent && cy_infer_shows_value(pin) && !cy_equal(pin->name, "self"))
            cy_edit_add_declaration(contract,
                                    pin->direction == CY_INPUT ? &function->inputs : &function->outputs,
                                    &(cy_declaration){.name = pin->name, .type = pin->type});
}

// Spawning

static void infer_made_class(cy_inference *inference, const cy_node *node, bool is_actor) {
    const cy_class *cls = cy_picked_class(&inference->scope, cy_node_input(node, "Class"));
    cy_asset *asset = cls ? cy_infer_class(inference, CY_BLUEPRINT_CLASS, cls->name, NULL) : NULL;
    if (!asset)
        return;
    cy_blueprint *blueprint = asset->blueprint;
    if (is_actor && blueprint->is_inferred && blueprint->kind == CY_BLUEPRINT_CLASS)
        cy_edit_set_string(blueprint, &blueprint->parent, "Actor");
    CY_EACH (const cy_pin, pin, node->pins)
        if (pin->direction == CY_INPUT && !pin->parent && cy_infer_shows_value(pin) &&
            !cy_is_spawn_setting(pin->name) && !cy_equal(pin->name, "Instigator"))
            cy_infer_member_variable(
                inference, asset,
                &(cy_declaration){.name = pin->name,
                                  .type = pin->type,
                                  .flags = CY_FIELD_INFERRED | CY_FIELD_EXPOSED_ON_SPAWN});
}

void cy_infer_class_uses(void *inference, cy_graph *graph, cy_node *node) {
    (void)graph;
    if (cy_node_is(node, "Message"))
        infer_message(inference, node);
    else if (cy_node_is(node, "SpawnActor") || cy_node_is(node, "ConstructObject"))
        infer_made_class(inference, node, cy_node_is(node, "SpawnActor"));
}
