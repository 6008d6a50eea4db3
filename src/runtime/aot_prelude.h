// What generated C knows of the Cyanotype runtime.
//
// It names no symbol of the library. It reads a few of the runtime's structs through the mirrors below, which
// the library checks as it is built, and has everything else done by the world's table of services.
#ifndef CY_AOT_PRELUDE_H
#define CY_AOT_PRELUDE_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// Raised whenever what generated C assumes of the runtime changes, so that an older file is refused.
enum { CY_AOT_VERSION = 1 };

// The bytes of C stack that one call from the host may fill with generated functions, and the most that one
// of them may keep there. A larger frame comes from `allocate`.
enum { CY_AOT_STACK_BUDGET = 256 * 1024, CY_AOT_LARGEST_FRAME = 8 * 1024 };

#if defined(__GNUC__)
#define CY_AOT_MIRROR __attribute__((may_alias))
#define CY_AOT_INLINE static inline __attribute__((unused, always_inline))
#define CY_AOT_COLD static __attribute__((unused, cold, noinline))
#define CY_AOT_UNUSED __attribute__((unused))
#define CY_AOT_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define CY_AOT_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define CY_AOT_STACK_POSITION() ((uintptr_t)__builtin_frame_address(0))
#else
#define CY_AOT_MIRROR
#define CY_AOT_INLINE static inline
#define CY_AOT_COLD static inline
#define CY_AOT_UNUSED
#define CY_AOT_LIKELY(condition) (condition)
#define CY_AOT_UNLIKELY(condition) (condition)
#define CY_AOT_STACK_POSITION() ((uintptr_t) & (char){0})
#endif

struct cy_world;
struct cy_instance;

// The caller has counted the call and its depth. `arguments` has a valid value for each parameter, and is
// NULL after a wait. An output may be an input too, so outputs are replaced last, and not after a stop.
typedef void cy_aot_entry(struct cy_world *world, struct cy_instance *self, const void *const *links,
                          void *const *arguments);

// One class's generated C.
typedef struct cy_aot_class {
    uint32_t version; // CY_AOT_VERSION
    uint32_t entry_count, link_count;
    cy_aot_entry *const *entries;
} cy_aot_class;

// Mirrors

typedef struct CY_AOT_MIRROR cy_aot_vector {
    double x, y, z;
} cy_aot_vector;

typedef struct CY_AOT_MIRROR cy_aot_array {
    void *items;
    int32_t count, capacity;
} cy_aot_array;

// A string's value is a pointer to this and its characters, or NULL.
typedef struct CY_AOT_MIRROR cy_aot_string {
    uint32_t owners, length, capacity, code_points, mark, memo;
} cy_aot_string;

// A map's value is a pointer to this, its index and its entries, or NULL.
typedef struct CY_AOT_MIRROR cy_aot_map {
    uint32_t count, used, capacity, shift, stride, key_offset, value_offset, mask;
} cy_aot_map;

typedef struct CY_AOT_MIRROR cy_aot_callee {
    const void *routine;
    uint32_t offset;
    cy_aot_entry *entry;
    const void *const *links;
} cy_aot_callee;

typedef struct CY_AOT_MIRROR cy_aot_shape {
    char unread[24];
    const void *const *ancestors;
    uint32_t depth;
    char unread_too[68];
    const void *const *methods;
} cy_aot_shape;

// An object's variables follow this, and its graph state lies before it.
typedef struct CY_AOT_MIRROR cy_aot_instance {
    const void *cls;
    uint64_t handle;
    uint32_t serial, flags;
} cy_aot_instance;

typedef struct CY_AOT_MIRROR cy_aot_object_slot {
    struct cy_instance *instance;
    uint32_t generation, next_free;
} cy_aot_object_slot;

typedef struct CY_AOT_MIRROR cy_aot_world {
    char unread[32];
    bool out_of_memory;
    char padding[7];
    int32_t status;
    int64_t loops_left, loops_beyond;
    uint32_t depth;
    const struct cy_aot_services *services;
    uintptr_t stack_start;
    char unread_too[56];
    uint32_t max_depth;
    char unread_last[20];
    const cy_aot_object_slot *objects;
    uint32_t object_count;
} cy_aot_world;

#define CY_AOT_WORLD(world) ((cy_aot_world *)(void *)(world))
// CY_AOT_DO(reset, world, type, &value) calls a service.
#define CY_AOT_DO(service, world, ...) (CY_AOT_WORLD(world)->services->service(world, __VA_ARGS__))

// One call's flow stack, of numbers that the generated code gives its labels.
typedef struct cy_aot_flow {
    uint32_t *items;
    uint32_t count, capacity;
    uint32_t first[16];
} cy_aot_flow;

// Types, classes, functions, variables, sites and resume points are links. Any other `void *` is the address
// of a value. Unless its comment says otherwise, a service may fail, and cy_aot_failed must be asked next.
typedef struct cy_aot_services {
    // These two take raw memory, and leave a valid value there even if they fail.
    void (*init)(struct cy_world *world, const void *type, void *value);
    void (*init_copy)(struct cy_world *world, const void *type, void *value, const void *from);
    void (*destroy)(struct cy_world *world, const void *type, void *value); // Never fails. Leaves zero bytes.
    void (*reset)(struct cy_world *world, const void *type, void *value);
    void (*assign)(struct cy_world *world, const void *type, void *to, const void *from);
    void (*convert)(struct cy_world *world, const void *to_type, void *to, const void *from_type,
                    const void *from);

    // Faults. The last two give `spare` or `item` its zero value. `type` is the item's.
    void (*zero_divisor)(struct cy_world *world, const void *site, const char *message);
    void (*no_field)(struct cy_world *world, const void *site, const void *variable, void *spare);
    void (*bad_index)(struct cy_world *world, const void *site, int32_t index, int32_t count,
                      const void *type, void *item);
    // Stops the run for want of memory, unless it has stopped already.
    void (*stop)(struct cy_world *world, const void *site);
    // `loops_left` has gone below 0. False, and the run has stopped, or else it is 0 or more again.
    bool (*more_loops)(struct cy_world *world, const void *site);

    // A library function or an external. `resume` is NULL unless it is latent.
    void (*call_native)(struct cy_world *world, struct cy_instance *self, const void *function,
                        void *const *arguments, const void *site, const void *resume);
    // Exactly this function, whether it has C, bytecode, a native or nothing. It sees to every limit.
    void (*call)(struct cy_world *world, struct cy_instance *self, const void *function,
                 void *const *arguments, const void *site, const void *resume);
    // The target's override. If it has none the outputs are zero values, after a fault if `faults`.
    void (*call_target)(struct cy_world *world, uint64_t target, bool faults, const void *function,
                        void *const *arguments, const void *site, const void *resume);
    bool (*is_a)(const void *cls, const void *wanted); // Interfaces count. Never fails.

    // `type` is the array's own. An item may lie in the array.
    void (*create_array)(struct cy_world *world, const void *type, void *array, void *const *items,
                         int32_t count);
    void (*array_add)(struct cy_world *world, const void *type, void *array, const void *item);
    // `type` is the map's own. Gives the value or NULL, and never fails.
    void *(*map_find)(struct cy_world *world, const void *type, const void *map, const void *key);
    // `a` and `b` are strings, not their addresses, and `*to` may be either.
    void (*concat)(struct cy_world *world, void *to, const cy_aot_string *a, const cy_aot_string *b);
    void (*int_to_string)(struct cy_world *world, void *to, int32_t value);

    bool (*grow_flow)(struct cy_world *world, cy_aot_flow *flow);
    void *(*allocate)(struct cy_world *world, size_t size);            // Zeroed, or NULL
    void (*release)(struct cy_world *world, void *block, size_t size); // Never fails
} cy_aot_services;

// Calls

CY_AOT_INLINE bool cy_aot_has_stack(struct cy_world *world) {
    return CY_AOT_WORLD(world)->stack_start - CY_AOT_STACK_POSITION() <= CY_AOT_STACK_BUDGET;
}

// Counts a call from one generated function straight to another, which cy_aot_leave then ends. False if it is
// near a limit: nothing has been counted, and the call must go through the `call` service.
CY_AOT_INLINE bool cy_aot_enter(struct cy_world *world) {
    cy_aot_world *state = CY_AOT_WORLD(world);
    if (CY_AOT_UNLIKELY(state->loops_left <= 0 || state->depth >= state->max_depth ||
                        !cy_aot_has_stack(world)))
        return false;
    state->loops_left--;
    state->depth++;
    return true;
}

CY_AOT_INLINE void cy_aot_leave(struct cy_world *world) {
    CY_AOT_WORLD(world)->depth--;
}

// As the `call` service, and quicker if the function has generated C.
CY_AOT_INLINE void cy_aot_call(struct cy_world *world, struct cy_instance *self, const void *function,
                               void *const *arguments, const void *site, const void *resume) {
    const cy_aot_callee *callee = function;
    if (CY_AOT_LIKELY(callee->entry && cy_aot_enter(world))) {
        callee->entry(world, self, callee->links, arguments);
        cy_aot_leave(world);
    } else {
        CY_AOT_DO(call, world, self, function, arguments, site, resume);
    }
}

// Objects

CY_AOT_INLINE const void *cy_aot_class_of(const struct cy_instance *instance) {
    return ((const cy_aot_instance *)(const void *)instance)->cls;
}

CY_AOT_INLINE uint64_t cy_aot_handle_of(const struct cy_instance *instance) {
    return ((const cy_aot_instance *)(const void *)instance)->handle;
}

// The object's override of the method that has the slot.
CY_AOT_INLINE const void *cy_aot_method(const struct cy_instance *instance, uint32_t slot) {
    return ((const cy_aot_shape *)cy_aot_class_of(instance))->methods[slot];
}

// NULL for None and for a destroyed object.
CY_AOT_INLINE struct cy_instance *cy_aot_find(struct cy_world *world, uint64_t object) {
    const cy_aot_world *state = CY_AOT_WORLD(world);
    uint32_t slot = (uint32_t)object;
    return slot < state->object_count && state->objects[slot].generation == object >> 32
               ? state->objects[slot].instance
               : NULL;
}

// Inheritance alone.
CY_AOT_INLINE bool cy_aot_extends(const void *cls, const void *ancestor) {
    const cy_aot_shape *shape = cls, *above = ancestor;
    return cls == ancestor || (above->depth <= shape->depth && shape->ancestors[above->depth] == ancestor);
}

// Inheritance or an interface.
CY_AOT_INLINE bool cy_aot_is_a(struct cy_world *world, const void *cls, const void *wanted) {
    return cy_aot_extends(cls, wanted) || CY_AOT_WORLD(world)->services->is_a(cls, wanted);
}

// Arrays, strings and maps

CY_AOT_INLINE cy_aot_string *cy_aot_string_share(cy_aot_string *string) {
    if (string)
        string->owners++;
    return string;
}

CY_AOT_INLINE void cy_aot_string_release(struct cy_world *world, cy_aot_string *string) {
    if (string && --string->owners == 0)
        CY_AOT_DO(release, world, string, sizeof *string + string->capacity + 1);
}

// Never fails.
CY_AOT_INLINE void cy_aot_string_assign(struct cy_world *world, void *to, cy_aot_string *from) {
    cy_aot_string *old;
    memcpy(&old, to, sizeof(void *));
    cy_aot_string_share(from);
    memcpy(to, &from, sizeof(void *));
    cy_aot_string_release(world, old);
}

CY_AOT_INLINE int32_t cy_aot_string_length(const cy_aot_string *string) {
    return string ? (int32_t)string->code_points : 0;
}

// A function, since a compiler warns of a variable that is compared with itself.
CY_AOT_INLINE bool cy_aot_string_is(const cy_aot_string *a, const cy_aot_string *b) {
    return a == b;
}

// False leaves it open, as cy_strings_plainly_differ does.
CY_AOT_INLINE bool cy_aot_strings_differ(const cy_aot_string *a, const cy_aot_string *b) {
    uint32_t a_length = a ? a->length : 0, b_length = b ? b->length : 0;
    if (!a_length || !b_length)
        return a_length != b_length;
    int last_bytes = ((const char *)(a + 1))[a_length - 1] ^ ((const char *)(b + 1))[b_length - 1];
    return ((a_length ^ b_length) | (uint32_t)(last_bytes & ~('a' ^ 'A'))) != 0;
}

// How each entry of a map with int keys starts.
typedef struct CY_AOT_MIRROR cy_aot_int_entry {
    uint32_t hash;
    int32_t key;
} cy_aot_int_entry;

CY_AOT_INLINE uint32_t cy_aot_hash_int(int32_t key) {
    return (uint32_t)(((uint32_t)key * UINT64_C(0x9E3779B97F4A7C15)) >> 32) | 1;
}

CY_AOT_INLINE cy_aot_int_entry *cy_aot_map_entry(cy_aot_map *map, uint32_t position) {
    return (void *)((char *)((uint32_t *)(map + 1) + map->mask + 1) + (size_t)position * map->stride);
}

// The key's place in the index, or the free one where it would go.
CY_AOT_INLINE uint32_t *cy_aot_map_probe(cy_aot_map *map, int32_t key) {
    uint32_t *index = (uint32_t *)(map + 1), at = cy_aot_hash_int(key) >> map->shift;
    while (index[at] && cy_aot_map_entry(map, index[at] - 1)->key != key)
        at = (at + 1) & map->mask;
    return index + at;
}

// In a map whose keys are of the type int: the key's value, or NULL.
CY_AOT_INLINE void *cy_aot_map_find_int(cy_aot_map *map, int32_t key) {
    uint32_t position = map ? *cy_aot_map_probe(map, key) : 0;
    return position ? (char *)cy_aot_map_entry(map, position - 1) + map->value_offset : NULL;
}

// In such a map whose values own no memory: where to write the key's value, the key having been added if it
// was new. NULL if that needs the library's Map_Add.
CY_AOT_INLINE void *cy_aot_map_place_int(cy_aot_map *map, int32_t key) {
    if (CY_AOT_UNLIKELY(!map))
        return NULL;
    uint32_t *place = cy_aot_map_probe(map, key);
    if (!*place) {
        if (CY_AOT_UNLIKELY(map->used == map->capacity || map->count < map->used / 16))
            return NULL;
        *cy_aot_map_entry(map, map->used) = (cy_aot_int_entry){cy_aot_hash_int(key), key};
        *place = ++map->used;
        map->count++;
    }
    return (char *)cy_aot_map_entry(map, *place - 1) + map->value_offset;
}

// The flow stack. `flow.items[--flow.count]` pops.

CY_AOT_INLINE void cy_aot_flow_start(cy_aot_flow *flow) {
    flow->items = flow->first;
    flow->count = 0;
    flow->capacity = sizeof flow->first / sizeof *flow->first;
}

CY_AOT_INLINE void cy_aot_flow_end(struct cy_world *world, cy_aot_flow *flow) {
    if (CY_AOT_UNLIKELY(flow->items != flow->first))
        CY_AOT_DO(release, world, flow->items, flow->capacity * sizeof *flow->items);
}

// Values. Any of these types may be read or written wherever the runtime keeps such a value.

typedef bool CY_AOT_MIRROR cy_aot_bool;
typedef uint8_t CY_AOT_MIRROR cy_aot_byte;
typedef int32_t CY_AOT_MIRROR cy_aot_int;
typedef int64_t CY_AOT_MIRROR cy_aot_int64;
typedef float CY_AOT_MIRROR cy_aot_float;
typedef double CY_AOT_MIRROR cy_aot_double;
typedef uint64_t CY_AOT_MIRROR cy_aot_object;
typedef cy_aot_string *cy_aot_text CY_AOT_MIRROR; // A string, name or text
typedef cy_aot_map *cy_aot_table CY_AOT_MIRROR;   // A map or set
typedef void *cy_aot_address CY_AOT_MIRROR;       // A class, or what a reference holds

#define CY_AOT_AT(type, address, offset) (*(type *)(void *)((char *)(address) + (offset)))
#define CY_AOT_ITEM(type, array, index) (((type *)(array).items)[(uint32_t)(index)])
#define CY_AOT_HAS_INDEX(array, index) cy_aot_is_below(index, (array).count)

CY_AOT_INLINE bool cy_aot_is_below(int32_t index, int32_t count) {
    return CY_AOT_LIKELY((uint32_t)index < (uint32_t)count);
}

CY_AOT_INLINE double cy_aot_double_of(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

CY_AOT_INLINE uint64_t cy_aot_cast(struct cy_world *world, uint64_t object, const void *wanted) {
    const struct cy_instance *found = cy_aot_find(world, object);
    return found && cy_aot_is_a(world, cy_aot_class_of(found), wanted) ? object : 0;
}

CY_AOT_INLINE void *cy_aot_cast_class(struct cy_world *world, void *cls, const void *wanted) {
    return cls && cy_aot_is_a(world, cls, wanted) ? cls : NULL;
}

// The address of a variable of `owner`, or NULL if the object lacks it.
CY_AOT_INLINE void *cy_aot_field(struct cy_world *world, uint64_t object, const void *owner, int32_t offset) {
    struct cy_instance *found = cy_aot_find(world, object);
    return found && cy_aot_extends(cy_aot_class_of(found), owner)
               ? (char *)found + sizeof(cy_aot_instance) + offset
               : NULL;
}

// Routines. Those of one class call each other directly, and keep the limits in registers: `room` is how many
// more such calls may nest, and `loops` stands in for the world's `loops_left`. A `site` is a link's index.

// What an entry shares with all that it calls directly.
typedef struct cy_aot_run {
    struct cy_world *world;
    struct cy_instance *self;
    const void *const *links;
    uint32_t deepest; // The world's depth when there is no room
} cy_aot_run;

#define CY_AOT_ROUTINE static inline
#define CY_AOT_ENTRY_PARAMETERS \
    struct cy_world *world, struct cy_instance *self, const void *const *links, void *const *arguments
#define CY_AOT_PART_PARAMETERS \
    const cy_aot_run *run, uint32_t room, int64_t *budget, char *frame, cy_aot_flow *flow, uint32_t at
// For the parts of a routine so long that optimising them would take minutes.
#if defined(__clang__)
#define CY_AOT_UNOPTIMISED __attribute__((optnone, noinline))
#elif defined(__GNUC__)
#define CY_AOT_UNOPTIMISED __attribute__((optimize("O0")))
#else
#define CY_AOT_UNOPTIMISED
#endif
// Some of the statements of a very large routine.
typedef uint32_t cy_aot_part(CY_AOT_PART_PARAMETERS);

// Returns the room.
CY_AOT_INLINE uint32_t cy_aot_begin(cy_aot_run *run, struct cy_world *world, struct cy_instance *self,
                                    const void *const *links) {
    const cy_aot_world *state = CY_AOT_WORLD(world);
    uintptr_t used = state->stack_start - CY_AOT_STACK_POSITION();
    uint32_t frames =
        used < CY_AOT_STACK_BUDGET ? (uint32_t)(CY_AOT_STACK_BUDGET - used) / CY_AOT_LARGEST_FRAME : 0;
    uint32_t levels = state->depth < state->max_depth ? state->max_depth - state->depth : 0;
    uint32_t room = frames < levels ? frames : levels;
    *run = (cy_aot_run){world, self, links, state->depth + room};
    return room;
}

// Brings the world up to date, before anything else runs in it.
CY_AOT_INLINE void cy_aot_hand_over(const cy_aot_run *run, uint32_t room, int64_t loops) {
    cy_aot_world *state = CY_AOT_WORLD(run->world);
    state->depth = run->deepest - room;
    state->loops_left = loops;
}

CY_AOT_INLINE int64_t cy_aot_loops_left(const cy_aot_run *run) {
    return CY_AOT_WORLD(run->world)->loops_left;
}

CY_AOT_INLINE void cy_aot_end(const cy_aot_run *run, uint32_t room, int64_t loops) {
    cy_aot_hand_over(run, room, loops < 0 ? cy_aot_loops_left(run) : loops);
}

CY_AOT_COLD void cy_aot_stop(const cy_aot_run *run, uint32_t site) {
    CY_AOT_DO(stop, run->world, run->links[site]);
}

// If so, the routine destroys what it owns and returns.
CY_AOT_INLINE bool cy_aot_failed(const cy_aot_run *run, uint32_t site) {
    const cy_aot_world *state = CY_AOT_WORLD(run->world);
    if (CY_AOT_LIKELY(!(state->out_of_memory | state->status)))
        return false;
    cy_aot_stop(run, site);
    return true;
}

// These three are services, out of line so that a C compiler keeps its registers for the usual path.
CY_AOT_COLD void cy_aot_zero_divisor(const cy_aot_run *run, uint32_t site, const char *message) {
    CY_AOT_DO(zero_divisor, run->world, run->links[site], message);
}

CY_AOT_COLD void cy_aot_bad_index(const cy_aot_run *run, uint32_t site, int32_t index, int32_t count,
                                  uint32_t type, void *item) {
    CY_AOT_DO(bad_index, run->world, run->links[site], index, count, run->links[type], item);
}

// Of a native that runs no graph.
CY_AOT_COLD void cy_aot_rare_call(const cy_aot_run *run, uint32_t site, uint32_t function,
                                  void *const *arguments) {
    CY_AOT_DO(call_native, run->world, run->self, run->links[function], arguments, run->links[site], NULL);
}

// Returns the new `loops`, which is negative if the run has stopped.
CY_AOT_COLD int64_t cy_aot_more_loops(const cy_aot_run *run, uint32_t site) {
    return CY_AOT_DO(more_loops, run->world, run->links[site]) ? cy_aot_loops_left(run) : -1;
}

// Counts a backward jump. False if the run has stopped.
CY_AOT_INLINE bool cy_aot_turn(const cy_aot_run *run, int64_t *loops, uint32_t site) {
    if (CY_AOT_LIKELY(--*loops >= 0))
        return true;
    *loops = cy_aot_more_loops(run, site);
    return *loops >= 0;
}

// A call that could not be direct. Returns as cy_aot_more_loops does.
CY_AOT_INLINE int64_t cy_aot_detour(const cy_aot_run *run, uint32_t room, int64_t loops, const void *callee,
                                    void *const *arguments, uint32_t site) {
    cy_aot_hand_over(run, room, loops);
    cy_aot_call(run->world, run->self, callee, arguments, run->links[site], NULL);
    return cy_aot_failed(run, site) ? -1 : cy_aot_loops_left(run);
}

// Zeroed. NULL if the run has stopped.
CY_AOT_INLINE char *cy_aot_frame(const cy_aot_run *run, size_t size, uint32_t site) {
    char *frame = CY_AOT_DO(allocate, run->world, size);
    if (!frame)
        cy_aot_stop(run, site);
    return frame;
}

// False if the run has stopped.
CY_AOT_INLINE bool cy_aot_push(const cy_aot_run *run, cy_aot_flow *flow, uint32_t label, uint32_t site) {
    if (CY_AOT_UNLIKELY(flow->count == flow->capacity) && !CY_AOT_DO(grow_flow, run->world, flow)) {
        cy_aot_stop(run, site);
        return false;
    }
    flow->items[flow->count++] = label;
    return true;
}

// In a generated file, types/arithmetic.h follows, and then a function for each intrinsic that has an
// expression, such as `int32_t cy_aot_ADD_INT(int32_t a, int32_t b)`. Those that divide need a `b` other than
// 0.

#endif
