// The editor's page, which is inside the binary. It holds nothing of any project.
#ifndef CY_SERVER_WEB_PAGE_H
#define CY_SERVER_WEB_PAGE_H

#include <civetweb.h>

// Answers a plain HTTP request, and gives its status.
int cy_send_page(struct mg_connection *connection);

#endif
