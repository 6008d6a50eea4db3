// Limits and stops, where each function may have bytecode, generated C or both.
#define _XOPEN_SOURCE 700

#include "hosting.h"

#include "runtime/world.h"

#include <sys/resource.h>

#if defined(__SANITIZE_ADDRESS__)
#define SANITIZED 1
#elif defined(__has_feature)
#define SANITIZED __has_feature(address_sanitizer)
#else
#define SANITIZED 0
#endif

// Three functions call each other in a ring, N calls deep, with strings and an array in every frame. `target`
// is more of the call's wires.
#define STEP(name, next, target)                                                                             \
    "{'function':'" name "','inputs':[{'name':'N','type':'int'},{'name':'Words','type':'string'}],"          \
    "'outputs':[{'name':'Said','type':'string'}],'locals':[{'name':'Kept','type':'Array<string>'}],"         \
    "'nodes':[{'id':'in','node':'Entry','next':{'then':'keep'}},{'id':'kept','node':'Get','target':'Kept'}," \
    "{'id':'text','node':'Call','target':'Conv_IntToString','from':{'InInt':'in.N'}},"                       \
    "{'id':'keep','node':'Call','target':'Array_Add','from':{'TargetArray':'kept','NewItem':'text'},"        \
    "'next':{'then':'test'}},{'id':'other','node':'Get','target':'Other'},"                                  \
    "{'id':'more','node':'Call','target':'Greater_IntInt','from':{'A':'in.N'}},"                             \
    "{'id':'test','node':'Branch','from':{'Condition':'more'},'next':{'then':'on'}},"                        \
    "{'id':'less','node':'Call','target':'Subtract_IntInt','from':{'A':'in.N'},'values':{'B':1}},"           \
    "{'id':'on','node':'Call','target':'" next "','from':{" target "'N':'less','Words':'text'},"             \
    "'next':{'then':'out'}},"                                                                                \
    "{'id':'end','node':'Call','target':'Right','from':{'SourceString':'on.Said'},'values':{'Count':9}},"    \
    "{'id':'join','node':'Call','target':'Concat_StrStr','from':{'A':'end','B':'in.Words'}},"                \
    "{'id':'out','node':'Return','from':{'Said':'join'}}]},"

// Start goes round the ring from the quick call path, Echo never stops calling itself through a dispatcher,
// and Spin never stops.
static const char rest[] =
    "{'events':'EventGraph','nodes':["
    "{'id':'start','node':'CustomEvent','target':'Start','parameters':[{'name':'N','type':'int'}],"
    "'next':{'then':'ring'}},"
    "{'id':'ring','node':'Call','target':'A','from':{'N':'start.N'},'next':{'then':'say'}},"
    "{'id':'say','node':'Call','target':'PrintString','from':{'InString':'ring.Said'}},"
    "{'id':'play','node':'Event','target':'BeginPlay','next':{'then':'bind'}},"
    "{'id':'bind','node':'Bind','target':'Rang','from':{'Delegate':'echo.OutputDelegate'}},"
    "{'id':'echo','node':'CustomEvent','target':'Echo','next':{'then':'rang'}},"
    "{'id':'rang','node':'CallDispatcher','target':'Rang'},"
    "{'id':'spin','node':'CustomEvent','target':'Spin','next':{'then':'loop'}},"
    "{'id':'loop','node':'WhileLoop','values':{'Condition':true}}]}]}";

typedef enum back_end { BYTECODE, BOTH, ONLY_C } back_end;
enum { FUNCTIONS = 6, MIXES = 81, ALL_BOTH = 40, ALL_C = 80 };

static game g;
static cy_object ringer;
static cy_function *functions[FUNCTIONS];
static cy_entry entries[FUNCTIONS];

// A digit in base 3 for each function of the ring, and one for the events.
static void use_mix(int mix) {
    for (int i = 0; i < FUNCTIONS; i++) {
        cy_entry *entry = &functions[i]->entry;
        *entry = entries[i];
        if (mix % 3 == BYTECODE)
            entry->aot = NULL;
        else if (mix % 3 == ONLY_C)
            entry->routine = NULL;
        mix /= i < 3 ? 3 : 1;
    }
}

// Sanitized, three of the VM's frames fill the stack that C with no bytecode needs, so not all are tried.
static int next_mix(int mix) {
    return mix + (SANITIZED ? ALL_BOTH : 1);
}

static void set_limits(int64_t loops, uint32_t depth) {
    g.world->config.max_loops = loops;
    g.world->config.max_depth = depth;
    g.world->loops_left = 0;
    g.printed[0] = g.logged[0] = '\0';
}

static cy_status go_round(int calls) {
    cy_value input = cy_from_int(calls);
    return cy_send(g.world, ringer, cy_find(g.world, "BP_Test", "Start"), &input, 1, NULL, 0);
}

TEST(every_mix_meets_the_limits_at_the_same_node) {
    for (uint32_t limit = 2; limit < 24; limit++) {
        game expected;
        cy_status wanted = CY_OK;
        for (int mix = 0; mix < MIXES; mix = next_mix(mix)) {
            use_mix(mix);
            set_limits(limit % 2 ? limit / 2 + 1 : 1000, limit % 2 ? 1000 : limit / 2);
            cy_status status = go_round(7);
            if (!mix)
                expected = g, wanted = status;
            assert_int_equal(status, wanted);
            assert_string_equal(g.printed, expected.printed);
            assert_string_equal(g.logged, expected.logged);
        }
        assert_true(limit > 8 || wanted == CY_STOPPED);
    }
    assert_string_equal(g.printed, "234567");
}

TEST(any_allocation_of_any_mix_may_fail) {
    for (int mix = 0; mix < MIXES; mix = next_mix(mix)) {
        use_mix(mix);
        bool has_failed = true;
        for (size_t failing = 1; has_failed; failing++) {
            set_limits(1000, 1000);
            fail_allocation(&g.memory, failing);
            cy_status status = go_round(5);
            has_failed = stop_failing(&g.memory);
            assert_int_equal(status, has_failed ? CY_OUT_OF_MEMORY : CY_OK);
        }
        assert_string_equal(g.printed, "2345");
    }
}

TEST(deep_recursion_never_overflows_a_small_stack) {
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_STACK, &usual), 0);
    if (!SANITIZED) // Whose frames are many times larger
        assert_int_equal(setrlimit(RLIMIT_STACK, &(struct rlimit){(rlim_t)512 * 1024, usual.rlim_max}), 0);
    for (int mix = 0; mix < MIXES; mix = next_mix(mix)) {
        bool has_bytecode = mix % 3 != ONLY_C && mix / 3 % 3 != ONLY_C && mix / 9 % 3 != ONLY_C;
        use_mix(mix);
        set_limits(INT64_MAX, UINT32_MAX);
        assert_int_equal(go_round(9000), has_bytecode ? CY_OK : CY_STOPPED);
        assert_holds(has_bytecode ? g.printed : g.logged, has_bytecode ? "89999000" : "[depth-limit]");
        set_limits(INT64_MAX, UINT32_MAX);
        if (!SANITIZED || mix == ALL_C) {
            assert_int_equal(fire(&g, ringer, "Echo"), CY_STOPPED);
            assert_holds(g.logged, "[depth-limit]");
        }
    }
    assert_int_equal(setrlimit(RLIMIT_STACK, &usual), 0);
}

TEST(the_default_depth_fits_the_stack_without_bytecode) {
    use_mix(ALL_C);
    set_limits(CY_DEFAULT_MAX_LOOPS, CY_DEFAULT_MAX_DEPTH);
    assert_ok(&g, go_round(SANITIZED ? 100 : CY_DEFAULT_MAX_DEPTH - 2));
    assert_int_equal(fire(&g, ringer, "Echo"), CY_STOPPED);
    assert_holds(g.logged, SANITIZED ? "[depth-limit]" : "limit of 250");
}

static int askings;

static bool interrupt_the_third_time(void *user) {
    (void)user;
    return ++askings % 3 == 0;
}

TEST(loops_and_calls_can_be_interrupted) {
    for (int mix = 0; mix < MIXES; mix += ALL_BOTH) {
        use_mix(mix);
        set_limits(10000, 1000);
        assert_int_equal(fire(&g, ringer, "Spin"), CY_STOPPED);
        assert_holds(g.logged, "[loop-limit]");
        set_limits(INT64_MAX, 1000);
        g.world->config.interrupt = interrupt_the_third_time;
        assert_int_equal(fire(&g, ringer, "Spin"), CY_STOPPED);
        assert_holds(g.logged, "[interrupted]");
        set_limits(INT64_MAX, 1000);
        for (int i = 0; i < 1000 && go_round(30) == CY_OK; i++)
            g.printed[0] = '\0';
        assert_holds(g.logged, "[interrupted]");
        g.world->config.interrupt = NULL;
    }
}

static int open_game(void **state) {
    (void)state;
    // With neither, the cache is a temporary one.
    assert_int_equal(unsetenv("XDG_CACHE_HOME") | unsetenv("HOME"), 0);
#if SANITIZED && defined(__clang__)
    assert_int_equal(setenv("CC", "clang -fsanitize=address,undefined -fno-sanitize-recover=all", 1), 0);
#elif SANITIZED
    assert_int_equal(setenv("CC", "gcc -fsanitize=address,undefined -fno-sanitize-recover=all", 1), 0);
#endif
    char text[2 * ROOM];
    (void)snprintf(text, sizeof text,
                   "{'cyanotype':1,'class':'BP_Test','variables':[{'name':'Other','type':'BP_Test'}],"
                   "'dispatchers':[{'name':'Rang'}],'graphs':[%s%s%s%s",
                   STEP("A", "B", ""), STEP("B", "C", "'self':'other',"), STEP("C", "A", "'self':'other',"),
                   rest);
    assert_ok(&g, cy_use_native_code(start(&g)));
    assert_ok(&g, load_json(&g, "BP_Test.bp.json", text));
    ringer = spawn(&g);
    assert_ok(&g, cy_set(g.world, ringer, cy_find(g.world, "BP_Test", "Other"), cy_from_object(ringer)));
    static const char *const names[FUNCTIONS] = {"A", "B", "C", "Start", "Echo", "Spin"};
    const cy_class *cls = cy_registry_find_class(g.world->registry, "BP_Test");
    for (int i = 0; i < FUNCTIONS; i++) {
        functions[i] = (cy_function *)cy_class_find_function(cls, NULL, names[i]);
        entries[i] = functions[i]->entry;
        assert_true(entries[i].aot && entries[i].routine);
    }
    return 0;
}

static int close_game(void **state) {
    (void)state;
    cy_close(g.world);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mix_meets_the_limits_at_the_same_node),
        cmocka_unit_test(any_allocation_of_any_mix_may_fail),
        cmocka_unit_test(deep_recursion_never_overflows_a_small_stack),
        cmocka_unit_test(the_default_depth_fits_the_stack_without_bytecode),
        cmocka_unit_test(loops_and_calls_can_be_interrupted),
    };
    return cmocka_run_group_tests(tests, open_game, close_game);
}
