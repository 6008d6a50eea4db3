// Stable 64-bit hashes. Saved games hold keys, so these functions must never change.
#ifndef CY_BASE_KEY_H
#define CY_BASE_KEY_H

#include <stddef.h>
#include <stdint.h>

typedef uint64_t cy_key;

cy_key cy_key_of_bytes(const void *bytes, size_t size);
cy_key cy_key_of(const char *string);
// These two ignore the case of ASCII letters, as Unreal's names do.
cy_key cy_key_of_folded(const char *chars, size_t length);
cy_key cy_key_of_name(const char *name);
// Spreads the bits. No two keys give the same result.
cy_key cy_key_mix(cy_key key);
// Order matters.
cy_key cy_key_join(cy_key outer, cy_key inner);

#endif
