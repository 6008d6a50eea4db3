// A host's callback that changes the world under the graph that has called it.
#include "embed/hosting.h"

#define GET(name) "{'id':'" name "','node':'Get','target':'" name "'}"

typedef struct stage {
    game g; // First, as the callbacks of hosting.h take it
    cy_object object;
    void (*abuse)(struct stage *s);
} stage;

static cy_handle handle(const stage *s, const char *name) {
    return cy_find(s->g.world, "BP_Test", name);
}

static void fill(stage *s, const char *text, const char *words) {
    assert_ok(&s->g, cy_set(s->g.world, s->object, handle(s, "Text"), cy_from_string(text)));
    assert_ok(&s->g, cy_set(s->g.world, s->object, handle(s, "Words"), cy_from_literal(words)));
}

static void overwrite(stage *s) {
    fill(s, "a string that needs a larger block than the last", "(p,q,r,s,t,u,v)");
}

static void have_a_graph_clear(stage *s) {
    assert_ok(&s->g, fire(&s->g, s->object, "Clear"));
}

static void destroy(stage *s) {
    assert_ok(&s->g, cy_destroy(s->g.world, s->object));
}

static void reload(stage *s) {
    assert_ok(&s->g, load_class(&s->g, "'variables':[{'name':'Words','type':'int'}],", SAY("a", "new")));
}

static void declare(stage *s) {
    for (int i = 0; i < 100; i++) {
        char text[64];
        (void)snprintf(text, sizeof text, "Game.More%d(Array<string> Words)", i);
        assert_ok(&s->g, cy_add_function(s->g.world, text, do_nothing, NULL));
        (void)snprintf(text, sizeof text, "Kind%d", i);
        assert_ok(&s->g, cy_add_class(s->g.world, text, "Actor", "int Size"));
        assert_true(cy_create(s->g.world, text));
    }
}

static void keep_and_drop(stage *s) {
    cy_kept kept = cy_keep(s->g.world, cy_get(s->g.world, s->object, handle(s, "Words")));
    assert_ok(&s->g, cy_set(s->g.world, s->object, handle(s, "Words"), cy_kept_value(s->g.world, kept)));
    cy_drop(s->g.world, kept);
}

static bool take_bytes(void *user, const void *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
    return true;
}

static void try_what_is_refused(stage *s) {
    assert_int_equal(cy_tick(s->g.world, 1), CY_INVALID);
    assert_int_equal(cy_save(s->g.world, take_bytes, NULL), CY_INVALID);
    assert_int_equal(cy_restore(s->g.world, "x", 1), CY_INVALID);
    cy_close(s->g.world);
    assert_holds(cy_last_error(s->g.world), "cy_close: not allowed");
}

static void visit(cy_call *call, void *user) {
    stage *s = user;
    cy_value text = cy_input(call, 0), words = cy_input(call, 1), word = cy_item(words, 1);
    s->abuse(s);
    keep_line(s, text.as.string);
    keep_line(s, word.as.string);
    assert_int_equal(cy_count(words), 2);
}

static void visit_and_finish(cy_call *call, void *user) {
    cy_ticket ticket = cy_suspend(call);
    visit(call, user);
    cy_finish(cy_call_world(call), ticket, NULL, 0);
}

// The node `a` hands Text and Words to the host.
static void abuse_in_every_way(const char *nodes, bool is_bound) {
    static void (*const abuses[])(stage *) = {overwrite,     have_a_graph_clear, destroy, reload, declare,
                                              keep_and_drop, try_what_is_refused};
    for (size_t i = 0; i < sizeof abuses / sizeof *abuses; i++) {
        stage s = {.abuse = abuses[i]};
        cy_world *world = start(&s.g);
        assert_ok(&s.g, cy_add_function(world, "Game.Visit(string Text, Array<string> Words)", visit, &s));
        assert_ok(&s.g, cy_add_function(world, "latent Game.Stay(string Text, Array<string> Words)",
                                        visit_and_finish, &s));
        char all[ROOM];
        (void)snprintf(
            all, sizeof all,
            "%s," GET("Text") "," GET(
                "Words") ","
                         "{'id':'clear','node':'CustomEvent','target':'Clear','next':{'then':'text'}},"
                         "{'id':'text','node':'Set','target':'Text','next':{'then':'words'}},"
                         "{'id':'words','node':'Call','target':'Array_Clear','from':{'TargetArray':'Words'}}",
            nodes);
        assert_ok(&s.g,
                  load_class(&s.g,
                             "'variables':[{'name':'Text','type':'string'},"
                             "{'name':'Words','type':'Array<string>'},{'name':'Me','type':'BP_Test'}],"
                             "'dispatchers':[{'name':'Told','parameters':[{'name':'Text','type':'string'},"
                             "{'name':'Words','type':'Array<string>'}]}],",
                             all));
        s.object = spawn(&s.g);
        fill(&s, "old", "(x,y)");
        assert_ok(&s.g, cy_set(world, s.object, handle(&s, "Me"), cy_from_object(s.object)));
        assert_true(!is_bound || cy_bind(world, s.object, handle(&s, "Told"), visit, &s));
        assert_ok(&s.g, fire(&s.g, s.object, "Go"));
        expect_printed(&s.g, "old y");
        assert_ok(&s.g, cy_tick(world, 1));
        cy_close(world);
    }
}

#define GIVEN "'from':{'Text':'Text','Words':'Words'}}"

TEST(a_function_keeps_its_inputs) {
    abuse_in_every_way("{'id':'a','node':'Call','target':'Visit'," GIVEN, false);
}

TEST(a_latent_function_keeps_its_inputs) {
    abuse_in_every_way("{'id':'a','node':'Call','target':'Stay'," GIVEN, false);
}

TEST(a_binding_keeps_its_inputs) {
    abuse_in_every_way("{'id':'a','node':'CallDispatcher','target':'Told'," GIVEN, true);
}

TEST(inputs_from_another_object_are_kept) {
    abuse_in_every_way(GET("Me") ",{'id':'t','node':'Get','target':'Text','from':{'self':'Me'}},"
                                 "{'id':'w','node':'Get','target':'Words','from':{'self':'Me'}},"
                                 "{'id':'a','node':'Call','target':'Visit','from':{'Text':'t','Words':'w'}}",
                       false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_function_keeps_its_inputs),
        cmocka_unit_test(a_latent_function_keeps_its_inputs),
        cmocka_unit_test(a_binding_keeps_its_inputs),
        cmocka_unit_test(inputs_from_another_object_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
