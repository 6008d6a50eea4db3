#include "runtime/faults.h"

#include "runtime/machine.h"

#include <stdio.h>

// Messages are built on the stack, since one of them says that there is no memory left.
enum { MESSAGE_SIZE = 1024 };

typedef struct cy_logged_fault {
    cy_site site; // A copy, which outlives the code
    const char *code, *message;
    uint64_t repeats;
} cy_logged_fault;

void cy_log(cy_world *world, cy_severity severity, const cy_site *site, const char *code,
            const char *message) {
    cy_diagnostic diagnostic = {severity, code, message, site ? site->place : (cy_place){0}};
    if (world->config.log)
        world->config.log(world->config.user, &diagnostic);
}

// Node ids are unique only within a graph.
static cy_key key_of_fault(const cy_site *site, const char *code) {
    cy_key key = cy_key_of(code);
    if (!site)
        return key;
    if (site->place.file)
        key = cy_key_join(key, cy_key_of(site->place.file));
    if (site->place.graph)
        key = cy_key_join(key, cy_key_of(site->place.graph));
    return cy_key_join(key, site->key);
}

static cy_place copy_place(cy_arena *arena, cy_place place) {
    const char **strings[] = {&place.file, &place.graph, &place.node, &place.pin, &place.node_id};
    for (size_t i = 0; i < CY_COUNT(strings); i++)
        *strings[i] = cy_arena_string(arena, *strings[i]);
    return place;
}

static void remember(cy_fault_log *log, cy_key key, const cy_site *site, const char *code,
                     const char *message) {
    cy_logged_fault *fault = CY_NEW(&log->arena, cy_logged_fault);
    if (!fault)
        return;
    if (site)
        fault->site.place = copy_place(&log->arena, site->place);
    fault->code = code;
    fault->message = cy_arena_string(&log->arena, message);
    if (fault->message && CY_PUSH(&log->arena.heap, log->list, fault))
        cy_table_put(&log->arena.heap, &log->by_site_and_code, key, fault);
}

void cy_fault(cy_world *world, const cy_site *site, const char *code, const char *format, ...) {
    cy_key key = key_of_fault(site, code);
    cy_logged_fault *earlier = cy_table_get(&world->faults.by_site_and_code, key);
    if (earlier) {
        earlier->repeats++;
        return;
    }
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    cy_vformat_into(message, sizeof message, format, arguments);
    va_end(arguments);
    remember(&world->faults, key, site, code, message);
    cy_log(world, CY_WARNING, site, code, message);
}

void cy_fault_none(cy_world *world, const cy_site *site, const char *what) {
    cy_fault(world, site, "accessed-none", "accessed None trying to use %s", what);
}

void cy_fault_index(cy_world *world, const cy_site *site, int32_t index, int32_t length) {
    cy_fault(world, site, "bad-index", "attempted to access index %ld from array of length %ld", (long)index,
             (long)length);
}

void cy_fault_zero_divisor(cy_world *world, const cy_site *site, const char *message) {
    cy_fault(world, site, "zero-divisor", "%s", message);
}

void cy_faults_log_repeats(cy_world *world) {
    CY_EACH (cy_logged_fault, fault, world->faults.list) {
        if (!fault->repeats)
            continue;
        char message[MESSAGE_SIZE + 64];
        snprintf(message, sizeof message, "repeated %llu more time%s: %s", (unsigned long long)fault->repeats,
                 fault->repeats == 1 ? "" : "s", fault->message);
        fault->repeats = 0;
        cy_log(world, CY_NOTE, &fault->site, fault->code, message);
    }
}

void cy_faults_forget(cy_world *world) {
    cy_faults_log_repeats(world);
    cy_arena_free(&world->faults.arena);
    world->faults = (cy_fault_log){0};
    cy_arena_init(&world->faults.arena, &world->heap);
}

void cy_stop(cy_world *world, const cy_site *site, const char *code, const char *format, ...) {
    if (world->status != CY_OK)
        return;
    world->status = CY_STOPPED;
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    cy_vformat_into(message, sizeof message, format, arguments);
    va_end(arguments);
    cy_log(world, CY_ERROR, site, code, message);
}

void cy_stop_loop_limit(cy_world *world, const cy_site *site) {
    cy_stop(world, site, "loop-limit", "runaway loop detected (over the limit of %lld iterations)",
            (long long)world->config.max_loops);
}

void cy_stop_depth_limit(cy_world *world, const cy_site *site, const cy_function *callee) {
    cy_stop(world, site, "depth-limit",
            "infinite script recursion detected calling %s (over the limit of %lu nested calls)",
            callee->name, (unsigned long)world->config.max_depth);
}

// The heap does not tell a string that is too long from any other failure.
static void log_out_of_memory(cy_world *world, const cy_site *site) {
    size_t limit = world->heap.limit;
    if (limit)
        cy_stop(world, site, "out-of-memory", "out of memory (the limit is %llu bytes%s)",
                (unsigned long long)limit, limit > INT32_MAX ? ", and 2 GiB for one string" : "");
    else
        cy_stop(world, site, "out-of-memory", "out of memory");
}

// Once one object has run out in a tick, thousands may follow.
void cy_stop_out_of_memory(cy_world *world, const cy_site *site) {
    if (world->status != CY_OK)
        return;
    if (!world->machine->has_tick_run_out)
        log_out_of_memory(world, site);
    world->machine->has_tick_run_out = world->machine->is_ticking;
    world->status = CY_OUT_OF_MEMORY;
}
