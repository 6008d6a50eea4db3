// Types, their paths and their values.
#include "base/number.h"
#include "formats/unreal/writer.h"
#include "graph/directory.h"
#include "types/core_structs.h"
#include "types/literal.h"

// Where a Blueprint that has no path of its own is taken to be.
static const char *asset_path(cy_unreal_writer *writer, const char *name, const char *suffix) {
    if (strpbrk(name, CY_UNREAL_PATH_PUNCTUATION))
        cy_unreal_refuse(writer, "the name %s cannot be part of a path in Unreal", name);
    return cy_unreal_format(writer, "/Game/%s.%s%s", name, name, suffix);
}

const char *cy_unreal_class_path(cy_unreal_writer *writer, const char *name) {
    const cy_class *cls = cy_scope_find_class(writer->scope, name);
    if (cy_equal_folded(name, writer->blueprint->name))
        name = writer->own_name;
    cy_unreal_note(writer, &writer->mentioned_classes, name);
    const char *known = cls ? cy_unreal_path(writer->arena, cls->object_type.ref.item.path) : NULL;
    if (known && cy_equal_folded(cy_unreal_class_name(writer->arena, known), name))
        return known;
    if ((cls && cls->shape.origin == CY_ORIGIN_DOCUMENT) || cy_starts_with(name, "BP"))
        return asset_path(writer, name, "_C");
    return cy_unreal_format(writer, "/Script/%s.%s", cy_equal(name, "Object") ? "CoreUObject" : "Engine",
                            name);
}

static const char *reference_to(cy_unreal_writer *writer, cy_kind kind, const char *path) {
    if (strchr(path, '\''))
        return cy_unreal_quote(writer, path);
    bool is_native = cy_starts_with(path, "/Script/");
    const char *meta = is_native ? "CoreUObject.Class" : "Engine.BlueprintGeneratedClass";
    if (kind == CY_KIND_STRUCT)
        meta = is_native ? "CoreUObject.ScriptStruct" : "Engine.UserDefinedStruct";
    else if (kind == CY_KIND_ENUM)
        meta = is_native ? "CoreUObject.Enum" : "Engine.UserDefinedEnum";
    return cy_unreal_quote(writer, cy_unreal_format(writer, "/Script/%s'%s'", meta, path));
}

const char *cy_unreal_class_reference(cy_unreal_writer *writer, const char *name) {
    return reference_to(writer, CY_KIND_CLASS, cy_unreal_class_path(writer, name));
}

static const cy_type *resolve(const cy_unreal_writer *writer, const cy_terminal *terminal) {
    return cy_scope_resolve(writer->scope, &(cy_type_ref){.item = *terminal});
}

static cy_kind kind_of(cy_unreal_writer *writer, const cy_terminal *terminal) {
    if (terminal->kind != CY_KIND_NAMED)
        return terminal->kind;
    const cy_type *type = resolve(writer, terminal);
    if (!type)
        cy_unreal_refuse(writer, "nothing says whether %s is a struct, an enum or a class", terminal->name);
    return type ? type->kind : CY_KIND_OBJECT;
}

const char *cy_unreal_type_reference(cy_unreal_writer *writer, const cy_terminal *terminal) {
    cy_kind kind = kind_of(writer, terminal);
    // The earliest text has the core structs inside Object.
    if (terminal->path && !strstr(terminal->path, "CoreUObject.Object:"))
        return reference_to(writer, kind, terminal->path);
    if (kind == CY_KIND_OBJECT || kind == CY_KIND_CLASS)
        return cy_unreal_class_reference(writer, terminal->name ? terminal->name : "Object");
    if (kind != CY_KIND_STRUCT && kind != CY_KIND_ENUM)
        return NULL;
    const cy_type *type = resolve(writer, terminal);
    if (type && type->ref.item.path)
        return reference_to(writer, kind, type->ref.item.path);
    if (type && type->origin == CY_ORIGIN_NATIVE)
        return reference_to(writer, kind, cy_unreal_format(writer, "/Script/Engine.%s", type->name));
    return reference_to(writer, kind, asset_path(writer, terminal->name, ""));
}

// `stem` is "Pin" or "Terminal", with any prefix.
static void add_terminal(cy_unreal_writer *writer, cy_unreal_fields *fields, const char *stem,
                         const cy_terminal *terminal) {
    cy_kind kind = kind_of(writer, terminal);
    const char *category = cy_unreal_category(kind, terminal->category);
    const cy_class *cls =
        kind == CY_KIND_OBJECT && terminal->name ? cy_scope_find_class(writer->scope, terminal->name) : NULL;
    if (cls && cls->shape.kind == CY_CLASS_INTERFACE && !terminal->category && !terminal->path)
        category = "interface";
    cy_unreal_add(writer, fields, cy_unreal_format(writer, "%sCategory", stem),
                  cy_unreal_quote(writer, category));
    if (kind == CY_KIND_FLOAT || kind == CY_KIND_DOUBLE)
        cy_unreal_add(writer, fields, cy_unreal_format(writer, "%sSubCategory", stem),
                      kind == CY_KIND_FLOAT ? "\"float\"" : "\"double\"");
    cy_unreal_add(writer, fields, cy_unreal_format(writer, "%sSubCategoryObject", stem),
                  cy_unreal_type_reference(writer, terminal));
}

void cy_unreal_add_type(cy_unreal_writer *writer, cy_unreal_fields *fields, const char *prefix,
                        const cy_type_ref *type, uint32_t flags) {
    static const char *const CONTAINERS[] = {
        [CY_ARRAY_OF] = "Array", [CY_SET_OF] = "Set", [CY_MAP_OF] = "Map"};
    add_terminal(writer, fields, cy_unreal_format(writer, "%sPin", prefix), &type->item);
    if (type->container == CY_MAP_OF) {
        cy_unreal_fields value = {0};
        add_terminal(writer, &value, "Terminal", &type->value);
        cy_unreal_add(writer, fields, cy_unreal_format(writer, "%sPinValueType", prefix),
                      cy_unreal_tuple(writer, &value));
    }
    if (!cy_equal(type->item.category, "mcdelegate"))
        cy_unreal_add(writer, fields, cy_unreal_format(writer, "%sContainerType", prefix),
                      CONTAINERS[type->container]);
    if (flags & CY_PIN_REFERENCE)
        cy_unreal_add(writer, fields, cy_unreal_format(writer, "%sbIsReference", prefix), "True");
    if (flags & CY_PIN_CONST)
        cy_unreal_add(writer, fields, cy_unreal_format(writer, "%sbIsConst", prefix), "True");
}

const char *cy_unreal_type_tuple(cy_unreal_writer *writer, const cy_type_ref *type, uint32_t flags) {
    cy_unreal_fields fields = {0};
    cy_unreal_add_type(writer, &fields, "", type, flags);
    return cy_unreal_tuple(writer, &fields);
}

static void add_triple(cy_text *text, const char *before, double a, double b, double c) {
    const double numbers[] = {a, b, c};
    for (size_t i = 0; i < CY_COUNT(numbers); i++) {
        cy_text_add(text, i ? "," : before);
        cy_text_add_exact(text, numbers[i], false);
    }
}

static void add_bare_struct(cy_text *text, const cy_type *type, const void *value) {
    if (!cy_equal(type->name, "Transform")) {
        const double *numbers = value;
        add_triple(text, "", numbers[0], numbers[1], numbers[2]);
        return;
    }
    const cy_transform *transform = value;
    cy_rotator rotator = cy_rotator_from_quat(transform->rotation);
    add_triple(text, "", transform->translation.x, transform->translation.y, transform->translation.z);
    add_triple(text, "|", rotator.pitch, rotator.yaw, rotator.roll);
    add_triple(text, "|", transform->scale.x, transform->scale.y, transform->scale.z);
}

// We read any struct with or without its members' names. Unreal wants three of them bare on pins, and
// everything else with names.
static const char *spell_struct(cy_unreal_writer *writer, const cy_type *type, const char *literal,
                                bool is_on_pin) {
    bool has_bare_form = type->origin == CY_ORIGIN_NATIVE &&
                         (cy_equal(type->name, "Vector") || cy_equal(type->name, "Rotator") ||
                          cy_equal(type->name, "Transform"));
    bool is_right = has_bare_form && is_on_pin ? literal[0] != '(' : strchr(literal, '=') != NULL;
    if (is_right || !type->is_plain || type->holds_objects || type->origin == CY_ORIGIN_INFERRED)
        return literal;
    cy_text text = {.heap = &writer->arena->heap};
    void *value = CY_NEW_ARRAY(writer->arena, max_align_t, type->size / sizeof(max_align_t) + 1);
    if (!value || !cy_value_parse(writer->scope->registry, type, literal, value, &text))
        return literal;
    if (has_bare_form && is_on_pin)
        add_bare_struct(&text, type, value);
    else
        cy_value_write(&text, type, value, &(cy_write_options){.exact = true});
    return cy_text_string(&text);
}

const char *cy_unreal_spell(cy_unreal_writer *writer, const cy_type_ref *type, const char *literal,
                            bool is_on_pin) {
    const cy_type *known = type->container == CY_SINGLE && literal[0] ? resolve(writer, &type->item) : NULL;
    if (!known)
        return literal;
    if (known->kind == CY_KIND_TEXT)
        return cy_unreal_format(writer, "INVTEXT(%s)", cy_unreal_quote(writer, literal));
    if (known->kind == CY_KIND_STRUCT)
        return spell_struct(writer, known, literal, is_on_pin);
    if (known->kind == CY_KIND_CLASS && !strchr(literal, '/') && cy_scope_find_class(writer->scope, literal))
        return cy_unreal_class_path(writer, literal);
    const cy_enumerator *enumerator =
        known->kind == CY_KIND_ENUM && !strchr(literal, ':') ? cy_type_find_enumerator(known, literal) : NULL;
    return enumerator ? enumerator->name : literal;
}

static const void *as_struct(const cy_scope *scope, const cy_blueprint *document,
                             const cy_reference *target) {
    (void)scope, (void)target;
    return document->kind == CY_BLUEPRINT_STRUCT ? document : NULL;
}

// What the struct's own export called the member, if it came from one.
static const char *exported_name(cy_unreal_writer *writer, const cy_type *type, uint32_t index) {
    const cy_blueprint *document = cy_scope_search_named(writer->scope, type->name, as_struct, NULL);
    if (!document || index >= document->variables.count)
        return NULL;
    const char *name = cy_properties_get(&document->variables.items[index]->properties, "VarName");
    return name ? cy_unreal_string(writer->arena, cy_span_of(name)) : NULL;
}

const char *cy_unreal_member_name(cy_unreal_writer *writer, const cy_type *type, const char *name) {
    bool is_users = type && type->kind == CY_KIND_STRUCT && type->origin == CY_ORIGIN_DOCUMENT;
    const cy_field *member = is_users ? cy_type_find_member(type, NULL, name) : NULL;
    if (!member || name[cy_member_label_length(name)])
        return name;
    uint32_t index = (uint32_t)(member - type->members);
    const char *exported = exported_name(writer, type, index);
    if (exported && cy_type_find_member(type, NULL, exported) == member)
        return exported;
    return cy_unreal_format(writer, "%s_%u_%s", name, (unsigned)index + 1,
                            cy_unreal_guid(writer, member->id, member->key));
}
