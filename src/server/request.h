// What a method of the protocol is given. docs/protocol.md describes each.
#ifndef CY_SERVER_REQUEST_H
#define CY_SERVER_REQUEST_H

#include "project/editing/adding.h"
#include "server/workspace.h"

#include <jansson.h>

typedef struct cy_request {
    cy_session *session;
    cy_workspace *workspace;
    struct cy_player *player; // server/play/player.h
    cy_arena *arena;          // Until the call ends
    json_t *params;           // They fit the method's row

    // Found from the parameters `file`, `graph` and `node`, where those are given.
    cy_open_file *file;
    cy_blueprint *blueprint;
    cy_scope scope;
    cy_graph *graph;
    cy_node *node;

    int error;
    cy_text problem;
} cy_request;

typedef enum cy_effect {
    CY_READS_ONLY,         // Changes no document
    CY_EDITS_NODES,        // Changes `blueprint`, but nothing that it declares
    CY_EDITS_DECLARATIONS, // May change any document, or add and remove files
    CY_MANAGES,            // Works on the steps or the disk, so it has no place in a batch
} cy_effect;

// An edit is one undo step. It runs inside cy_edit_begin, and if it fails every document is put back.
typedef struct cy_method {
    const char *name;
    // "file:s nodes:S x?:i". The types are s string, i 32-bit integer, b boolean, S strings, a array, o
    // object and * anything.
    const char *parameters;
    // Gives the result, which may be json_null(). NULL is failure, for the reason that cy_decline was given,
    // else for the one that cy_edit_problem has, else for lack of memory.
    json_t *(*run)(cy_request *request);
    cy_effect effect;
    const char *title; // Of its undo step
} cy_method;

// Each ends with a row of zeros.
extern const cy_method cy_project_methods[], cy_view_methods[], cy_search_methods[], cy_node_methods[],
    cy_wire_methods[], cy_clipboard_methods[], cy_declaration_methods[], cy_timeline_methods[],
    cy_conflict_methods[], cy_play_methods[];

// Refuses the request. Gives NULL.
void *cy_decline(cy_request *request, const char *format, ...) CY_PRINTF(2, 3);

// For one that is not given, NULL or `otherwise`.
const char *cy_param_string(const cy_request *request, const char *name);
int32_t cy_param_int(const cy_request *request, const char *name, int32_t otherwise);
bool cy_param_bool(const cy_request *request, const char *name, bool otherwise);

// These look in the request's graph, and refuse the request if they find nothing.
cy_pin *cy_param_pin(cy_request *request, const char *name, cy_direction direction);
// `pin`, on the side that `output` gives.
cy_pin *cy_param_own_pin(cy_request *request);
// `nodes`, each once, in the request's arena.
bool cy_param_nodes(cy_request *request, cy_nodes *nodes);

// How the protocol spells them, in the arena: `Graph.node` and `node.pin`.
const char *cy_graph_address(cy_arena *arena, const cy_graph *graph);
const char *cy_pin_address(cy_arena *arena, const cy_pin *pin);
cy_graph *cy_graph_at_address(const cy_blueprint *blueprint, const char *address);

// Ends the part of an edit that changes declarations. Every document is declared and followed again, so all
// pointers into them die, and the request's own are found afresh. False after refusing the request.
bool cy_request_redeclare(cy_request *request);

#endif
