// Terms as the front end sees them, and how they become operands.
#ifndef CY_COMPILER_TERMS_H
#define CY_COMPILER_TERMS_H

#include "compiler/front.h"

typedef enum cy_term_kind {
    CY_TERM_VOID,      // Follows an error
    CY_TERM_SLOT,      // `slot`, at `offset`
    CY_TERM_MEMBER,    // At `offset` in `base`
    CY_TERM_ELEMENT,   // `base`[`index`]
    CY_TERM_VARIABLE,  // Of the object `base`
    CY_TERM_CONVERTED, // `base`, which has another layout
} cy_term_kind;

// Immutable once made.
struct cy_term {
    cy_term_kind kind;
    bool is_writable;
    bool is_in_array; // Resizing an array may move it
    uint32_t offset;
    uint32_t cost; // The terms that one use of it visits. It is bounded, and so bounds the recursion.
    const cy_type *type;
    cy_slot *slot;
    cy_term *base, *index;
    const cy_field *variable;
    const cy_class *owner;
    const cy_site *site; // The node that a fault is blamed on
};

cy_term *cy_term_void(void);

static inline bool cy_term_is_void(const cy_term *term) {
    return !term || term->kind == CY_TERM_VOID;
}

cy_term *cy_term_like(cy_lowerer *lowerer, cy_term like);
// In a new slot like this one.
cy_term *cy_term_of_slot(cy_lowerer *lowerer, cy_slot like, bool is_writable);
// What was remembered under the key, if it has that type. Otherwise NULL.
cy_term *cy_term_recall(const cy_lowerer *lowerer, cy_key key, const cy_type *type);
cy_term *cy_term_remember(cy_lowerer *lowerer, cy_key key, cy_term *term);
// As cy_lower_literal. An error names the pin, if there is one.
cy_term *cy_term_parse(cy_lowerer *lowerer, const cy_pin *pin, const cy_type *type, const char *literal);
// The same place or value as another type, or an error likewise.
cy_term *cy_term_convert(cy_lowerer *lowerer, const cy_pin *pin, cy_term *term, const cy_type *type);

// operands.c. These add statements. An operand has no slot if it could not be made.

// Where the term is, for use at once.
cy_operand cy_term_place(cy_lowerer *lowerer, const cy_term *term);
// The same for reading alone, so it may be a copy.
cy_operand cy_term_read(cy_lowerer *lowerer, const cy_term *term);
// A temporary that holds the value which the term has now.
cy_term *cy_term_snapshot(cy_lowerer *lowerer, cy_term *term);
// The place that the term means now, whatever becomes of its indices and objects.
cy_term *cy_term_fix(cy_lowerer *lowerer, cy_term *term);

#endif
