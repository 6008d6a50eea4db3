#include "runtime/waits.h"

// Sums of frame times fall just short of the round numbers that people wait for.
#define DUE_TOLERANCE 1e-6

typedef struct cy_wait {
    cy_waiter waiter;
    uint64_t order;
    struct cy_wait *previous, *next; // Of the same object
    uint32_t position;               // In its queue
    bool is_due;
} cy_wait;

typedef struct cy_queued_wait {
    double rank;
    cy_wait *wait;
} cy_queued_wait;

static void place(cy_wait_queue *queue, uint32_t position, cy_queued_wait entry) {
    queue->items[position] = entry;
    entry.wait->position = position;
}

// Moves the hole at `position` up or down to where `entry` belongs, and fills it.
static void settle(cy_wait_queue *queue, uint32_t position, cy_queued_wait entry) {
    while (position > 0 && entry.rank < queue->items[(position - 1) / 2].rank) {
        place(queue, position, queue->items[(position - 1) / 2]);
        position = (position - 1) / 2;
    }
    while (position < queue->count / 2) {
        uint32_t child = 2 * position + 1;
        child += child + 1 < queue->count && queue->items[child + 1].rank < queue->items[child].rank;
        if (queue->items[child].rank >= entry.rank)
            break;
        place(queue, position, queue->items[child]);
        position = child;
    }
    place(queue, position, entry);
}

static cy_wait_queue *queue_of(cy_waits *waits, const cy_wait *wait) {
    return wait->is_due ? &waits->due : &waits->pending;
}

// Each queue has room for every wait, so a tick never allocates.
static void enqueue(cy_waits *waits, cy_wait *wait, bool is_due, double rank) {
    wait->is_due = is_due;
    cy_wait_queue *queue = queue_of(waits, wait);
    settle(queue, queue->count++, (cy_queued_wait){rank, wait});
}

static void dequeue(cy_waits *waits, const cy_wait *wait) {
    cy_wait_queue *queue = queue_of(waits, wait);
    if (wait->position != --queue->count)
        settle(queue, wait->position, queue->items[queue->count]);
}

static cy_key key_of(cy_waiter waiter) {
    return cy_key_join(cy_key_join(waiter.resume_key, cy_key_of_pointer(waiter.cls)), waiter.object);
}

// The new wait is in the tables, and in no queue yet.
static cy_wait *add(cy_heap *heap, cy_waits *waits, cy_waiter waiter) {
    size_t count = (size_t)cy_waits_count(waits) + 1;
    if (!CY_RESERVE(heap, waits->pending, count) || !CY_RESERVE(heap, waits->due, count))
        return NULL;
    cy_wait *wait = cy_alloc(heap, sizeof *wait);
    if (!wait)
        return NULL;
    *wait = (cy_wait){.waiter = waiter, .next = cy_table_get(&waits->by_object, waiter.object)};
    if (!cy_table_put(heap, &waits->by_waiter, key_of(waiter), wait) ||
        !cy_table_put(heap, &waits->by_object, waiter.object, wait)) {
        cy_table_remove(&waits->by_waiter, key_of(waiter));
        cy_free(heap, wait, sizeof *wait);
        return NULL;
    }
    if (wait->next)
        wait->next->previous = wait;
    return wait;
}

static void end(cy_heap *heap, cy_waits *waits, cy_wait *wait) {
    dequeue(waits, wait);
    cy_table_remove(&waits->by_waiter, key_of(wait->waiter));
    if (wait->next)
        wait->next->previous = wait->previous;
    if (wait->previous)
        wait->previous->next = wait->next;
    else if (wait->next)
        cy_table_put(heap, &waits->by_object, wait->waiter.object, wait->next);
    else
        cy_table_remove(&waits->by_object, wait->waiter.object);
    cy_free(heap, wait, sizeof *wait);
}

bool cy_waits_start(cy_heap *heap, cy_waits *waits, cy_waiter waiter, double due_time, bool restart) {
    cy_wait *wait = cy_table_get(&waits->by_waiter, key_of(waiter));
    if (wait && !restart)
        return true;
    if (wait)
        dequeue(waits, wait);
    else
        wait = add(heap, waits, waiter);
    if (!wait)
        return false;
    wait->order = waits->started++;
    enqueue(waits, wait, false, due_time);
    return true;
}

void cy_waits_cancel(cy_heap *heap, cy_waits *waits, cy_object object) {
    for (cy_wait *wait; (wait = cy_table_get(&waits->by_object, object));)
        end(heap, waits, wait);
}

void cy_waits_mark_due(cy_waits *waits, double now) {
    while (waits->pending.count && waits->pending.items[0].rank <= now + DUE_TOLERANCE) {
        cy_wait *wait = waits->pending.items[0].wait;
        dequeue(waits, wait);
        enqueue(waits, wait, true, (double)wait->order);
    }
}

bool cy_waits_take_due(cy_heap *heap, cy_waits *waits, cy_waiter *waiter) {
    if (!waits->due.count)
        return false;
    *waiter = waits->due.items[0].wait->waiter;
    end(heap, waits, waits->due.items[0].wait);
    return true;
}

static void free_queue(cy_heap *heap, cy_wait_queue *queue) {
    for (uint32_t i = 0; i < queue->count; i++)
        cy_free(heap, queue->items[i].wait, sizeof(cy_wait));
    CY_LIST_FREE(heap, *queue);
}

void cy_waits_free(cy_heap *heap, cy_waits *waits) {
    free_queue(heap, &waits->pending);
    free_queue(heap, &waits->due);
    cy_table_free(heap, &waits->by_waiter);
    cy_table_free(heap, &waits->by_object);
}
