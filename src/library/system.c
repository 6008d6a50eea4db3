// Printing, waiting and validity.
#include "library/declare.h"

FUNCTION(ACTION, PrintString,
         (string InString DEFAULT("Hello"), bool bPrintToScreen DEFAULT(true), bool bPrintToLog DEFAULT(true),
          LinearColor TextColor DEFAULT("(R=0,G=0.66,B=1,A=1)"), float Duration DEFAULT(2.0), name Key),
         (), "Hands one line to the host. The other inputs have no effect.",
         { cy_world_print(call->world, cy_string_chars(InString), cy_string_length(InString)); })
FUNCTION(ACTION, PrintText,
         (text InText DEFAULT("Hello"), bool bPrintToScreen DEFAULT(true), bool bPrintToLog DEFAULT(true),
          LinearColor TextColor DEFAULT("(R=0,G=0.66,B=1,A=1)"), float Duration DEFAULT(2.0), name Key),
         (), "As PrintString, for a text.",
         { cy_world_print(call->world, cy_string_chars(InText), cy_string_length(InText)); })
FUNCTION(ACTION, LogString, (string InString DEFAULT("Hello"), bool bPrintToLog DEFAULT(true)), (),
         "As PrintString.",
         { cy_world_print(call->world, cy_string_chars(InString), cy_string_length(InString)); })
FUNCTION(ACTION, PrintWarning, (string InString), (), "Logs a warning that names this node, every time.",
         { cy_log(call->world, CY_WARNING, call->site, "script-warning", cy_string_chars(InString)); })
FUNCTION(ACTION | FAULTS, RaiseScriptError, (string ErrorMessage DEFAULT("An error occurred")), (),
         "A fault with this message. As after any fault, the run goes on.",
         { cy_fault(call->world, call->site, "script-error", "%s", cy_string_chars(ErrorMessage)); })

FUNCTION(ACTION | LATENT, Delay, (float Duration DEFAULT(0.2)), (),
         "Goes on after Duration seconds. A pulse while it waits is ignored.",
         { cy_call_wait(call, Duration, false); })
FUNCTION(ACTION | LATENT, RetriggerableDelay, (float Duration DEFAULT(0.2)), (),
         "Goes on after Duration seconds. A pulse while it waits restarts the countdown.",
         { cy_call_wait(call, Duration, true); })
FUNCTION(ACTION | LATENT, DelayUntilNextTick, (), (),
         "Goes on in the next tick. A pulse while it waits is ignored.", { cy_call_wait(call, 0, false); })

FUNCTION(QUERY, IsValid, (Object Object), (bool ReturnValue),
         "Whether it is an object that has not been destroyed.",
         { *ReturnValue = cy_objects_find(&call->world->objects, Object) != NULL; })
PURE(bool, IsValidClass, (Class(Object) Class), "Whether it is a class, and not None.", Class != NULL)

#define TOPIC_FILE "library/system.c"
#define TOPIC cy_system_functions, "KismetSystemLibrary", "System"
#include "library/table.h"
