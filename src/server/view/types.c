// types: what a variable may be declared as.
#include "review/appearance.h"
#include "server/view/view.h"
#include "types/definitions.h"

#include <string.h>

static cy_registry *registry_of(const cy_request *request) {
    return cy_workspace_project(request->workspace)->world->registry;
}

cy_type_list cy_named_types(cy_request *request) {
    cy_type_list list = {0};
    for (int native = 0; native < 2; native++)
        CY_EACH (const cy_type, type, registry_of(request)->types)
            if (!type->successor && (type->origin == CY_ORIGIN_NATIVE) == native)
                (void)CY_PUSH(&request->arena->heap, list, type);
    return list;
}

static bool contains(const char *text, const char *part) {
    size_t length = strlen(part);
    for (size_t rest = strlen(text); rest >= length && rest; rest--, text++)
        if (cy_chars_equal_folded(text, part, length))
            return true;
    return false;
}

static json_t *with_type(cy_request *request, json_t *types, const cy_type *type, const char *kind) {
    const char *spelling = cy_type_spelling(request, &type->ref),
               *search = cy_param_string(request, "search");
    if (search && !contains(spelling, search))
        return types;
    return cy_appended(types, json_pack("{ss ss so}", "type", spelling, "kind", kind, "colour",
                                        cy_json_of_colour(cy_type_colour(&type->ref))));
}

json_t *cy_list_types(cy_request *request) {
    request->scope = (cy_scope){.registry = registry_of(request)};
    json_t *types = json_array();
    for (cy_kind kind = CY_KIND_BOOL; kind <= CY_KIND_TEXT; kind++)
        types = with_type(request, types, cy_type_of_kind(kind), "basic");
    cy_type_list named = cy_named_types(request);
    CY_EACH (const cy_type, type, named)
        types = with_type(request, types, type, type->kind == CY_KIND_ENUM ? "enum" : "struct");
    CY_EACH (const cy_class, cls, registry_of(request)->classes)
        if (cls->shape.kind != CY_CLASS_LIBRARY)
            types = with_type(request, types, &cls->object_type,
                              cls->shape.kind == CY_CLASS_INTERFACE ? "interface" : "object");
    CY_EACH (const cy_class, cls, registry_of(request)->classes)
        if (cls->shape.kind == CY_CLASS_OBJECT)
            types = with_type(request, types, &cls->class_type, "class");
    return types;
}
