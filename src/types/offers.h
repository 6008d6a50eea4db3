// What the host offers to graphs, as it declared it. The registry keeps these for life.
//
// An offered function names its types and resolves none, since they may be Blueprints that are yet to be
// loaded. Each node that calls it is compiled against a cy_function of its own, whose `user` is the offer.
// That has the offer's inputs, a method's target, the offer's outputs, and then an int for the execution
// output if there is a choice. The target and the int are CY_FIELD_HIDDEN.
#ifndef CY_TYPES_OFFERS_H
#define CY_TYPES_OFFERS_H

#include "cyanotype/cyanotype.h"
#include "types/registry.h"

// `int Points = 1`
typedef struct cy_offered_field {
    const char *name, *literal;
    const cy_type_ref *type;
    const char *at; // Where it starts in its declaration
} cy_offered_field;

typedef CY_LIST(cy_offered_field) cy_offered_fields;

// The types that are passed without a look at the function's parameters.
typedef enum cy_quick_kind {
    CY_NOT_QUICK,
    CY_QUICK_INT,
    CY_QUICK_DOUBLE,
    CY_QUICK_FLOAT,
    CY_QUICK_BOOL
} cy_quick_kind;
enum { CY_QUICK_COUNT = 16 };

typedef struct cy_offer {
    const char *declaration, *owner, *name;
    cy_key key;
    uint32_t flags; // CY_FUNCTION_PURE, METHOD and LATENT
    cy_offered_fields inputs, outputs, exits;

    cy_callback *callback; // NULL while only a host file declares it
    void *user;
    cy_native *native;
    uint8_t quick_inputs[CY_QUICK_COUNT], quick_outputs[CY_QUICK_COUNT]; // The cy_quick_kind of the first few
    uint32_t revision; // Of the offers, when it was added or got its callback
} cy_offer;

// A struct, enum or class.
typedef struct cy_offered_type {
    const char *json;  // As a host file has it
    bool is_from_host; // And not only from a host file
} cy_offered_type;

typedef struct cy_offers {
    cy_arena arena;
    CY_LIST(cy_offer *) functions;
    CY_LIST(cy_offered_type *) types; // Each after those that it uses
    cy_table by_key, by_bare_name, types_by_name;
    uint32_t revision;
} cy_offers;

// The name of the hidden output.
#define CY_CHOSEN_EXIT "ExecOut"

cy_offers *cy_registry_offers(cy_registry *registry);

// Names ignore case.
cy_key cy_offer_key(const char *owner, const char *name);
// With a NULL owner, the first of that name. The lookup is logged.
const cy_offer *cy_registry_find_offer(cy_registry *registry, const char *owner, const char *name);
// Keeps an offer whose memory is the offers' own. False when out of memory.
bool cy_offers_add(cy_offers *offers, cy_offer *offer);

#endif
