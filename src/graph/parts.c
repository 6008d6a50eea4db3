#include "graph/parts.h"

#include "types/core_structs.h"
#include "types/literal.h"

#include <string.h>

cy_pin_spec cy_pin_spec_of(const cy_pin *pin) {
    return (cy_pin_spec){pin->direction, pin->name, pin->id, pin->type, pin->default_literal, pin->flags};
}

bool cy_part_name(cy_arena *arena, cy_pin_spec *part, const cy_pin_spec *whole, const char *member_id,
                  const char *member_name) {
    part->id = cy_arena_format(arena, "%s.%s", whole->id, member_id);
    part->name = cy_arena_format(arena, "%s_%s", whole->name, member_name);
    return part->id && part->name;
}

static const char *after(const char *string, const char *prefix) {
    size_t length = strlen(prefix);
    bool follows = cy_starts_with(string, prefix) && (string[length] == '.' || string[length] == '_');
    return follows ? string + length + 1 : string;
}

const char *cy_part_member_id(const cy_pin *part) {
    return after(part->id, part->parent->id);
}

const char *cy_part_member_name(const cy_pin *part) {
    return after(part->name, part->parent->name);
}

// Values

static cy_heap *heap_of(const cy_parts *parts) {
    return cy_registry_heap(parts->scope->registry);
}

static void discard(const cy_parts *parts, const cy_type *type, void *value) {
    if (value)
        cy_value_destroy(heap_of(parts), type, value);
}

// A value to discard, or NULL if the literal spells none.
static void *parse(const cy_parts *parts, const cy_type *type, const char *literal) {
    void *value = cy_arena_alloc(parts->arena, 1, type->size);
    cy_text problem = {.heap = &parts->arena->heap};
    if (!value || cy_value_parse(parts->scope->registry, type, literal ? literal : "", value, &problem))
        return value;
    discard(parts, type, value);
    return NULL;
}

static void *parse_default(const cy_parts *parts) {
    void *value = parse(parts, parts->type, parts->whole_default);
    return value ? value : parse(parts, parts->type, NULL);
}

static const char *spell(const cy_parts *parts, const cy_type *type, const void *value, bool exact) {
    cy_text text = {.heap = &parts->arena->heap};
    cy_value_write(&text, type, value, &(cy_write_options){.exact = exact});
    return cy_text_string(&text);
}

// A Transform shows a Rotator and holds a Quat.
static bool shows_rotation(const cy_field *field, const cy_field *member) {
    return cy_equal(field->type->name, "Rotator") && cy_equal(member->type->name, "Quat");
}

static const char *spell_part(const cy_parts *parts, const cy_part *part, const void *whole) {
    if (!part->member)
        return part->field->literal;
    const void *value = (const char *)whole + part->member->offset;
    if (!shows_rotation(part->field, part->member))
        return spell(parts, part->member->type, value, true);
    // The last digits are the conversion's, not the user's.
    cy_rotator rotator = cy_rotator_from_quat(*(const cy_quat *)value);
    return spell(parts, part->field->type, &rotator, false);
}

static void store_part(const cy_parts *parts, const cy_part *part, void *whole, const char *literal) {
    void *value = parse(parts, part->field->type, literal), *place = (char *)whole + part->member->offset;
    if (value && shows_rotation(part->field, part->member))
        *(cy_quat *)place = cy_quat_from_rotator(*(const cy_rotator *)value);
    else if (value && !cy_value_convert(heap_of(parts), part->member->type, place, part->field->type, value))
        parts->arena->heap.failed = true;
    discard(parts, part->field->type, value);
}

static bool spells_zero(const cy_parts *parts, const cy_type *type, const char *literal) {
    void *value = parse(parts, type, literal), *zero = parse(parts, type, NULL);
    // Comparing the values would ignore the case of strings.
    bool same = value && zero && cy_equal(spell(parts, type, value, true), spell(parts, type, zero, true));
    discard(parts, type, value);
    discard(parts, type, zero);
    return same;
}

// Parts

static bool is_kept_by_a_part(const cy_parts *parts, const cy_field *member) {
    for (uint32_t i = 0; i < parts->count; i++)
        if (parts->items[i].member == member)
            return true;
    return false;
}

// A parameter stands for the member of its name, or else for the next one of its type.
static void pair_with_members(cy_parts *parts) {
    for (cy_part *part = parts->items; part < parts->items + parts->count; part++) {
        const cy_field *member = cy_type_find_member(parts->type, NULL, part->field->name);
        bool fits = member && (cy_value_converts(member->type, part->field->type) ||
                               shows_rotation(part->field, member));
        part->member = fits ? member : NULL;
    }
    for (cy_part *part = parts->items; part < parts->items + parts->count; part++) {
        for (uint32_t i = 0; !part->member && i < parts->type->member_count; i++) {
            const cy_field *member = &parts->type->members[i];
            if (member->type == part->field->type && !is_kept_by_a_part(parts, member))
                part->member = member;
        }
    }
}

static void give_defaults(cy_parts *parts) {
    void *whole = parse_default(parts);
    for (cy_part *part = parts->items; whole && part < parts->items + parts->count; part++) {
        const char *literal = spell_part(parts, part, whole);
        part->spec.literal = spells_zero(parts, part->field->type, literal) ? NULL : literal;
    }
    discard(parts, parts->type, whole);
}

bool cy_parts_of(cy_parts *parts, const cy_scope *scope, cy_arena *arena, const cy_pin_spec *whole) {
    const cy_type *type = cy_scope_resolve(scope, whole->type);
    *parts = (cy_parts){.scope = scope, .arena = arena, .type = type, .whole_default = whole->literal};
    if (!type || type->kind != CY_KIND_STRUCT)
        return false;
    bool is_input = whole->direction == CY_INPUT;
    const char *stand_in = is_input ? type->maker : type->breaker;
    const cy_function *function =
        stand_in ? cy_registry_find_function(scope->registry, NULL, stand_in) : NULL;
    const cy_field *fields = type->members;
    uint32_t count = type->member_count;
    if (function) {
        fields = function->parameters + (is_input ? 0 : function->input_count);
        count = is_input ? function->input_count : function->parameter_count - function->input_count;
    }
    parts->items = CY_NEW_ARRAY(arena, cy_part, count);
    for (uint32_t i = 0; parts->items && i < count; i++) {
        cy_part part = {{.direction = whole->direction,
                         .type = &fields[i].type->ref,
                         .is_declared = true,
                         .former_names = fields[i].former_names},
                        &fields[i],
                        &fields[i]};
        if (!(fields[i].flags & CY_FIELD_HIDDEN) &&
            cy_part_name(arena, &part.spec, whole, fields[i].id, fields[i].name))
            parts->items[parts->count++] = part;
    }
    if (function && parts->count)
        pair_with_members(parts);
    if (is_input && parts->count)
        give_defaults(parts);
    return parts->count > 0;
}

const char **cy_parts_spread(const cy_parts *parts, const char *literal) {
    void *whole = parse(parts, parts->type, literal), *usual = parse_default(parts);
    const char **literals = whole && usual ? CY_NEW_ARRAY(parts->arena, const char *, parts->count) : NULL;
    for (uint32_t i = 0; literals && i < parts->count; i++) {
        const char *spelled = spell_part(parts, &parts->items[i], whole);
        literals[i] = cy_equal(spelled, spell_part(parts, &parts->items[i], usual)) ? NULL : spelled;
    }
    discard(parts, parts->type, whole);
    discard(parts, parts->type, usual);
    return literals;
}

const char *cy_parts_gather(const cy_parts *parts, const char *const *literals) {
    void *whole = parse_default(parts);
    if (!whole)
        return NULL;
    const char *usual = spell(parts, parts->type, whole, true);
    for (uint32_t i = 0; i < parts->count; i++)
        if (literals[i] && parts->items[i].member)
            store_part(parts, &parts->items[i], whole, literals[i]);
    const char *literal = spell(parts, parts->type, whole, true);
    discard(parts, parts->type, whole);
    return cy_equal(literal, usual) ? NULL : literal;
}
