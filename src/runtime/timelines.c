#include "runtime/timelines.h"

#include "runtime/delegates.h"

#include <math.h>

// Tracks

static double blend(const cy_curve_key *from, const cy_curve_key *to, double time) {
    double span = (double)to->time - from->time, t = (time - from->time) / span;
    double rise = (double)to->value - from->value;
    if (from->interp == CY_INTERP_CONSTANT)
        return from->value;
    if (from->interp == CY_INTERP_LINEAR)
        return from->value + rise * t;
    double leave = from->leave_tangent * span, arrive = to->arrive_tangent * span;
    return from->value + t * (leave + t * (3 * rise - 2 * leave - arrive + t * (leave + arrive - 2 * rise)));
}

double cy_curve_evaluate(const cy_array *curve, double time) {
    if (!curve || !curve->count)
        return 0;
    const cy_curve_key *keys = curve->items;
    int32_t reached = 0, end = curve->count;
    while (reached < end) {
        int32_t middle = reached + (end - reached) / 2;
        if (keys[middle].time <= time + CY_TIME_TOLERANCE)
            reached = middle + 1;
        else
            end = middle;
    }
    if (reached == 0 || reached == curve->count)
        return keys[reached ? reached - 1 : 0].value;
    return blend(&keys[reached - 1], &keys[reached], fmax(time, keys[reached - 1].time));
}

static void set_track(cy_instance *owner, const cy_value_track *track, double time) {
    const cy_field *variable = cy_class_variable_of(owner->cls, track->variable);
    char *value = cy_instance_variable(owner, variable);
    const cy_type *type = variable->type;
    if (type->kind == CY_KIND_FLOAT)
        *(float *)value = (float)cy_curve_evaluate(track->curves[0], time);
    for (uint32_t i = 0; i < type->member_count; i++) {
        float part = (float)cy_curve_evaluate(track->curves[i], time);
        if (type->members[i].type->kind == CY_KIND_FLOAT)
            *(float *)(value + type->members[i].offset) = part;
        else
            *(double *)(value + type->members[i].offset) = part;
    }
}

static void *variable_of(cy_instance *owner, cy_key key) {
    return cy_instance_variable(owner, cy_class_variable_of(owner->cls, key));
}

static void set_tracks(cy_instance *owner, const cy_timeline *timeline, const cy_playhead *playhead) {
    for (uint32_t i = 0; i < timeline->values.count; i++)
        set_track(owner, &timeline->values.items[i], playhead->position);
    *(int32_t *)variable_of(owner, timeline->direction) = playhead->is_reversing;
}

// Components

const cy_timeline *cy_class_find_timeline(const cy_class *cls, cy_key key) {
    const cy_timeline *timeline = NULL;
    for (; cls && !timeline; cls = cls->shape.parent)
        timeline = cls->code ? cy_table_get(&cls->code->timelines_by_key, key) : NULL;
    return timeline;
}

cy_instance *cy_timeline_component(const cy_world *world, cy_instance *owner, const cy_class *cls,
                                   const cy_timeline *timeline) {
    const cy_field *variable = cy_class_variable_of(cls, timeline->component);
    cy_instance *component =
        cy_objects_find(&world->objects, *(cy_object *)cy_instance_variable(owner, variable));
    return component && component->cls == variable->type->cls ? component : NULL;
}

// Stops at the first that fails.
static bool visit(cy_world *world, cy_instance *owner,
                  bool (*visitor)(cy_world *world, cy_instance *owner, const cy_timeline *timeline)) {
    for (const cy_class *cls = owner->cls; cls; cls = cls->shape.parent)
        if (cls->code)
            CY_EACH (const cy_timeline, timeline, cls->code->timelines)
                if (cy_class_find_timeline(owner->cls, timeline->component) == timeline &&
                    !visitor(world, owner, timeline))
                    return false;
    return true;
}

bool cy_timeline_attach(cy_world *world, cy_instance *owner, const cy_timeline *timeline) {
    const cy_field *variable = cy_class_variable_of(owner->cls, timeline->component);
    cy_instance *component = cy_object_create(world, variable->type->cls);
    if (!component)
        return false;
    *(cy_object *)cy_instance_variable(owner, variable) = component->handle;
    *cy_playhead_of(component) = (cy_playhead){.owner = owner->handle,
                                               .timeline = timeline->component,
                                               .length = timeline->length,
                                               .play_rate = timeline->play_rate,
                                               .is_looping = timeline->is_looping};
    set_tracks(owner, timeline, cy_playhead_of(component));
    return true;
}

static bool detach(cy_world *world, cy_instance *owner, const cy_timeline *timeline) {
    const cy_instance *component = cy_timeline_component(world, owner, owner->cls, timeline);
    if (component)
        cy_object_destroy(world, component->handle);
    return true;
}

static bool begin(cy_world *world, cy_instance *owner, const cy_timeline *timeline) {
    cy_instance *component = cy_timeline_component(world, owner, owner->cls, timeline);
    return !component || !timeline->plays_at_start || cy_timeline_play(world, component, false);
}

bool cy_timelines_attach(cy_world *world, cy_instance *owner) {
    return visit(world, owner, cy_timeline_attach);
}

void cy_timelines_detach(cy_world *world, cy_instance *owner) {
    visit(world, owner, detach);
}

bool cy_timelines_begin(cy_world *world, cy_instance *owner) {
    return visit(world, owner, begin);
}

bool cy_timeline_play(cy_world *world, cy_instance *component, bool is_reversing) {
    cy_playhead *playhead = cy_playhead_of(component);
    playhead->is_listed = playhead->is_listed || CY_PUSH(&world->heap, world->playheads, component->handle);
    playhead->is_playing = playhead->is_listed;
    playhead->is_reversing = is_reversing;
    return playhead->is_listed;
}

// Moving

// An event may destroy the owner and its components, so a move holds only handles.
typedef struct move {
    cy_world *world;
    const cy_timeline *timeline;
    cy_object owner;
    double length;
    cy_status status;
} move;

// False for a component that belongs to no Timeline.
static bool start_move(move *m, cy_world *world, const cy_playhead *playhead) {
    cy_instance *owner = cy_objects_find(&world->objects, playhead->owner);
    *m = (move){world, owner ? cy_class_find_timeline(owner->cls, playhead->timeline) : NULL, playhead->owner,
                playhead->length};
    if (m->timeline)
        set_tracks(owner, m->timeline, playhead);
    return m->timeline != NULL;
}

static void fire(move *m, cy_key event) {
    m->status = cy_first_failure(m->status, cy_delegate_fire(m->world, (cy_delegate){m->owner, event}));
}

// A key where the move starts is passed. One where it ends is left to the next, except at either end.
static bool is_passed(double time, double from, double to, double length) {
    if (from < to)
        return from <= time && (time < to || (time == to && to == length));
    return from > to && time <= from && (to < time || (time == to && to == 0));
}

static void fire_passed_keys(move *m, double from, double to) {
    for (uint32_t i = 0; i < m->timeline->events.count; i++) {
        const cy_event_track *track = &m->timeline->events.items[i];
        for (int32_t k = 0; k < track->times->count; k++)
            if (is_passed(((const float *)track->times->items)[k], from, to, m->length))
                fire(m, track->event);
    }
}

static double within(double position, double length) {
    return position > 0 ? fmin(position, length) : 0;
}

void cy_timeline_seek(cy_world *world, cy_instance *component, double position, bool fires_events,
                      bool fires_update) {
    cy_playhead *playhead = cy_playhead_of(component);
    double from = playhead->position, to = playhead->position = within(position, playhead->length);
    move m;
    if (!start_move(&m, world, playhead))
        return;
    if (fires_events)
        fire_passed_keys(&m, from, to);
    if (fires_update)
        fire(&m, m.timeline->update);
}

static cy_status advance(cy_world *world, cy_playhead *playhead, double seconds) {
    double step = seconds * (playhead->is_reversing ? -playhead->play_rate : playhead->play_rate);
    double length = playhead->length, from = playhead->position;
    double start = step > 0 ? 0 : length, end = length - start;
    double excess = step > 0 ? from + step - length : -(from + step);
    bool arrives = step != 0 && excess >= -CY_TIME_TOLERANCE;
    bool wraps = arrives && playhead->is_looping && length > 0, finishes = arrives && !playhead->is_looping;
    double to = arrives ? end : within(from + step, length);
    if (wraps)
        to = within(start + copysign(excess > CY_TIME_TOLERANCE ? fmod(excess, length) : 0, step), length);
    playhead->position = to;
    playhead->is_playing = !finishes;
    move m;
    if (!start_move(&m, world, playhead)) {
        playhead->is_playing = false;
        return CY_OK;
    }
    if (wraps)
        fire_passed_keys(&m, from, end);
    fire_passed_keys(&m, wraps ? start : from, to);
    fire(&m, m.timeline->update);
    if (finishes)
        fire(&m, m.timeline->finished);
    return m.status;
}

// NULL unless it is playing.
static cy_playhead *playing_at(const cy_world *world, uint32_t index) {
    cy_instance *component = cy_objects_find(&world->objects, world->playheads.items[index]);
    return component && cy_playhead_of(component)->is_playing ? cy_playhead_of(component) : NULL;
}

// Those that are listed meanwhile make their first move next time.
cy_status cy_timelines_tick(cy_world *world, double seconds) {
    cy_status status = CY_OK;
    for (uint32_t i = 0, count = world->playheads.count; i < count; i++) {
        cy_playhead *playhead = playing_at(world, i);
        if (playhead)
            status = cy_first_failure(status, advance(world, playhead, seconds));
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->playheads.count; i++) {
        cy_instance *component = cy_objects_find(&world->objects, world->playheads.items[i]);
        if (playing_at(world, i))
            world->playheads.items[kept++] = world->playheads.items[i];
        else if (component)
            cy_playhead_of(component)->is_listed = false;
    }
    world->playheads.count = kept;
    return status;
}

bool cy_timelines_are_playing(const cy_world *world) {
    for (uint32_t i = 0; i < world->playheads.count; i++)
        if (playing_at(world, i))
            return true;
    return false;
}
