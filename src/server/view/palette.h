// The nodes that a graph could be given.
#ifndef CY_SERVER_VIEW_PALETTE_H
#define CY_SERVER_VIEW_PALETTE_H

#include "graph/node_class.h"
#include "server/view/view.h"

// Among entries that match a search equally well, how far one is preferred.
typedef enum cy_standing {
    CY_OF_LIBRARY,
    CY_OF_OTHER_CLASS,
    CY_OF_LANGUAGE = 3,
    CY_OF_BLUEPRINT
} cy_standing;

typedef struct cy_offering {
    cy_node node;      // As it would be, but without pins, and not listed in its graph
    const char *owner; // For node.add
    const char *title, *category, *description;
    const char *alias;   // Another name that finds it first, such as its symbol. May be NULL.
    cy_property setting; // Its key is NULL for none
    cy_standing standing;
} cy_offering;

typedef CY_LIST(cy_offering *) cy_offerings;

// For the request's graph, in the request's arena. `dragged` may be NULL.
cy_offerings cy_list_offerings(cy_request *request, const cy_pin *dragged);

#endif
