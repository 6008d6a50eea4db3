// BLAKE2b-256 (RFC 7693). A cy_key is too weak to stand for machine code that is about to be run.
#ifndef CY_PROJECT_NATIVE_DIGEST_H
#define CY_PROJECT_NATIVE_DIGEST_H

#include <stddef.h>

enum { CY_DIGEST_LENGTH = 64 };

typedef struct cy_digest {
    char hex[CY_DIGEST_LENGTH + 1];
} cy_digest;

cy_digest cy_digest_of(const void *bytes, size_t size);

#endif
