// A Timeline node's settings, as curves that an editor can draw.
#include "base/number.h"
#include "formats/json/strings.h"
#include "graph/edit.h"
#include "nodes/timeline.h"
#include "project/spelling.h"
#include "review/literal_parts.h"
#include "runtime/timelines.h"
#include "server/declaring.h"
#include "types/literal.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { SAMPLE_COUNT = 129 };

static const char *const INTERPS[] = {
    [CY_INTERP_LINEAR] = "Linear", [CY_INTERP_CONSTANT] = "Constant", [CY_INTERP_CUBIC] = "Cubic"};

typedef struct track_kind {
    const char *word, *prefix;
    const char *members; // One letter for each curve, where it has several
    size_t curve_count;
    cy_kind type;
} track_kind;

static const track_kind KINDS[] = {{"float", "FloatTrack.", NULL, 1, CY_KIND_FLOAT},
                                   {"vector", "VectorTrack.", "XYZ", 3, CY_KIND_STRUCT},
                                   {"colour", "ColorTrack.", "RGBA", 4, CY_KIND_STRUCT},
                                   {"event", "EventTrack.", NULL, 1, CY_KIND_EXEC}};

static const track_kind *kind_of_output(const cy_timeline_output *output) {
    if (cy_equal(output->type->item.name, "LinearColor"))
        return &KINDS[2];
    const track_kind *kind = KINDS;
    while (kind->type != output->type->item.kind)
        kind++;
    return kind;
}

static bool check_node(cy_request *request) {
    return request->node->cls == &cy_timeline_node ||
           cy_decline(request, "the node %s is not a Timeline", request->node->id);
}

// Reading. What does not parse shows as empty, and has its own diagnostic.

typedef struct track {
    const char *name;
    const track_kind *kind;
    cy_array curves[CY_MAX_TRACK_CURVES]; // Of keys, in the request's arena
} track;

typedef CY_LIST(track *) tracks;

static cy_array read_curve(const cy_request *request, const track_kind *kind, const char *literal) {
    cy_registry *registry = request->scope.registry;
    bool is_event = kind->type == CY_KIND_EXEC;
    const cy_type *item =
        is_event ? cy_type_of_kind(CY_KIND_FLOAT) : cy_registry_find_type(registry, "TimelineKey");
    const cy_type *type = cy_registry_container(registry, CY_ARRAY_OF, item, NULL);
    cy_array parsed = {0};
    cy_text problem = {.heap = &request->arena->heap};
    if (!type || !literal)
        return parsed;
    cy_curve_key *keys = cy_value_parse(registry, type, literal, &parsed, &problem)
                             ? CY_NEW_ARRAY(request->arena, cy_curve_key, (size_t)parsed.count + 1)
                             : NULL;
    cy_array curve = {.items = keys, .count = keys ? parsed.count : 0};
    for (int32_t i = 0; i < curve.count; i++)
        memcpy(&keys[i], cy_array_at(&parsed, item, i), item->size); // A key starts with its time
    cy_value_destroy(cy_registry_heap(registry), type, &parsed);
    return curve;
}

static void read_curves(const cy_request *request, track *t, const char *literal) {
    if (!t->kind->members) {
        t->curves[0] = read_curve(request, t->kind, literal);
        return;
    }
    cy_span rest = cy_span_trim(cy_span_of(literal));
    cy_span_unwrap(&rest);
    while (rest.length) {
        cy_span keys = cy_span_take(&rest, ','), name = cy_span_take(&keys, '=');
        for (size_t i = 0; i < t->kind->curve_count; i++)
            if (name.length == 1 && cy_chars_equal_folded(name.chars, &t->kind->members[i], 1))
                t->curves[i] = read_curve(request, t->kind, cy_literal_part_word(request->arena, keys));
    }
}

static tracks read_tracks(const cy_request *request) {
    cy_timeline_outputs outputs = cy_timeline_outputs_of(request->arena, request->node);
    tracks list = {0};
    for (uint32_t i = CY_TIMELINE_FIRST_TRACK; i < outputs.count; i++) {
        const cy_timeline_output *output = &outputs.items[i];
        track *t = CY_NEW(request->arena, track);
        if (!t || !CY_PUSH(&request->arena->heap, list, t))
            break;
        *t = (track){output->name, kind_of_output(output)};
        read_curves(request, t, output->curves ? output->curves->value : NULL);
    }
    return list;
}

static float last_key_of(const tracks *list) {
    float last = 0;
    CY_EACH (const track, t, *list)
        for (size_t i = 0; i < t->kind->curve_count; i++)
            if (t->curves[i].count)
                last = fmaxf(last, ((const cy_curve_key *)t->curves[i].items)[t->curves[i].count - 1].time);
    return last;
}

static float length_of(const cy_node *node, const tracks *list) {
    const char *setting = cy_properties_get(&node->properties, "TimelineLength");
    double length = 5;
    if (setting)
        cy_read_real(setting, strlen(setting), &length);
    return cy_node_flag(node, "bUseLastKeyframe", false) ? last_key_of(list) : (float)length;
}

static double shortest(const cy_request *request, float value) {
    return isfinite(value) ? cy_widen_digits(&request->arena->heap, value) : 0;
}

static json_t *json_of_keys(const cy_request *request, const cy_array *curve) {
    json_t *keys = json_array();
    for (int32_t i = 0; i < curve->count; i++) {
        const cy_curve_key *key = (const cy_curve_key *)curve->items + i;
        keys = cy_appended(
            keys,
            json_pack("{sf sf ss sf sf}", "time", shortest(request, key->time), "value",
                      shortest(request, key->value), "interp",
                      INTERPS[(uint32_t)key->interp < CY_COUNT(INTERPS) ? key->interp : CY_INTERP_CUBIC],
                      "arrive", shortest(request, key->arrive_tangent), "leave",
                      shortest(request, key->leave_tangent)));
    }
    return keys;
}

static json_t *json_of_track(const cy_request *request, const track *t, double length) {
    json_t *curves = json_array(), *samples = json_array();
    for (size_t i = 0; i < t->kind->curve_count; i++) {
        json_t *values = json_array();
        for (int step = 0; step < SAMPLE_COUNT; step++) {
            double value = cy_curve_evaluate(&t->curves[i], length * step / (SAMPLE_COUNT - 1));
            values = cy_appended(values, json_real(shortest(request, (float)value)));
        }
        curves = cy_appended(curves, json_of_keys(request, &t->curves[i]));
        samples = cy_appended(samples, values);
    }
    return json_pack("{ss ss so so}", "name", t->name, "kind", t->kind->word, "curves", curves, "samples",
                     samples);
}

static json_t *get_timeline(cy_request *request) {
    if (!check_node(request))
        return NULL;
    const cy_node *node = request->node;
    tracks list = read_tracks(request);
    double length = shortest(request, length_of(node, &list));
    json_t *array = json_array();
    CY_EACH (const track, t, list)
        array = cy_appended(array, json_of_track(request, t, length));
    return json_pack("{sf sb sb so}", "length", length, "loop", cy_node_flag(node, "bLoop", false),
                     "autoplay", cy_node_flag(node, "bAutoPlay", false), "tracks", array);
}

// Taking in what a client sends

static bool is_float(double value) {
    return fabs(value) <= FLT_MAX;
}

static bool take_key(cy_request *request, json_t *from, cy_curve_key *key) {
    double time = 0, value = 0, arrive = 0, leave = 0;
    const char *interp = INTERPS[CY_INTERP_LINEAR];
    json_error_t error;
    if (json_unpack_ex(from, &error, JSON_STRICT, "{sF s?F s?s s?F s?F}", "time", &time, "value", &value,
                       "interp", &interp, "arrive", &arrive, "leave", &leave) != 0)
        return cy_decline(request, "a key of a curve: %s", error.text);
    if (!is_float(time) || !is_float(value) || !is_float(arrive) || !is_float(leave))
        return cy_decline(request, "a key's numbers must fit a float");
    for (int32_t i = 0; i < (int32_t)CY_COUNT(INTERPS); i++) {
        *key = (cy_curve_key){(float)time, (float)value, i, (float)arrive, (float)leave};
        if (cy_equal(interp, INTERPS[i]))
            return true;
    }
    return cy_decline(request, "a key's interp is Linear, Constant or Cubic, not %s", interp);
}

// Keys at one time stay in the order given.
static int compare_keys(const void *a, const void *b) {
    const cy_curve_key *x = *(const cy_curve_key *const *)a, *y = *(const cy_curve_key *const *)b;
    return x->time != y->time ? (x->time > y->time) - (x->time < y->time) : (x > y) - (x < y);
}

static bool take_curve(cy_request *request, const json_t *from, cy_array *curve) {
    if (!json_is_array(from))
        return cy_decline(request, "a curve must be an array of keys");
    size_t count = json_array_size(from);
    cy_curve_key *given = CY_NEW_ARRAY(request->arena, cy_curve_key, count + 1),
                 *sorted = CY_NEW_ARRAY(request->arena, cy_curve_key, count + 1);
    const cy_curve_key **order = CY_NEW_ARRAY(request->arena, const cy_curve_key *, count + 1);
    if (!given || !sorted || !order)
        return false;
    for (size_t i = 0; i < count; i++) {
        order[i] = &given[i];
        if (!take_key(request, json_array_get(from, i), &given[i]))
            return false;
    }
    qsort((void *)order, count, sizeof *order, compare_keys);
    for (size_t i = 0; i < count; i++)
        sorted[i] = *order[i];
    *curve = (cy_array){.items = sorted, .count = (int32_t)count};
    return true;
}

static bool take_track(cy_request *request, json_t *from, track *t) {
    const char *word;
    json_t *curves, *samples;
    json_error_t error;
    if (json_unpack_ex(from, &error, JSON_STRICT, "{ss ss so s?o}", "name", &t->name, "kind", &word, "curves",
                       &curves, "samples", &samples) != 0)
        return cy_decline(request, "a track: %s", error.text);
    for (size_t i = 0; i < CY_COUNT(KINDS); i++)
        t->kind = cy_equal(word, KINDS[i].word) ? &KINDS[i] : t->kind;
    if (!t->kind)
        return cy_decline(request, "a track's kind is float, vector, colour or event, not %s", word);
    if (json_array_size(curves) != t->kind->curve_count)
        return cy_decline(request, "the %s track %s must have %u curves", word, t->name,
                          (unsigned)t->kind->curve_count);
    for (size_t i = 0; i < t->kind->curve_count; i++)
        if (!take_curve(request, json_array_get(curves, i), &t->curves[i]))
            return false;
    cy_refactor r = cy_request_refactor(request);
    return cy_refactor_check_name(&r, t->name);
}

// `names` gets those of all the node's outputs.
static bool take_tracks(cy_request *request, const json_t *from, tracks *list, cy_table *names) {
    cy_heap *heap = &request->arena->heap;
    cy_timeline_outputs outputs = cy_timeline_outputs_of(request->arena, request->node);
    for (uint32_t i = 0; i < CY_TIMELINE_FIRST_TRACK && i < outputs.count; i++)
        cy_table_put(heap, names, cy_key_of_name(outputs.items[i].name), request);
    if (!json_is_array(from))
        return cy_decline(request, "a Timeline's tracks must be an array");
    for (size_t i = 0; i < json_array_size(from); i++) {
        track *t = CY_NEW(request->arena, track);
        if (!t || !take_track(request, json_array_get(from, i), t))
            return false;
        if (cy_table_get(names, cy_key_of_name(t->name)))
            return cy_decline(request, "the name %s is taken", t->name);
        if (!cy_table_put(heap, names, cy_key_of_name(t->name), t) || !CY_PUSH(heap, *list, t))
            return false;
    }
    return true;
}

// Writing

static void add_number(cy_text *text, const char *before, float value) {
    cy_text_add(text, before);
    cy_text_add_exact(text, value, true);
}

static void add_key(cy_text *text, const cy_curve_key *key) {
    add_number(text, "(Time=", key->time);
    add_number(text, ",Value=", key->value);
    if (key->interp != CY_INTERP_LINEAR)
        cy_text_format(text, ",Interp=%s", INTERPS[key->interp]);
    if (key->arrive_tangent != 0)
        add_number(text, ",ArriveTangent=", key->arrive_tangent);
    if (key->leave_tangent != 0)
        add_number(text, ",LeaveTangent=", key->leave_tangent);
    cy_text_add_char(text, ')');
}

static void add_curve(cy_text *text, const track_kind *kind, const cy_array *curve) {
    const cy_curve_key *keys = curve->items;
    cy_text_add_char(text, '(');
    for (int32_t i = 0; i < curve->count; i++) {
        cy_text_add(text, i ? "," : "");
        if (kind->type == CY_KIND_EXEC)
            add_number(text, "", keys[i].time);
        else
            add_key(text, &keys[i]);
    }
    cy_text_add_char(text, ')');
}

static bool write_track(const cy_request *request, const track *t) {
    cy_text text = {.heap = &request->arena->heap};
    for (size_t i = 0; i < t->kind->curve_count; i++) {
        if (t->kind->members)
            cy_text_format(&text, "%c%c=", i ? ',' : '(', t->kind->members[i]);
        add_curve(&text, t->kind, &t->curves[i]);
    }
    cy_text_add(&text, t->kind->members ? ")" : "");
    const char *key = cy_arena_format(request->arena, "%s%s", t->kind->prefix, t->name);
    return key &&
           cy_edit_add_property(request->blueprint, &request->node->properties, key, cy_text_string(&text));
}

static bool is_track_setting(const cy_property *property) {
    for (size_t i = 0; i < CY_COUNT(KINDS); i++)
        if (cy_starts_with(property->key, KINDS[i].prefix))
            return true;
    return false;
}

static bool write_tracks(const cy_request *request, const tracks *list) {
    cy_properties *properties = &request->node->properties, kept = {0};
    CY_EACH (cy_property, property, *properties)
        if (!is_track_setting(property) && !CY_PUSH(&request->arena->heap, kept, property))
            return false;
    bool is_done = cy_edit_replace_all(request->blueprint, properties, kept.items, kept.count);
    CY_EACH (const track, t, *list)
        is_done = is_done && write_track(request, t);
    return is_done;
}

// A track whose name has gone, where one of its kind now has a new name, has been renamed. Any other's pin
// must be gone or an orphan, or it would be taken for a pasted track.
static void follow_tracks(const cy_request *request, const tracks *old, const tracks *list,
                          const cy_table *names) {
    cy_blueprint *blueprint = request->blueprint;
    CY_EACH (const track, was, *old) {
        cy_pin *pin = cy_node_output(request->node, was->name);
        if (!pin || cy_table_get(names, cy_key_of_name(was->name)))
            continue;
        const track *is = was_index < list->count ? list->items[was_index] : NULL;
        if (is && is->kind == was->kind && !cy_node_output(request->node, is->name)) {
            cy_edit_set_string(blueprint, &pin->name, is->name);
            cy_edit_set_string(blueprint, &pin->id, is->name);
        } else if (cy_pin_is_wired(pin)) {
            CY_EDIT_SET(blueprint, uint32_t, pin->flags, pin->flags | CY_PIN_ORPHANED);
        } else {
            cy_edit_remove_pin(pin);
        }
    }
}

static void write_flag(cy_node *node, const char *key, bool value) {
    if (cy_node_flag(node, key, false) != value)
        cy_edit_set_property(node->graph->blueprint, &node->properties, key, value ? "true" : NULL);
}

// One that ends at its last key goes on doing so until it is given another length.
static void write_length(const cy_request *request, const tracks *old, const tracks *list, float length) {
    cy_node *node = request->node;
    bool is_same = length == length_of(node, old);
    if (is_same || length == length_of(node, list))
        return;
    cy_text text = {.heap = &request->arena->heap};
    add_number(&text, "", length);
    write_flag(node, "bUseLastKeyframe", false);
    cy_edit_set_property(request->blueprint, &node->properties, "TimelineLength", cy_text_string(&text));
}

static json_t *set_timeline(cy_request *request) {
    double length;
    int loops, plays;
    json_t *given;
    json_error_t error;
    if (json_unpack_ex(json_object_get(request->params, "timeline"), &error, JSON_STRICT, "{sF sb sb so}",
                       "length", &length, "loop", &loops, "autoplay", &plays, "tracks", &given) != 0)
        return cy_decline(request, "the timeline: %s", error.text);
    if (length < 0 || !is_float(length))
        return cy_decline(request, "a Timeline's length must fit a float, and cannot be negative");
    tracks list = {0};
    cy_table names = {0};
    if (!check_node(request) || !take_tracks(request, given, &list, &names))
        return NULL;
    tracks old = read_tracks(request);
    write_length(request, &old, &list, (float)length);
    write_flag(request->node, "bLoop", loops);
    write_flag(request->node, "bAutoPlay", plays);
    follow_tracks(request, &old, &list, &names);
    bool is_done = write_tracks(request, &list) && cy_command_rebuild_node(&request->scope, request->node);
    return cy_request_finish_declaring(request, is_done) ? json_null() : NULL;
}

const cy_method cy_timeline_methods[] = {
    {"timeline.get", "file:s graph:s node:s", get_timeline, CY_READS_ONLY},
    {"timeline.set", "file:s graph:s node:s timeline:o", set_timeline, CY_EDITS_DECLARATIONS,
     "Change Timeline"},
    {0},
};
