// What generated C has the runtime do for it. aot_prelude.h says what each service means.
#include "runtime/aot.h"
#include "runtime/call.h"
#include "runtime/enter.h"
#include "runtime/faults.h"
#include "runtime/interpreter_steps.h"
#include "types/map_quick.h"

static void init(cy_world *world, const void *type, void *value) {
    cy_value_init(&world->heap, type, value);
}

static void init_copy(cy_world *world, const void *type, void *value, const void *from) {
    cy_value_init_copy(&world->heap, type, value, from);
}

static void destroy(cy_world *world, const void *type, void *value) {
    cy_value_destroy(&world->heap, type, value);
}

static void reset(cy_world *world, const void *type, void *value) {
    cy_value_reset(&world->heap, type, value);
}

static void assign(cy_world *world, const void *type, void *to, const void *from) {
    cy_value_assign(&world->heap, type, to, from);
}

static void convert(cy_world *world, const void *to_type, void *to, const void *from_type, const void *from) {
    cy_value_convert(&world->heap, to_type, to, from_type, from);
}

// Faults and limits

static void zero_divisor(cy_world *world, const void *site, const char *message) {
    cy_fault_zero_divisor(world, site, message);
}

static void no_field(cy_world *world, const void *site, const void *variable, void *spare) {
    const cy_field *field = variable;
    cy_fault_none(world, site, field->name);
    cy_value_reset(&world->heap, field->type, spare);
}

static void bad_index(cy_world *world, const void *site, int32_t index, int32_t count, const void *type,
                      void *item) {
    cy_fault_index(world, site, index, count);
    cy_value_reset(&world->heap, type, item);
}

static void stop(cy_world *world, const void *site) {
    cy_stop_out_of_memory(world, site);
}

static bool more_loops(cy_world *world, const void *site) {
    return cy_step_more_loops(world, site);
}

// Calls

static void call_native(cy_world *world, cy_instance *self, const void *function, void *const *arguments,
                        const void *site, const void *resume) {
    cy_call made = {arguments, world, function, self, site, resume};
    made.function->native(&made);
}

// Through a frame, as the VM does it, since a native's outputs must not be its inputs. `callee` may be NULL.
static CY_NOINLINE void call_without_code(cy_world *world, cy_instance *self, const cy_function *callee,
                                          void *const *arguments, const cy_call_point *point) {
    uint64_t small[32];
    size_t size = (size_t)cy_parameters_room(point->function);
    char *frame = size <= sizeof small ? (char *)small : cy_alloc(&world->heap, size);
    if (!frame)
        return;
    cy_parameters_lend(point->function, arguments, frame);
    cy_step_call_uncompiled(world, self, callee, point, frame);
    if (!cy_step_failed(world))
        cy_parameters_take(&world->heap, point->function, arguments, frame);
    if (size > sizeof small)
        cy_free(&world->heap, frame, size);
}

static void call(cy_world *world, cy_instance *self, const void *function, void *const *arguments,
                 const void *site, const void *resume) {
    const cy_function *callee = function;
    if (cy_entry_has_code(&callee->entry))
        cy_enter_from(world, self, callee, arguments, site);
    else
        call_without_code(world, self, callee, arguments, &(cy_call_point){callee, site, resume});
}

static void call_target(cy_world *world, uint64_t target, bool faults, const void *function,
                        void *const *arguments, const void *site, const void *resume) {
    const cy_function *named = function;
    cy_instance *self = cy_objects_find(&world->objects, target);
    const cy_function *callee = cy_step_find_override(named, self);
    if (CY_LIKELY(callee)) {
        call(world, self, callee, arguments, site, resume);
        return;
    }
    if (faults)
        cy_fault_none(world, site, named->name);
    call_without_code(world, NULL, NULL, arguments, &(cy_call_point){named, site, resume});
}

static bool is_a(const void *cls, const void *wanted) {
    return cy_class_is_a(cls, wanted);
}

// Containers and strings

static void create_array(cy_world *world, const void *type, void *array, void *const *items, int32_t count) {
    const cy_type *item = ((const cy_type *)type)->item;
    cy_array made = {0};
    bool fits = cy_array_reserve(&world->heap, item, &made, count);
    for (int32_t i = 0; fits && i < count; i++)
        fits = cy_array_add(&world->heap, item, &made, items[i]);
    cy_array_free(&world->heap, item, array);
    *(cy_array *)array = made;
}

static void array_add(cy_world *world, const void *type, void *array, const void *item) {
    cy_array_add(&world->heap, ((const cy_type *)type)->item, array, item);
}

static void *map_find(cy_world *world, const void *type, const void *map, const void *key) {
    (void)world;
    return cy_map_find_quickly(type, *(cy_map *const *)map, key);
}

static void concat(cy_world *world, void *to, const cy_aot_string *a, const cy_aot_string *b) {
    cy_string_concat(&world->heap, to, (const cy_string *)a, (const cy_string *)b);
}

static void int_to_string(cy_world *world, void *to, int32_t value) {
    cy_string_set_integer(&world->heap, to, value);
}

// Memory

static bool grow_flow(cy_world *world, cy_aot_flow *flow) {
    bool is_first = flow->items == flow->first;
    uint32_t *items = is_first ? NULL : flow->items, capacity = is_first ? 0 : flow->capacity;
    if (!cy_list_grow(&world->heap, &items, &capacity, (size_t)flow->count + 1, sizeof *items))
        return false;
    if (is_first)
        memcpy(items, flow->first, sizeof flow->first);
    flow->items = items;
    flow->capacity = capacity;
    return true;
}

static void *allocate(cy_world *world, size_t size) {
    return cy_alloc_zeroed(&world->heap, size);
}

static void release(cy_world *world, void *block, size_t size) {
    cy_free(&world->heap, block, size);
}

const cy_aot_services cy_aot_service_table = {
    .init = init,
    .init_copy = init_copy,
    .destroy = destroy,
    .reset = reset,
    .assign = assign,
    .convert = convert,
    .zero_divisor = zero_divisor,
    .no_field = no_field,
    .bad_index = bad_index,
    .stop = stop,
    .more_loops = more_loops,
    .call_native = call_native,
    .call = call,
    .call_target = call_target,
    .is_a = is_a,
    .create_array = create_array,
    .array_add = array_add,
    .map_find = map_find,
    .concat = concat,
    .int_to_string = int_to_string,
    .grow_flow = grow_flow,
    .allocate = allocate,
    .release = release,
};
