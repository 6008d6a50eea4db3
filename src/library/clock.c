// The world's clock.
#include "library/declare.h"

FUNCTION(QUERY, GetTimeSeconds, (), (double ReturnValue), "The seconds for which the world has ticked.",
         { *ReturnValue = call->world->time; })
FUNCTION(QUERY, GetWorldDeltaSeconds, (), (double ReturnValue),
         "The length of the latest tick, or 0 before the first.",
         { *ReturnValue = call->world->tick_seconds; })

#define TOPIC_FILE "library/clock.c"
#define TOPIC cy_clock_functions, "GameplayStatics", "Clock"
#include "library/table.h"
