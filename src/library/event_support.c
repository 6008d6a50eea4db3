// What the dispatcher nodes and Wait are compiled to, so that every back end needs only to call natives.
#include "library/declare.h"

#ifndef LISTING
#include "runtime/delegates.h"
#include "runtime/suspension.h"
#endif

FUNCTION(CY_FUNCTION_HIDDEN | QUERY, Delegate_Make, (Object Object, int64 Key), (delegate ReturnValue),
         "For CreateEvent: the object's function that has the key.",
         { *ReturnValue = cy_delegate_make(call->world, Object, (cy_key)Key); })
FUNCTION(CY_FUNCTION_HIDDEN | ACTION, Dispatcher_Bind, (Ref(Array(delegate)) Bindings, delegate Delegate), (),
         "For Bind: adds the delegate unless it is there.",
         { cy_dispatcher_bind(call->world, Bindings, Delegate); })
FUNCTION(CY_FUNCTION_HIDDEN | ACTION, Dispatcher_Unbind, (Ref(Array(delegate)) Bindings, delegate Delegate),
         (), "For Unbind: removes the delegate, and keeps the order of the rest.",
         { cy_dispatcher_unbind(call->world, Bindings, Delegate); })

FUNCTION(CY_FUNCTION_HIDDEN | ACTION | LATENT, Wait_Start, (float Duration), (),
         "For Wait: goes on after Duration seconds, and then with what is pending.",
         { cy_call_suspend(call, Duration); })
FUNCTION(CY_FUNCTION_HIDDEN | ACTION | LATENT, Wait_Push, (), (),
         "For Wait: notes that a Sequence output or a loop pass is pending.", { cy_call_note_pending(call); })
FUNCTION(CY_FUNCTION_HIDDEN | ACTION, Wait_Pop, (), (),
         "For Wait: notes that the latest of those is no longer pending.", { cy_call_drop_pending(call); })

#define TOPIC_FILE "library/event_support.c"
#define TOPIC cy_event_support_functions, "Cyanotype", "Behind events"
#include "library/table.h"
