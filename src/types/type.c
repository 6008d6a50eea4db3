#include "types/type.h"

#include "types/class.h"
#include "types/index.h"
#include "types/value.h"

#include <string.h>

#define BUILT_IN(of_kind, spelling, c_type, ...)     \
    [of_kind] = {.kind = of_kind,                    \
                 .name = spelling,                   \
                 .ref = {.item = {.kind = of_kind}}, \
                 .size = sizeof(c_type),             \
                 .alignment = _Alignof(c_type),      \
                 __VA_ARGS__}

static const cy_type BUILT_INS[CY_KIND_NAMED + 1] = {
    BUILT_IN(CY_KIND_BOOL, "bool", bool, .is_plain = true),
    BUILT_IN(CY_KIND_BYTE, "byte", uint8_t, .is_plain = true),
    BUILT_IN(CY_KIND_INT, "int", int32_t, .is_plain = true),
    BUILT_IN(CY_KIND_INT64, "int64", int64_t, .is_plain = true),
    BUILT_IN(CY_KIND_FLOAT, "float", float, .is_plain = true),
    BUILT_IN(CY_KIND_DOUBLE, "double", double, .is_plain = true),
    BUILT_IN(CY_KIND_NAME, "name", cy_string *, .is_plain = false),
    BUILT_IN(CY_KIND_STRING, "string", cy_string *, .is_plain = false),
    BUILT_IN(CY_KIND_TEXT, "text", cy_string *, .is_plain = false),
    BUILT_IN(CY_KIND_DELEGATE, "delegate", cy_delegate, .is_plain = true, .holds_objects = true),
    [CY_KIND_EXEC] = {.kind = CY_KIND_EXEC,
                      .name = "exec",
                      .ref = {.item = {CY_KIND_EXEC}},
                      .alignment = 1,
                      .is_plain = true},
    [CY_KIND_WILDCARD] = {.kind = CY_KIND_WILDCARD,
                          .name = "?",
                          .ref = {.item = {CY_KIND_WILDCARD, "T"}},
                          .alignment = 1,
                          .is_plain = true},
};

const cy_type *cy_type_of_kind(cy_kind kind) {
    return BUILT_INS[kind].name ? &BUILT_INS[kind] : NULL;
}

bool cy_type_is_number(const cy_type *type) {
    return type->kind >= CY_KIND_BYTE && type->kind <= CY_KIND_DOUBLE;
}

size_t cy_member_label_length(const char *name) {
    enum { GUID_DIGITS = 32 };
    size_t length = strlen(name);
    if (length <= GUID_DIGITS + 3)
        return length;
    size_t guid = length - GUID_DIGITS, number = guid - 1;
    if (name[guid - 1] != '_' || strspn(name + guid, "0123456789ABCDEFabcdef") != GUID_DIGITS)
        return length;
    while (number && cy_is_digit(name[number - 1]))
        number--;
    return number > 1 && number < guid - 1 && name[number - 1] == '_' ? number - 1 : length;
}

const cy_field *cy_type_find_member(const cy_type *type, const char *id, const char *name) {
    if (type->kind != CY_KIND_STRUCT)
        return NULL;
    const cy_field *member = id ? cy_table_get(&type->index, cy_index_key(CY_BY_KEY, cy_key_of(id))) : NULL;
    if (member || !name)
        return member;
    member = cy_table_get(&type->index, cy_index_name(CY_BY_NAME, name));
    cy_span label = {name, cy_member_label_length(name)};
    member = member ? member : cy_table_get(&type->index, cy_index_span(CY_BY_LABEL, label));
    member = member ? member : cy_table_get(&type->index, cy_index_name(CY_BY_FORMER_NAME, name));
    return member ? member : cy_table_get(&type->index, cy_index_span(CY_BY_FORMER_NAME, label));
}

const cy_enumerator *cy_type_find_enumerator(const cy_type *type, const char *name) {
    while (type->kind == CY_KIND_ENUM && name) {
        const cy_enumerator *found = cy_table_get(&type->index, cy_index_name(CY_BY_NAME, name));
        found = found ? found : cy_table_get(&type->index, cy_index_name(CY_BY_LABEL, name));
        const cy_enumerator *former = cy_table_get(&type->index, cy_index_name(CY_BY_FORMER_NAME, name));
        if (!found && former && former < type->enumerators + type->enumerator_count)
            found = former;
        const char *colon = strrchr(name, ':');
        if (found || !colon || colon == name || colon[-1] != ':')
            return found;
        name = colon + 1;
    }
    return NULL;
}

const cy_enumerator *cy_type_enumerator_of(const cy_type *type, int32_t value) {
    return cy_table_get(&type->index, cy_index_key(CY_BY_VALUE, (uint32_t)value));
}

static bool class_accepts(const cy_class *to, const cy_class *from) {
    if (cy_class_is_a(from, to) || to->shape.origin == CY_ORIGIN_INFERRED ||
        from->shape.origin == CY_ORIGIN_INFERRED)
        return true;
    // Any of the host's classes may lie above an inferred ancestor.
    for (const cy_class *above = from; above; above = above->shape.parent)
        if (above->shape.origin == CY_ORIGIN_INFERRED)
            return to->shape.origin == CY_ORIGIN_NATIVE;
    return false;
}

bool cy_type_accepts(const cy_type *to, const cy_type *from) {
    if (to == from)
        return true;
    switch (to->kind) {
    case CY_KIND_FLOAT: return from->kind == CY_KIND_DOUBLE;
    case CY_KIND_DOUBLE: return from->kind == CY_KIND_FLOAT;
    case CY_KIND_BYTE: return from->kind == CY_KIND_ENUM;
    case CY_KIND_ENUM: return from->kind == CY_KIND_BYTE;
    case CY_KIND_OBJECT:
    case CY_KIND_CLASS: return from->kind == to->kind && class_accepts(to->cls, from->cls);
    default:
        return from->kind == to->kind && to->item && cy_type_accepts(to->item, from->item) &&
               (!to->value || cy_type_accepts(to->value, from->value));
    }
}

bool cy_type_same_layout(const cy_type *a, const cy_type *b) {
    if (a == b || a->kind != b->kind)
        return a == b;
    if (a->item)
        return cy_type_same_layout(a->item, b->item) &&
               (!a->value || cy_type_same_layout(a->value, b->value));
    return a->cls != NULL;
}
