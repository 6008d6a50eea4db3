// Equality and hashing, which must agree.
#include "types/value.h"

#include <string.h>

#define AS(type, value) (*(type const *)(value))

static bool structs_equal(const cy_type *type, const char *a, const char *b) {
    for (uint32_t i = 0; i < type->member_count; i++) {
        const cy_field *member = &type->members[i];
        if (!cy_value_equal(member->type, a + member->offset, b + member->offset))
            return false;
    }
    return true;
}

static bool arrays_equal(const cy_type *item, const cy_array *a, const cy_array *b) {
    if (a->count != b->count)
        return false;
    for (int32_t i = 0; i < a->count; i++)
        if (!cy_value_equal(item, cy_array_at(a, item, i), cy_array_at(b, item, i)))
            return false;
    return true;
}

// In any order.
static bool maps_equal(const cy_type *type, const cy_map *a, const cy_map *b) {
    if (cy_map_count(a) != cy_map_count(b))
        return false;
    for (cy_map_cursor at = {0}; cy_map_next(type, a, &at);) {
        const void *other = cy_map_find(type, b, at.key);
        if (!other || (type->value && !cy_value_equal(type->value, at.value, other)))
            return false;
    }
    return true;
}

bool cy_value_equal(const cy_type *type, const void *a, const void *b) {
    switch (type->kind) {
    case CY_KIND_INT:
    case CY_KIND_ENUM: return AS(int32_t, a) == AS(int32_t, b);
    case CY_KIND_INT64:
    case CY_KIND_OBJECT: return AS(uint64_t, a) == AS(uint64_t, b);
    case CY_KIND_FLOAT: return AS(float, a) == AS(float, b);
    case CY_KIND_DOUBLE: return AS(double, a) == AS(double, b);
    case CY_KIND_NAME:
    case CY_KIND_STRING: return cy_string_equal_folded(AS(cy_string *, a), AS(cy_string *, b));
    case CY_KIND_TEXT: return cy_string_equal(AS(cy_string *, a), AS(cy_string *, b));
    case CY_KIND_STRUCT: return structs_equal(type, a, b);
    case CY_KIND_ARRAY: return arrays_equal(type->item, a, b);
    case CY_KIND_SET:
    case CY_KIND_MAP: return maps_equal(type, AS(cy_map *, a), AS(cy_map *, b));
    default: return memcmp(a, b, type->size) == 0;
    }
}

static cy_key hash_real(double value) {
    cy_key bits = 0;
    if (value != 0) // The two zeros are equal
        memcpy(&bits, &value, sizeof bits);
    return cy_key_mix(bits);
}

// cy_fold, on eight bytes at once.
static uint64_t fold_word(uint64_t word) {
    const uint64_t each = 0x0101010101010101U, low = word & each * 0x7F;
    uint64_t capitals = (low + each * (0x80 - 'A')) & ~(low + each * (0x7F - 'Z')) & ~word & each * 0x80;
    return word | capitals >> 2;
}

// Cheaper than cy_key_mix, and as reversible.
static uint64_t stir(uint64_t bits) {
    bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15U;
    return bits ^ bits >> 32;
}

// A word at a time, the last overlapping the one before. Never saved, so byte order does not matter.
static cy_key hash_chars(const char *chars, uint32_t length) {
    uint64_t word = 0;
    cy_key key = stir(length);
    for (uint32_t at = 0; at + sizeof word < length; at += sizeof word) {
        memcpy(&word, chars + at, sizeof word);
        key = stir(key ^ fold_word(word));
    }
    if (length >= sizeof word)
        memcpy(&word, chars + length - sizeof word, sizeof word);
    else
        for (uint32_t at = 0; at < length; at++)
            word = word << 8 | (uint8_t)chars[at];
    return stir(key ^ fold_word(word));
}

static uint32_t hash_string(cy_string *string) {
    if (!cy_string_length(string))
        return 0;
    if (string->mark || !string->memo) {
        string->mark = 0;
        string->memo = (uint32_t)hash_chars(string->chars, string->length);
    }
    return string->memo;
}

static cy_key hash(const cy_type *type, const void *value) {
    cy_key key = 0;
    switch (type->kind) {
    case CY_KIND_INT:
    case CY_KIND_ENUM: return cy_key_mix(AS(uint32_t, value));
    case CY_KIND_INT64:
    case CY_KIND_OBJECT: return cy_key_mix(AS(uint64_t, value));
    case CY_KIND_FLOAT: return hash_real(AS(float, value));
    case CY_KIND_DOUBLE: return hash_real(AS(double, value));
    case CY_KIND_NAME:
    case CY_KIND_STRING:
    case CY_KIND_TEXT: return cy_key_mix(hash_string(AS(cy_string *, value)));
    case CY_KIND_STRUCT:
        for (uint32_t i = 0; i < type->member_count; i++)
            key =
                cy_key_join(key, hash(type->members[i].type, (const char *)value + type->members[i].offset));
        return key;
    case CY_KIND_ARRAY:
        for (int32_t i = 0; i < AS(cy_array, value).count; i++)
            key = cy_key_join(key, hash(type->item, cy_array_at(value, type->item, i)));
        return key;
    case CY_KIND_SET:
    case CY_KIND_MAP:
        for (cy_map_cursor at = {0}; cy_map_next(type, AS(cy_map *, value), &at);)
            key += cy_key_join(hash(type->item, at.key), type->value ? hash(type->value, at.value) : 0);
        return key;
    default: return cy_key_of_bytes(value, type->size);
    }
}

uint32_t cy_value_hash(const cy_type *type, const void *value) {
    return (uint32_t)(cy_type_is_string(type) ? hash_string(AS(cy_string *, value)) : hash(type, value));
}
