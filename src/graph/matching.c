#include "graph/matching.h"

#include "base/limits.h"
#include "graph/edit.h"
#include "graph/literals.h"

#include <string.h>

static cy_heap *heap_of(cy_matching *matching) {
    return &matching->plan.arena.heap;
}

// The index

// Execution pins never meet data pins, but a reroute's pins may be either.
static unsigned sort_of(const cy_matching *matching, cy_direction direction, const cy_type_ref *type) {
    return direction * 2U + (type->item.kind == CY_KIND_EXEC && matching->node->cls->role != CY_ROLE_REROUTE);
}

static bool is_same_sort(const cy_matching *matching, const cy_pin_slot *slot, const cy_pin *pin) {
    return sort_of(matching, slot->spec.direction, slot->spec.type) ==
           sort_of(matching, pin->direction, pin->type);
}

// Among the parts of `parent`, or at the top if that is NULL.
typedef struct family {
    const cy_pin_slot *parent;
    unsigned sort;
} family;

static family family_for(const cy_matching *matching, const cy_pin_slot *parent, const cy_pin *pin) {
    return (family){parent, sort_of(matching, pin->direction, pin->type)};
}

static cy_key key_in(family among, bool is_name, const char *chars, size_t length) {
    return cy_key_join(cy_key_join(cy_key_of_pointer(among.parent), among.sort * 2U + is_name),
                       is_name ? cy_key_of_folded(chars, length) : cy_key_of_bytes(chars, length));
}

static cy_key former_key(family among, const char *chars, size_t length) {
    return cy_key_mix(key_in(among, true, chars, length));
}

static void index_slot(cy_matching *matching, cy_key key, const cy_pin_slot *slot) {
    if (!cy_table_get(&matching->index, key))
        cy_table_put(heap_of(matching), &matching->index, key, slot);
}

static cy_pin_slot *add_slot(cy_matching *matching, cy_pin_slot *parent, cy_pin_spec spec, const char *id,
                             const char *name) {
    cy_slots *list = parent ? &parent->parts : &matching->slots;
    cy_pin_slot *slot = spec.type ? CY_NEW(&matching->plan.arena, cy_pin_slot) : NULL;
    if (!slot || !CY_PUSH(heap_of(matching), *list, slot))
        return NULL;
    slot->spec = spec;
    slot->pattern = cy_type_ref_has_wildcard(spec.type) ? spec.type : NULL;
    slot->parent = parent;
    slot->own_name = name;
    family among = {parent, sort_of(matching, spec.direction, spec.type)};
    index_slot(matching, key_in(among, false, id, strlen(id)), slot);
    index_slot(matching, key_in(among, true, name, strlen(name)), slot);
    index_slot(matching, key_in(among, true, name, cy_member_label_length(name)), slot);
    for (const char *const *former = spec.former_names; former && *former; former++)
        index_slot(matching, former_key(among, *former, strlen(*former)), slot);
    // A declaration that has been renamed may have kept its first name as its id.
    if (spec.is_declared)
        index_slot(matching, former_key(among, id, strlen(id)), slot);
    return slot;
}

cy_pin_slot *cy_matching_add_slot(cy_matching *matching, cy_pin_spec spec) {
    return add_slot(matching, NULL, spec, spec.id, spec.name);
}

static cy_pin_slot *find_by_id(const cy_matching *matching, family among, const char *id) {
    return cy_table_get(&matching->index, key_in(among, false, id, strlen(id)));
}

static cy_pin_slot *find_by_name(const cy_matching *matching, family among, const char *name) {
    cy_pin_slot *slot = cy_table_get(&matching->index, key_in(among, true, name, strlen(name)));
    size_t length = cy_member_label_length(name);
    slot = slot ? slot : cy_table_get(&matching->index, key_in(among, true, name, length));
    return slot ? slot : cy_table_get(&matching->index, former_key(among, name, length));
}

static cy_pin_slot *find_prefix(const cy_matching *matching, family among, const char *chars, size_t length) {
    cy_pin_slot *slot = cy_table_get(&matching->index, key_in(among, false, chars, length));
    return slot ? slot : cy_table_get(&matching->index, key_in(among, true, chars, length));
}

cy_pin_slot *cy_matching_find(const cy_matching *matching, const cy_pin *like, const char *chars,
                              size_t length) {
    family among = family_for(matching, NULL, like);
    cy_pin_slot *slot = find_prefix(matching, among, chars, length);
    return slot || chars[length] ? slot : find_by_name(matching, among, chars);
}

// Claims

static bool terminal_follows(const cy_terminal *terminal, const cy_terminal *pattern) {
    return pattern->kind == CY_KIND_WILDCARD ||
           cy_type_ref_equal(&(cy_type_ref){.item = *terminal}, &(cy_type_ref){.item = *pattern});
}

// Whether `type` is `pattern` with at least one wildcard filled in.
static bool is_resolution(const cy_type_ref *type, const cy_type_ref *pattern) {
    if (pattern->container == CY_SINGLE)
        return !cy_type_ref_has_wildcard(type);
    bool is_map = pattern->container == CY_MAP_OF;
    return type->container == pattern->container && terminal_follows(&type->item, &pattern->item) &&
           (!is_map || terminal_follows(&type->value, &pattern->value)) &&
           (type->item.kind != CY_KIND_WILDCARD || (is_map && type->value.kind != CY_KIND_WILDCARD));
}

void cy_matching_claim(cy_matching *matching, cy_pin_slot *slot, cy_pin *pin) {
    if (!is_same_sort(matching, slot, pin) ||
        !cy_table_put(heap_of(matching), &matching->claimed, cy_key_of_pointer(pin), slot))
        return;
    if (slot->spec.type == slot->pattern && is_resolution(pin->type, slot->pattern))
        slot->spec.type = pin->type;
    slot->is_wired |= pin->links.count > 0;
    if (slot->pin)
        (void)CY_PUSH(heap_of(matching), slot->merged, pin);
    else
        slot->pin = pin;
}

bool cy_matching_is_claimed(const cy_matching *matching, const cy_pin *pin) {
    return cy_table_get(&matching->claimed, cy_key_of_pointer(pin));
}

// The node's own pins, or the parts of the pin in `parent`. Every id has its turn before any name.
static void match_pins(cy_matching *matching, const cy_pin_slot *parent) {
    const cy_pin *whole = parent ? parent->pin : NULL;
    const cy_pins *pins = whole ? &whole->parts : &matching->node->pins;
    for (int by_name = 0; by_name < 2; by_name++) {
        CY_EACH (cy_pin, pin, *pins) {
            if (pin->parent != whole || pin->flags & (CY_PIN_PLACEHOLDER | CY_PIN_ORPHANED) ||
                cy_matching_is_claimed(matching, pin))
                continue;
            family among = family_for(matching, parent, pin);
            cy_pin_slot *slot =
                by_name ? find_by_name(matching, among, whole ? cy_part_member_name(pin) : pin->name)
                        : find_by_id(matching, among, whole ? cy_part_member_id(pin) : pin->id);
            if (slot && !slot->pin)
                cy_matching_claim(matching, slot, pin);
        }
    }
}

// Split pins

// While nobody declares a struct, the parts that its pin has are all that is known of it.
static void mirror_parts(cy_matching *matching, cy_pin_slot *slot) {
    CY_EACH (cy_pin, part, slot->pin->parts) {
        cy_pin_spec spec = cy_pin_spec_of(part);
        const char *id = cy_part_member_id(part), *name = cy_part_member_name(part);
        if (!(part->flags & CY_PIN_ORPHANED) &&
            cy_part_name(&matching->plan.arena, &spec, &slot->spec, id, name))
            add_slot(matching, slot, spec, id, name);
    }
}

// Any other struct's parts stay as they were pasted, unless its type or its default is now another.
static bool keeps_parts(const cy_matching *matching, const cy_pin_slot *slot) {
    const cy_type *type = cy_scope_resolve(matching->plan.scope, slot->spec.type);
    if (!matching->keeps_pins || !slot->pin || cy_type_is_declared(type))
        return false;
    bool has_default = slot->spec.literal && type && type->origin == CY_ORIGIN_NATIVE;
    return !slot->follows || (!has_default && cy_type_ref_equal(slot->pin->type, slot->spec.type));
}

// Whether the slot can be split.
static bool expand(cy_matching *matching, cy_pin_slot *slot) {
    if (!slot->is_expanded && keeps_parts(matching, slot)) {
        slot->is_expanded = true;
        mirror_parts(matching, slot);
    } else if (!slot->is_expanded) {
        slot->is_expanded = true;
        cy_parts *members = &slot->members;
        cy_parts_of(members, matching->plan.scope, &matching->plan.arena, &slot->spec);
        for (uint32_t i = 0; i < members->count; i++) {
            const cy_part *part = &members->items[i];
            cy_pin_slot *added = add_slot(matching, slot, part->spec, part->field->id, part->field->name);
            if (added)
                added->follows = true;
        }
        if (slot->pin && (!members->type || members->type->kind == CY_KIND_WILDCARD))
            mirror_parts(matching, slot);
    }
    return slot->parts.count > 0;
}

static void match_parts(cy_matching *matching, cy_pin_slot *slot) {
    if (!slot->pin || !slot->pin->parts.count || !expand(matching, slot))
        return;
    slot->is_split = true;
    match_pins(matching, slot);
    CY_EACH (cy_pin_slot, part, slot->parts)
        match_parts(matching, part);
}

// Placeholders, orphans, and pins that are about to become orphans

static cy_pin_slot *first_fitting(const cy_matching *matching, const cy_pin *pin) {
    CY_EACH (cy_pin_slot, slot, matching->slots)
        if (is_same_sort(matching, slot, pin) && !(slot->spec.flags & CY_PIN_HIDDEN) &&
            (pin->direction == CY_OUTPUT || !cy_equal(slot->spec.name, "self")))
            return slot;
    return NULL;
}

static cy_pin_slot *find_whole_of_path(cy_matching *matching, family among, const char *path, size_t length) {
    cy_pin_slot *slot = find_prefix(matching, among, path, length);
    const char *name = slot ? NULL : cy_arena_chars(&matching->plan.arena, path, length);
    return name ? find_by_name(matching, among, name) : slot;
}

// A path is a pin and then its members, joined as in a part's id or as in its name. Names may hold the same
// separators, so each is tried, until `tries` runs out.
static cy_pin_slot *follow(cy_matching *matching, family among, const char *path, unsigned *tries) {
    cy_pin_slot *found = find_by_id(matching, among, path);
    found = found ? found : find_by_name(matching, among, path);
    for (const char *at = strpbrk(path, "._"); !found && at && *tries; at = strpbrk(at + 1, "._")) {
        --*tries;
        cy_pin_slot *whole = find_whole_of_path(matching, among, path, (size_t)(at - path));
        bool is_fed = whole && whole->is_wired && whole->spec.direction == CY_INPUT;
        if (whole && !is_fed && expand(matching, whole))
            found = follow(matching, (family){whole, among.sort}, at + 1, tries);
    }
    return found;
}

static cy_pin_slot *find_whole(const cy_matching *matching, const cy_pin *pin) {
    family among = family_for(matching, NULL, pin);
    if (!*pin->id)
        return first_fitting(matching, pin);
    cy_pin_slot *slot = find_by_id(matching, among, pin->id);
    return slot ? slot : find_by_name(matching, among, pin->name);
}

static cy_pin_slot *find_part(cy_matching *matching, const cy_pin *pin) {
    family among = family_for(matching, NULL, pin);
    unsigned tries = 4 * CY_MAX_NESTING;
    cy_pin_slot *slot = follow(matching, among, pin->id, &tries);
    return slot || pin->id == pin->name ? slot : follow(matching, among, pin->name, &tries);
}

// Placeholders that name one pin are that pin. An orphan must not spoil a pin that is in use.
static bool has_room(const cy_pin_slot *slot, const cy_pin *pin) {
    if (pin->flags & CY_PIN_PLACEHOLDER || !slot->pin)
        return true;
    bool takes_many = (pin->direction == CY_INPUT) == cy_pin_is_exec(pin);
    if (takes_many)
        return true;
    return !slot->pin->parts.count && !(slot->is_wired && pin->links.count) &&
           !(slot->pin->literal && pin->literal);
}

void cy_matching_place_loose_pins(cy_matching *matching) {
    for (int as_part = 0; as_part < 2; as_part++) {
        CY_EACH (cy_pin, pin, matching->node->pins) {
            if (cy_matching_is_claimed(matching, pin))
                continue;
            cy_pin_slot *slot = as_part ? find_part(matching, pin) : find_whole(matching, pin);
            if (!slot || !has_room(slot, pin) || (matching->keeps_pins && !slot->follows))
                continue;
            cy_matching_claim(matching, slot, pin);
            if (pin->flags & CY_PIN_TO_SPLIT && !slot->is_wired && expand(matching, slot))
                slot->is_split = true;
            for (cy_pin_slot *whole = slot->parent; whole; whole = whole->parent)
                whole->is_split = true;
        }
    }
}

// The steps

void cy_matching_begin_empty(cy_matching *matching, const cy_scope *scope, cy_node *node) {
    *matching = (cy_matching){.plan = {.scope = scope}, .node = node};
    cy_arena_init(&matching->plan.arena, node->graph->blueprint->arena.parent);
}

bool cy_matching_begin(cy_matching *matching, const cy_scope *scope, cy_node *node) {
    cy_matching_begin_empty(matching, scope, node);
    cy_plan *plan = &matching->plan;
    if (!node->cls || !node->cls->describe || !node->cls->describe(plan, node))
        return false;
    plan->has_series = plan->has_series && node->cls->series;
    for (uint32_t i = 0; i < plan->specs.count; i++)
        cy_matching_add_slot(matching, plan->specs.items[i]);
    match_pins(matching, NULL);
    if (plan->has_series)
        cy_matching_list_series(matching);
    return !plan->arena.heap.failed;
}

static void reverse(cy_slots *slots, uint32_t first, uint32_t end) {
    for (; first + 1 < end; first++, end--) {
        cy_pin_slot *slot = slots->items[first];
        slots->items[first] = slots->items[end - 1];
        slots->items[end - 1] = slot;
    }
}

void cy_matching_continue(cy_matching *matching) {
    cy_slots *slots = &matching->slots;
    if (matching->plan.has_series) {
        uint32_t fixed = slots->count;
        cy_matching_add_series(matching);
        // The series changes places with the fixed pins that follow it.
        reverse(slots, matching->plan.series_at, fixed);
        reverse(slots, fixed, slots->count);
        reverse(slots, matching->plan.series_at, slots->count);
    }
    CY_EACH (cy_pin_slot, slot, *slots)
        match_parts(matching, slot);
}

bool cy_matching_end(cy_matching *matching) {
    return cy_edit_free_scratch(matching->node->graph->blueprint, &matching->plan.arena);
}
