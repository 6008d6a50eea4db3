// What the parts of inference share. Only real pins count, never placeholders.
#ifndef CY_PROJECT_INFERENCE_H
#define CY_PROJECT_INFERENCE_H

#include "graph/edit.h"
#include "graph/node_class.h"
#include "project/passes.h"

typedef struct cy_inference {
    cy_project *project;
    cy_arena arena;
    cy_scope scope;        // Of the document being read
    cy_table declarations; // By their list, and their name or id
    cy_table relations;    // The functions that inferred interfaces have been given, and the assets recalled
} cy_inference;

// The document for a struct or enum that nobody declares, added when first asked for. Otherwise NULL.
cy_blueprint *cy_infer_type(cy_inference *inference, const cy_terminal *terminal);
// The same for a class, which may be declared too. NULL for a native one.
cy_asset *cy_infer_class(cy_inference *inference, cy_blueprint_kind kind, const char *name, const char *path);
// Adds the variable, unless the class has or inherits it.
void cy_infer_member_variable(cy_inference *inference, cy_asset *owner, const cy_declaration *use);

// Indexes what an earlier build left in an asset that is not being read this time.
void cy_infer_recall(cy_inference *inference, const cy_asset *asset);
// False if the document has been paired with the function's name before.
bool cy_infer_is_new(cy_inference *inference, const cy_blueprint *blueprint, const char *name);

// By name or id, without scanning the list. Either may be NULL.
cy_declaration *cy_infer_find(const cy_inference *inference, const cy_declarations *list, const char *id,
                              const char *name);
// Makes cy_infer_find give the declaration for this name too.
void cy_infer_index(cy_inference *inference, const cy_declarations *list, const char *name,
                    const cy_declaration *declaration);
void cy_infer_index_declaration(cy_inference *inference, const cy_declarations *list,
                                const cy_declaration *declaration);
cy_declaration *cy_infer_add(cy_inference *inference, cy_blueprint *blueprint, cy_declarations *list,
                             const cy_declaration *like);
// Another use of something inferred: float and double agree on double.
void cy_infer_widen(cy_blueprint *blueprint, cy_declaration *declaration, const cy_type_ref *use);
// Whether the pin is still in use and shows the type of a value.
bool cy_infer_shows_value(const cy_pin *pin);
// Its own or an inherited one, which this use may widen.
bool cy_infer_has_variable(cy_inference *inference, const cy_asset *owner, const cy_declaration *use);
// NULL for a native class.
cy_asset *cy_infer_owner(cy_inference *inference, const cy_reference *member);

// These take the inference as `user`, and run in this order.
cy_node_visitor cy_infer_interfaces, cy_infer_implementations, cy_infer_members, cy_infer_enum_order,
    cy_infer_class_uses, cy_infer_enumerators;
void cy_infer_enumerators_of(cy_inference *inference, const cy_type_ref *type, const char *literal);

// In this order, before variables are inferred. The first makes known the variables that need no declaration.
void cy_infer_index_implied(cy_inference *inference, const cy_asset *asset);
void cy_infer_called_dispatchers(cy_inference *inference, const cy_asset *asset);
void cy_infer_bound_dispatchers(cy_inference *inference, const cy_asset *asset);

#endif
