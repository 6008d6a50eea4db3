// What writing and reading must agree on. Any change to the format needs a new version, and the old ones must
// still be read.
#ifndef CY_SAVE_FORMAT_H
#define CY_SAVE_FORMAT_H

#include "types/type.h"

#define CY_SAVE_MAGIC "CYSAVE\r\n"

enum {
    CY_SAVE_VERSION = 1,
    CY_SAVE_MAGIC_SIZE = 8,
    CY_SAVE_HEADER_SIZE = CY_SAVE_MAGIC_SIZE + 4 + 8,
    CY_SAVE_CHECKSUM_SIZE = 8,
};

_Static_assert(CY_KIND_ENUM == 9 && CY_KIND_MAP == 16 && CY_ORIGIN_INFERRED == 2,
               "saved games hold kinds and origins by number");

#endif
