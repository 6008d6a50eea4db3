// From a method's name and parameters to its result. For the session and the project's methods.
#ifndef CY_SERVER_CALLS_H
#define CY_SERVER_CALLS_H

#include "server/request.h"
#include "server/workspace/state.h"

enum cy_rpc_error {
    CY_RPC_REFUSED = 1,
    CY_RPC_PARSE_ERROR = -32700,
    CY_RPC_INVALID_REQUEST = -32600,
    CY_RPC_UNKNOWN_METHOD = -32601,
    CY_RPC_INVALID_PARAMS = -32602,
    CY_RPC_INTERNAL_ERROR = -32603,
};

typedef json_t *cy_method_run(cy_request *request);

// dispatch.c

// NULL past the last.
const cy_method *cy_method_at(size_t index);
// The request has its first four fields and its problem's heap. NULL after setting `error` and `problem`.
json_t *cy_call_method(cy_request *request, const char *name, json_t *params);
// As cy_decline, for a parameter that is malformed.
void *cy_decline_params(cy_request *request, const char *format, ...) CY_PRINTF(2, 3);
// Sets `file`, `blueprint` and `scope`.
void cy_request_take_file(cy_request *request, cy_open_file *file);
cy_method_run cy_run_batch;

// editing.c

// Its changes join the open step.
json_t *cy_run_edit(cy_request *request, const cy_method *method);

// project_methods.c

// The protocol's Project.
json_t *cy_describe_project(cy_workspace *workspace);
// What `file` names, even if it cannot be read or is to be removed. NULL after refusing the request.
cy_folder_file *cy_param_folder_file(cy_request *request);

// new_files.c and examples.c

// In the open step. NULL after refusing the request, as it does if the name is taken.
cy_folder_file *cy_add_file(cy_request *request, const char *name, const char *bytes, size_t size);
// `{file}`
json_t *cy_file_result(const cy_folder_file *file);
cy_method_run cy_create_file, cy_import_file, cy_convert_file, cy_remove_file, cy_list_examples,
    cy_add_example;

#endif
