// Variables, members, enumerators, parameters and locals, together with whatever must agree with them.
#include "graph/edit.h"
#include "graph/literals.h"
#include "review/refactor.h"
#include "types/literal.h"
#include "types/span.h"

// One list that an edit is made in.
typedef struct twin {
    cy_scope scope;
    cy_section section;
    cy_graph *graph;
} twin;

typedef CY_LIST(twin *) twins;

static bool is_variables(cy_signature_part part) {
    return part.section.list == &part.section.blueprint->variables;
}

static bool is_outputs(cy_signature_part part) {
    return part.section.graph && part.section.list == &part.section.graph->outputs;
}

static uint32_t position_of(cy_signature_part part, const cy_declaration *declaration) {
    uint32_t index = 0;
    while (part.section.list->items[index] != declaration)
        index++;
    return index;
}

static bool add_twin(cy_refactor *r, twins *list, twin like) {
    twin *copy = CY_NEW(r->arena, twin);
    if (copy)
        *copy = like;
    return copy && CY_PUSH(&r->arena->heap, *list, copy);
}

// The section itself comes first. An Event node that lists no parameters takes those that it inherits.
static bool find_twins(cy_refactor *r, cy_signature_part part, twins *list) {
    const cy_graph *graph = part.section.graph;
    cy_subject function = part.event ? cy_subject_of_node(&r->scope, part.event)
                          : graph && part.section.list != &graph->locals
                              ? cy_subject_of_graph(&r->scope, graph)
                              : (cy_subject){0};
    cy_spots spots = {0};
    if (!add_twin(r, list, (twin){r->scope, part.section, (cy_graph *)graph}) ||
        !cy_refactor_find_definitions(r, &function, &spots))
        return false;
    CY_EACH (const cy_spot, spot, spots) {
        cy_node *event = spot->node;
        if (event && (is_outputs(part) || (!event->parameters.count && cy_equal(event->cls->name, "Event"))))
            continue;
        cy_graph *own = event ? NULL : spot->graph;
        cy_section section = {spot->asset->blueprint,
                              event              ? &event->parameters
                              : is_outputs(part) ? &own->outputs
                                                 : &own->inputs,
                              own};
        if (section.list != part.section.list && section.list->count == part.section.list->count &&
            !add_twin(r, list, (twin){spot->scope, section, own}))
            return false;
    }
    return true;
}

// Names

// The class itself, or one that inherits from it, which has such a variable other than `own`.
static const cy_class *holder_of(const cy_refactor *r, const char *id, const char *name, const char *own) {
    CY_EACH (const cy_asset, asset, r->project->classes) {
        const cy_field *found = r->scope.self && cy_class_extends(asset->cls, r->scope.self)
                                    ? cy_class_find_variable(asset->cls, id, name)
                                    : NULL;
        if (found && !cy_equal(found->id, own) && (id || cy_equal_folded(found->name, name)))
            return cy_class_variable_owner(asset->cls, found);
    }
    return NULL;
}

// Likewise, for a function or event.
static const cy_class *function_holder_of(const cy_refactor *r, const char *name) {
    CY_EACH (const cy_asset, asset, r->project->classes) {
        const cy_function *found = r->scope.self && cy_class_extends(asset->cls, r->scope.self)
                                       ? cy_class_find_function(asset->cls, NULL, name)
                                       : NULL;
        if (found)
            return found->cls;
    }
    return NULL;
}

// Nodes have these pins besides the declared ones.
static bool is_reserved(cy_signature_part part, const char *name) {
    const cy_graph *graph = part.section.graph;
    if (!part.event && !(graph && (graph->kind == CY_FUNCTION_GRAPH || graph->kind == CY_DISPATCHER_GRAPH)))
        return false;
    return cy_equal_folded(name, "self") || cy_equal_folded(name, "execute") || cy_equal_folded(name, "then");
}

static bool check_name(cy_refactor *r, cy_signature_part part, const char *name, const char *own) {
    if (is_reserved(part, name))
        return cy_explain(r->problem, "the name %s is taken by a pin of every call", name);
    const cy_class *holder = is_variables(part) ? holder_of(r, NULL, name, own) : NULL;
    if (!holder && is_variables(part))
        holder = function_holder_of(r, name);
    return holder ? cy_explain(r->problem, "the name %s is taken in %s", name, holder->name)
                  : cy_refactor_check_name(r, name);
}

static bool is_taken(const cy_refactor *r, cy_signature_part part, const char *name) {
    const cy_graph *graph = part.section.graph;
    if (graph)
        return cy_graph_find_local(graph, &(cy_reference){.name = name}) ||
               cy_declarations_find(part.section.list, NULL, name);
    return cy_declarations_find(part.section.list, name, name) ||
           (is_variables(part) && (holder_of(r, name, name, NULL) || function_holder_of(r, name)));
}

static const char *fresh_declaration_name(cy_refactor *r, cy_signature_part part) {
    const cy_graph *graph = part.section.graph;
    const char *stem = r->blueprint->kind == CY_BLUEPRINT_ENUM        ? "NewEnumerator"
                       : is_variables(part)                           ? "NewVar"
                       : graph && part.section.list == &graph->locals ? "NewLocalVar"
                                                                      : "NewParam";
    const char *name = stem;
    for (uint32_t i = 1; name && is_taken(r, part, name); i++)
        name = cy_refactor_numbered(r, stem, i);
    return name;
}

// Defaults

// NULL if the value does not convert.
static const char *converted(cy_refactor *r, const cy_type *to, const cy_type *from, const char *literal) {
    cy_registry *registry = r->scope.registry;
    if (!to || !literal || to->kind >= CY_KIND_EXEC)
        return NULL;
    if (!from || !cy_value_converts(to, from) || from->kind == CY_KIND_ENUM || to->kind == CY_KIND_CLASS) {
        literal = cy_literal_as_array(registry, r->arena, to, literal);
        return to->kind != CY_KIND_OBJECT && cy_literal_fits(registry, to, literal, NULL) ? literal : NULL;
    }
    cy_heap *heap = cy_registry_heap(registry);
    void *old = cy_arena_alloc(r->arena, 1, from->size + 1),
         *value = cy_arena_alloc(r->arena, 1, to->size + 1);
    if (!old || !value)
        return NULL;
    cy_text text = {.heap = &r->arena->heap}, problem = text;
    if (cy_value_parse(registry, from, literal, old, &problem) &&
        cy_value_convert(heap, to, value, from, old))
        cy_value_write(&text, to, value, &(cy_write_options){.exact = true});
    cy_value_destroy(heap, from, old);
    cy_value_destroy(heap, to, value);
    return text.chars;
}

const char *cy_default_key(const cy_class *cls, const char *id, const char *name) {
    return cy_class_find_variable(cls, name, NULL) ? id : name;
}

// With no `type`, the variable is going.
static void follow_default(cy_refactor *r, const cy_spot *spot, const cy_declaration *variable,
                           const cy_type *type) {
    cy_blueprint *child = spot->asset->blueprint;
    cy_declaration *own = spot->declaration;
    const cy_type *was = cy_spot_declared_type(spot);
    const char *literal = type == was ? own->literal : converted(r, type, was, own->literal);
    if (!literal) {
        cy_command_remove_declaration((cy_section){child, &child->variables}, own);
        return;
    }
    cy_edit_set_string(child, &own->id, variable->id);
    cy_edit_set_string(child, &own->name, cy_default_key(spot->scope.self, variable->id, variable->name));
    cy_edit_set_string(child, &own->literal, literal);
}

static cy_spots uses_of(cy_refactor *r, cy_signature_part part, const cy_declaration *declaration) {
    cy_subject subject =
        part.event ? (cy_subject){0} : cy_subject_of_declaration(&r->scope, part.section.graph, declaration);
    return cy_find_uses(r->arena, r->project, &subject);
}

static const char *missing_key(cy_refactor *r, const cy_spot *spot, const cy_subject *subject,
                               const cy_type *type, const cy_field *member, const char *word) {
    (void)spot;
    if (type != subject->type || !member || *word)
        return NULL;
    cy_text key = {.heap = &r->arena->heap};
    cy_text_add_word(&key, member->name, "(),=|\"'\\");
    cy_text_add_char(&key, '=');
    return key.chars;
}

// A literal such as (1,2,3) would mean something else once the members have moved.
static void name_members_in_literals(cy_refactor *r, cy_signature_part part) {
    if (r->blueprint->kind != CY_BLUEPRINT_STRUCT || !part.section.list->count)
        return;
    const cy_declaration *first = part.section.list->items[0];
    cy_subject subject = cy_subject_of_declaration(&r->scope, NULL, first);
    cy_spots uses = uses_of(r, part, first);
    CY_EACH (const cy_spot, spot, uses)
        if (!spot->asset->is_from_loader)
            cy_refactor_literals(r, spot, &subject, missing_key);
}

// The edits

const cy_declaration *cy_refactor_add(cy_refactor *r, cy_signature_part part, cy_declaration like) {
    like.name = like.name ? like.name : fresh_declaration_name(r, part);
    twins list = {0};
    if (!like.name || !check_name(r, part, like.name, NULL) || !find_twins(r, part, &list))
        return NULL;
    cy_declaration *first = NULL;
    CY_EACH (const twin, t, list) {
        cy_declaration *added = cy_command_add_declaration(&t->scope, t->section, &like);
        if (!cy_refactor_check(r, t->section.blueprint, added) ||
            (is_outputs(part) && !cy_refactor_ensure_return(r, &t->scope, t->graph)))
            return NULL;
        first = first ? first : added;
    }
    if (first && is_variables(part) && holder_of(r, first->id, NULL, NULL))
        cy_edit_set_string(r->blueprint, &first->id, cy_blueprint_fresh_id(r->blueprint, like.name));
    return first;
}

static bool change_one(cy_refactor *r, const twin *t, cy_declaration *declaration, cy_declaration like,
                       bool keeps_literal) {
    cy_blueprint *blueprint = t->section.blueprint;
    const char *old_name = declaration->name, *literal = declaration->literal;
    if (like.type && declaration->type && !cy_type_ref_equal(like.type, declaration->type))
        literal = converted(r, cy_scope_resolve(&t->scope, like.type),
                            cy_scope_resolve(&t->scope, declaration->type), literal);
    // An execution pin never becomes a data pin: the old one stays beside the new, as an orphan.
    if (like.type && declaration->type &&
        (like.type->item.kind == CY_KIND_EXEC) != (declaration->type->item.kind == CY_KIND_EXEC))
        cy_edit_set_string(blueprint, &declaration->id, cy_blueprint_fresh_id(blueprint, like.name));
    // One that is kept may be stale, which is no reason to refuse.
    like.literal = keeps_literal ? NULL : like.literal;
    like.flags &= ~(uint32_t)CY_FIELD_INFERRED;
    return cy_refactor_check(r, blueprint,
                             cy_command_change_declaration(&t->scope, t->section, declaration, &like)) &&
           (!keeps_literal || cy_edit_set_string(blueprint, &declaration->literal, literal)) &&
           cy_refactor_note_name(blueprint, &declaration->former_names, old_name, like.name);
}

bool cy_refactor_change(cy_refactor *r, cy_signature_part part, cy_declaration *declaration,
                        cy_declaration like) {
    bool is_renamed = !cy_equal(like.name, declaration->name);
    bool keeps_literal = like.literal == declaration->literal;
    twins list = {0};
    if ((is_renamed && !check_name(r, part, like.name, declaration->id)) || !find_twins(r, part, &list))
        return false;
    cy_spots uses = uses_of(r, part, declaration);
    uint32_t index = position_of(part, declaration);
    CY_EACH (const twin, t, list)
        if (!change_one(r, t, t->section.list->items[index], like, keeps_literal))
            return false;
    CY_EACH (const cy_spot, spot, uses) {
        cy_role role = spot->declaration ? CY_ROLE_PLAIN : spot->node->cls->role;
        if (spot->asset->is_from_loader || !r->scope.self)
            continue;
        if (spot->declaration) {
            follow_default(r, spot, declaration, cy_scope_resolve(&r->scope, declaration->type));
        } else if (is_renamed && cy_role_is_variable(role)) {
            cy_reference target = spot->node->target;
            target.name = declaration->name;
            target.id = cy_equal(declaration->id, target.name) ? NULL : declaration->id;
            cy_edit_set_target(spot->node, target);
        }
    }
    return true;
}

bool cy_refactor_move(cy_refactor *r, cy_signature_part part, const cy_declaration *declaration,
                      uint32_t index) {
    twins list = {0};
    if (!find_twins(r, part, &list))
        return false;
    name_members_in_literals(r, part);
    uint32_t from = position_of(part, declaration);
    CY_EACH (const twin, t, list)
        if (!cy_refactor_check(r, t->section.blueprint,
                               cy_command_move_declaration(t->section, t->section.list->items[from], index)))
            return false;
    return true;
}

bool cy_refactor_remove(cy_refactor *r, cy_signature_part part, const cy_declaration *declaration) {
    twins list = {0};
    if (!find_twins(r, part, &list))
        return false;
    name_members_in_literals(r, part);
    cy_spots uses = r->scope.self ? uses_of(r, part, declaration) : (cy_spots){0};
    CY_EACH (const cy_spot, spot, uses)
        if (spot->declaration && !spot->asset->is_from_loader)
            follow_default(r, spot, declaration, NULL);
    uint32_t index = position_of(part, declaration);
    CY_EACH (const twin, t, list)
        if (!cy_refactor_check(r, t->section.blueprint,
                               cy_command_remove_declaration(t->section, t->section.list->items[index])))
            return false;
    return true;
}
