// A pin's label, and the box in which its value is edited.
#include "formats/unreal/values.h"
#include "graph/literals.h"
#include "graph/parts.h"
#include "review/heading.h"
#include "review/words.h"

enum { CHECKBOX = 16, NARROWEST = 28, WIDEST = 136, PADDING = 12, ARROW = 20 };

// By the node's kind, where NULL is any, and the pin's name.
static const struct {
    const char *kind, *name, *label;
} LABELS[] = {
    {"Branch", "then", "True"},
    {"Branch", "else", "False"},
    {"Self", "self", "Self"},
    {"CreateEvent", "self", "Object"},
    {"CreateEvent", "OutputDelegate", "Event"},
    {"Set", "Output_Get", ""},
    {"ForEachEnum", "then", "Completed"},
    {NULL, "self", "Target"},
    {NULL, "execute", ""},
    {NULL, "then", ""},
    {NULL, "OutputDelegate", ""},
    {"Bind", "Delegate", "Event"},
    {"Assign", "Delegate", "Event"},
    {"Unbind", "Delegate", "Event"},
};

// A Switch's case or a Select's option, if the pin is one.
static const char *case_label(const cy_scope *scope, const cy_pin *pin) {
    const cy_node *node = pin->node;
    bool is_case = cy_starts_with(node->cls->name, "Switch") && pin->direction == CY_OUTPUT;
    bool is_option = cy_equal(node->cls->name, "Select") && pin->direction == CY_INPUT;
    const cy_pin *chooser =
        is_case || is_option ? cy_node_outer_input(node, is_case ? "Selection" : "Index") : NULL;
    if (!chooser || chooser == pin)
        return NULL;
    const cy_type *type = cy_scope_resolve(scope, chooser->type);
    const cy_enumerator *enumerator =
        type && type->kind == CY_KIND_ENUM ? cy_type_find_enumerator(type, pin->name) : NULL;
    if (enumerator)
        return enumerator->label;
    if (is_option && chooser->type->item.kind == CY_KIND_BOOL)
        return cy_equal(pin->name, "Option 0") ? "False" : "True";
    return is_case ? pin->name : NULL;
}

static const char *own_label(cy_arena *arena, const cy_scope *scope, const cy_pin *pin) {
    if (pin->parent) {
        const char *whole = own_label(arena, scope, pin->parent);
        return cy_phrase(arena, "%s%s%s", whole, *whole ? " " : "",
                         cy_friendly_variable(arena, cy_part_member_name(pin), pin->type));
    }
    const char *label = case_label(scope, pin);
    for (size_t i = 0; !label && i < CY_COUNT(LABELS); i++)
        if (cy_equal_folded(LABELS[i].name, pin->name) &&
            (!LABELS[i].kind || cy_equal(LABELS[i].kind, pin->node->cls->name)))
            label = LABELS[i].label;
    if (label)
        return label;
    // A wire to a Get of an undeclared variable need not have named its pin.
    if (!*pin->name && pin->node->cls->role == CY_ROLE_GET && pin->node->target.name)
        return cy_friendly_variable(arena, pin->node->target.name, pin->type);
    const char *given = cy_properties_get(&pin->properties, "PinFriendlyName");
    given =
        given && !cy_starts_with(given, "LOCGEN") ? cy_unreal_source_text(arena, cy_span_of(given)) : NULL;
    return cy_friendly_variable(arena, given && *given ? given : pin->name, pin->type);
}

const char *cy_pin_label(cy_arena *arena, const cy_scope *scope, const cy_pin *pin, cy_node_style style) {
    bool needs_name = pin->parent || pin->flags & CY_PIN_ORPHANED;
    if (style == CY_STYLE_REROUTE || (style == CY_STYLE_COMPACT && !needs_name))
        return "";
    return own_label(arena, scope, pin);
}

// Editors

// 0.5 for 0.500000, wherever it stands in the text.
static const char *without_spare_zeros(cy_arena *arena, const char *literal) {
    cy_text text = {.heap = &arena->heap};
    for (const char *at = literal; *at;) {
        size_t digits = *at == '.' ? strspn(at + 1, "0123456789") : 0, kept = digits;
        while (kept > 1 && at[kept] == '0')
            kept--;
        cy_text_add_chars(&text, at, kept + 1);
        at += digits + 1;
    }
    return cy_text_string(&text);
}

// The zero value of a struct that is small enough to be typed in, or NULL.
static const char *zero_of_struct(const cy_type *type) {
    static const char *const zeros[][2] = {{"Vector", "0, 0, 0"},
                                           {"Rotator", "0, 0, 0"},
                                           {"Vector2D", "(X=0,Y=0)"},
                                           {"LinearColor", "(R=0,G=0,B=0,A=0)"}};
    for (size_t i = 0; i < CY_COUNT(zeros); i++)
        if (cy_equal(zeros[i][0], type->name))
            return zeros[i][1];
    return NULL;
}

static const char *enumerator_label(const cy_type *type, const char *literal) {
    const cy_enumerator *enumerator = *literal                 ? cy_type_find_enumerator(type, literal)
                                      : type->enumerator_count ? type->enumerators
                                                               : NULL;
    return enumerator ? enumerator->label : literal;
}

// Of /Game/Doors/BP_Door.BP_Door_C, BP_Door.
static const char *short_name(cy_arena *arena, const char *path) {
    const char *dot = strrchr(path, '.'), *name = dot ? dot + 1 : path;
    size_t length = strcspn(name, "'\"");
    if (dot && length > 2 && !memcmp(name + length - 2, "_C", 2))
        length -= 2;
    return length ? cy_phrase(arena, "%.*s", (int)length, name) : "None";
}

static cy_pin_editor editor_for(cy_arena *arena, const cy_type *type, const char **value) {
    const char *literal = *value;
    switch (type->kind) {
    case CY_KIND_BOOL:
        *value = cy_equal_folded(literal, "true") || cy_equal(literal, "1") ? "true" : "false";
        return CY_EDIT_BOOL;
    case CY_KIND_BYTE:
    case CY_KIND_INT:
    case CY_KIND_INT64: *value = *literal ? literal : "0"; return CY_EDIT_NUMBER;
    case CY_KIND_FLOAT:
    case CY_KIND_DOUBLE:
        *value = *literal ? without_spare_zeros(arena, literal) : "0.0";
        return CY_EDIT_NUMBER;
    case CY_KIND_NAME: *value = *literal ? literal : "None"; return CY_EDIT_TEXT;
    case CY_KIND_STRING:
    case CY_KIND_TEXT: return CY_EDIT_TEXT;
    case CY_KIND_ENUM: *value = enumerator_label(type, literal); return CY_EDIT_CHOICE;
    case CY_KIND_CLASS: *value = short_name(arena, literal); return CY_EDIT_CHOICE;
    case CY_KIND_OBJECT:
    case CY_KIND_DELEGATE: return CY_NO_EDITOR;
    default:
        if (zero_of_struct(type))
            *value = *literal ? without_spare_zeros(arena, literal) : zero_of_struct(type);
        // Any other struct or container is given by a wire, unless its file has spelled it out.
        return **value ? CY_EDIT_TEXT : CY_NO_EDITOR;
    }
}

void cy_choose_editor(cy_arena *arena, const cy_scope *scope, cy_pin_look *look) {
    const cy_pin *pin = look->pin;
    bool is_written = cy_pin_is_written(pin);
    bool has_value = !cy_pin_is_exec(pin) && !cy_type_ref_has_wildcard(pin->type) && !is_written;
    const cy_type *type = has_value ? cy_scope_resolve(scope, pin->type) : NULL;
    const char *value = pin->literal ? pin->literal : pin->default_literal ? pin->default_literal : "";
    look->editor = type ? editor_for(arena, type, &value) : CY_NO_EDITOR;
    if (!look->editor)
        return;
    int32_t width = cy_text_width(value) + PADDING + (look->editor == CY_EDIT_CHOICE ? ARROW : 0);
    look->value = value;
    // Unreal shows a colour as a swatch, so pasted graphs leave little room for its spelling.
    int32_t widest =
        cy_equal(type->name, "LinearColor") || cy_equal(type->name, "Color") ? WIDEST / 4 : WIDEST;
    look->editor_width = look->editor == CY_EDIT_BOOL ? CHECKBOX
                         : width < NARROWEST          ? NARROWEST
                         : width > widest             ? widest
                                                      : width;
}

bool cy_pin_has_default(cy_arena *arena, const cy_scope *scope, const cy_pin *pin) {
    if (!pin->literal || cy_equal(pin->literal, pin->default_literal ? pin->default_literal : ""))
        return true;
    const cy_type *type = cy_type_ref_has_wildcard(pin->type) ? NULL : cy_scope_resolve(scope, pin->type);
    return type && cy_literals_agree(scope->registry, arena, type, pin->literal, pin->default_literal);
}
