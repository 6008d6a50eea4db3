// The methods of a Timeline's variable.
#include "library/declare.h"

#ifndef LISTING
#include "runtime/timelines.h"

#include <math.h>

enum {
    STEERS = CY_FUNCTION_METHOD, // It writes the owner's tracks, and may fire its events
    PLAYS = CY_FUNCTION_METHOD | TIMED,
    TELLS = CY_FUNCTION_METHOD | QUERY,
};

#define PLAYHEAD cy_playhead_of(call->self)

static void play_from(const cy_call *call, double position, bool is_reversing) {
    if (cy_timeline_play(call->world, call->self, is_reversing))
        cy_timeline_seek(call->world, call->self, position, false, false);
}
#endif

FUNCTION(PLAYS, Play, (), (), "Plays forward from where it is.",
         { play_from(call, PLAYHEAD->position, false); })
FUNCTION(PLAYS, PlayFromStart, (), (), "Plays forward from 0.", { play_from(call, 0, false); })
FUNCTION(PLAYS, Reverse, (), (), "Plays backward from where it is.",
         { play_from(call, PLAYHEAD->position, true); })
FUNCTION(PLAYS, ReverseFromEnd, (), (), "Plays backward from its length.",
         { play_from(call, PLAYHEAD->length, true); })
FUNCTION(STEERS, Stop, (), (), "Stays where it is, and does not fire Finished.",
         { PLAYHEAD->is_playing = false; })
FUNCTION(PLAYS, SetNewTime, (float NewTime), (), "Jumps to a time, and fires Update.",
         { cy_timeline_seek(call->world, call->self, NewTime, false, true); })
FUNCTION(PLAYS, SetPlaybackPosition, (float NewPosition, bool bFireEvents, bool bFireUpdate DEFAULT(true)),
         (), "Jumps to a time, and may fire the event keys on the way, and Update.",
         { cy_timeline_seek(call->world, call->self, NewPosition, bFireEvents, bFireUpdate); })
FUNCTION(STEERS, SetLooping, (bool bNewLooping), (), "Says whether it starts again at its end.",
         { PLAYHEAD->is_looping = bNewLooping; })
FUNCTION(STEERS, SetPlayRate, (float NewRate), (), "Says how many of its seconds pass in one of the world's.",
         { PLAYHEAD->play_rate = isnan(NewRate) ? 0 : NewRate; })
FUNCTION(STEERS, SetTimelineLength, (float NewLength), (),
         "Moves its end, and its position if that is later.", {
             PLAYHEAD->length = NewLength > 0 ? NewLength : 0;
             cy_timeline_seek(call->world, call->self, PLAYHEAD->position, false, false);
         })

FUNCTION(TELLS, IsPlaying, (), (bool ReturnValue), "Whether it is playing, in either direction.",
         { *ReturnValue = PLAYHEAD->is_playing; })
FUNCTION(TELLS, IsReversing, (), (bool ReturnValue), "Whether it is playing backward.",
         { *ReturnValue = PLAYHEAD->is_playing && PLAYHEAD->is_reversing; })
FUNCTION(TELLS, IsLooping, (), (bool ReturnValue), "Whether it starts again at its end.",
         { *ReturnValue = PLAYHEAD->is_looping; })
FUNCTION(TELLS, GetPlaybackPosition, (), (float ReturnValue), "Where it is, in seconds.",
         { *ReturnValue = (float)PLAYHEAD->position; })
FUNCTION(TELLS, GetPlayRate, (), (float ReturnValue), "How many of its seconds pass in one of the world's.",
         { *ReturnValue = (float)PLAYHEAD->play_rate; })
FUNCTION(TELLS, GetTimelineLength, (), (float ReturnValue), "Where its end is, in seconds.",
         { *ReturnValue = (float)PLAYHEAD->length; })

#define TOPIC_FILE "library/timelines.c"
#define TOPIC cy_timeline_functions, "TimelineComponent", "Timelines"
#include "library/table.h"
