// What the methods that only look have in common.
#ifndef CY_SERVER_VIEW_VIEW_H
#define CY_SERVER_VIEW_VIEW_H

#include "formats/json/strings.h"
#include "server/request.h"

json_t *cy_get_file(cy_request *request);
json_t *cy_get_graph(cy_request *request);
json_t *cy_search_palette(cy_request *request);
json_t *cy_list_types(cy_request *request);

// For json_pack's `o*`, which leaves out a key whose value is NULL.
static inline json_t *cy_true_or_absent(bool is_true) {
    return is_true ? json_true() : NULL;
}

// "#rrggbb"
json_t *cy_json_of_colour(uint32_t colour);
// As a user would write it in a file: Item in place of Struct<Item>, where that means the same.
const char *cy_type_spelling(cy_request *request, const cy_type_ref *type);
json_t *cy_json_of_declarations(cy_request *request, const cy_declarations *list);

typedef CY_LIST(const cy_function *) cy_function_list;

// Whether a Call node may name it.
bool cy_is_for_users(const cy_function *function);
// The functions and events of the request's parent class and interfaces that it has yet to implement.
cy_function_list cy_overridable(cy_request *request);

#endif
