// Timelines. What was authored is plain data in the class's code. What changes is the variables of a
// TimelineComponent, of which each object has one for each of its class's Timelines.
#ifndef CY_RUNTIME_TIMELINES_H
#define CY_RUNTIME_TIMELINES_H

#include "runtime/world.h"

// The enum ETimelineInterp: how a curve goes from a key to the next.
enum { CY_INTERP_LINEAR, CY_INTERP_CONSTANT, CY_INTERP_CUBIC };

// The struct TimelineKey. Tangents are in units per second.
typedef struct cy_curve_key {
    float time, value;
    int32_t interp;
    float arrive_tangent, leave_tangent;
} cy_curve_key;

// `curve` holds keys, in order of time. NULL is 0 throughout.
double cy_curve_evaluate(const cy_array *curve, double time);

enum { CY_MAX_TRACK_CURVES = 4 };

// Its variable is a float, a Vector or a LinearColor, and each component has a curve.
typedef struct cy_value_track {
    cy_key variable;
    const cy_array *curves[CY_MAX_TRACK_CURVES]; // Of keys, in order of time. NULL: 0 throughout.
} cy_value_track;

typedef struct cy_event_track {
    cy_key event;
    const cy_array *times; // Of floats, in order
} cy_event_track;

// It names the owner's variables and events by their keys.
typedef struct cy_timeline {
    cy_key component, direction;
    cy_key update, finished;
    float length, play_rate;
    bool is_looping, plays_at_start;
    CY_LIST(cy_value_track) values;
    CY_LIST(cy_event_track) events;
} cy_timeline;

// The variables of a TimelineComponent. X(name, kind, C type, member)
#define CY_PLAYHEAD_VARIABLES(X)              \
    X("Owner", OBJECT, cy_object, owner)      \
    X("Timeline", INT64, cy_key, timeline)    \
    X("Position", DOUBLE, double, position)   \
    X("Length", DOUBLE, double, length)       \
    X("PlayRate", DOUBLE, double, play_rate)  \
    X("bLooping", BOOL, bool, is_looping)     \
    X("bPlaying", BOOL, bool, is_playing)     \
    X("bReversing", BOOL, bool, is_reversing) \
    X("bListed", BOOL, bool, is_listed) /* In the world's `playheads` */

typedef struct cy_playhead {
#define CY_ROW(name, kind, type, member) type member;
    CY_PLAYHEAD_VARIABLES(CY_ROW)
#undef CY_ROW
} cy_playhead;

static inline cy_playhead *cy_playhead_of(cy_instance *component) {
    return (cy_playhead *)(void *)(component + 1);
}

// By the key of its component. A child's Timeline takes the place of its parent's of the same name.
const cy_timeline *cy_class_find_timeline(const cy_class *cls, cy_key key);

// `cls` gives the owner's layout. NULL if the variable no longer holds a component.
cy_instance *cy_timeline_component(const cy_world *world, cy_instance *owner, const cy_class *cls,
                                   const cy_timeline *timeline);

// Give an object one component, or a new object all of them. False when out of memory.
bool cy_timeline_attach(cy_world *world, cy_instance *owner, const cy_timeline *timeline);
bool cy_timelines_attach(cy_world *world, cy_instance *owner);
void cy_timelines_detach(cy_world *world, cy_instance *owner);
// Plays those that play at the start. False when out of memory.
bool cy_timelines_begin(cy_world *world, cy_instance *owner);

// From where it is. False when out of memory.
bool cy_timeline_play(cy_world *world, cy_instance *component, bool is_reversing);
// Moves it, within its length, and sets its tracks.
void cy_timeline_seek(cy_world *world, cy_instance *component, double position, bool fires_events,
                      bool fires_update);

// Moves each that is playing. Every event is a call of its own. Returns the first failure.
cy_status cy_timelines_tick(cy_world *world, double seconds);
bool cy_timelines_are_playing(const cy_world *world);

#endif
