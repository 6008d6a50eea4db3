// What the methods on declarations share.
#ifndef CY_SERVER_DECLARING_H
#define CY_SERVER_DECLARING_H

#include "review/refactor.h"
#include "server/request.h"

cy_refactor cy_request_refactor(cy_request *request);
// Declares everything again, and refuses the request if the edit has left something that cannot be declared.
bool cy_request_finish_declaring(cy_request *request, bool is_done);

// `[Found]`, for the subject's uses.
json_t *cy_json_of_uses(cy_request *request, const cy_subject *subject);

// The method `file.change`.
json_t *cy_change_file(cy_request *request);

#endif
