// Reading a request's parameters.
#include "server/request.h"

void *cy_decline(cy_request *request, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!request->problem.length)
        cy_text_vformat(&request->problem, format, arguments);
    va_end(arguments);
    return NULL;
}

const char *cy_param_string(const cy_request *request, const char *name) {
    return json_string_value(json_object_get(request->params, name));
}

int32_t cy_param_int(const cy_request *request, const char *name, int32_t otherwise) {
    const json_t *value = json_object_get(request->params, name);
    return json_is_integer(value) ? (int32_t)json_integer_value(value) : otherwise;
}

bool cy_param_bool(const cy_request *request, const char *name, bool otherwise) {
    const json_t *value = json_object_get(request->params, name);
    return json_is_boolean(value) ? json_is_true(value) : otherwise;
}
