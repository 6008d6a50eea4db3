// A restore is a reload. The saved world is built in its own layouts while the present one waits aside, and
// is then upgraded to the loaded program. One of the two is freed at the end.
#include "runtime/collect.h"
#include "runtime/upgrade.h"
#include "save/format.h"
#include "save/reader.h"
#include "save/save.h"

#include <string.h>

// No value, with its padding, takes more memory than this for each byte that it takes in a save.
enum { MEMORY_PER_BYTE = 8 };

// The members of a world that a save replaces.
// clang-format off
#define RUNNING_STATE(X) \
    X(objects) \
    X(time) \
    X(tick_seconds) \
    X(waits) \
    X(timers) \
    X(playheads) \
    X(ticking) \
    X(random_state) \
    X(tickets_issued) \
    X(observers)
// clang-format on

static void exchange(cy_world *world, cy_world *aside) {
    cy_world former = *world;
#define EXCHANGE(member)           \
    world->member = aside->member; \
    aside->member = former.member;
    RUNNING_STATE(EXCHANGE)
#undef EXCHANGE
}

static bool read_envelope(cy_save_reader *reader) {
    size_t size = (size_t)(reader->end - reader->start);
    if (size < CY_SAVE_MAGIC_SIZE || memcmp(reader->start, CY_SAVE_MAGIC, CY_SAVE_MAGIC_SIZE) != 0)
        return cy_save_refuse(reader, CY_UNREADABLE, "not-a-save", "this is not a saved game");
    reader->next += CY_SAVE_MAGIC_SIZE;
    uint64_t version = cy_save_get(reader, 4);
    if (version > CY_SAVE_VERSION)
        return cy_save_refuse(
            reader, CY_UNREADABLE, "newer-save",
            "the saved game has format version %llu, and this Cyanotype reads up to version %d",
            (unsigned long long)version, CY_SAVE_VERSION);
    uint64_t whole_size = cy_save_get(reader, 8);
    if (!cy_save_expect(reader, version, "it has no version"))
        return false;
    if (whole_size != size || size < CY_SAVE_HEADER_SIZE + CY_SAVE_CHECKSUM_SIZE)
        return cy_save_refuse(reader, CY_UNREADABLE, "damaged-save",
                              "the saved game is damaged: it has %llu bytes, and says that it has %llu",
                              (unsigned long long)size, (unsigned long long)whole_size);
    reader->next = reader->end - CY_SAVE_CHECKSUM_SIZE;
    cy_key checksum = cy_save_get(reader, CY_SAVE_CHECKSUM_SIZE);
    if (checksum != cy_key_of_bytes(reader->start, size - CY_SAVE_CHECKSUM_SIZE))
        return cy_save_refuse(reader, CY_UNREADABLE, "damaged-save",
                              "the saved game is damaged: its checksum is wrong");
    reader->next = reader->start + CY_SAVE_HEADER_SIZE;
    reader->end -= CY_SAVE_CHECKSUM_SIZE;
    return true;
}

static bool read_world(cy_save_reader *reader) {
    cy_world *world = reader->world;
    world->time = cy_save_get_double(reader);
    world->tick_seconds = cy_save_get_double(reader);
    world->random_state = cy_save_get(reader, 8);
    return cy_save_expect(reader, world->time >= 0 && world->tick_seconds >= 0,
                          "the clock is before its start") &&
           cy_save_read_objects(reader) && cy_save_read_waits(reader) &&
           cy_save_expect(reader, reader->next == reader->end, "more follows its end");
}

// Components have their present layout already.
static const cy_class *layout_of(const cy_save_reader *reader, const cy_saved_class *saved) {
    return saved->cls == reader->component ? saved->cls : &saved->former;
}

// An upgrade expects each object to have its loaded class, and freeing one needs the class of its layout.
static void point_objects(const cy_save_reader *reader, bool at_layouts) {
    const cy_objects *objects = &reader->world->objects;
    for (uint32_t i = 0; i < objects->slots.count; i++) {
        cy_instance *instance = objects->slots.items[i].instance;
        if (instance && at_layouts)
            instance->cls =
                layout_of(reader, cy_table_get(&reader->classes_by_cls, cy_key_of_pointer(instance->cls)));
        else if (instance)
            instance->cls = instance->cls->shape.ancestors[instance->cls->shape.depth];
    }
}

static bool upgrade_world(cy_save_reader *reader) {
    cy_former_class *formers = CY_NEW_ARRAY(&reader->arena, cy_former_class, reader->class_count);
    if (!formers)
        return false;
    for (uint32_t i = 0; i < reader->class_count; i++)
        formers[i] = (cy_former_class){reader->classes[i].cls, layout_of(reader, &reader->classes[i])};
    point_objects(reader, false);
    cy_upgrade *upgrade =
        cy_upgrade_prepare_from(reader->world, formers, reader->class_count, reader->diagnostics);
    if (!upgrade) {
        point_objects(reader, true);
        reader->status = CY_REFUSED;
        return false;
    }
    cy_upgrade_commit(upgrade);
    return true;
}

static bool replace_world(cy_save_reader *reader) {
    cy_world *world = reader->world, aside = {0};
    exchange(world, &aside);
    world->observers.issued = aside.observers.issued;
    bool is_restored = read_world(reader) && cy_save_warn_of_losses(reader) && upgrade_world(reader);
    if (is_restored)
        exchange(world, &aside);
    cy_world_free_running(world);
    exchange(world, &aside);
    return is_restored;
}

cy_status cy_world_restore(cy_world *world, const void *bytes, size_t size, cy_diagnostics *diagnostics) {
    const uint8_t *start = size ? bytes : (const void *)"";
    cy_save_reader reader = {
        world, diagnostics, CY_OK, start, start, start + size, (uint64_t)size * MEMORY_PER_BYTE};
    cy_arena_init(&reader.arena, &world->heap);
    reader.problem.heap = &reader.arena.heap;
    reader.migrator = (cy_migrator){.arena = &reader.arena, .heap = &world->heap};
    world->heap.failed = false;
    bool is_restored = read_envelope(&reader) && cy_save_read_descriptions(&reader) && replace_world(&reader);
    cy_arena_free(&reader.arena);
    if (is_restored) {
        cy_world_put_off_collection(world);
    } else if (world->heap.failed || reader.status == CY_OK) {
        cy_report_out_of_memory(diagnostics, (cy_place){0});
        reader.status = CY_OUT_OF_MEMORY;
    }
    world->heap.failed = false;
    return reader.status;
}
