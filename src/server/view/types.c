// types: what a variable may be declared as.
#include "review/appearance.h"
#include "review/words.h"
#include "server/view/view.h"
#include "types/named_types.h"

static json_t *with_type(cy_request *request, json_t *types, const cy_type *type, const char *kind) {
    const char *spelling = cy_type_spelling(request, &type->ref),
               *search = cy_param_string(request, "search");
    if (search && !cy_contains_folded(spelling, search))
        return types;
    return cy_appended(types, json_pack("{ss ss so}", "type", spelling, "kind", kind, "colour",
                                        cy_json_of_colour(cy_type_colour(&type->ref))));
}

json_t *cy_list_types(cy_request *request) {
    request->scope = (cy_scope){.registry = cy_workspace_project(request->workspace)->world->registry};
    json_t *types = json_array();
    for (cy_kind kind = CY_KIND_BOOL; kind <= CY_KIND_TEXT; kind++)
        types = with_type(request, types, cy_type_of_kind(kind), "basic");
    cy_type_list named = cy_registry_named_types(request->scope.registry, &request->arena->heap);
    CY_EACH (const cy_type, type, named)
        types = with_type(request, types, type, type->kind == CY_KIND_ENUM ? "enum" : "struct");
    const cy_class *cls = NULL;
    for (size_t i = 0; (cls = cy_registry_class(request->scope.registry, i)); i++)
        if (cls->shape.kind != CY_CLASS_LIBRARY)
            types = with_type(request, types, &cls->object_type,
                              cls->shape.kind == CY_CLASS_INTERFACE ? "interface" : "object");
    for (size_t i = 0; (cls = cy_registry_class(request->scope.registry, i)); i++)
        if (cls->shape.kind == CY_CLASS_OBJECT)
            types = with_type(request, types, &cls->class_type, "class");
    return types;
}
