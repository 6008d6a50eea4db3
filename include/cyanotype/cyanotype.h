// Cyanotype: Blueprint visual scripting for C and C++ programs.
//
// These rules hold for every function unless it says otherwise:
// - A world belongs to one thread at a time. Worlds share nothing.
// - Strings are UTF-8. What you pass is copied, and stays yours.
// - What you are given belongs to the world. A string or view is good until you next run graphs or change the
//   world; one that a callback is given, until the callback returns.
// - Failure is a cy_status other than CY_OK, or a handle of 0. cy_last_error then says why, the log has
//   been told, and the world is still usable.
// - A handle of 0 or a stale one is an error or None, never a crash.
#ifndef CYANOTYPE_H
#define CYANOTYPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(CY_BUILDING_SHARED)
#define CY_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define CY_API __attribute__((visibility("default")))
#else
#define CY_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// Of the library that is linked, such as "0.1.0". Static.
CY_API const char *cy_version(void);

typedef enum cy_status {
    CY_OK,
    CY_STOPPED,       // A limit, an interrupt or a host function stopped the graphs
    CY_OUT_OF_MEMORY, // The allocator failed, or max_memory was reached
    CY_INVALID,       // A stale handle, an unknown name, or a value of the wrong type
    CY_UNREADABLE,    // A file or saved game is missing or damaged
    CY_REFUSED,       // The graphs do not compile, or the running values cannot be carried over
} cy_status;

// ---- Worlds

typedef struct cy_world cy_world;

typedef enum cy_severity { CY_NOTE, CY_WARNING, CY_ERROR } cy_severity;

// What does not apply is NULL or 0.
typedef struct cy_message {
    cy_severity severity;
    const char *summary; // All of the rest, as one line
    const char *code;    // Stable, such as "type-mismatch"
    const char *text;
    const char *file, *graph, *node, *pin;
    uint32_t line;
} cy_message;

// Takes bytes that are being read or written. False stops the work.
typedef bool cy_sink(void *user, const void *bytes, size_t size);

// Start one as `cy_config config = CY_CONFIG;`. What is left zero has its default. These callbacks must not
// call into the world.
typedef struct cy_config {
    size_t size; // Lets later versions add fields
    void *user;  // For the callbacks
    // As realloc, with the old size; a new size of 0 frees. Blocks must be aligned to 8 bytes.
    void *(*reallocate)(void *user, void *block, size_t old_size, size_t new_size);
    void (*print)(void *user, const char *line);        // Print String. By default, to stdout.
    void (*log)(void *user, const cy_message *message); // By default, to stderr
    // Passes the file's bytes to `sink`, in any number of pieces. By default the file system is used, and
    // then a path may be a folder too.
    bool (*read_file)(void *user, const char *path, cy_sink *sink, void *sink_user);
    // Asked every few thousand loop passes and calls. True stops the graphs.
    bool (*interrupt)(void *user);
    size_t max_memory;   // In bytes; none by default. It leaves out Jansson's while JSON is parsed.
    int64_t max_loops;   // Backward jumps and calls in one call from you: 1,000,000
    uint32_t max_depth;  // Nested calls: 250
    uint64_t seed;       // Of the random nodes
    bool stub_externals; // A function that nobody supplies logs and gives zero values, where it would stop
} cy_config;

// clang-format off
#define CY_CONFIG {sizeof(cy_config), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}
// clang-format on

// `config` may be NULL. NULL when out of memory.
CY_API cy_world *cy_open(const cy_config *config);
// Frees everything that the world owns. Takes NULL. From inside one of its own calls, it is refused.
CY_API void cy_close(cy_world *world);
// Why the last failure happened. Never NULL.
CY_API const char *cy_last_error(const cy_world *world);

// Advances the clock: resumes what is due, runs timers and Timelines, then fires Tick. One object that is
// stopped does not hold up the rest, but an interrupt that is still wanted ends the tick. Refused from inside
// a call, and for seconds that are negative or not finite.
CY_API cy_status cy_tick(cy_world *world, double seconds);

// ---- Values

// 0 is None. An object keeps its handle through reloads and saved games.
typedef uint64_t cy_object;

typedef enum cy_tag {
    CY_NOTHING, // In: the default. Out: there is no such value.
    CY_BOOL,
    CY_INT,    // byte, int, int64 and enums. It also goes into a float or double.
    CY_REAL,   // float and double
    CY_STRING, // string, name and text; a class, by name. It also goes into an enum, by name.
    CY_OBJECT,
    CY_VIEW,    // A struct or container in the world, in place. Going in, it is copied.
    CY_STRUCT,  // In only: a struct of yours, or a core one such as cy_vector, which must be the one expected
    CY_ITEMS,   // In only: an array's or set's items, a struct's members, or a map's keys and values in turn
    CY_LITERAL, // In only: any type in Unreal's spelling, such as "(X=1,Y=2,Z=3)"
} cy_tag;

typedef struct cy_value {
    cy_tag tag;
    union {
        int64_t integer;
        bool boolean;
        double real;
        const char *string; // Of a literal too
        cy_object object;
        const void *data; // Of a view, a struct or items. For your own structs it points at that C struct.
    } as;
    uintptr_t detail; // Private
} cy_value;

typedef struct cy_vector {
    double x, y, z;
} cy_vector;

// These only wrap their argument, which must last until the value has been passed.
#define CY_MAKER(name, value_tag, type, field) \
    static inline cy_value name(type from) {   \
        cy_value value = {value_tag, {0}, 0};  \
        value.as.field = from;                 \
        return value;                          \
    }
CY_MAKER(cy_from_bool, CY_BOOL, bool, boolean)
CY_MAKER(cy_from_int, CY_INT, int64_t, integer)
CY_MAKER(cy_from_real, CY_REAL, double, real)
CY_MAKER(cy_from_string, CY_STRING, const char *, string)
CY_MAKER(cy_from_object, CY_OBJECT, cy_object, object)
CY_MAKER(cy_from_struct, CY_STRUCT, const void *, data)
CY_MAKER(cy_from_literal, CY_LITERAL, const char *, string)
#undef CY_MAKER

static inline cy_value cy_from_items(const cy_value *items, size_t count) {
    cy_value value = {CY_ITEMS, {0}, count};
    value.as.data = items;
    return value;
}

// Looking inside a view. Each gives 0 or CY_NOTHING where there is no answer.
CY_API size_t cy_count(cy_value container);
CY_API cy_value cy_item(cy_value container, size_t index); // Of a map, the value
CY_API cy_value cy_item_key(cy_value map, size_t index);
CY_API cy_value cy_member(cy_value structure, const char *name);

// A copy of a view that lasts until cy_drop. Reloads migrate it, and it keeps the objects in it alive.
typedef uint64_t cy_kept;
CY_API cy_kept cy_keep(cy_world *world, cy_value view);
CY_API cy_value cy_kept_value(cy_world *world, cy_kept kept);
CY_API void cy_drop(cy_world *world, cy_kept kept);

// ---- Objects

// Makes an object, runs its construction script and fires BeginPlay. It lives until it is destroyed. If
// either is stopped, it is destroyed at once and this gives 0.
CY_API cy_object cy_spawn(cy_world *world, const char *class_name);
// The same in two steps, so that you can set variables and bind dispatchers before anything runs.
CY_API cy_object cy_create(cy_world *world, const char *class_name);
CY_API cy_status cy_begin_play(cy_world *world, cy_object object);
// Fires EndPlay and Destroyed. It may be the object that is running.
CY_API cy_status cy_destroy(cy_world *world, cy_object object);
// False for None, for a destroyed object and for an unknown class.
CY_API bool cy_is_a(cy_world *world, cy_object object, const char *class_name);
// A pointer of yours, which the world never follows and never saves. NULL for an object that has none.
CY_API cy_status cy_set_user(cy_world *world, cy_object object, void *user);
CY_API void *cy_user(cy_world *world, cy_object object);

// A variable, function, event or dispatcher of a class and its children. Look it up once: it follows reloads,
// renames included, and is stale while the class lacks it.
typedef uint32_t cy_handle;
CY_API cy_handle cy_find(cy_world *world, const char *class_name, const char *name);

// CY_NOTHING on failure.
CY_API cy_value cy_get(cy_world *world, cy_object object, cy_handle variable);
// On failure the variable is unchanged.
CY_API cy_status cy_set(cy_world *world, cy_object object, cy_handle variable, cy_value value);

// Calls the object's own version of a function, or fires an event or a dispatcher. A library's function takes
// the object 0. Inputs left off the end have their defaults. The first `output_count` outputs are given back.
CY_API cy_status cy_send(cy_world *world, cy_object object, cy_handle function, const cy_value *inputs,
                         size_t input_count, cy_value *outputs, size_t output_count);

// ---- Your functions

// One call of yours. It may call back into the world.
typedef struct cy_call cy_call;
typedef void cy_callback(cy_call *call, void *user);

// Offers a function to graphs, which can reach nothing of yours but these. Add it before they are loaded.
//
//     "Game.AddScore(int Points = 1)"
//     "pure Game.IsKeyDown(name Key) -> bool"
//     "Game.TryDoor(Object Door) -> exec Opened, exec Locked, int Tries"
//     "latent Game.Fade(double Seconds) -> bool Skipped"
//     "method Character.Jump()"
//
// A pasted call of an engine function is bound by giving the name that `cyano check` lists for it. If its
// pins do not fit, loading fails with an error that shows both signatures.
CY_API cy_status cy_add_function(cy_world *world, const char *declaration, cy_callback *callback, void *user);

// For the next two alone. They carry the payload in a register, which is much quicker than through memory.
CY_API int64_t cy_get_input(cy_call *call, size_t index, cy_value *value);
CY_API void cy_set_output(cy_call *call, size_t index, cy_tag tag, int64_t payload, uintptr_t detail);

// Inputs and data outputs count from 0, each in their own order. An output that is not set is its zero value.
// One that does not fit stops the graphs.
static inline cy_value cy_input(cy_call *call, size_t index) {
    cy_value value;
    value.as.integer = cy_get_input(call, index, &value);
    return value;
}
static inline void cy_output(cy_call *call, size_t index, cy_value value) {
    cy_set_output(call, index, value.tag, value.as.integer, value.detail);
}
// Which execution output fires. The first, by default.
CY_API void cy_choose(cy_call *call, size_t execution_output);
CY_API cy_world *cy_call_world(const cy_call *call);
// A method's target, or else the object whose graph is calling.
CY_API cy_object cy_call_object(const cy_call *call);
// Stops the graphs, with this error, when the callback returns.
CY_API void cy_fail(cy_call *call, const char *message);

// A latent function takes a ticket, and its node waits. A pulse while it waits is ignored. Saved games keep
// tickets.
typedef uint64_t cy_ticket;
CY_API cy_ticket cy_suspend(cy_call *call);
// Sets the node's outputs, and it goes on in the next tick. CY_INVALID if its object or node has gone.
CY_API cy_status cy_finish(cy_world *world, cy_ticket ticket, const cy_value *outputs, size_t output_count);
CY_API cy_status cy_cancel(cy_world *world, cy_ticket ticket);

// Calls you whenever the object calls its dispatcher, until cy_unbind or the object's end. Not saved.
typedef uint64_t cy_binding;
CY_API cy_binding cy_bind(cy_world *world, cy_object object, cy_handle dispatcher, cy_callback *callback,
                          void *user);
CY_API cy_status cy_unbind(cy_world *world, cy_binding binding);

// ---- Your types. Add them before the graphs that use them. A name that is taken is refused.

// A member is a bool, byte, int, int64, float, double, an int-sized enum, a cy_object, or such a struct.
typedef struct cy_struct_member {
    const char *declaration; // "float Speed = 2"
    size_t offset;
} cy_struct_member;

// Graphs use your layout as it is, so nothing is converted. Members that you leave out travel with copies.
CY_API cy_status cy_add_struct(cy_world *world, const char *name, size_t size,
                               const cy_struct_member *members, size_t count);
// "Idle, Walking, Dead = 10"
CY_API cy_status cy_add_enum(cy_world *world, const char *name, const char *enumerators);
// A class for Blueprints to inherit from. `parent` is "Actor", "Object" or one of yours.
//
//     "int Health = 100; event Hit(int Damage); dispatcher Died()"
CY_API cy_status cy_add_class(cy_world *world, const char *name, const char *parent, const char *members);

// Writes all that you have added, as JSON. Save it as NAME.host.json beside the graphs, and `cyano` knows it
// too.
CY_API cy_status cy_export(cy_world *world, cy_sink *sink, void *user);

// ---- Saved games. Both are refused from inside a call.

// Every object, and all that it holds and waits for.
CY_API cy_status cy_save(cy_world *world, cy_sink *sink, void *user);
// Replaces the world's objects with the saved ones. The graphs must be loaded, and may have changed since, by
// the rules of a reload. On failure the world is as it was.
CY_API cy_status cy_restore(cy_world *world, const void *bytes, size_t size);

// ---- Shipping

// What `cyano build` writes. For game.c, declare `extern const cy_program game_program;`.
typedef struct cy_program cy_program;

// Adds its types and classes, in place of loading their graphs. Add your own functions and types first.
CY_API cy_status cy_load_program(cy_world *world, const cy_program *program);

// ---- Loading. The runtime library lacks these.

// Each adds sources, which the next cy_reload takes in. A path is a .bp.json file, Unreal text, or a folder.
// A source cannot be unloaded, so a file that has gone is an error.
CY_API cy_status cy_load(cy_world *world, const char *path);
// `name` gives the format by its extension. Loading a name again replaces it.
CY_API cy_status cy_load_memory(cy_world *world, const char *name, const void *bytes, size_t size);

enum {
    CY_RELOAD_FORCE = 1, // Compile everything, changed or not
    CY_RELOAD_PURGE = 2, // Drop the values that are parked for removed members
};

// Compiles what is new, reloads what has changed, and carries every live value over. If anything fails the
// old program runs on untouched, and the next reload tries the same sources again and logs their errors
// again. From inside a call, it waits until that call has returned, and only the log, the listeners and
// cy_last_error tell of a failure.
CY_API cy_status cy_reload(cy_world *world, unsigned flags);

// Runs graphs as C, which the system's compiler (CC, else cc) builds and a per-user cache keeps. The first
// build is waited for. Code that a later reload changes runs on the VM until a tick or reload finds its build
// ready.
CY_API cy_status cy_use_native_code(cy_world *world);

typedef struct cy_name_list {
    const char *const *names;
    size_t count;
} cy_name_list;

typedef enum cy_reload_stage {
    CY_RELOAD_BEFORE, // The old program is still whole, and only what has changed is listed
    CY_RELOAD_AFTER,
    CY_RELOAD_ABANDONED, // In place of AFTER
} cy_reload_stage;

typedef struct cy_reload_info {
    cy_reload_stage stage;
    cy_name_list changed_files, changed_types, recompiled, parked, needs_saving;
    size_t migrated_objects, cancelled_waits;
} cy_reload_info;

// Told of each reload that finds a change, until the world is closed. It may read the world, but not change
// it.
CY_API cy_status cy_on_reload(cy_world *world, void (*listener)(void *user, const cy_reload_info *info),
                              void *user);

#ifdef __cplusplus
}
#endif

#endif
