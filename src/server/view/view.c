#include "server/view/view.h"

#include "formats/json/spelling.h"
#include "review/appearance.h"

json_t *cy_json_of_colour(uint32_t colour) {
    return json_sprintf("#%06x", (unsigned)colour);
}

static cy_terminal plainest(const cy_scope *scope, cy_terminal terminal) {
    if (!scope->registry ||
        (terminal.kind != CY_KIND_STRUCT && terminal.kind != CY_KIND_ENUM && terminal.kind != CY_KIND_OBJECT))
        return terminal;
    const cy_type_ref bare = {.item = {CY_KIND_NAMED, terminal.name}};
    const cy_type *type = cy_scope_resolve(scope, &bare);
    bool is_declared = type && (type->cls ? type->cls->shape.origin : type->origin) != CY_ORIGIN_INFERRED;
    return is_declared && type->kind == terminal.kind ? bare.item : terminal;
}

const char *cy_type_spelling(cy_request *request, const cy_type_ref *type) {
    cy_text text = {.heap = &request->arena->heap};
    cy_type_ref_write(&text, &(cy_type_ref){type->container, plainest(&request->scope, type->item),
                                            plainest(&request->scope, type->value)});
    return cy_text_string(&text);
}

static json_t *json_of_declaration(cy_request *request, const cy_declaration *declaration) {
    json_t *flags = json_array();
    for (const cy_json_word *flag = cy_json_field_flags; flag->word; flag++)
        if (declaration->flags & flag->value)
            flags = cy_appended(flags, json_string(flag->word));
    const cy_type_ref enumerator = {.item.kind = CY_KIND_ENUM}, *type = declaration->type;
    const cy_type *resolved = cy_scope_resolve(&request->scope, type);
    uint32_t colour = cy_type_colour(resolved ? &resolved->ref : type ? type : &enumerator);
    return json_pack("{ss ss ss so ss* so}", "id", declaration->id, "name", declaration->name, "type",
                     type ? cy_type_spelling(request, type) : "", "colour", cy_json_of_colour(colour),
                     "value", declaration->literal, "flags", flags);
}

json_t *cy_json_of_declarations(cy_request *request, const cy_declarations *list) {
    json_t *array = json_array();
    // In a class, one with no type only gives an inherited variable another default.
    CY_EACH (const cy_declaration, declaration, *list)
        if (declaration->type || request->blueprint->kind == CY_BLUEPRINT_ENUM)
            array = cy_appended(array, json_of_declaration(request, declaration));
    return array;
}

const cy_method cy_view_methods[] = {
    {"file.get", "file:s", cy_get_file},
    {"graph.get", "file:s graph:s", cy_get_graph},
    {"palette", "file:s graph:s search?:s pin?:s output?:b contextual?:b limit?:i", cy_search_palette},
    {"types", "search?:s", cy_list_types},
    {0},
};
