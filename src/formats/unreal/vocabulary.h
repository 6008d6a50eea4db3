// Unreal's words and bits for types, graphs, variables and functions, which reading and writing share.
#ifndef CY_FORMATS_UNREAL_VOCABULARY_H
#define CY_FORMATS_UNREAL_VOCABULARY_H

#include "formats/unreal/values.h"
#include "graph/document.h"

// PropertyFlags
#define CY_UNREAL_EDIT INT64_C(0x1)
#define CY_UNREAL_VISIBLE INT64_C(0x4)
#define CY_UNREAL_READ_ONLY INT64_C(0x10)
#define CY_UNREAL_NOT_ON_INSTANCE INT64_C(0x10000)
#define CY_UNREAL_EXPOSE_ON_SPAWN INT64_C(0x1000000000000)

// ExtraFlags
#define CY_UNREAL_PURE INT64_C(0x10000000)
#define CY_UNREAL_USER_FUNCTION INT64_C(0x0C020000) // Public, and can be called and overridden

// pin_types.c. The category that Unreal 5 has for a kind; `kept` is a cy_terminal's.
const char *cy_unreal_category(cy_kind kind, const char *kept);
// assets.c. A graph's GraphType.
const char *cy_unreal_graph_type(cy_graph_kind kind);

// A parameter's cy_field_flags as cy_pin_flags.
static inline uint32_t cy_unreal_pin_flags(uint32_t flags) {
    if (!(flags & CY_FIELD_REFERENCE))
        return 0;
    return CY_PIN_REFERENCE | (flags & CY_FIELD_READ_ONLY ? CY_PIN_CONST : 0);
}

// The field flag that an entry of MetaDataArray is about, or 0.
static inline uint32_t cy_unreal_metadata_flag(cy_span entry) {
    cy_span key = cy_unreal_unquoted(cy_unreal_field(entry, "DataKey"));
    if (cy_span_is(key, "ExposeOnSpawn"))
        return CY_FIELD_EXPOSED_ON_SPAWN;
    return cy_span_is(key, "BlueprintPrivate") ? CY_FIELD_PRIVATE : 0;
}

// Followed by a kind of node that Unreal lacks, it is the class that such a node is copied as.
#define CY_UNREAL_OWN_NODE "K2Node_Cyanotype"

#endif
