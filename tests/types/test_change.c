#include "base/number.h"
#include "support/typed_values.h"
#include "types/change.h"
#include "types/migration.h"
#include "types/span.h"

#include <stdio.h>

enum { MOST_FIELDS = 8, MOST_VALUES = 4 };

// A registry with live values, which each commit migrates.
typedef struct scene {
    type_bench bench;
    cy_arena arena;
    cy_change *change;
    struct held {
        const cy_type *type;
        uint64_t bytes[128];
    } values[MOST_VALUES];
} scene;

static int set_up(void **state) {
    scene *s = *state = test_calloc(1, sizeof *s);
    type_bench_open(&s->bench);
    cy_arena_init(&s->arena, &s->bench.text_heap);
    return 0;
}

static void drop(scene *s, struct held *value) {
    if (value->type)
        cy_value_destroy(&s->bench.heap, value->type, value->bytes);
    *value = (struct held){0};
}

static int tear_down(void **state) {
    scene *s = *state;
    for (size_t i = 0; i < MOST_VALUES; i++)
        drop(s, &s->values[i]);
    cy_arena_free(&s->arena);
    type_bench_close(&s->bench);
    test_free(s);
    return 0;
}

#define SCENE(name)                  \
    static void name##_in(scene *s); \
    static void name(void **state) { \
        name##_in(*state);           \
    }                                \
    static void name##_in(scene *s)

static const char *take(scene *s, cy_span *rest, char separator) {
    cy_span word = cy_span_take(rest, separator);
    return word.length ? cy_arena_chars(&s->arena, word.chars, word.length) : NULL;
}

// `Name#id~Former`
static cy_field read_name(scene *s, cy_span spelling) {
    cy_span identity = cy_span_take(&spelling, '~');
    const char **formers = CY_NEW_ARRAY(&s->arena, const char *, 2);
    formers[0] = take(s, &spelling, '~');
    cy_field field = {.name = take(s, &identity, '#'), .former_names = formers};
    field.id = take(s, &identity, '#');
    return field;
}

// `Name: type = default; ...`
static uint32_t read_fields(scene *s, const char *spelling, cy_field *fields) {
    uint32_t count = 0;
    for (cy_span rest = cy_span_of(spelling); rest.length; count++) {
        cy_span one = cy_span_take(&rest, ';');
        fields[count] = read_name(s, cy_span_take(&one, ':'));
        const char *type = take(s, &one, '=');
        fields[count].type = type ? bench_type(&s->bench, type) : NULL;
        fields[count].literal = take(s, &one, ';');
    }
    return count;
}

static const cy_type *define(scene *s, const char *name, const char *members) {
    cy_field fields[MOST_FIELDS], named = read_name(s, cy_span_of(name));
    cy_struct_def def = {named.name,
                         NULL,
                         CY_ORIGIN_DOCUMENT,
                         fields,
                         read_fields(s, members, fields),
                         .former_names = named.former_names};
    return cy_registry_add_struct(s->bench.registry, &def, &s->bench.problem);
}

static const cy_type *define_enum(scene *s, const char *name, const char *names) {
    cy_field fields[MOST_FIELDS];
    cy_enumerator enumerators[MOST_FIELDS];
    cy_enum_def def = {name, NULL, CY_ORIGIN_DOCUMENT, enumerators, read_fields(s, names, fields)};
    for (uint32_t i = 0; i < def.enumerator_count; i++)
        enumerators[i] = (cy_enumerator){fields[i].name, NULL, (int32_t)i, fields[i].id};
    return cy_registry_add_enum(s->bench.registry, &def, &s->bench.problem);
}

// It has one function of the same name, which takes its variables.
static cy_class *define_class(scene *s, const char *name, const cy_class *parent, const char *variables) {
    cy_field fields[MOST_FIELDS];
    uint32_t count = read_fields(s, variables, fields);
    cy_function function = {
        .name = name, .parameters = fields, .input_count = count, .parameter_count = count, .user = s};
    cy_class_def def = {.origin = CY_ORIGIN_DOCUMENT,
                        .parent = parent,
                        .variables = fields,
                        .variable_count = count,
                        .functions = &function,
                        .function_count = 1};
    cy_class *cls = cy_registry_name_class(s->bench.registry, name, NULL);
    return cls && cy_registry_define_class(s->bench.registry, cls, &def, &s->bench.problem) ? cls : NULL;
}

static void make(scene *s, size_t index, const char *type, const char *literal) {
    struct held *value = &s->values[index];
    drop(s, value);
    value->type = bench_type(&s->bench, type);
    assert_true(cy_value_parse(s->bench.registry, value->type, literal, value->bytes, NULL));
}

static const char *shown(scene *s, size_t index) {
    return bench_write(&s->bench, s->values[index].type, s->values[index].bytes, true);
}

static void begin(scene *s) {
    s->change = cy_change_begin(s->bench.registry, (cy_change_options){0});
}

static bool migrate(scene *s, struct held *to, const struct held *from) {
    cy_arena arena;
    cy_arena_init(&arena, &s->bench.heap);
    cy_migrator migrator = {.arena = &arena, .heap = &s->bench.heap};
    const cy_migration *migration = to->type ? cy_migration_of(&migrator, to->type, from->type) : NULL;
    assert_true(!migration || to->type->size <= sizeof to->bytes);
    bool ok = migration && cy_migration_apply(migration, to->bytes, from->bytes, &s->bench.problem);
    cy_arena_free(&arena);
    return ok;
}

// Commits, or rolls back if `ok` is false or a value cannot be migrated.
static bool finish(scene *s, bool ok) {
    struct held moved[MOST_VALUES] = {0};
    for (size_t i = 0; ok && i < MOST_VALUES && s->values[i].type; i++) {
        moved[i].type = cy_change_successor(s->change, s->values[i].type);
        ok = migrate(s, &moved[i], &s->values[i]);
    }
    for (size_t i = 0; i < MOST_VALUES; i++) {
        drop(s, ok ? &s->values[i] : &moved[i]);
        s->values[i] = ok ? moved[i] : s->values[i];
    }
    (ok ? cy_change_commit : cy_change_roll_back)(s->change);
    cy_arena_free(&s->arena);
    return ok;
}

static void redefine(scene *s, const char *name, const char *members) {
    begin(s);
    assert_true(finish(s, define(s, name, members)));
}

static const char *parked(scene *s) {
    cy_text text = {.heap = &s->arena.heap};
    for (cy_parked at = {0}; cy_registry_next_parked(s->bench.registry, &at);)
        cy_text_format(&text, "%s.%s:%s ", at.owner, at.name, at.type ? at.type->name : "");
    return cy_text_string(&text);
}

SCENE(members_go_by_id_then_name_then_former_name) {
    define(s, "Bag", "A#1: int; B#2: string; C: int");
    make(s, 0, "Array<Bag>", "((A=1,B=two,C=3))");
    redefine(s, "Sack~Bag", "D~C: int; New: int = 9; B#other: string = x; Z#1: int = 5");
    assert_string_equal(shown(s, 0), "((D=3,New=9,B=\"two\",Z=1))");
    assert_string_equal(parked(s), "");
    const cy_type *sack = bench_type(&s->bench, "Bag");
    assert_string_equal(sack->name, "Sack");
    assert_string_equal(cy_type_find_member(sack, "C", "c")->name, "D");
    redefine(s, "Bag", "D: int = 4");
    assert_string_equal(shown(s, 0), "((D=3))");
    assert_null(bench_type(&s->bench, "Sack"));
}

SCENE(parked_values_travel_with_copies_and_return) {
    define(s, "Bag", "Id: int; Tags: Array<string>");
    make(s, 0, "Bag", "(Id=1,Tags=(a,b))");
    redefine(s, "Bag", "Id: int");
    assert_string_equal(parked(s), "Bag.Tags:Array<string> ");
    make(s, 1, "Bag", "(Id=1)");
    make(s, 2, "Bag", "(Id=2)");
    const cy_type *bag = s->values[0].type;
    assert_null(cy_type_find_member(bag, "Tags", "Tags"));
    assert_true(cy_value_equal(bag, s->values[0].bytes, s->values[1].bytes));
    assert_int_equal(cy_value_hash(bag, s->values[0].bytes), cy_value_hash(bag, s->values[1].bytes));
    assert_true(cy_value_assign(&s->bench.heap, bag, s->values[2].bytes, s->values[0].bytes));
    redefine(s, "Bag", "Tags: Array<string> = (new); Id: int");
    assert_string_equal(shown(s, 0), "(Tags=(\"a\",\"b\"),Id=1)");
    assert_string_equal(shown(s, 1), "(Tags=(\"new\"),Id=1)");
    assert_string_equal(shown(s, 2), "(Tags=(\"a\",\"b\"),Id=1)");

    redefine(s, "Bag", "Id: int");
    s->change = cy_change_begin(s->bench.registry, (cy_change_options){.purge = true});
    assert_true(finish(s, define(s, "Bag", "Id: int")));
    assert_string_equal(parked(s), "");
    assert_true(s->values[0].type->is_plain);
}

SCENE(only_conversions_that_lose_nothing_are_made) {
    static const char *const CASES[][4] = {{"byte", "200", "float", "200.0"},
                                           {"int", "-7", "int64", "-7"},
                                           {"int", "16777217", "double", "16777217.0"},
                                           {"float", "0.5", "double", "0.5"},
                                           {"double", "0.1234567891", "string", "0.1234567891"},
                                           {"bool", "true", "string", "true"},
                                           {"name", "Bob", "string", "Bob"},
                                           {"EColour", "Blue", "string", "Blue"},
                                           {"int", "3", "Array<string>", "(\"3\")"},
                                           {"int", "3", "Set<int64>", "(3)"},
                                           {"Set<int>", "(2,1)", "Array<int64>", "(2,1)"},
                                           {"Map<byte, int>", "((1,2))", "Map<string, int64>", "((\"1\",2))"},
                                           {"Class<Door>", "Door", "Class<Actor>", "Door"},
                                           {"int", "", "float"},
                                           {"int64", "", "double"},
                                           {"double", "", "float"},
                                           {"string", "", "name"},
                                           {"Array<int>", "", "Set<int>"},
                                           {"Array<int>", "", "int"},
                                           {"Actor", "", "Door"},
                                           {"Vector", "", "Rotator"},
                                           {"Map<int, int>", "", "Array<int>"},
                                           {"Item", "", "string"}};
    for (size_t i = 0; i < CY_COUNT(CASES); i++) {
        make(s, 0, CASES[i][0], CASES[i][1]);
        drop(s, &s->values[1]);
        s->values[1].type = bench_type(&s->bench, CASES[i][2]);
        assert_int_equal(cy_type_migrates(s->values[1].type, s->values[0].type), CASES[i][3] != NULL);
        if (!CASES[i][3])
            continue;
        assert_true(migrate(s, &s->values[1], &s->values[0]));
        make(s, 2, CASES[i][2], CASES[i][3]);
        assert_true(cy_value_equal(s->values[1].type, s->values[1].bytes, s->values[2].bytes));
    }
}

SCENE(a_parked_struct_follows_its_type_in_either_order) {
    define(s, "Inner", "A: int");
    define(s, "Outer", "Id: int; In: Array<Inner>");
    make(s, 0, "Outer", "(In=((A=4)))");
    redefine(s, "Outer", "Id: int");
    redefine(s, "Middle~Inner", "B~A: int; C: int = 1");
    redefine(s, "Outer", "Id: int");
    assert_string_equal(parked(s), "Outer.In:Array<Middle> ");
    redefine(s, "Last~Middle", "D~B: int; C: int = 2");
    redefine(s, "Outer", "Id: int; In: Array<Last>");
    assert_string_equal(shown(s, 0), "(Id=0,In=((D=4,C=1)))");
}

SCENE(a_parked_struct_may_come_to_hold_its_owner) {
    define(s, "Inner", "A: int");
    define(s, "Outer", "Id: int; In: Inner");
    redefine(s, "Outer", "Id: int");
    redefine(s, "Inner", "A: int; Out: Outer");
    const cy_type *outer = bench_type(&s->bench, "Outer");
    redefine(s, "Outer", "Id: int");
    assert_ptr_equal(bench_type(&s->bench, "Outer"), outer);
}

SCENE(removed_enumerators_stay_distinct) {
    define_enum(s, "EMood", "Calm#1; Sad#2; Glad#3");
    make(s, 0, "Set<EMood>", "(Calm,Sad,Glad)");
    begin(s);
    assert_true(finish(s, define_enum(s, "EMood", "Happy#3; Cross#4")));
    assert_string_equal(shown(s, 0), "(Calm,Sad,Happy)");
    assert_string_equal(parked(s), "EMood.Calm: EMood.Sad: ");
    assert_null(cy_type_find_enumerator(s->values[0].type->item, "Sad"));
    s->change = cy_change_begin(s->bench.registry, (cy_change_options){.purge = true});
    assert_false(finish(s, define_enum(s, "EMood", "Happy#3; Cross#4")));
    bench_expect_problem(&s->bench, "two items of a Set<EMood> would become one: Happy");
    begin(s);
    assert_true(finish(s, define_enum(s, "EMood", "Blue#2; Calm#5; Happy#3; Cross#4")));
    assert_string_equal(shown(s, 0), "(Calm,Blue,Happy)");
    assert_string_equal(parked(s), "");
}

SCENE(keys_that_would_become_one_leave_all_as_it_was) {
    const cy_type *key = define(s, "Key", "A: string; B: int");
    make(s, 0, "Map<Key, string>", "(((A=a,B=1),x),((A=a,B=2),y))");
    begin(s);
    assert_false(finish(s, define(s, "Lock~Key", "A: string")));
    bench_expect_problem(&s->bench, "two keys of a Map<Lock, string> would become one: (A=\"a\")");
    assert_ptr_equal(bench_type(&s->bench, "Key"), key);
    assert_null(bench_type(&s->bench, "Lock"));
}

SCENE(equal_definitions_are_kept_and_clashes_refused) {
    const cy_type *bag = define(s, "Bag", "A: int = 1");
    cy_class *base = define_class(s, "Base", NULL, "B: Bag");
    const cy_function *function = base->shape.functions[0];
    assert_ptr_equal(function->user, s);
    begin(s);
    assert_ptr_equal(define(s, "Bag", "A: int = 1"), bag);
    assert_non_null(define_class(s, "Base", NULL, "B: Bag"));
    assert_null(cy_change_old_shape(s->change, base));
    assert_ptr_equal(base->shape.functions[0], function);
    assert_null(define(s, "Bag", "A: int = 2"));
    bench_expect_problem(&s->bench, "has the same name as the declared struct Bag");
    assert_null(define(s, "Place~Vector", "A: int"));
    bench_expect_problem(&s->bench, "Place cannot replace the native struct Vector");
    assert_null(define_class(s, "Actor", NULL, ""));
    bench_expect_problem(&s->bench, "already a native class named Actor");
    finish(s, true);
    s->change = cy_change_begin(s->bench.registry, (cy_change_options){.force = true});
    assert_ptr_not_equal(define(s, "Bag", "A: int = 1"), bag);
    finish(s, false);
}

// Migrates an object of plain variables, and commits.
static void move_object(scene *s, const cy_class *cls, uint64_t object[16]) {
    const cy_shape *to = &cls->shape, *from = cy_change_old_shape(s->change, cls);
    cy_migrator migrator = {.arena = &s->arena, .heap = &s->bench.heap};
    uint64_t moved[16] = {0};
    assert_true(
        cy_migration_apply(cy_migration_of_fields(&migrator, to->variables, cy_shape_stored_count(to),
                                                  to->defaults, from->variables, cy_shape_stored_count(from)),
                           moved, object, NULL));
    memcpy(object, moved, sizeof moved);
    finish(s, true);
}

static int32_t *variable(const cy_class *cls, uint64_t *object, const char *name) {
    return (int32_t *)object + cy_class_find_variable(cls, NULL, name)->offset / 4;
}

SCENE(children_inherit_parked_variables) {
    cy_class *base = define_class(s, "Base", NULL, "A: int; B: int"),
             *child = define_class(s, "Child", base, "C: int; D: int");
    uint64_t object[16] = {0};
    for (int32_t i = 0; i < 4; i++)
        *variable(child, object, (const char *[]){"A", "B", "C", "D"}[i]) = i + 1;
    begin(s);
    define_class(s, "Base", NULL, "B: int");
    define_class(s, "Child", base, "D: int; E: int = 5");
    move_object(s, child, object);
    assert_string_equal(parked(s), "Base.A:int Child.C:int ");
    assert_int_equal(child->shape.variables[3].offset, base->shape.variables[1].offset);
    begin(s);
    define_class(s, "Base", NULL, "C: int; D: int; A: int");
    define_class(s, "Child", base, "Renamed~B: int; E: int = 6");
    move_object(s, child, object);
    for (int32_t i = 0; i < 5; i++)
        assert_int_equal(*variable(child, object, (const char *[]){"A", "B", "C", "D", "E"}[i]), i + 1);
}

SCENE(what_is_not_defined_again_stays_valid) {
    define(s, "Bag", "Label: string = old");
    define(s, "Box3", "Bags: Array<Bag> = (())");
    cy_class *base = define_class(s, "Base", NULL, "B: Bag"), *child = define_class(s, "Child", base, "");
    begin(s);
    define(s, "Bag", "Count: int");
    finish(s, define_class(s, "Base", NULL, ""));
    make(s, 0, "Box3", "");
    assert_string_equal(shown(s, 0), "(Bags=((Label=\"old\")))");
    const cy_field *bag = cy_class_find_function(child, NULL, "Base")->parameters;
    assert_string_equal(bench_write(&s->bench, bag->type, child->shape.defaults, true), "(Label=\"old\")");
}

static const cy_function_def ROWS[] = {{"Weigh", "Array<Bag> Bags -> int"}, {"First", "Array<?> Items -> ?"}};
static const cy_function_table TABLE = {"Scales", "Scales", ROWS, CY_COUNT(ROWS)};

static bool change_everything(scene *s, bool flip) {
    cy_registry *registry = s->bench.registry;
    const cy_type *mood = define_enum(s, "EMood", flip ? "Glad" : "Sad; Glad");
    const cy_type *bag = mood ? define(s, flip ? "Sack~Bag" : "Bag",
                                       flip ? "Id: int; Size: Array<string> = (a); Mood: EMood"
                                            : "Id: int; Size: Vector; Mood: EMood; Tags: Set<name> = (a)")
                              : NULL;
    const cy_class *base =
        bag ? define_class(s, "Base", NULL, flip ? "A: Bag" : "A: Array<Bag> = (()); B: string = b") : NULL;
    cy_class *child = base ? define_class(s, "Child", base, "C: Map<int, Bag>") : NULL;
    const cy_function *weigh = child && cy_registry_alias_class(registry, "Kid", child)
                                   ? cy_registry_find_function(registry, NULL, "Weigh")
                                   : NULL;
    const cy_function *first = weigh ? cy_registry_find_function(registry, NULL, "First") : NULL;
    first = first
                ? cy_registry_instantiate(registry, first, (const cy_type *[]){weigh->parameters->type, NULL})
                : NULL;
    assert_true(!first || first->parameters[1].type == bag);
    return first != NULL;
}

static void set_everything_up(scene *s) {
    assert_true(cy_registry_add_functions(s->bench.registry, &TABLE) && change_everything(s, false));
    make(s, 0, "Map<Bag, Bag>", "(((Id=1,Size=(X=2)),(Tags=(x,y))),((Id=2),()))");
    make(s, 1, "Array<Bag>", "((Id=3,Mood=Glad),())");
}

SCENE(a_thousand_changes_grow_nothing) {
    set_everything_up(s);
    char before[512];
    (void)snprintf(before, sizeof before, "%s", shown(s, 0));
    size_t used = 0;
    for (int i = 0; i < 1000; i++) {
        begin(s);
        assert_true(change_everything(s, i % 2 == 0));
        finish(s, false);
        begin(s);
        assert_true(finish(s, change_everything(s, i % 2 == 0)));
        used = i == 9 ? s->bench.heap.used : used;
    }
    assert_int_equal(s->bench.heap.used, used);
    assert_string_equal(shown(s, 0), before);
}

TEST(any_allocation_may_fail) {
    bool struck = true;
    for (uint32_t nth = 1; struck; nth++) {
        void *held;
        set_up(&held);
        scene *s = held;
        set_everything_up(s);
        char before[512];
        (void)snprintf(before, sizeof before, "%s", shown(s, 0));
        fail_allocation(&s->bench.memory, nth);
        begin(s);
        bool ok = finish(s, change_everything(s, true));
        begin(s);
        ok = finish(s, change_everything(s, false)) && ok;
        struck = stop_failing(&s->bench.memory);
        assert_int_equal(ok, !struck);
        begin(s);
        assert_true(finish(s, change_everything(s, false)));
        assert_string_equal(shown(s, 0), before);
        tear_down(&held);
    }
}

// The model of one member. Each type converts to the later ones, and a value is a small whole number.
enum { KINDS = 3, ABSENT = KINDS, MEMBERS = 4 };
static const char *const KIND_NAMES[] = {"int", "double", "string"};

typedef struct model {
    uint32_t kind;
    bool is_parked[KINDS];
    int now[MOST_VALUES], away[KINDS][MOST_VALUES]; // 0: none
} model;

static void retype(model *m, uint32_t kind, int fallback) {
    uint32_t old = m->kind;
    m->kind = kind;
    if (kind == old)
        return;
    // With two parked types to convert from, which is used up depends on their order: the test avoids that.
    uint32_t source = kind == ABSENT ? ABSENT : m->is_parked[kind] ? kind : old < kind ? old : ABSENT;
    for (uint32_t k = 0; source == ABSENT && kind != ABSENT && k < kind; k++)
        source = m->is_parked[k] ? k : source;
    for (size_t v = 0; v < MOST_VALUES; v++) {
        int was = m->now[v], value = source != ABSENT && source != old ? m->away[source][v] : 0;
        value = value ? value : old < kind ? was : 0;
        for (uint32_t k = 0; !value && kind != ABSENT && k < kind; k++)
            value = m->is_parked[k] ? m->away[k][v] : 0;
        m->now[v] = value ? value : fallback;
        if (old != ABSENT)
            m->away[old][v] = was;
    }
    if (old != ABSENT)
        m->is_parked[old] = true;
    if (source != ABSENT)
        m->is_parked[source] = false;
}

static void check_against(scene *s, const model *m, const char *id) {
    for (size_t v = 0; m->kind != ABSENT && v < MOST_VALUES; v++) {
        const cy_field *inner = cy_type_find_member(s->values[v].type, "In", NULL);
        const cy_field *member = cy_type_find_member(inner->type, id, NULL);
        const char *text = bench_write(&s->bench, member->type,
                                       (char *)s->values[v].bytes + inner->offset + member->offset, true);
        int64_t number = 0;
        cy_read_integer(text, strlen(text), &number);
        assert_int_equal(number, m->now[v]);
    }
}

// Makes a value afresh, so that it has nothing parked.
static void remake(scene *s, model *models, size_t v, uint64_t *seed) {
    cy_text literal = {.heap = &s->arena.heap};
    cy_text_add(&literal, "(In=(Id=1");
    for (size_t i = 0; i < MEMBERS; i++) {
        models[i].now[v] = 1 + (int)random_below(seed, 999);
        for (size_t k = 0; k < KINDS; k++)
            models[i].away[k][v] = 0;
        if (models[i].kind != ABSENT)
            cy_text_format(&literal, ",%s=%d",
                           cy_type_find_member(bench_type(&s->bench, "Inner"), &"0123"[i], NULL)->name,
                           models[i].now[v]);
    }
    cy_text_add(&literal, "))");
    make(s, v, "Outer", literal.chars);
}

SCENE(random_edits_agree_with_a_model) {
    uint64_t seed = 4;
    model models[MEMBERS] = {{ABSENT}, {ABSENT}, {ABSENT}, {ABSENT}};
    define(s, "Inner", "Id: int");
    define(s, "Outer", "Flag: bool; In: Inner");
    for (size_t v = 0; v < MOST_VALUES; v++)
        remake(s, models, v, &seed);
    for (int round = 1; round <= 3000; round++) {
        cy_text members = {.heap = &s->arena.heap};
        cy_text_add(&members, "Id: int");
        for (uint32_t n = 0, first = random_below(&seed, MEMBERS); n < MEMBERS; n++) {
            uint32_t i = (first + n) % MEMBERS, kind = random_below(&seed, KINDS + 1);
            model *m = &models[i];
            retype(m, kind == 2 && m->is_parked[0] && m->is_parked[1] ? m->kind : kind, round);
            if (m->kind != ABSENT)
                cy_text_format(&members, "; M%u_%d#%s: %s = %d", i, round, &"0123"[i], KIND_NAMES[m->kind],
                               round);
        }
        begin(s);
        assert_true(
            finish(s, define(s, "Inner", members.chars) && define(s, "Outer", "Flag: bool; In: Inner")));
        for (size_t i = 0; i < MEMBERS; i++)
            check_against(s, &models[i], &"0123"[i]);
        remake(s, models, random_below(&seed, MOST_VALUES), &seed);
    }
}

SCENE(long_arrays_mix_values_from_before_and_after) {
    define(s, "Bag", "A: int; B: int");
    make(s, 0, "Array<Bag>", "((A=1,B=2))");
    redefine(s, "Bag", "A: int");
    cy_array *bags = (cy_array *)s->values[0].bytes;
    const cy_type *bag = s->values[0].type->item;
    assert_true(cy_array_resize(&s->bench.heap, bag, bags, 5000));
    for (int32_t i = 3; i < bags->count; i += 3)
        assert_true(cy_value_assign(&s->bench.heap, bag, cy_array_at(bags, bag, i), bags->items));
    redefine(s, "Bag", "B: int = 7; A: int");
    assert_int_equal(bags->count, 5000);
    for (int32_t i = 0; i < bags->count; i++)
        assert_memory_equal(cy_array_at(bags, s->values[0].type->item, i),
                            ((int32_t[]){i % 3 ? 7 : 2, i % 3 == 0}), 8);
}

SCENE(graph_state_goes_by_key_alone) {
    const cy_type *type = cy_type_of_kind(CY_KIND_INT);
    const cy_field from[] = {{"Out", "Out", type, NULL, 1, -4}, {"Out", "Out", type, NULL, 2, -8}};
    const cy_field to[] = {{"Out", "Out", type, NULL, 3, -4}, {"Out", "Out", type, NULL, 1, -8}};
    int32_t old[] = {20, 10}, moved[2] = {0};
    cy_migrator migrator = {.arena = &s->arena, .heap = &s->bench.heap};
    assert_true(cy_migration_apply(cy_migration_of_fields(&migrator, to, 2, NULL, from, 2), moved + 2,
                                   old + 2, NULL));
    assert_int_equal(moved[0], 10);
    assert_int_equal(moved[1], 0);
}

#define IN_SCENE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCENE(members_go_by_id_then_name_then_former_name),
        IN_SCENE(parked_values_travel_with_copies_and_return),
        IN_SCENE(only_conversions_that_lose_nothing_are_made),
        IN_SCENE(a_parked_struct_follows_its_type_in_either_order),
        IN_SCENE(a_parked_struct_may_come_to_hold_its_owner),
        IN_SCENE(removed_enumerators_stay_distinct),
        IN_SCENE(keys_that_would_become_one_leave_all_as_it_was),
        IN_SCENE(equal_definitions_are_kept_and_clashes_refused),
        IN_SCENE(children_inherit_parked_variables),
        IN_SCENE(what_is_not_defined_again_stays_valid),
        IN_SCENE(a_thousand_changes_grow_nothing),
        IN_SCENE(random_edits_agree_with_a_model),
        IN_SCENE(long_arrays_mix_values_from_before_and_after),
        IN_SCENE(graph_state_goes_by_key_alone),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
