// Documents to the registry's enums and structs, and the order in which all is declared.
#include "base/limits.h"
#include "graph/literals.h"
#include "graph/suggestions.h"
#include "project/turn.h"

static void declare(cy_project *project, cy_asset *asset, const cy_turn *outer);

void cy_turn_refuse(cy_turn *t, const char *code, cy_place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    cy_vreport(&t->project->diagnostics, CY_ERROR, code, place, format, arguments);
    va_end(arguments);
    t->is_broken = true;
}

void cy_turn_refuse_definition(cy_turn *t) {
    cy_turn_refuse(t, "bad-declaration", cy_turn_place(t), "%s: %s", t->asset->blueprint->name,
                   cy_text_string(&t->problem));
}

static void add_path(cy_text *text, const cy_turn *t, const cy_asset *from) {
    if (t->asset != from && t->outer)
        add_path(text, t->outer, from);
    cy_text_format(text, "%s -> ", t->asset->blueprint->name);
}

static void refuse_cycle(cy_turn *t, const cy_asset *asset) {
    cy_text path = {.heap = &t->arena.heap};
    add_path(&path, t, asset);
    const char *name = asset->blueprint->name;
    cy_turn_refuse(t, asset->cls ? "inheritance-cycle" : "struct-cycle",
                   (cy_place){.file = asset->blueprint->file}, "%s %s itself: %s%s", name,
                   asset->cls ? "inherits from" : "contains", cy_text_string(&path), name);
}

bool cy_turn_require(cy_turn *t, cy_asset *needed) {
    if (!needed)
        return true;
    if (needed->state == CY_ASSET_DECLARING) {
        refuse_cycle(t, needed);
        return false;
    }
    if (t->depth + 1 < CY_MAX_NESTING)
        declare(t->project, needed, t);
    if (needed->state == CY_ASSET_LOADED || needed->depth + 1 >= CY_MAX_NESTING) {
        cy_turn_refuse(t, "too-deep", cy_turn_place(t), "%s is nested deeper than the limit of %d",
                       needed->blueprint->name, CY_MAX_NESTING);
        return false;
    }
    if (t->asset->depth <= needed->depth)
        t->asset->depth = needed->depth + 1;
    t->is_broken |= needed->state == CY_ASSET_BROKEN;
    return needed->state == CY_ASSET_DECLARED;
}

static cy_asset *asset_of_terminal(const cy_turn *t, const cy_terminal *terminal) {
    cy_kind kind = terminal->kind;
    bool is_type = kind == CY_KIND_STRUCT || kind == CY_KIND_ENUM || kind == CY_KIND_NAMED;
    return is_type && terminal->name ? cy_project_find_type(t->project, terminal->name) : NULL;
}

static bool require_terminal(cy_turn *t, const cy_terminal *terminal) {
    cy_asset *needed = asset_of_terminal(t, terminal);
    if (!t->asset->cls)
        return cy_turn_require(t, needed);
    // Every struct and enum has had its turn before the first class.
    bool is_usable = !needed || needed->state == CY_ASSET_DECLARED;
    t->is_broken |= !is_usable;
    return is_usable;
}

static const cy_type *type_of(cy_turn *t, const cy_declaration *declaration, cy_place place) {
    const cy_type_ref *ref = declaration->type;
    if (!require_terminal(t, &ref->item) ||
        (ref->container == CY_MAP_OF && !require_terminal(t, &ref->value)))
        return NULL;
    bool has_values = ref->item.kind != CY_KIND_EXEC && !cy_type_ref_has_wildcard(ref);
    const cy_type *type = has_values ? cy_scope_resolve(&t->scope, ref) : NULL;
    if (!type) {
        cy_text spelling = {.heap = &t->arena.heap};
        cy_type_ref_write(&spelling, ref);
        cy_turn_refuse(t, "unknown-type", place, "%s has the type %s, which %s%s", declaration->name,
                       cy_text_string(&spelling), has_values ? "nobody declares" : "no value can have",
                       cy_nearest_type_name(t->scope.registry, ref, &t->project->diagnostics).hint);
    }
    return type;
}

// A bad default is an error that need not keep the graphs' own errors from being found.
static const char *default_of(cy_turn *t, const cy_declaration *declaration, const cy_type *type,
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
static const char **former_names_of(cy_turn *t, const cy_names *names) {
    const char **list = names->count ? CY_NEW_ARRAY(&t->arena, const char *, names->count + 1) : NULL;
    for (uint32_t i = 0; list && i < names->count; i++)
        list[i] = names->items[i];
    return list;
}

// A name that another type has taken since is that one's.
static const char **former_type_names(cy_turn *t) {
    cy_names names = {0};
    CY_EACH (const char, name, t->asset->blueprint->former_names)
        if (cy_project_find_type(t->project, name) == t->asset)
            t->is_broken |= !CY_PUSH(&t->arena.heap, names, name);
    return former_names_of(t, &names);
}

// A declaration with no type gives an inherited variable another default.
static cy_field field_of(cy_turn *t, const cy_declaration *declaration, cy_place place) {
    if (declaration->type)
        return (cy_field){declaration->id, declaration->name, type_of(t, declaration, place),
                          .flags = declaration->flags,
                          .former_names = former_names_of(t, &declaration->former_names)};
    const cy_field *inherited =
        t->parent ? cy_class_find_variable(t->parent, declaration->id, declaration->name) : NULL;
    if (!inherited && t->parent) {
        cy_suggestion near = cy_suggestion_for(declaration->name, &t->project->diagnostics);
        cy_suggest_fields(&near, t->parent->shape.variables, t->parent->shape.variable_count);
        cy_turn_refuse(t, "unknown-variable", place,
                       "%s is given a default, but %s inherits no such variable%s", declaration->name,
                       t->asset->blueprint->name, near.hint);
    }
    return inherited ? *inherited : (cy_field){0};
}

void cy_turn_add_fields(cy_turn *t, cy_turn_fields *list, const cy_declarations *declarations,
                        cy_place place) {
    CY_EACH (const cy_declaration, declaration, *declarations) {
        cy_field field = field_of(t, declaration, place);
        if (!field.type)
            continue;
        field.literal = default_of(t, declaration, field.type, place);
        t->is_broken |= !CY_PUSH(&t->arena.heap, *list, field);
    }
}

static void declare_enum(cy_turn *t) {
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
        blueprint->name,     t->asset->path, cy_turn_origin(t), enumerators, blueprint->variables.count,
        former_type_names(t)};
    if (!cy_registry_add_enum(t->scope.registry, &def, &t->problem))
        cy_turn_refuse_definition(t);
}

static void declare_struct(cy_turn *t) {
    const cy_blueprint *blueprint = t->asset->blueprint;
    cy_turn_fields members = {0};
    cy_turn_add_fields(t, &members, &blueprint->variables, cy_turn_place(t));
    cy_struct_def def = {blueprint->name, t->asset->path, cy_turn_origin(t),
                         members.items,   members.count,  .former_names = former_type_names(t)};
    if (!t->is_broken && !cy_registry_add_struct(t->scope.registry, &def, &t->problem))
        cy_turn_refuse_definition(t);
}

static void declare(cy_project *project, cy_asset *asset, const cy_turn *outer) {
    if (asset->state != CY_ASSET_LOADED)
        return;
    asset->state = CY_ASSET_DECLARING;
    cy_turn t = {project, asset, outer, outer ? outer->depth + 1 : 0, cy_project_scope(project, asset)};
    cy_arena_init(&t.arena, &project->world->heap);
    t.problem.heap = &t.arena.heap;
    cy_table *outer_log = cy_registry_log_lookups(t.scope.registry, &asset->lookups[CY_PHASE_DECLARE]);
    if (asset->cls)
        cy_turn_declare_class(&t);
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
