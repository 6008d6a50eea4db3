// Unreal's pin types as ours.
#include "formats/unreal/reader.h"

typedef struct pin_category {
    const char *name;
    cy_kind kind;
    bool is_implied; // By the kind, when Unreal 5 text is written
} pin_category;

static const pin_category CATEGORIES[] = {
    {"exec", CY_KIND_EXEC, true},
    {"object", CY_KIND_OBJECT, true},
    {"real", CY_KIND_DOUBLE, true},
    {"int", CY_KIND_INT, true},
    {"bool", CY_KIND_BOOL, true},
    {"struct", CY_KIND_STRUCT, true},
    {"string", CY_KIND_STRING, true},
    {"byte", CY_KIND_BYTE, true},
    {"int64", CY_KIND_INT64, true},
    {"name", CY_KIND_NAME, true},
    {"text", CY_KIND_TEXT, true},
    {"class", CY_KIND_CLASS, true},
    {"delegate", CY_KIND_DELEGATE, true},
    {"wildcard", CY_KIND_WILDCARD, true},
    {"float", CY_KIND_FLOAT, false},
    {"double", CY_KIND_DOUBLE, false},
    {"enum", CY_KIND_BYTE, false},
    {"interface", CY_KIND_OBJECT, false},
    {"softobject", CY_KIND_OBJECT, false},
    {"softclass", CY_KIND_CLASS, false},
    {"asset", CY_KIND_OBJECT, false},
    {"assetclass", CY_KIND_CLASS, false},
    {"mcdelegate", CY_KIND_DELEGATE, false},
};

static bool take_flag(cy_unreal_pin_type *type, cy_span value, uint32_t flag) {
    if (cy_unreal_is_true(value))
        type->flags |= flag;
    return true;
}

// Before ContainerType there was a flag for each container.
static bool take_container(cy_unreal_pin_type *type, cy_span value, const char *container) {
    if (cy_unreal_is_true(value))
        type->container = cy_span_of(container);
    return true;
}

bool cy_unreal_take_type_field(cy_unreal_pin_type *type, cy_unreal_item item) {
    cy_span *field = NULL;
    if (cy_span_is(item.key, "PinCategory"))
        field = &type->category;
    else if (cy_span_is(item.key, "PinSubCategory"))
        field = &type->sub_category;
    else if (cy_span_is(item.key, "PinSubCategoryObject"))
        field = &type->object;
    else if (cy_span_is(item.key, "ContainerType"))
        field = &type->container;
    else if (cy_span_is(item.key, "PinValueType"))
        field = &type->value;
    if (field) {
        *field = item.value;
        return true;
    }
    return (cy_span_is(item.key, "bIsReference") && take_flag(type, item.value, CY_PIN_REFERENCE)) ||
           (cy_span_is(item.key, "bIsConst") && take_flag(type, item.value, CY_PIN_CONST)) ||
           (cy_span_is(item.key, "bIsArray") && take_container(type, item.value, "Array")) ||
           (cy_span_is(item.key, "bIsSet") && take_container(type, item.value, "Set")) ||
           (cy_span_is(item.key, "bIsMap") && take_container(type, item.value, "Map"));
}

static const pin_category *find_category(const char *name) {
    for (size_t i = 0; i < CY_COUNT(CATEGORIES); i++)
        if (cy_equal_folded(CATEGORIES[i].name, name))
            return &CATEGORIES[i];
    return NULL;
}

const char *cy_unreal_category(cy_kind kind, const char *kept) {
    if (kind == CY_KIND_FLOAT || kind == CY_KIND_DOUBLE)
        return "real";
    if (kind == CY_KIND_ENUM || kind == CY_KIND_BYTE)
        return "byte";
    if (kept && cy_starts_with(kept, "asset"))
        return kind == CY_KIND_CLASS ? "softclass" : "softobject";
    for (size_t i = 0; !kept && i < CY_COUNT(CATEGORIES); i++)
        if (CATEGORIES[i].kind == kind && CATEGORIES[i].is_implied)
            return CATEGORIES[i].name;
    return kept ? kept : "wildcard";
}

static const char *class_of(cy_unreal_reader *reader, cy_span sub_category, const char *reference) {
    if (cy_span_is(sub_category, "self"))
        return reader->blueprint->name;
    return reference ? cy_unreal_class_name(reader->arena, reference) : "Object";
}

static cy_terminal read_terminal(cy_unreal_reader *reader, cy_span category, cy_span sub_category,
                                 cy_span object, const char *wildcard) {
    const char *name = cy_unreal_string(reader->arena, category);
    const pin_category *known = find_category(name);
    cy_terminal terminal = {.path = cy_unreal_reference(reader->arena, object)};
    if (!known || (known->kind == CY_KIND_STRUCT && !terminal.path)) // The latter's asset has been deleted
        return (cy_terminal){CY_KIND_WILDCARD, wildcard, terminal.path, name};
    terminal.kind = known->kind;
    terminal.category = known->is_implied ? NULL : known->name;
    sub_category = cy_unreal_unquoted(sub_category);
    if (terminal.kind == CY_KIND_DOUBLE && cy_span_is(sub_category, "float"))
        terminal.kind = CY_KIND_FLOAT;
    if (terminal.kind == CY_KIND_BYTE && terminal.path)
        terminal.kind = CY_KIND_ENUM;
    if (terminal.kind == CY_KIND_ENUM || terminal.kind == CY_KIND_STRUCT)
        terminal.name = cy_unreal_short_name(reader->arena, terminal.path);
    else if (terminal.kind == CY_KIND_OBJECT || terminal.kind == CY_KIND_CLASS)
        terminal.name = class_of(reader, sub_category, terminal.path);
    else if (terminal.kind == CY_KIND_WILDCARD)
        terminal.name = wildcard;
    return terminal;
}

const cy_type_ref *cy_unreal_type(cy_unreal_reader *reader, const cy_unreal_pin_type *type) {
    cy_span container = cy_unreal_unquoted(type->container);
    bool is_map = cy_span_is(container, "Map");
    cy_type_ref ref = {
        .item = read_terminal(reader, type->category, type->sub_category, type->object, is_map ? "K" : "T")};
    if (is_map) {
        ref.container = CY_MAP_OF;
        ref.value = read_terminal(reader, cy_unreal_field(type->value, "TerminalCategory"),
                                  cy_unreal_field(type->value, "TerminalSubCategory"),
                                  cy_unreal_field(type->value, "TerminalSubCategoryObject"), "V");
    } else if (cy_span_is(container, "Set")) {
        ref.container = CY_SET_OF;
    } else if (cy_span_is(container, "Array") || cy_equal(ref.item.category, "mcdelegate")) {
        ref.container = CY_ARRAY_OF;
    }
    return cy_blueprint_type(reader->blueprint, &ref);
}

const char *cy_unreal_literal(cy_unreal_reader *reader, const cy_type_ref *type, cy_span value) {
    if (value.length == 0)
        return NULL;
    const char *literal = cy_unreal_string(reader->arena, value);
    bool holds_text_call =
        type->container == CY_SINGLE && type->item.kind == CY_KIND_TEXT && literal[0] != '"';
    return holds_text_call ? cy_unreal_source_text(reader->arena, cy_span_of(literal)) : literal;
}
