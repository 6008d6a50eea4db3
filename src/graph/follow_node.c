// One node follows what is declared. A pasted one changes as little as it can: its slots are first given
// whatever its pins say that no declaration contradicts.
#include "graph/edit.h"
#include "graph/literals.h"
#include "graph/matching.h"
#include "graph/rebuild.h"
#include "types/span.h"

static const cy_type *target_type(const cy_scope *scope, const cy_node *node) {
    return node->cls->targets_type && node->target.name
               ? cy_registry_find_type(scope->registry, node->target.name)
               : NULL;
}

cy_reference cy_node_declared_target(const cy_scope *scope, const cy_node *node) {
    cy_reference target = node->target, none = {0};
    cy_role role = node->cls->role;
    if (!target.name)
        return none;
    if (node->cls->targets_type) {
        const cy_type *type = target_type(scope, node);
        return cy_type_is_declared(type) ? cy_reference_renamed(target, NULL, type->name) : none;
    }
    if (role == CY_ROLE_CALL) {
        const cy_function *function = cy_scope_find_function(scope, &target);
        bool is_declared = function && !function->def && !(function->flags & CY_FUNCTION_EXTERNAL) &&
                           !cy_function_stands_in(function, node) &&
                           !(function->cls && function->cls->shape.origin == CY_ORIGIN_INFERRED);
        return is_declared ? cy_reference_renamed(target, function->id, function->name) : none;
    }
    if (!cy_role_is_variable(role))
        return none;
    const cy_declaration *local = target.is_local ? cy_graph_find_local(node->graph, &target) : NULL;
    if (local)
        return local->flags & CY_FIELD_INFERRED ? none : cy_reference_renamed(target, local->id, local->name);
    const cy_field *variable = target.is_local ? NULL : cy_scope_find_variable(scope, &target);
    const cy_class *cls = cy_scope_find_owner(scope, &target);
    if (!variable || variable->flags & CY_FIELD_INFERRED ||
        cy_class_variable_owner(cls, variable)->shape.origin == CY_ORIGIN_NATIVE)
        return none;
    return cy_reference_renamed(target, variable->id, variable->name);
}

// A node made here has nothing but what its class describes, unless its pins are what a type was inferred
// from.
static bool is_derived(const cy_scope *scope, const cy_node *node) {
    cy_role role = node->cls->role;
    if (node->unreal_class)
        return false;
    if (role == CY_ROLE_CALL || cy_role_is_variable(role) || (node->cls->targets_type && node->target.name))
        return cy_node_declared_target(scope, node).name != NULL;
    CY_EACH (const cy_pin, pin, node->pins)
        if (pin->flags & CY_PIN_PICKS_CLASS)
            return true;
    return role == CY_ROLE_ENTRY || role == CY_ROLE_RESULT || role == CY_ROLE_INSTANCE ||
           (node->target.name && !node->cls->resolve);
}

static bool may_have_parts(const cy_node *node) {
    CY_EACH (const cy_pin, pin, node->pins)
        if (!cy_pin_is_top_level(pin))
            return true;
    return false;
}

// The slots of a node that keeps its pins

static bool is_target(const cy_pin_spec *spec) {
    return spec->direction == CY_INPUT && !spec->is_declared && cy_equal(spec->name, "self");
}

// The pin for a variable, or for the whole of a struct, bears the name that its target had then.
static void claim_value(cy_matching *matching, cy_pin_slot *slot) {
    CY_EACH (cy_pin, pin, matching->node->pins) {
        cy_pin_spec spec = cy_pin_spec_of(pin);
        if (!slot->pin && cy_pin_is_top_level(pin) && !is_target(&spec) &&
            !cy_matching_is_claimed(matching, pin))
            cy_matching_claim(matching, slot, pin);
    }
}

// Whether a pin that met no slot stood for a member, parameter or enumerator.
static bool was_declared(const cy_matching *matching, const cy_pin *pin) {
    const cy_node *node = matching->node;
    const cy_type *type = target_type(matching->plan.scope, node);
    cy_pin_spec spec = cy_pin_spec_of(pin);
    if ((pin->flags & CY_PIN_HIDDEN && !pin->parts.count) || is_target(&spec))
        return false;
    if (!type || type->kind == CY_KIND_STRUCT)
        return (type || node->cls->role == CY_ROLE_CALL) && !cy_pin_is_exec(pin);
    if (cy_pin_is_exec(pin))
        return pin->direction == CY_OUTPUT && !cy_equal(pin->name, "Default");
    return pin->direction == CY_INPUT;
}

static void add_slots_for_other_pins(cy_matching *matching, bool has_declaration) {
    CY_EACH (cy_pin, pin, matching->node->pins) {
        if (!cy_pin_is_top_level(pin) || cy_matching_is_claimed(matching, pin) ||
            (has_declaration && was_declared(matching, pin)))
            continue;
        cy_pin_slot *slot = cy_matching_add_slot(matching, cy_pin_spec_of(pin));
        if (slot)
            cy_matching_claim(matching, slot, pin);
    }
}

static void begin_slots(cy_matching *matching, const cy_scope *scope, cy_node *node) {
    // A Select may number its options although its index is an enum.
    bool has_declaration =
        cy_node_declared_target(scope, node).name && !(node->cls->series && cy_node_input(node, "Option 0"));
    if (has_declaration && (!cy_matching_begin(matching, scope, node) || matching->plan.has_series)) {
        cy_matching_end(matching);
        has_declaration = false;
    }
    if (!has_declaration)
        cy_matching_begin_empty(matching, scope, node);
    matching->keeps_pins = true;
    CY_EACH (cy_pin_slot, slot, matching->slots) {
        slot->follows = !is_target(&slot->spec);
        if (!slot->spec.is_declared && cy_equal(slot->spec.id, "value"))
            claim_value(matching, slot);
    }
    add_slots_for_other_pins(matching, has_declaration);
}

// What the pins keep

typedef struct keeper {
    cy_matching *matching;
    const cy_scope *scope;
    cy_arena *arena;
    cy_blueprint *blueprint;
    cy_table switched_off; // The members that Unreal's details panel hides, by label
} keeper;

static cy_key label_key(cy_span name) {
    return cy_key_of_folded(name.chars, name.length);
}

// ShowPinForProperties(0)=(PropertyName="Count_2_<GUID>",bShowPin=True,...)
static void list_switched_off(keeper *work, const cy_type *type) {
    CY_EACH (const cy_property, property, work->matching->node->properties) {
        cy_span fields = cy_span_of(property->value);
        if (!type || !cy_starts_with(property->key, "ShowPinForProperties") || !cy_span_unwrap(&fields))
            continue;
        cy_text name = {.heap = &work->arena->heap};
        bool is_shown = false;
        while (fields.length) {
            cy_span value = cy_span_take(&fields, ','), key = cy_span_take(&value, '=');
            is_shown |= cy_span_is(key, "bShowPin") && cy_span_is_folded(value, "True");
            if (cy_span_is(key, "PropertyName"))
                cy_text_add_unquoted(&name, value);
        }
        const cy_field *member = is_shown ? NULL : cy_type_find_member(type, NULL, cy_text_string(&name));
        if (member)
            cy_table_put(&work->arena->heap, &work->switched_off, label_key(cy_span_of(member->name)),
                         member);
    }
}

// Unreal's `_12_<GUID>` stays.
static void keep_name(keeper *work, cy_pin_slot *slot) {
    const cy_pin *pin = slot->pin;
    const cy_pin_slot *whole = slot->parent;
    bool is_whole_renamed = whole && (!whole->pin || !cy_equal(whole->pin->name, whole->spec.name));
    if (pin && !slot->follows && !is_whole_renamed) {
        slot->spec.name = pin->name;
        return;
    }
    const char *ending = pin ? pin->name + cy_member_label_length(pin->name) : "";
    size_t length = *ending ? cy_member_label_length(slot->own_name) : strlen(slot->own_name);
    const char *name = cy_arena_format(work->arena, "%s%s%.*s%s", whole ? whole->spec.name : "",
                                       whole ? "_" : "", (int)length, slot->own_name, ending);
    if (name)
        slot->spec.name = pin && cy_equal_folded(name, pin->name) ? pin->name : name;
}

// A member's pin has just its type. For any other, a float will do for a double.
static void keep_type(const keeper *work, cy_pin_slot *slot, bool is_member) {
    const cy_type_ref *own = slot->pin->type;
    const cy_type *has = cy_scope_resolve(work->scope, own),
                  *wants = cy_scope_resolve(work->scope, slot->spec.type);
    bool will_do = has && wants && cy_type_accepts(has, wants) && cy_type_accepts(wants, has);
    if (!slot->follows || has == wants || (will_do && !is_member))
        slot->spec.type = own;
}

static bool overrides_default(const keeper *work, const cy_pin *pin) {
    const char *usual = pin->default_literal;
    if (!pin->literal || !usual || !*usual)
        return pin->literal && *pin->literal;
    return !cy_literals_agree(work->scope->registry, work->arena, cy_scope_resolve(work->scope, pin->type),
                              pin->literal, usual);
}

// A pasted input always spells its value out, so it is no override while it equals the old default.
static void follow_default(keeper *work, cy_pin_slot *slot, bool is_member) {
    cy_pin *pin = slot->pin;
    cy_registry *registry = work->scope->registry;
    const cy_type *type = cy_scope_resolve(work->scope, slot->spec.type);
    if (!slot->follows || !slot->spec.is_declared || pin->direction == CY_OUTPUT ||
        cy_literals_agree(registry, work->arena, type, pin->default_literal, slot->spec.literal)) {
        slot->spec.literal = pin->default_literal;
        return;
    }
    if (pin->node->unreal_class && (is_member || pin->default_literal) && !pin->links.count &&
        !pin->parts.count && !overrides_default(work, pin))
        cy_edit_set_string(work->blueprint, &pin->literal, slot->spec.literal ? slot->spec.literal : "");
}

static bool is_wanted(const keeper *work, const cy_pin_slot *slot) {
    const cy_pin_spec *spec = &slot->spec;
    return slot->pin || slot->parent || slot->is_split ||
           (spec->is_declared && !(spec->flags & CY_PIN_HIDDEN) &&
            !cy_table_get(&work->switched_off, label_key(cy_span_of(spec->name))));
}

static void keep_slots(keeper *work, cy_slots *slots, const cy_type *owner) {
    uint32_t kept = 0;
    CY_EACH (cy_pin_slot, slot, *slots) {
        if (!is_wanted(work, slot))
            continue;
        slots->items[kept++] = slot;
        const cy_pin *pin = slot->pin;
        keep_name(work, slot);
        if (pin) {
            bool is_member = slot->spec.is_declared && cy_type_is_declared(owner);
            keep_type(work, slot, is_member);
            follow_default(work, slot, is_member);
            slot->spec.flags =
                pin->flags & ~(uint32_t)(CY_PIN_ORPHANED | (pin->parts.count ? CY_PIN_HIDDEN : 0));
            slot->pattern = slot->follows ? slot->pattern : pin->pattern;
            if (!cy_equal(pin->name, slot->spec.name))
                cy_edit_set_property(work->blueprint, &slot->pin->properties, "PinFriendlyName", NULL);
        }
        if (slot->is_split)
            keep_slots(work, &slot->parts, slot->members.type);
    }
    slots->count = kept;
}

// So that a pin which has gone is no orphan merely for spelling out its default.
static void forget_spelled_defaults(keeper *work) {
    CY_EACH (cy_pin, pin, work->matching->node->pins)
        if (!cy_matching_is_claimed(work->matching, pin) && !(pin->flags & CY_PIN_ORPHANED) &&
            pin->node->unreal_class &&
            cy_literals_agree(work->scope->registry, work->arena, cy_scope_resolve(work->scope, pin->type),
                              pin->literal, pin->default_literal))
            cy_edit_set_string(work->blueprint, &pin->literal, NULL);
}

// Whether the slots have the node's pins, with the declared ones of each direction in the same order.
static bool is_in_order(keeper *work, const cy_slots *slots, const cy_pins *pins) {
    uint32_t next[2] = {0};
    CY_EACH (const cy_pin_slot, slot, *slots) {
        if (!slot->pin || slot->merged.count || slot->pin->flags & CY_PIN_ORPHANED ||
            (slot->is_split && !is_in_order(work, &slot->parts, &slot->pin->parts)))
            return false;
        uint32_t *at = &next[slot->spec.direction];
        while (slot->spec.is_declared && *at < pins->count && pins->items[*at] != slot->pin)
            ++*at;
        if (*at == pins->count)
            return false;
    }
    return true;
}

static bool loses_a_pin(const cy_matching *matching) {
    CY_EACH (const cy_pin, pin, matching->node->pins)
        if (!cy_matching_is_claimed(matching, pin) && !(pin->flags & CY_PIN_ORPHANED))
            return true;
    return false;
}

// Unreal's own lists of the members or enumerators. The writer makes them afresh.
static void forget_lists(keeper *work) {
    cy_node *node = work->matching->node;
    cy_properties kept = {0};
    CY_EACH (cy_property, property, node->properties) {
        bool is_shown = cy_starts_with(property->key, "ShowPinForProperties") && !work->switched_off.count;
        if (!is_shown && !cy_starts_with(property->key, "EnumEntries") &&
            !cy_starts_with(property->key, "EnumEntryFriendlyNames") &&
            !CY_PUSH(&work->arena->heap, kept, property))
            return;
    }
    cy_edit_replace_all(work->blueprint, &node->properties, kept.items, kept.count);
}

static bool renames_a_pin(const cy_slots *slots) {
    CY_EACH (const cy_pin_slot, slot, *slots)
        if (slot->pin && slot->spec.is_declared && !cy_equal(slot->pin->name, slot->spec.name))
            return true;
    return false;
}

static void keep_and_apply(cy_matching *matching) {
    cy_node *node = matching->node;
    keeper work = {matching, matching->plan.scope, &matching->plan.arena, node->graph->blueprint};
    const cy_type *type = target_type(work.scope, node);
    cy_matching_place_loose_pins(matching);
    list_switched_off(&work, type);
    keep_slots(&work, &matching->slots, type);
    forget_spelled_defaults(&work);
    matching->keeps_order = is_in_order(&work, &matching->slots, &node->pins) && !loses_a_pin(matching);
    if (cy_type_is_declared(type) && (!matching->keeps_order || renames_a_pin(&matching->slots)))
        forget_lists(&work);
    cy_matching_apply(matching);
}

// Members that have gone, or changed their type

static void widen_to_arrays(cy_matching *matching, const cy_slots *slots, const cy_type *owner) {
    const cy_scope *scope = matching->plan.scope;
    CY_EACH (const cy_pin_slot, slot, *slots) {
        cy_pin *pin = slot->pin;
        bool may_widen = pin && pin->literal && pin->type->container == CY_ARRAY_OF &&
                         slot->spec.is_declared && cy_type_is_declared(owner);
        const cy_type *type = may_widen ? cy_scope_resolve(scope, pin->type) : NULL;
        if (type)
            cy_edit_set_string(
                pin->node->graph->blueprint, &pin->literal,
                cy_literal_as_array(scope->registry, &matching->plan.arena, type, pin->literal));
        if (slot->is_split)
            widen_to_arrays(matching, &slot->parts, slot->members.type);
    }
}

static bool names_a_member(cy_matching *matching, const cy_pin *pin) {
    const cy_node *node = pin->node;
    const cy_type *type = target_type(matching->plan.scope, node);
    cy_direction members = node->cls->role == CY_ROLE_BREAK ? CY_OUTPUT : CY_INPUT;
    if (cy_pin_is_exec(pin))
        return false;
    if (cy_type_is_declared(type) && type->kind == CY_KIND_STRUCT && pin->direction == members)
        return true;
    for (const char *stop = strchr(pin->id, '.'); stop; stop = strchr(stop + 1, '.')) {
        const cy_pin_slot *whole = cy_matching_find(matching, pin, pin->id, (size_t)(stop - pin->id));
        type = whole ? cy_scope_resolve(matching->plan.scope, whole->spec.type) : NULL;
        if (type)
            return cy_type_is_declared(type) && type->kind == CY_KIND_STRUCT;
    }
    return false;
}

// A file names the pins that it uses and no more, so it cannot tell a misspelt member from one that has gone.
static void adopt_mentions(cy_matching *matching) {
    cy_node *node = matching->node;
    CY_EACH (cy_pin, pin, node->pins)
        if (cy_pin_is_only_mentioned(pin) && *pin->id && names_a_member(matching, pin) &&
            cy_edit_set_type(node->graph->blueprint, &pin->pattern, pin->type))
            CY_EDIT_SET(node->graph->blueprint, bool, node->is_stale_in_file, true);
}

bool cy_node_follow(const cy_scope *scope, cy_node *node) {
    cy_matching matching;
    if (is_derived(scope, node)) {
        if (!cy_matching_begin(&matching, scope, node))
            return cy_matching_end(&matching);
        cy_matching_continue(&matching);
        cy_matching_apply(&matching);
    } else if (!cy_node_has_placeholders(node) &&
               (may_have_parts(node) || cy_node_declared_target(scope, node).name)) {
        begin_slots(&matching, scope, node);
        cy_matching_continue(&matching);
        keep_and_apply(&matching);
    } else {
        return true;
    }
    widen_to_arrays(&matching, &matching.slots, target_type(scope, node));
    adopt_mentions(&matching);
    return cy_matching_end(&matching);
}
