// What other topics need of random.c.
#ifndef CY_LIBRARY_RANDOM_H
#define CY_LIBRARY_RANDOM_H

#include "runtime/call.h"
#include "types/core_structs.h"

// Both ends included. From the stream or, if that is NULL, from the world's seed.
int32_t cy_random_int(const cy_call *call, cy_random_stream *stream, int64_t min, int64_t max);

#endif
