// Exports of a user struct or enum.
#include "formats/unreal/reader.h"

static bool read_struct_member(cy_unreal_reader *reader, const cy_unreal_statement *statement) {
    cy_span tuple = statement->value;
    cy_unreal_pin_type type = {.category = cy_unreal_field(tuple, "Category"),
                               .sub_category = cy_unreal_field(tuple, "SubCategory"),
                               .object = cy_unreal_field(tuple, "SubCategoryObject")};
    cy_span items = cy_unreal_items(tuple);
    for (cy_unreal_item item; cy_unreal_next_item(&items, &item);)
        cy_unreal_take_type_field(&type, item);
    const char *name = cy_unreal_string(reader->arena, cy_unreal_field(tuple, "VarName"));
    if (!name[0] || !type.category.length)
        return cy_file_fail(&reader->input, "syntax", statement->line,
                            "a struct's member needs a VarName and a Category");
    cy_declaration like = {.id = cy_unreal_id(reader, cy_unreal_field(tuple, "VarGuid")),
                           .name = cy_span_copy(reader->arena, (cy_span){name, cy_member_label_length(name)}),
                           .type = cy_unreal_type(reader, &type)};
    if (!like.type)
        return false;
    cy_span value = cy_unreal_field(tuple, "DefaultValue");
    like.literal = cy_unreal_is_blank(value) ? NULL : cy_unreal_literal(reader, like.type, value);
    cy_declaration *member = cy_edit_add_declaration(reader->blueprint, &reader->blueprint->variables, &like);
    // Pins have to bear the full name, with its number and GUID.
    return member && cy_unreal_keep(reader, &member->properties, cy_span_of("VarName"),
                                    cy_unreal_field(tuple, "VarName"));
}

static bool read_struct_members(cy_unreal_reader *reader, const cy_unreal_object *object) {
    for (const cy_unreal_statement *statement = object->statements; statement; statement = statement->next)
        if (cy_unreal_is_element(statement->key, "VariablesDescriptions") &&
            !read_struct_member(reader, statement))
            return false;
    return true;
}

bool cy_unreal_read_struct(cy_unreal_reader *reader, const cy_unreal_object *asset) {
    reader->blueprint->kind = CY_BLUEPRINT_STRUCT;
    reader->blueprint->parent = NULL;
    CY_EACH (const cy_unreal_object, editor_data, asset->children)
        if (!read_struct_members(reader, editor_data))
            return false;
    return read_struct_members(reader, asset);
}

// DisplayNameMap=(("NewEnumerator0", NSLOCTEXT("", "", "Label")),...)
bool cy_unreal_read_enum(cy_unreal_reader *reader, const cy_unreal_object *asset) {
    cy_blueprint *blueprint = reader->blueprint;
    blueprint->kind = CY_BLUEPRINT_ENUM;
    blueprint->parent = NULL;
    cy_span entries = cy_unreal_items(cy_unreal_property(asset, "DisplayNameMap"));
    for (cy_unreal_item entry; cy_unreal_next_item(&entries, &entry);) {
        cy_span pair = cy_unreal_items(entry.value);
        cy_declaration like = {.name = cy_unreal_string(reader->arena, cy_span_take(&pair, ','))};
        like.literal = cy_unreal_source_text(reader->arena, pair);
        if (!like.name[0])
            return cy_file_fail(&reader->input, "syntax", asset->line,
                                "expected a name and a label in DisplayNameMap, but found %s",
                                cy_span_copy(reader->arena, entry.value));
        if (!cy_edit_add_declaration(blueprint, &blueprint->variables, &like))
            return false;
    }
    if (!blueprint->variables.count)
        return cy_file_fail(&reader->input, "syntax", asset->line, "the enum %s has no DisplayNameMap",
                            asset->name);
    cy_report(reader->input.diagnostics, CY_WARNING, "enum-order",
              (cy_place){.file = reader->input.source->file, .line = asset->line},
              "an export does not give the values of %s, so they follow the order of DisplayNameMap; check "
              "them if the enumerators were ever reordered",
              asset->name);
    return true;
}
