// Documents to the registry's enums, structs and classes.
#include "base/limits.h"
#include "embed/program.h"
#include "graph/literals.h"
#include "graph/node_class.h"
#include "graph/suggestions.h"
#include "nodes/external.h"
#include "nodes/pins.h"
#include "project/implied.h"
#include "project/passes.h"
#include "runtime/delegates.h"
#include "types/offers.h"

typedef CY_LIST(cy_field) fields;

// One asset's turn. It starts the turns of the assets that it needs first.
typedef struct turn {
    cy_project *project;
    cy_asset *asset;
    const struct turn *outer;
    uint32_t depth;
    cy_scope scope;
    cy_arena arena;
    cy_text problem;
    bool is_broken;

    const cy_class *parent;
    CY_LIST(const cy_class *) interfaces;
    CY_LIST(cy_function) functions;
    cy_table function_names;
} turn;

static void declare(cy_project *project, cy_asset *asset, const turn *outer);

static cy_place file_place(const turn *t) {
    return (cy_place){.file = t->asset->blueprint->file};
}

CY_PRINTF(4, 5) static void refuse(turn *t, const char *code, cy_place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    cy_vreport(&t->project->diagnostics, CY_ERROR, code, place, format, arguments);
    va_end(arguments);
    t->is_broken = true;
}

static void refuse_definition(turn *t) {
    refuse(t, "bad-declaration", file_place(t), "%s: %s", t->asset->blueprint->name,
           cy_text_string(&t->problem));
}

static void add_path(cy_text *text, const turn *t, const cy_asset *from) {
    if (t->asset != from && t->outer)
        add_path(text, t->outer, from);
    cy_text_format(text, "%s -> ", t->asset->blueprint->name);
}

static void refuse_cycle(turn *t, const cy_asset *asset) {
    cy_text path = {.heap = &t->arena.heap};
    add_path(&path, t, asset);
    const char *name = asset->blueprint->name;
    refuse(t, asset->cls ? "inheritance-cycle" : "struct-cycle", (cy_place){.file = asset->blueprint->file},
           "%s %s itself: %s%s", name, asset->cls ? "inherits from" : "contains", cy_text_string(&path),
           name);
}

// Declares an asset that this one is built from. NULL is something native, which needs nothing.
static bool require(turn *t, cy_asset *needed) {
    if (!needed)
        return true;
    if (needed->state == CY_ASSET_DECLARING) {
        refuse_cycle(t, needed);
        return false;
    }
    if (t->depth + 1 < CY_MAX_NESTING)
        declare(t->project, needed, t);
    if (needed->state == CY_ASSET_LOADED || needed->depth + 1 >= CY_MAX_NESTING) {
        refuse(t, "too-deep", file_place(t), "%s is nested deeper than the limit of %d",
               needed->blueprint->name, CY_MAX_NESTING);
        return false;
    }
    if (t->asset->depth <= needed->depth)
        t->asset->depth = needed->depth + 1;
    t->is_broken |= needed->state == CY_ASSET_BROKEN;
    return needed->state == CY_ASSET_DECLARED;
}

static cy_asset *asset_of_terminal(const turn *t, const cy_terminal *terminal) {
    cy_kind kind = terminal->kind;
    bool is_type = kind == CY_KIND_STRUCT || kind == CY_KIND_ENUM || kind == CY_KIND_NAMED;
    return is_type && terminal->name ? cy_project_find_type(t->project, terminal->name) : NULL;
}

static bool require_terminal(turn *t, const cy_terminal *terminal) {
    cy_asset *needed = asset_of_terminal(t, terminal);
    if (!t->asset->cls)
        return require(t, needed);
    // Every struct and enum has had its turn before the first class.
    bool is_usable = !needed || needed->state == CY_ASSET_DECLARED;
    t->is_broken |= !is_usable;
    return is_usable;
}

static const cy_type *type_of(turn *t, const cy_declaration *declaration, cy_place place) {
    const cy_type_ref *ref = declaration->type;
    if (!require_terminal(t, &ref->item) ||
        (ref->container == CY_MAP_OF && !require_terminal(t, &ref->value)))
        return NULL;
    bool has_values = ref->item.kind != CY_KIND_EXEC && !cy_type_ref_has_wildcard(ref);
    const cy_type *type = has_values ? cy_scope_resolve(&t->scope, ref) : NULL;
    if (!type) {
        cy_text spelling = {.heap = &t->arena.heap};
        cy_type_ref_write(&spelling, ref);
        refuse(t, "unknown-type", place, "%s has the type %s, which %s%s", declaration->name,
               cy_text_string(&spelling), has_values ? "nobody declares" : "no value can have",
               cy_nearest_type_name(t->scope.registry, ref, &t->project->diagnostics).hint);
    }
    return type;
}

// A bad default is an error that need not keep the graphs' own errors from being found.
static const char *default_of(turn *t, const cy_declaration *declaration, const cy_type *type,
                              cy_place place) {
    if (!declaration->literal)
        return NULL;
    cy_text left_out = {.heap = &t->arena.heap}, problem = left_out;
    const char *usable =
        cy_literal_usable(t->scope.registry, &t->arena, type, declaration->literal, &left_out);
    if (left_out.length)
        cy_report(&t->project->diagnostics, CY_WARNING, "stale-literal", place,
                  "part of the default of %s is ignored: %s", declaration->name, left_out.chars);
    if (cy_literal_fits(t->scope.registry, type, usable, &problem))
        return usable;
    cy_report(&t->project->diagnostics, CY_ERROR, "bad-literal", place, "the default of %s: %s",
              declaration->name, cy_text_string(&problem));
    return NULL;
}

// Ended by NULL, as the registry takes them.
static const char **former_names_of(turn *t, const cy_names *names) {
    const char **list = names->count ? CY_NEW_ARRAY(&t->arena, const char *, names->count + 1) : NULL;
    for (uint32_t i = 0; list && i < names->count; i++)
        list[i] = names->items[i];
    return list;
}

// A name that another type has taken since is that one's.
static const char **former_type_names(turn *t) {
    cy_names names = {0};
    CY_EACH (const char, name, t->asset->blueprint->former_names)
        if (cy_project_find_type(t->project, name) == t->asset)
            t->is_broken |= !CY_PUSH(&t->arena.heap, names, name);
    return former_names_of(t, &names);
}

// A declaration with no type gives an inherited variable another default.
static cy_field field_of(turn *t, const cy_declaration *declaration, cy_place place) {
    if (declaration->type)
        return (cy_field){declaration->id, declaration->name, type_of(t, declaration, place),
                          .flags = declaration->flags,
                          .former_names = former_names_of(t, &declaration->former_names)};
    const cy_field *inherited =
        t->parent ? cy_class_find_variable(t->parent, declaration->id, declaration->name) : NULL;
    if (!inherited && t->parent) {
        cy_suggestion near = cy_suggestion_for(declaration->name, &t->project->diagnostics);
        cy_suggest_fields(&near, t->parent->shape.variables, t->parent->shape.variable_count);
        refuse(t, "unknown-variable", place, "%s is given a default, but %s inherits no such variable%s",
               declaration->name, t->asset->blueprint->name, near.hint);
    }
    return inherited ? *inherited : (cy_field){0};
}

static void add_fields(turn *t, fields *list, const cy_declarations *declarations, cy_place place) {
    CY_EACH (const cy_declaration, declaration, *declarations) {
        cy_field field = field_of(t, declaration, place);
        if (!field.type)
            continue;
        field.literal = default_of(t, declaration, field.type, place);
        t->is_broken |= !CY_PUSH(&t->arena.heap, *list, field);
    }
}

static cy_origin origin_of(const turn *t) {
    return t->asset->blueprint->is_inferred ? CY_ORIGIN_INFERRED : CY_ORIGIN_DOCUMENT;
}

static void declare_enum(turn *t) {
    const cy_blueprint *blueprint = t->asset->blueprint;
    cy_enumerator *enumerators = CY_NEW_ARRAY(&t->arena, cy_enumerator, blueprint->variables.count + 1);
    if (!enumerators) {
        t->is_broken = true;
        return;
    }
    CY_EACH (const cy_declaration, entry, blueprint->variables)
        enumerators[entry_index] =
            (cy_enumerator){entry->name, entry->literal ? entry->literal : entry->name, (int32_t)entry_index,
                            entry->id, former_names_of(t, &entry->former_names)};
    cy_enum_def def = {
        blueprint->name,     t->asset->path, origin_of(t), enumerators, blueprint->variables.count,
        former_type_names(t)};
    if (!cy_registry_add_enum(t->scope.registry, &def, &t->problem))
        refuse_definition(t);
}

static void declare_struct(turn *t) {
    const cy_blueprint *blueprint = t->asset->blueprint;
    fields members = {0};
    add_fields(t, &members, &blueprint->variables, file_place(t));
    cy_struct_def def = {blueprint->name, t->asset->path, origin_of(t),
                         members.items,   members.count,  .former_names = former_type_names(t)};
    if (!t->is_broken && !cy_registry_add_struct(t->scope.registry, &def, &t->problem))
        refuse_definition(t);
}

static void add_function(turn *t, cy_function function, cy_place place) {
    cy_key key = cy_project_name_key(function.name);
    const cy_function *inherited = t->parent ? cy_class_find_function(t->parent, NULL, function.name) : NULL;
    const cy_offer *offer = cy_table_get(&cy_registry_offers(t->scope.registry)->by_key,
                                         cy_offer_key(t->asset->blueprint->name, function.name));
    if (offer && (offer->callback || !function.native))
        refuse(t, "duplicate-function", place, "the host already has the function %s.%s", offer->owner,
               offer->name);
    else if (cy_function_is_dispatcher(inherited))
        refuse(t, "duplicate-function", place, "%s already has a dispatcher named %s", inherited->owner,
               function.name);
    else if (cy_table_get(&t->function_names, key))
        refuse(t, "duplicate-function", place, "there is already a function or event named %s",
               function.name);
    else if (!cy_table_put(&t->arena.heap, &t->function_names, key, function.name) ||
             !CY_PUSH(&t->arena.heap, t->functions, function))
        t->is_broken = true;
}

// The function of that name in the parent or in an interface.
static const cy_function *find_overridden(const turn *t, const char *name) {
    const cy_function *found = t->parent ? cy_class_find_function(t->parent, NULL, name) : NULL;
    CY_EACH (const cy_class, contract, t->interfaces)
        found = found ? found : cy_class_find_function(contract, NULL, name);
    for (uint32_t i = 0; !found && t->parent && i < t->parent->shape.interface_count; i++)
        found = cy_class_find_function(t->parent->shape.interfaces[i], NULL, name);
    return found;
}

// An override may say float for double, or leave out that an input is a reference.
static void follow_overridden(const cy_function *overridden, const fields *parameters) {
    for (uint32_t i = 0; overridden && i < overridden->parameter_count && i < parameters->count; i++) {
        cy_field *own = &parameters->items[i];
        const cy_field *wanted = &overridden->parameters[i];
        if (!cy_type_accepts(own->type, wanted->type) || !cy_type_accepts(wanted->type, own->type) ||
            (own->flags ^ wanted->flags) & CY_FIELD_OUTPUT)
            continue;
        own->type = wanted->type;
        own->flags =
            (own->flags & ~CY_FIELD_REFERENCE) | (wanted->flags & (CY_FIELD_REFERENCE | CY_FIELD_READ_ONLY));
    }
}

// Unreal gives each function of a library this input, which is all that marks a pasted one.
static bool take_world_context(const fields *inputs) {
    for (uint32_t i = 0; i < inputs->count; i++) {
        if (cy_equal(inputs->items[i].name, "__WorldContext")) {
            inputs->items[i].flags |= CY_FIELD_DEFAULTS_TO_SELF | CY_FIELD_HIDDEN;
            return true;
        }
    }
    return false;
}

static void add_function_graph(turn *t, const cy_graph *graph) {
    cy_place place = {.file = graph->blueprint->file, .graph = graph->name};
    fields parameters = {0};
    add_fields(t, &parameters, &graph->inputs, place);
    uint32_t input_count = parameters.count;
    bool is_static = take_world_context(&parameters) || graph->blueprint->kind == CY_BLUEPRINT_LIBRARY;
    add_fields(t, &parameters, &graph->outputs, place);
    for (uint32_t i = input_count; i < parameters.count; i++)
        parameters.items[i].flags = (parameters.items[i].flags & ~CY_FIELD_REFERENCE) | CY_FIELD_OUTPUT;
    follow_overridden(find_overridden(t, graph->name), &parameters);
    add_function(
        t,
        (cy_function){.native = t->asset->native,
                      .user = t->asset->user,
                      .id = graph->id,
                      .name = graph->name,
                      .flags = (is_static ? 0 : CY_FUNCTION_METHOD) | (graph->is_pure ? CY_FUNCTION_PURE : 0),
                      .parameters = parameters.items,
                      .input_count = input_count,
                      .parameter_count = parameters.count},
        place);
}

// One for each execution output, unless another node handles the same key or action.
static void add_external_events(turn *t, const cy_node *node) {
    fields parameters = {0};
    CY_EACH (const cy_pin, pin, node->pins) {
        cy_field field = {pin->id, pin->name,
                          cy_external_event_takes(pin) ? cy_scope_resolve(&t->scope, pin->type) : NULL};
        t->is_broken |= field.type && !CY_PUSH(&t->arena.heap, parameters, field);
    }
    CY_EACH (const cy_pin, pin, node->pins) {
        const char *name = cy_pin_is_flow(pin, CY_OUTPUT) ? cy_external_event_name(&t->arena, pin) : NULL;
        if (!name || cy_table_get(&t->function_names, cy_project_name_key(name)))
            continue;
        cy_function event = {.id = name,
                             .name = name,
                             .flags = CY_FUNCTION_METHOD | CY_FUNCTION_EVENT,
                             .parameters = parameters.items,
                             .input_count = parameters.count,
                             .parameter_count = parameters.count};
        add_function(t, event, cy_node_place(node));
    }
}

static void add_event(void *user, cy_graph *graph, cy_node *node) {
    turn *t = user;
    if (graph->kind == CY_EVENT_GRAPH && !node->is_disabled && cy_node_is_external_event(node))
        add_external_events(t, node);
    if (node->cls->role != CY_ROLE_EVENT || graph->kind != CY_EVENT_GRAPH || node->is_disabled ||
        !node->target.name)
        return;
    cy_function event = {.id = node->target.id ? node->target.id : node->target.name,
                         .name = node->target.name,
                         .flags = CY_FUNCTION_METHOD | CY_FUNCTION_EVENT};
    const cy_function *inherited = find_overridden(t, event.name);
    if (inherited) {
        event.parameters = inherited->parameters;
        event.input_count = inherited->input_count;
        event.parameter_count = inherited->parameter_count;
    } else {
        fields parameters = {0};
        add_fields(t, &parameters, &node->parameters, cy_node_place(node));
        // An event may outlive its caller's storage.
        for (uint32_t i = 0; i < parameters.count; i++)
            parameters.items[i].flags &= ~CY_FIELD_REFERENCE;
        event.parameters = parameters.items;
        event.input_count = event.parameter_count = parameters.count;
    }
    add_function(t, event, cy_node_place(node));
}

static void add_implied_members(turn *t, fields *variables) {
    cy_implied implied = cy_implied_members(&t->arena, t->asset);
    add_fields(t, variables, &implied.variables, file_place(t));
    CY_EACH (cy_implied_method, method, implied.methods) {
        fields inputs = {0};
        add_fields(t, &inputs, &method->inputs, method->place);
        method->function.parameters = inputs.items;
        method->function.input_count = method->function.parameter_count = inputs.count;
        add_function(t, method->function, method->place);
    }
}

// NULL if it cannot be built on.
static const cy_class *require_class(turn *t, const cy_class *cls) {
    cy_asset *asset = cy_project_asset_of(t->project, cls);
    return require(t, asset) ? cls : NULL;
}

static void declare_class(turn *t) {
    const cy_blueprint *blueprint = t->asset->blueprint;
    cy_heap *heap = &t->arena.heap;
    t->parent = require_class(t, cy_project_parent_of(t->project, t->asset));
    if (t->parent && t->parent->shape.kind != CY_CLASS_OBJECT)
        refuse(t, "bad-declaration", file_place(t),
               "%s cannot inherit from %s, which is an interface or a library", blueprint->name,
               t->parent->name);
    if (cy_is_built(t->project->world, t->parent))
        refuse(t, "bad-declaration", file_place(t),
               "%s cannot inherit from %s, which came from cy_load_program and must know every override",
               blueprint->name, t->parent->name);
    CY_EACH (const char, name, blueprint->interfaces) {
        const cy_class *cls = require_class(t, cy_registry_find_class(t->scope.registry, name));
        if (cls && cls->shape.kind != CY_CLASS_INTERFACE)
            refuse(t, "bad-declaration", file_place(t), "%s implements %s, which is not an interface",
                   blueprint->name, name);
        else
            t->is_broken |= !cls || !CY_PUSH(heap, t->interfaces, cls);
    }
    fields variables = {0};
    add_fields(t, &variables, &blueprint->variables, file_place(t));
    add_implied_members(t, &variables);
    CY_EACH (const cy_graph, graph, blueprint->graphs)
        if (graph->kind == CY_FUNCTION_GRAPH)
            add_function_graph(t, graph);
    cy_project_visit_nodes(t->asset, add_event, t);

    // Even a broken class gets what shape it can, so that its users report only their own errors.
    cy_class_def def = {.kind = blueprint->kind == CY_BLUEPRINT_INTERFACE ? CY_CLASS_INTERFACE
                                : blueprint->kind == CY_BLUEPRINT_LIBRARY ? CY_CLASS_LIBRARY
                                                                          : CY_CLASS_OBJECT,
                        .origin = origin_of(t),
                        .parent = t->parent,
                        .interfaces = t->interfaces.items,
                        .interface_count = t->interfaces.count,
                        .variables = variables.items,
                        .variable_count = variables.count,
                        .functions = t->functions.items,
                        .function_count = t->functions.count};
    if (cy_registry_define_class(t->scope.registry, t->asset->cls, &def, &t->problem))
        t->is_broken |= !CY_PUSH(&t->project->world->heap, t->project->classes, t->asset);
    else
        refuse_definition(t);
}

static void declare(cy_project *project, cy_asset *asset, const turn *outer) {
    if (asset->state != CY_ASSET_LOADED)
        return;
    asset->state = CY_ASSET_DECLARING;
    turn t = {project, asset, outer, outer ? outer->depth + 1 : 0, cy_project_scope(project, asset)};
    cy_arena_init(&t.arena, &project->world->heap);
    t.problem.heap = &t.arena.heap;
    cy_table *outer_log = cy_registry_log_lookups(t.scope.registry, &asset->lookups[CY_PHASE_DECLARE]);
    if (asset->cls)
        declare_class(&t);
    else if (asset->blueprint->kind == CY_BLUEPRINT_ENUM)
        declare_enum(&t);
    else
        declare_struct(&t);
    cy_registry_log_lookups(t.scope.registry, outer_log);
    asset->state = t.is_broken ? CY_ASSET_BROKEN : CY_ASSET_DECLARED;
    cy_arena_free(&t.arena);
}

void cy_project_declare_types(cy_project *project) {
    CY_EACH (cy_asset, asset, project->assets)
        if (!asset->cls)
            declare(project, asset, NULL);
}

void cy_project_declare_classes(cy_project *project) {
    CY_EACH (cy_asset, asset, project->assets)
        declare(project, asset, NULL);
}
