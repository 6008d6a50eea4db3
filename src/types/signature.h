// What the grammars of rows and of the host's declarations share.
#ifndef CY_TYPES_SIGNATURE_H
#define CY_TYPES_SIGNATURE_H

#include "types/span.h"

// Takes the spelling of a type off the start of `rest`, which is left trimmed.
cy_span cy_signature_take_type(cy_span *rest);

#endif
