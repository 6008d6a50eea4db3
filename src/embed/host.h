// Declaring the host's functions and types, for the public functions and for host files.
#ifndef CY_EMBED_HOST_H
#define CY_EMBED_HOST_H

#include "embed/embed.h"
#include "types/offers.h"

enum { CY_HOST_FILE_VERSION = 1 };

// One declaration on its way. The world need not be from cy_open. What a host file and the host both declare
// must be the same, and is then declared once.
typedef struct cy_declarer {
    cy_world *world;
    bool is_from_file;
    cy_arena scratch;
    cy_text problem; // Why one of the functions below gave false, unless the world's heap has failed
} cy_declarer;

// It must not move afterwards.
void cy_declarer_begin(cy_declarer *declarer, cy_world *world, bool is_from_file);
// Ends it, for a public function. Reports a failure.
cy_status cy_declarer_finish(cy_declarer *declarer, bool is_declared);
// Whether they differ in spaces at most.
bool cy_declarations_agree(const char *a, const char *b);
// Whether one declaration may follow another of the same name: they differ in spaces at most, and are not
// both the host's.
bool cy_declarer_may_repeat(cy_declarer *declarer, const char *name, const char *known, bool is_hosts,
                            const char *again);

// A file's has no callback.
bool cy_declare_function(cy_declarer *declarer, const char *declaration, cy_callback *callback, void *user);
bool cy_declare_struct(cy_declarer *declarer, const char *name, size_t size, const cy_struct_member *members,
                       size_t count);
bool cy_declare_enum(cy_declarer *declarer, const char *name, const char *enumerators);
bool cy_declare_class(cy_declarer *declarer, const char *name, const char *parent, const char *members);

// host_calls.c and host_latent.c: the natives of offers.
// Sets its callback, and all that follows from that.
void cy_host_supply(cy_offer *offer, cy_callback *callback, void *user);
void cy_host_call(cy_call *call);
void cy_host_call_latent(cy_call *call);
// Reports a method's target that is None. True for any other function.
bool cy_host_has_target(cy_call *call);

// host_export.c
void cy_host_add_json_string(cy_text *text, const char *string);

#endif
