// The bits that Unreal's text gives for variables and functions.
#ifndef CY_FORMATS_UNREAL_FLAGS_H
#define CY_FORMATS_UNREAL_FLAGS_H

#include "formats/unreal/values.h"
#include "types/type.h"

// PropertyFlags
#define CY_UNREAL_EDIT INT64_C(0x1)
#define CY_UNREAL_VISIBLE INT64_C(0x4)
#define CY_UNREAL_READ_ONLY INT64_C(0x10)
#define CY_UNREAL_NOT_ON_INSTANCE INT64_C(0x10000)
#define CY_UNREAL_EXPOSE_ON_SPAWN INT64_C(0x1000000000000)

// ExtraFlags
#define CY_UNREAL_PURE INT64_C(0x10000000)

// The field flag that an entry of MetaDataArray is about, or 0.
static inline uint32_t cy_unreal_metadata_flag(cy_span entry) {
    cy_span key = cy_unreal_unquoted(cy_unreal_field(entry, "DataKey"));
    if (cy_span_is(key, "ExposeOnSpawn"))
        return CY_FIELD_EXPOSED_ON_SPAWN;
    return cy_span_is(key, "BlueprintPrivate") ? CY_FIELD_PRIVATE : 0;
}

#endif
