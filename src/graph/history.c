#include "graph/history.h"

#include "graph/index.h"

#include <stdio.h>
#include <string.h>

typedef CY_LIST(const void *) pointer_list;

// A step holds whatever the document does not, so that one action both takes it back and repeats it.
typedef enum step_kind { SWAP_FIELD, SWAP_ITEM, INSERT_ITEM, REMOVE_ITEM } step_kind;

typedef struct step {
    step_kind kind;
    uint32_t index; // Or the size of the field
    void *place;    // The field or list
    union {
        const void *item;
        unsigned char *bytes;
    } held;
} step;

typedef struct cy_history {
    CY_LIST(step) steps;
    CY_LIST(uint32_t) commands; // Where the steps of each end, and so the next one's start
    uint32_t done;              // Commands from here on can be redone
    uint64_t revision;

    // The open command. Its steps follow all others, so that its failure leaves redo as it was.
    uint32_t depth;
    uint64_t revision_before;
    bool is_refused;
    bool arena_had_failed, heap_had_failed;
    char problem[320];
} cy_history;

cy_history *cy_history_create(cy_arena *arena) {
    return CY_NEW(arena, cy_history);
}

// The list has room: lists never shrink, and an insertion reserves first.
static void flip(step *change) {
    pointer_list *list = change->place;
    if (change->kind == SWAP_FIELD) {
        unsigned char *field = change->place;
        for (uint32_t i = 0; i < change->index; i++) {
            unsigned char old = field[i];
            field[i] = change->held.bytes[i];
            change->held.bytes[i] = old;
        }
        return;
    }
    const void **at = list->items + change->index, *item = change->held.item;
    if (change->kind == INSERT_ITEM) {
        memmove(at + 1, at, (list->count++ - change->index) * sizeof *at);
        *at = item;
        change->kind = REMOVE_ITEM;
    } else if (change->kind == REMOVE_ITEM) {
        change->held.item = *at;
        memmove(at, at + 1, (--list->count - change->index) * sizeof *at);
        change->kind = INSERT_ITEM;
    } else {
        change->held.item = *at;
        *at = item;
    }
}

static uint32_t steps_before(const cy_history *history, uint32_t command_index) {
    return command_index ? history->commands.items[command_index - 1] : 0;
}

static void replay(cy_blueprint *blueprint, uint32_t at) {
    step *change = &blueprint->history->steps.items[at];
    cy_index_note_edit(blueprint, change->place);
    flip(change);
}

static void take_back(cy_blueprint *blueprint, uint32_t first, uint32_t end) {
    while (end > first)
        replay(blueprint, --end);
}

// After a change that was not recorded, the old steps no longer fit the document.
static void forget(cy_history *history) {
    history->steps.count = history->commands.count = history->done = 0;
    history->revision++;
}

static bool perform(cy_blueprint *blueprint, step change) {
    cy_history *history = blueprint->history;
    cy_index_note_edit(blueprint, change.place);
    if (!history->depth) {
        forget(history);
        flip(&change);
        return true;
    }
    if (!CY_PUSH(&blueprint->arena.heap, history->steps, change))
        return false;
    flip(&history->steps.items[history->steps.count - 1]);
    history->revision++;
    return true;
}

bool cy_edit_write(cy_blueprint *blueprint, void *field, const void *value, size_t size) {
    if (memcmp(field, value, size) == 0)
        return true;
    if (!blueprint->history->depth) {
        cy_index_note_edit(blueprint, field);
        forget(blueprint->history);
        memcpy(field, value, size);
        return true;
    }
    unsigned char *bytes = cy_alloc(&blueprint->arena.heap, size);
    return bytes && perform(blueprint,
                            (step){SWAP_FIELD, (uint32_t)size, field, {.bytes = memcpy(bytes, value, size)}});
}

bool cy_edit_insert(cy_blueprint *blueprint, void *list, uint32_t index, const void *item) {
    pointer_list *pointers = list;
    return CY_RESERVE(&blueprint->arena.heap, *pointers, (size_t)pointers->count + 1) &&
           perform(blueprint, (step){INSERT_ITEM, index, list, {item}});
}

bool cy_edit_remove(cy_blueprint *blueprint, void *list, uint32_t index) {
    return perform(blueprint, (step){REMOVE_ITEM, index, list, {NULL}});
}

bool cy_edit_replace(cy_blueprint *blueprint, void *list, uint32_t index, const void *item) {
    return perform(blueprint, (step){SWAP_ITEM, index, list, {item}});
}

bool cy_edit_replace_all(cy_blueprint *blueprint, void *list, const void *items, uint32_t count) {
    pointer_list *old = list;
    size_t size = count * sizeof *old->items;
    if (old->count == count && (!count || memcmp(old->items, items, size) == 0))
        return true;
    // Undo needs the old items, and otherwise their room can be used again.
    pointer_list fresh = blueprint->history->depth || count > old->capacity ? (pointer_list){0} : *old;
    if (!CY_RESERVE(&blueprint->arena.heap, fresh, count))
        return false;
    if (!blueprint->history->depth)
        forget(blueprint->history);
    cy_index_note_edit(blueprint, list);
    if (count)
        memmove(fresh.items, items, size);
    fresh.count = count;
    return cy_edit_write(blueprint, list, &fresh, sizeof fresh);
}

void cy_edit_begin(cy_blueprint *blueprint) {
    cy_history *history = blueprint->history;
    if (history->depth++)
        return;
    history->arena_had_failed = blueprint->arena.heap.failed;
    history->heap_had_failed = blueprint->arena.parent->failed;
    blueprint->arena.heap.failed = blueprint->arena.parent->failed = false;
    history->is_refused = false;
    history->revision_before = history->revision;
}

// Makes the steps from `first` on the last command, in place of those that could be redone.
static void commit(cy_history *history, uint32_t first) {
    uint32_t count = history->steps.count - first, start = steps_before(history, history->done);
    if (!count)
        return;
    memmove(history->steps.items + start, history->steps.items + first, count * sizeof(step));
    history->steps.count = start + count;
    history->commands.items[history->done++] = history->steps.count;
    history->commands.count = history->done;
}

bool cy_edit_end(cy_blueprint *blueprint) {
    cy_history *history = blueprint->history;
    cy_arena *arena = &blueprint->arena;
    if (!CY_RESERVE(&arena->heap, history->commands, (size_t)history->done + 1) || arena->heap.failed ||
        arena->parent->failed) {
        // Whatever else was refused meanwhile may only have been a symptom.
        history->is_refused = false;
        cy_edit_refuse(blueprint, "out of memory");
    }
    if (--history->depth)
        return !history->is_refused;
    uint32_t first = steps_before(history, history->commands.count);
    if (history->is_refused) {
        take_back(blueprint, first, history->steps.count);
        history->steps.count = first;
        history->revision = history->revision_before;
    }
    commit(history, first);
    arena->heap.failed = history->arena_had_failed;
    arena->parent->failed = history->heap_had_failed;
    return !history->is_refused;
}

bool cy_edit_refuse(cy_blueprint *blueprint, const char *format, ...) {
    cy_history *history = blueprint->history;
    if (history->depth && history->is_refused)
        return false;
    history->is_refused = true;
    va_list arguments;
    va_start(arguments, format);
    cy_vformat_into(history->problem, sizeof history->problem, format, arguments);
    va_end(arguments);
    return false;
}

const char *cy_edit_problem(const cy_blueprint *blueprint) {
    return blueprint->arena.heap.failed ? "out of memory" : blueprint->history->problem;
}

bool cy_edit_undo(cy_blueprint *blueprint) {
    cy_history *history = blueprint->history;
    if (history->depth || !history->done)
        return false;
    history->done--;
    history->revision++;
    take_back(blueprint, steps_before(history, history->done), history->commands.items[history->done]);
    return true;
}

bool cy_edit_redo(cy_blueprint *blueprint) {
    cy_history *history = blueprint->history;
    if (history->depth || history->done == history->commands.count)
        return false;
    uint32_t end = history->commands.items[history->done];
    for (uint32_t i = steps_before(history, history->done++); i < end; i++)
        replay(blueprint, i);
    history->revision++;
    return true;
}

uint64_t cy_edit_revision(const cy_blueprint *blueprint) {
    return blueprint->history->revision;
}
