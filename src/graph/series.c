// Matching the pins that users add.
#include "graph/matching.h"

#include <stdlib.h>
#include <string.h>

typedef struct series_work {
    cy_matching *matching;
    const cy_pin_series *series;
    cy_arena *arena;
    cy_table ids, names;
} series_work;

static series_work work_on(cy_matching *matching) {
    return (series_work){matching, matching->node->cls->series, &matching->plan.arena};
}

static cy_pin_spec describe(series_work *work, uint32_t index) {
    cy_plan *plan = &work->matching->plan;
    return cy_plan_complete(plan, work->series->describe(plan, work->matching->node, index));
}

static void add_entry(series_work *work, cy_series_entry entry) {
    if (CY_PUSH(&work->arena->heap, work->matching->series, entry) && entry.id)
        cy_table_put(&work->arena->heap, &work->ids, cy_key_of(entry.id), entry.id);
}

// A placeholder such as "[0].X" is part of a pin, and it is that pin which joins the series.
static void offer_placeholder(series_work *work, const cy_pin *pin) {
    bool is_whole = cy_pin_is_exec(pin) || pin->flags & CY_PIN_LISTED;
    size_t whole_length = strlen(pin->id), length = is_whole ? whole_length : strcspn(pin->id, ".");
    if (!length || cy_table_get(&work->ids, cy_key_of(pin->id)) ||
        cy_table_get(&work->ids, cy_key_of_bytes(pin->id, length)) ||
        cy_matching_find(work->matching, pin, pin->id, whole_length) ||
        cy_matching_find(work->matching, pin, pin->id, length))
        return;
    cy_pin trial = *pin;
    if (length < whole_length)
        trial.id = trial.name = cy_arena_chars(work->arena, pin->id, length);
    if (trial.id && work->series->holds(&trial))
        add_entry(work, (cy_series_entry){NULL, trial.id, trial.name});
}

// Enough for the highest number in any of the names, such as the 40 of "[40]".
static uint32_t steps_to_search(const cy_matching *matching) {
    enum { SPARE = 26, LONGEST_GAP = 1000 };
    unsigned long highest = 0, count = matching->series.count;
    for (uint32_t i = 0; i < count; i++) {
        const char *digits = strpbrk(matching->series.items[i].id, "0123456789");
        unsigned long number = digits ? strtoul(digits, NULL, 10) : 0;
        highest = number > highest && number < count + LONGEST_GAP ? number : highest;
    }
    return (uint32_t)(highest + count + SPARE);
}

// A file that lists no pins may still call them by the series' own names, and in any order, since wires and
// values stand apart in it. Then the names give the order. Steps that it passes over are blank.
static void order_by_name(series_work *work) {
    cy_matching *matching = work->matching;
    uint32_t step = cy_series_step(work->series), steps = steps_to_search(matching);
    steps = work->series->maximum && work->series->maximum < steps ? work->series->maximum : steps;
    cy_series_entry *places = CY_NEW_ARRAY(work->arena, cy_series_entry, (size_t)steps * step);
    for (uint32_t i = 0; places && i < steps * step; i++) {
        cy_pin_spec spec = describe(work, i);
        if (spec.type)
            cy_table_put(&work->arena->heap, &work->names, cy_key_of_name(spec.name), &places[i]);
    }
    for (uint32_t i = 0; i < matching->series.count; i++) {
        cy_series_entry *place = cy_table_get(&work->names, cy_key_of_name(matching->series.items[i].id));
        if (!place || place->id)
            return;
        *place = matching->series.items[i];
    }
    matching->series.count = 0;
    uint32_t end = places ? steps * step : 0;
    while (end && !places[end - 1].id)
        end--;
    for (uint32_t i = 0; i < end; i++)
        add_entry(work, places[i]);
}

static void fill_to(series_work *work, uint32_t steps) {
    uint32_t step = cy_series_step(work->series), *count = &work->matching->series.count;
    while ((*count < steps * step || *count % step) && !work->arena->heap.failed)
        add_entry(work, (cy_series_entry){0});
}

void cy_matching_list_series(cy_matching *matching) {
    series_work work = work_on(matching);
    bool is_new = true, is_listed = false;
    CY_EACH (cy_pin, pin, matching->node->pins) {
        is_new &= (pin->flags & CY_PIN_PLACEHOLDER) != 0;
        is_listed |= (pin->flags & CY_PIN_LISTED) != 0;
        if (pin->flags & CY_PIN_PLACEHOLDER)
            offer_placeholder(&work, pin);
        else if (cy_pin_is_top_level(pin) && !cy_matching_is_claimed(matching, pin) &&
                 work.series->holds(pin))
            add_entry(&work, (cy_series_entry){pin, pin->id, pin->name});
    }
    if (is_new && !matching->series.count)
        fill_to(&work, work.series->initial);
    else if (is_new && !is_listed && !work.series->keeps_names)
        order_by_name(&work);
    fill_to(&work, work.series->minimum);
    uint32_t most = work.series->maximum * cy_series_step(work.series);
    if (most && matching->series.count > most)
        matching->series.count = most;
}

// The first of the series' names, from `*next` on, that no pin has.
static const char *unused_name(series_work *work, uint32_t *next) {
    cy_pin_spec spec = describe(work, (*next)++);
    for (uint32_t tries = work->names.count;
         tries && spec.type && cy_table_get(&work->names, cy_key_of_name(spec.name)); tries--)
        spec = describe(work, (*next)++);
    return spec.name;
}

// A blank takes its name as its id where it can, so that it has the same one each time that its file is read.
static const char *id_for_blank(series_work *work, const char *name) {
    cy_node *node = work->matching->node;
    return cy_table_get(&work->ids, cy_key_of(name)) ? cy_blueprint_fresh_id(node->graph->blueprint, node->id)
                                                     : name;
}

static void take_labels(series_work *work, const char *id, const char *name) {
    if (id)
        cy_table_put(&work->arena->heap, &work->ids, cy_key_of(id), id);
    if (name && work->series->keeps_names)
        cy_table_put(&work->arena->heap, &work->names, cy_key_of_name(name), name);
}

void cy_matching_add_series(cy_matching *matching) {
    series_work work = work_on(matching);
    for (uint32_t i = 0; i < matching->series.count; i++)
        take_labels(&work, matching->series.items[i].id, matching->series.items[i].name);
    for (uint32_t i = 0, next = 0; i < matching->series.count; i++) {
        cy_series_entry *entry = &matching->series.items[i];
        cy_pin_spec spec = describe(&work, i);
        next = next > i ? next : i;
        if (work.series->keeps_names)
            spec.name = entry->name ? entry->name : unused_name(&work, &next);
        spec.id = entry->id || !spec.name ? entry->id : id_for_blank(&work, spec.name);
        cy_pin_slot *slot = spec.id && spec.name ? cy_matching_add_slot(matching, spec) : NULL;
        if (!slot) {
            work.arena->heap.failed = true;
            return;
        }
        take_labels(&work, spec.id, spec.name);
        if (entry->pin)
            cy_matching_claim(matching, slot, entry->pin);
    }
}
