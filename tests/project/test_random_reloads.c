// Thousands of random edits to three nested structs, under an object that is running and waiting, against a
// plain model of what each value must hold.
#include "library/library.h"
#include "project/reload.h"
#include "runtime/held.h"
#include "support/testing.h"
#include "types/literal.h"

#include <stdio.h>
#include <string.h>

enum { LEVELS = 3, MEMBERS = 5, MOST_VALUES = 64, SPELLING = 48 };
enum { INT, DOUBLE, STRING, LIST, TYPES, NONE };
static const char *const TYPE_NAMES[] = {"int", "double", "string", "Array<int>"};

// Each struct also has a member that no edit removes, which holds the next level.
static const char *const STRUCT_NAMES[] = {"Outer", "Middle", "Inner"};
static const char *const CHILD_TYPES[] = {"Middle", "Array<Inner>", "int"};
static const char *const CHILD_DEFAULTS[] = {"", "((),())", "7"};

// The event's parameter is a stored pin output, which the loop copies to Echo each second.
static const char BLUEPRINT[] =
    "{\"cyanotype\": 1, \"class\": \"BP_Holder\", \"variables\": ["
    "{\"name\": \"One\", \"type\": \"Outer\"}, {\"name\": \"Laps\", \"type\": \"int\"},"
    "{\"name\": \"List\", \"type\": \"Array<Outer>\", \"default\": \"((),())\"},"
    "{\"name\": \"Table\", \"type\": \"Map<int, Middle>\", \"default\": \"((1,()),(2,()))\"},"
    "{\"name\": \"Echo\", \"type\": \"Array<Inner>\"}], \"graphs\": [{\"events\": \"E\", \"nodes\": ["
    "{\"id\": \"go\", \"node\": \"Event\", \"target\": \"BeginPlay\", \"next\": {\"then\": \"call\"}},"
    "{\"id\": \"one\", \"node\": \"Get\", \"target\": \"One\"},"
    "{\"id\": \"laps\", \"node\": \"Get\", \"target\": \"Laps\"},"
    "{\"id\": \"call\", \"node\": \"Call\", \"target\": \"Keep\", \"from\": {\"Value\": \"one\"}},"
    "{\"id\": \"keep\", \"node\": \"CustomEvent\", \"target\": \"Keep\","
    " \"parameters\": [{\"name\": \"Value\", \"type\": \"Outer\"}], \"next\": {\"then\": \"loop\"}},"
    "{\"id\": \"loop\", \"node\": \"WhileLoop\", \"values\": {\"Condition\": true}, \"next\": {\"LoopBody\": \"wait\"}},"
    "{\"id\": \"wait\", \"node\": \"Wait\", \"values\": {\"Duration\": 1}, \"next\": {\"then\": \"count\"}},"
    "{\"id\": \"count\", \"node\": \"IncrementInt\", \"from\": {\"Value\": \"laps\"}, \"next\": {\"then\": \"echo\"}},"
    "{\"id\": \"echo\", \"node\": \"Set\", \"target\": \"Echo\", \"from\": {\"Echo\": \"keep.Value.child.child\"}}]}]}";

typedef struct member {
    bool is_present;
    int type, initial;
    unsigned renames;
    int parked_at[TYPES]; // 0 unless a value of that type is parked
} member;

// One struct value: what each member holds, for each type that it has had.
typedef struct model_value {
    int level;
    char spelling[MEMBERS][TYPES][SPELLING];
} model_value;

typedef struct live_value {
    const cy_type *type;
    char *bytes;
} live_value;

typedef struct trial {
    uint64_t seed;
    cy_project *project;
    cy_object object;
    cy_held *held;
    member members[LEVELS][MEMBERS];
    int order[LEVELS][MEMBERS + 1]; // MEMBERS stands for the child
    model_value model[MOST_VALUES];
    live_value live[MOST_VALUES];
    int count, clock;
} trial;

static void spell(char *spelling, int type, int number) {
    snprintf(spelling, SPELLING,
             type == DOUBLE   ? "%d.5"
             : type == STRING ? "s%d"
             : type == LIST   ? "(%d,0)"
                              : "%d",
             number);
}

static void load_struct(trial *t, int level) {
    cy_text text = {.heap = &t->project->world->heap};
    cy_text_format(&text, "{\"cyanotype\": 1, \"struct\": \"%s\", \"members\": [", STRUCT_NAMES[level]);
    for (int i = 0; i <= MEMBERS; i++) {
        int id = t->order[level][i];
        char initial[SPELLING];
        if (id == MEMBERS) {
            cy_text_format(&text, "{\"name\": \"child\", \"type\": \"%s\", \"default\": \"%s\"},",
                           CHILD_TYPES[level], CHILD_DEFAULTS[level]);
        } else if (t->members[level][id].is_present) {
            const member *m = &t->members[level][id];
            spell(initial, m->type, m->initial);
            cy_text_format(&text,
                           "{\"id\": \"m%d\", \"name\": \"M%dv%u\", \"type\": \"%s\", \"default\": \"%s\"},",
                           id, id, m->renames, TYPE_NAMES[m->type], initial);
        }
    }
    cy_text_truncate(&text, text.length - 1);
    cy_text_add(&text, "]}");
    char file[32];
    snprintf(file, sizeof file, "%s.bp.json", STRUCT_NAMES[level]);
    assert_true(cy_project_load_memory(t->project, file, text.chars, text.length));
    cy_text_free(&text);
}

// Lists every struct within the value, in an order that no edit changes.
static void find_values(trial *t, const cy_type *type, void *value) {
    if (type->kind == CY_KIND_ARRAY)
        for (int32_t i = 0; i < ((cy_array *)value)->count; i++)
            find_values(t, type->item, cy_array_at(value, type->item, i));
    if (type->kind == CY_KIND_MAP)
        for (cy_map_cursor at = {0}; cy_map_next(type, *(cy_map **)value, &at);)
            find_values(t, type->value, at.value);
    if (type->kind != CY_KIND_STRUCT)
        return;
    assert_true(t->count < MOST_VALUES);
    t->live[t->count++] = (live_value){type, value};
    const cy_field *child = cy_type_find_member(type, "child", NULL);
    find_values(t, child->type, (char *)value + child->offset);
}

static void *variable(trial *t, const char *name, const cy_type **type) {
    cy_instance *self = cy_objects_find(&t->project->world->objects, t->object);
    const cy_field *field = cy_class_find_variable(self->cls, NULL, name);
    *type = field->type;
    return cy_instance_variable(self, field);
}

// The stored pin output comes first: an Outer, its Middle, then two Inners.
static void find_all_values(trial *t) {
    cy_instance *self = cy_objects_find(&t->project->world->objects, t->object);
    t->count = 0;
    CY_EACH (const cy_field, state, self->cls->code->state)
        find_values(t, state->type, (char *)self + state->offset);
    assert_int_equal(t->count, 4);
    const char *const names[] = {"One", "List", "Table"};
    for (size_t i = 0; i < CY_COUNT(names); i++) {
        const cy_type *type;
        void *value = variable(t, names[i], &type);
        find_values(t, type, value);
    }
    find_values(t, t->held->type, t->held->value);
}

static const cy_field *live_member(const live_value *live, int id) {
    return cy_type_find_member(live->type, (char[]){'m', (char)('0' + id), '\0'}, NULL);
}

static void compare(trial *t, const live_value *live, const model_value *model) {
    assert_string_equal(live->type->name, STRUCT_NAMES[model->level]);
    for (int id = 0; id < MEMBERS; id++) {
        const member *m = &t->members[model->level][id];
        const cy_field *field = live_member(live, id);
        assert_int_equal(field != NULL, m->is_present);
        if (!field)
            continue;
        cy_text text = {.heap = &t->project->world->heap};
        cy_value_write(&text, field->type, live->bytes + field->offset, &(cy_write_options){.exact = true});
        assert_string_equal(cy_text_string(&text), model->spelling[id][m->type]);
        cy_text_free(&text);
    }
}

static void write_a_value(trial *t) {
    int at = (int)random_below(&t->seed, (uint32_t)t->count), id = (int)random_below(&t->seed, MEMBERS);
    const cy_field *field = live_member(&t->live[at], id);
    if (!field)
        return;
    int type = t->members[t->model[at].level][id].type;
    spell(t->model[at].spelling[id][type], type, (int)random_below(&t->seed, 1000));
    assert_true(cy_value_parse(t->project->world->registry, field->type, t->model[at].spelling[id][type],
                               t->live[at].bytes + field->offset, NULL));
}

static bool converts(int from, int to) {
    return from == to || from == INT || (from == DOUBLE && to == STRING);
}

// A value parked with this type comes first, then the present one, then the last parked one that converts.
static int source_for(const member *m, int type) {
    if (m->parked_at[type])
        return type;
    if (m->is_present && converts(m->type, type))
        return m->type;
    int source = NONE;
    for (int old = 0; old < TYPES; old++)
        if (converts(old, type) && m->parked_at[old] > (source == NONE ? 0 : m->parked_at[source]))
            source = old;
    return source;
}

static void give_type(trial *t, int level, int id, int type) {
    member *m = &t->members[level][id];
    int source = source_for(m, type);
    for (int i = 0; i < t->count && source != type; i++) {
        char(*spelling)[SPELLING] = t->model[i].spelling[id], old[SPELLING];
        if (t->model[i].level == level && source == NONE)
            spell(spelling[type], type, m->initial);
        else if (t->model[i].level == level)
            snprintf(spelling[type], SPELLING,
                     type == DOUBLE ? "%.20s.0"
                     : type == LIST ? "(%.20s)"
                                    : "%.20s",
                     (char *)memcpy(old, spelling[source], SPELLING));
    }
    if (m->is_present)
        m->parked_at[m->type] = ++t->clock;
    if (source != NONE)
        m->parked_at[source] = 0;
    m->is_present = true;
    m->type = type;
}

static void edit(trial *t, int level) {
    int id = (int)random_below(&t->seed, MEMBERS), *order = t->order[level];
    member *m = &t->members[level][id];
    uint32_t kind = random_below(&t->seed, 5), other = random_below(&t->seed, MEMBERS + 1);
    if (!m->is_present) {
        give_type(t, level, id, m->type);
    } else if (kind == 0) {
        m->is_present = false;
        m->parked_at[m->type] = ++t->clock;
    } else if (kind == 1) {
        m->renames++;
    } else if (kind == 2) { // Often keeps the struct's size
        int moved = order[id];
        order[id] = order[other];
        order[other] = moved;
    } else if (kind == 3) {
        m->initial++;
    } else {
        give_type(t, level, id, (m->type + 1 + (int)random_below(&t->seed, TYPES - 1)) % TYPES);
    }
    load_struct(t, level);
}

static void reload(trial *t, bool purge) {
    cy_reload_options options = {.force = random_below(&t->seed, 20) == 0, .purge = purge};
    if (cy_project_reload(t->project, options) == CY_RELOAD_FAILED)
        fail_msg("%s", t->project->diagnostics.list.items[0]->message);
    assert_int_equal(cy_project_last_report(t->project)->cancelled_waits, 0);
    for (int i = 0; options.purge && i < LEVELS * MEMBERS; i++)
        memset(t->members[i / MEMBERS][i % MEMBERS].parked_at, 0, sizeof(int[TYPES]));
}

static void start(trial *t, uint64_t seed) {
    cy_world *world = cy_world_create(&(cy_world_config){0});
    assert_true(cy_library_register(world->registry));
    *t = (trial){.seed = seed, .project = cy_project_create(world)};
    for (int level = 0; level < LEVELS; level++) {
        for (int i = 0; i <= MEMBERS; i++)
            t->order[level][i] = i;
        load_struct(t, level);
    }
    assert_true(cy_project_load_memory(t->project, "BP_Holder.bp.json", BLUEPRINT, sizeof BLUEPRINT - 1));
    assert_true(cy_project_build(t->project, &(cy_compile_options){.optimise = seed % 2}));
    cy_instance *self = cy_object_create(world, cy_registry_find_class(world->registry, "BP_Holder"));
    t->object = self->handle;
    t->held = cy_held_create(world, cy_registry_find_type(world->registry, "Outer"), NULL);
    assert_int_equal(cy_object_begin_play(world, self), CY_OK);
    find_all_values(t);
    for (int i = 0; i < t->count; i++)
        while (!cy_equal(t->live[i].type->name, STRUCT_NAMES[t->model[i].level]))
            t->model[i].level++;
}

// The wait has kept its time through every reload, and the new code reads the stored output where it now is.
static void tick(trial *t, int step) {
    assert_int_equal(cy_world_tick(t->project->world, 0.25), CY_OK);
    const cy_type *type;
    assert_int_equal(*(int32_t *)variable(t, "Laps", &type), step / 4);
    const cy_array *echo = variable(t, "Echo", &type);
    for (int i = 0; step % 4 == 0 && i < 2; i++)
        compare(t, &(live_value){type->item, cy_array_at(echo, type->item, i)}, &t->model[2 + i]);
}

static void finish(trial *t) {
    cy_world *world = t->project->world;
    cy_project_destroy(t->project);
    cy_world_destroy(world);
}

TEST(values_follow_every_edit) {
    static trial t;
    for (uint64_t seed = 1; seed <= 10; seed++) {
        start(&t, seed);
        for (int step = 1; step <= 300; step++) {
            int level = (int)random_below(&t.seed, LEVELS);
            edit(&t, level);
            if (random_below(&t.seed, 3) == 0)
                edit(&t, (level + 1) % LEVELS);
            reload(&t, false);
            if (random_below(&t.seed, 20) == 0)
                reload(&t, true);
            find_all_values(&t);
            for (int i = 0; i < t.count; i++)
                compare(&t, &t.live[i], &t.model[i]);
            for (int i = 0; i < 10; i++)
                write_a_value(&t);
            tick(&t, step);
        }
        finish(&t);
    }
}

TEST(a_thousand_reloads_do_not_grow_memory) {
    static trial t;
    start(&t, 1);
    size_t settled = 0;
    for (int step = 1; step <= 1020; step++) {
        t.members[2][0].is_present = step % 2;
        t.members[0][1] =
            (member){.is_present = true, .type = step % TYPES, .renames = 10000U + (unsigned)step};
        load_struct(&t, 0);
        load_struct(&t, 2);
        assert_int_equal(cy_project_reload(t.project, (cy_reload_options){0}), CY_RELOAD_DONE);
        assert_int_equal(cy_world_tick(t.project->world, 0.25), CY_OK);
        settled = step == 20 ? t.project->world->heap.used : settled;
    }
    assert_in_range(t.project->world->heap.used, 0, settled);
    finish(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_follow_every_edit),
        cmocka_unit_test(a_thousand_reloads_do_not_grow_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
