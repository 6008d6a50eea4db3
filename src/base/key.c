#include "base/key.h"

#include "base/text.h"

#include <string.h>

// FNV-1a, then SplitMix64's finaliser so that any part of a key is as good as any other.
static const cy_key FNV_BASIS = 0xcbf29ce484222325U, FNV_PRIME = 0x100000001b3U;

cy_key cy_key_mix(cy_key key) {
    key = (key ^ (key >> 30)) * 0xbf58476d1ce4e5b9U;
    key = (key ^ (key >> 27)) * 0x94d049bb133111ebU;
    return key ^ (key >> 31);
}

cy_key cy_key_of_bytes(const void *bytes, size_t size) {
    cy_key key = FNV_BASIS;
    for (size_t i = 0; i < size; i++)
        key = (key ^ ((const uint8_t *)bytes)[i]) * FNV_PRIME;
    return cy_key_mix(key);
}

cy_key cy_key_of(const char *string) {
    return cy_key_of_bytes(string, strlen(string));
}

cy_key cy_key_of_folded(const char *chars, size_t length) {
    cy_key key = FNV_BASIS;
    for (size_t i = 0; i < length; i++)
        key = (key ^ (uint8_t)cy_fold(chars[i])) * FNV_PRIME;
    return cy_key_mix(key);
}

cy_key cy_key_of_name(const char *name) {
    return cy_key_of_folded(name, strlen(name));
}

cy_key cy_key_join(cy_key outer, cy_key inner) {
    return cy_key_mix(cy_key_mix(outer + FNV_BASIS) + inner);
}
