// Mutations that keep JSON well-formed, for inputs that are several documents with a separator between them.
#ifndef CY_TESTS_FUZZ_JSON_MUTATOR_H
#define CY_TESTS_FUZZ_JSON_MUTATOR_H

#include <stddef.h>
#include <stdint.h>

// As LLVMFuzzerCustomMutator.
size_t mutate_json(char separator, uint8_t *data, size_t size, size_t most, unsigned seed);
// As LLVMFuzzerCustomCrossOver.
size_t cross_json(char separator, const uint8_t *data, size_t size, const uint8_t *other, size_t other_size,
                  uint8_t *out, size_t most, unsigned seed);

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other, size_t other_size,
                                 uint8_t *out, size_t most, unsigned seed);

#endif
