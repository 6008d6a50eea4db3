// Reads a Timeline node's settings into the data that the runtime plays.
#include "nodes/timeline.h"
#include "runtime/timelines.h"
#include "types/literal.h"
#include "types/span.h"

#include <math.h>

typedef struct compiler {
    cy_lowerer *lowerer;
    const cy_node *node;
    const cy_scope *scope;
    cy_class_code *code;
    cy_timeline *timeline;
    float last_key;
} compiler;

static void refuse(const compiler *c, const char *setting, const char *reason) {
    cy_lower_error(c->lowerer, NULL, "bad-literal", "the setting %s: %s", setting, reason);
}

// A constant of the class's code. NULL when out of memory.
static const void *parse(const compiler *c, const char *setting, const cy_type *type, const char *literal) {
    void *value = type && literal ? cy_class_code_add_constant(c->code, type) : NULL;
    cy_text problem = {.heap = &cy_lower_arena(c->lowerer)->heap};
    if (value && !cy_value_parse(c->scope->registry, type, literal, value, &problem))
        refuse(c, setting, cy_text_string(&problem));
    return value;
}

static const void *read_setting(const compiler *c, const char *key, cy_kind kind, const char *otherwise) {
    const char *literal = cy_properties_get(&c->node->properties, key);
    return parse(c, key, cy_type_of_kind(kind), literal ? literal : otherwise);
}

static bool read_flag(const compiler *c, const char *key) {
    const bool *value = read_setting(c, key, CY_KIND_BOOL, "false");
    return value && *value;
}

static float read_number(const compiler *c, const char *key, const char *otherwise) {
    const float *value = read_setting(c, key, CY_KIND_FLOAT, otherwise);
    if (value && !isfinite(*value))
        refuse(c, key, "it must be a finite number");
    return value ? *value : 0;
}

// Either sort of item starts with its time.
static const cy_array *read_keys(compiler *c, const char *setting, const cy_type *item, const char *literal) {
    const cy_array *keys =
        parse(c, setting, cy_registry_container(c->scope->registry, CY_ARRAY_OF, item, NULL), literal);
    float earlier = -INFINITY;
    for (int32_t i = 0; keys && i < keys->count; i++) {
        float time = *(const float *)cy_array_at(keys, item, i);
        if (!isfinite(time) || time < earlier) {
            refuse(c, setting, "its keys must have finite times, earliest first");
            break;
        }
        earlier = time;
    }
    c->last_key = fmaxf(c->last_key, earlier);
    return keys;
}

static const cy_array *read_curve(compiler *c, const char *setting, const char *literal) {
    return read_keys(c, setting, cy_registry_find_type(c->scope->registry, "TimelineKey"), literal);
}

// `(X=<keys>,Z=<keys>)`
static void read_member_curves(compiler *c, const cy_property *setting, const cy_type *type,
                               cy_value_track *track) {
    cy_arena *arena = cy_lower_arena(c->lowerer);
    cy_span rest = cy_span_trim(cy_span_of(setting->value));
    cy_span_unwrap(&rest);
    for (rest = cy_span_trim(rest); rest.length;) {
        cy_span keys = cy_span_take(&rest, ','), name = cy_span_take(&keys, '=');
        const cy_field *member =
            cy_type_find_member(type, NULL, cy_arena_chars(arena, name.chars, name.length));
        if (!member) {
            refuse(c, setting->key,
                   type->member_count == 3 ? "it must name its curves, as in (X=(...),Z=(...))"
                                           : "it must name its curves, as in (R=(...),A=(...))");
            return;
        }
        track->curves[member - type->members] =
            read_curve(c, setting->key, cy_arena_chars(arena, keys.chars, keys.length));
    }
}

static const char *member_name(const compiler *c, const cy_timeline_output *output) {
    return cy_timeline_member_name(cy_lower_arena(c->lowerer), c->node, output->name);
}

static cy_key event_key(const compiler *c, const cy_timeline_output *output) {
    const cy_function *event = cy_class_find_function(c->scope->self, NULL, member_name(c, output));
    return event ? event->key : 0;
}

// The runtime writes it without looking, so it must be there and of the right type.
static const cy_field *variable_of(const compiler *c, const cy_timeline_output *output) {
    const cy_field *variable = cy_class_find_variable(c->scope->self, NULL, member_name(c, output));
    if (variable && variable->type == cy_scope_resolve(c->scope, output->type))
        return variable;
    cy_lower_error(c->lowerer, NULL, "misplaced-node", "%s has no variable for the Timeline's output %s",
                   c->scope->self->name, output->name);
    return NULL;
}

static void add_track(compiler *c, const cy_timeline_output *output) {
    const cy_property *setting = output->curves;
    if (output->type->item.kind == CY_KIND_EXEC) {
        cy_event_track track = {event_key(c, output),
                                read_keys(c, setting->key, cy_type_of_kind(CY_KIND_FLOAT), setting->value)};
        (void)CY_PUSH(&c->code->arena.heap, c->timeline->events, track);
        return;
    }
    const cy_field *variable = variable_of(c, output);
    if (!variable)
        return;
    cy_value_track track = {variable->key};
    if (variable->type->kind == CY_KIND_FLOAT)
        track.curves[0] = read_curve(c, setting->key, setting->value);
    else
        read_member_curves(c, setting, variable->type, &track);
    (void)CY_PUSH(&c->code->arena.heap, c->timeline->values, track);
}

static void read_settings(const compiler *c) {
    cy_timeline *timeline = c->timeline;
    timeline->length = read_flag(c, "bUseLastKeyframe") ? c->last_key : read_number(c, "TimelineLength", "5");
    timeline->play_rate = read_number(c, "PlayRate", "1");
    timeline->is_looping = read_flag(c, "bLoop");
    timeline->plays_at_start = read_flag(c, "bAutoPlay");
    if (timeline->length < 0)
        refuse(c, "TimelineLength", "it cannot be negative");
}

void cy_timeline_compile(cy_lowerer *lowerer, const cy_node *node, cy_timeline_outputs outputs) {
    cy_class_code *code = cy_lower_code(lowerer);
    compiler c = {lowerer, node, cy_lower_scope(lowerer), code, CY_NEW(&code->arena, cy_timeline)};
    if (!c.timeline || outputs.count < CY_TIMELINE_FIRST_TRACK)
        return;
    const cy_field *direction = variable_of(&c, &outputs.items[CY_TIMELINE_DIRECTION]);
    if (!direction)
        return;
    *c.timeline =
        (cy_timeline){.component = cy_class_find_variable(c.scope->self, NULL, cy_timeline_name(node))->key,
                      .direction = direction->key,
                      .update = event_key(&c, &outputs.items[CY_TIMELINE_UPDATE]),
                      .finished = event_key(&c, &outputs.items[CY_TIMELINE_FINISHED])};
    for (uint32_t i = CY_TIMELINE_FIRST_TRACK; i < outputs.count; i++) {
        if (outputs.items[i].curves)
            add_track(&c, &outputs.items[i]);
        else
            cy_lower_warning(lowerer, cy_node_output(node, outputs.items[i].name), "missing-curve",
                             "clipboard text does not hold a Timeline's curves, so this track has no keys");
    }
    read_settings(&c);
    if (CY_PUSH(&code->arena.heap, code->timelines, c.timeline))
        cy_table_put(&code->arena.heap, &code->timelines_by_key, c.timeline->component, c.timeline);
}
