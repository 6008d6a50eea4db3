#include "runtime/waits.h"
#include "support/testing.h"

enum { OBJECTS = 8, NODES = 6, WAITERS = OBJECTS * NODES };

// The plainest way to keep the same rules.
typedef struct model_wait {
    bool waiting, due;
    double time;
    int order;
} model_wait;

static cy_waiter waiter_at(uint32_t index) {
    return (cy_waiter){.object = index / NODES + 1, .resume_key = index % NODES};
}

static void take_one(cy_heap *heap, cy_waits *waits, model_wait *model) {
    int first = -1;
    for (int i = 0; i < WAITERS; i++)
        if (model[i].due && (first < 0 || model[i].order < model[first].order))
            first = i;
    cy_waiter waiter;
    assert_int_equal(cy_waits_take_due(heap, waits, &waiter), first >= 0);
    if (first < 0)
        return;
    assert_int_equal((waiter.object - 1) * NODES + waiter.resume_key, first);
    model[first] = (model_wait){0};
}

static void run_against_model(uint64_t seed, size_t memory_limit) {
    cy_heap heap = {.limit = memory_limit};
    cy_waits waits = {0};
    model_wait model[WAITERS] = {0};
    double now = 0;
    for (int step = 0; step < 3000; step++) {
        uint32_t action = random_below(&seed, 20), index = random_below(&seed, WAITERS);
        if (action < 11) {
            bool restart = random_below(&seed, 2);
            double time = now + random_below(&seed, 8);
            bool started = cy_waits_start(&heap, &waits, waiter_at(index), time, restart);
            assert_true(started || memory_limit);
            if (started && (restart || !model[index].waiting))
                model[index] = (model_wait){true, false, time, step};
        } else if (action < 12) {
            cy_waits_cancel(&heap, &waits, waiter_at(index).object);
            for (uint32_t node = 0; node < NODES; node++)
                model[index - index % NODES + node] = (model_wait){0};
        } else if (action < 14) {
            cy_waits_mark_due(&waits, ++now);
            for (int i = 0; i < WAITERS; i++)
                model[i].due = model[i].waiting && model[i].time <= now;
        } else {
            take_one(&heap, &waits, model);
        }
        uint32_t waiting = 0;
        for (int i = 0; i < WAITERS; i++)
            waiting += model[i].waiting;
        assert_int_equal(cy_waits_count(&waits), waiting);
    }
    cy_waits_free(&heap, &waits);
    assert_int_equal(heap.used, 0);
}

TEST(waits_agree_with_a_plain_list) {
    for (uint64_t seed = 0; seed < 10; seed++)
        run_against_model(seed, 0);
}

TEST(a_start_without_memory_changes_nothing) {
    for (size_t limit = 40; limit < 3000; limit += 72)
        run_against_model(limit, limit);
}

TEST(due_means_to_within_a_microsecond) {
    cy_heap heap = {0};
    cy_waits waits = {0};
    cy_waiter waiter;
    assert_true(cy_waits_start(&heap, &waits, waiter_at(0), 1, false));
    cy_waits_mark_due(&waits, 1 - 2e-6);
    assert_false(cy_waits_take_due(&heap, &waits, &waiter));
    cy_waits_mark_due(&waits, 1 - 5e-7);
    assert_true(cy_waits_take_due(&heap, &waits, &waiter));
    cy_waits_free(&heap, &waits);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waits_agree_with_a_plain_list),
        cmocka_unit_test(a_start_without_memory_changes_nothing),
        cmocka_unit_test(due_means_to_within_a_microsecond),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
