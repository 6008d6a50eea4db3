// Calls on self are direct only while no class overrides the function.
#include "stage.h"

#define SPEAK(words)                                                                                \
    "{'function': 'Speak', 'nodes': [{'id': 'in', 'node': 'Entry', 'next': {'then': 'say'}}, " SAY( \
        "say", words) "]}"
#define PARENT                                                                                            \
    CLASS("Parent",                                                                                       \
          ", 'graphs': [" SPEAK(                                                                          \
              "parent") ", {'events': 'E', 'nodes': ["                                                    \
                        "{'id': 'go', 'node': 'CustomEvent', 'target': 'Go', 'next': {'then': 'now'}}, "  \
                        "{'id': 'now', 'node': 'Call', 'target': 'Speak', 'next': {'then': 'wait'}}, "    \
                        "{'id': 'wait', 'node': 'Call', 'target': 'Delay', 'values': {'Duration': '1'}, " \
                        "'next': {'then': 'later'}}, {'id': 'later', 'node': 'Call', 'target': 'Speak'}]}]")
#define CHILD(name, parent, graphs) CLASS(name, ", 'parent': '" parent "', 'graphs': [" graphs "]")

static const char *after_the_wait(stage *s) {
    s->text[0] = '\0';
    cy_world_tick(s->world, 2);
    return s->text;
}

TEST(a_child_that_is_loaded_later_recompiles_its_waiting_parent) {
    stage s;
    open_stage(&s);
    put(&s, "parent.json", PARENT);
    start(&s, "Parent");
    assert_string_equal(go(&s), "parent");
    put(&s, "quiet.json", CHILD("Quiet", "Parent", ""));
    assert_string_equal(recompiled(&s), "");
    put(&s, "loud.json", CHILD("Loud", "Quiet", SPEAK("loud")));
    assert_string_equal(recompiled(&s), "Loud Parent");
    assert_string_equal(after_the_wait(&s), "parent");
    s.object = cy_object_create(s.world, cy_registry_find_class(s.world->registry, "Loud"))->handle;
    assert_string_equal(go(&s), "loud");
    close_stage(&s);
}

TEST(an_override_comes_and_goes_under_a_waiting_child) {
    stage s;
    open_stage(&s);
    put(&s, "parent.json", PARENT);
    put(&s, "child.json", CHILD("Child", "Parent", ""));
    start(&s, "Child");
    assert_string_equal(go(&s), "parent");
    put(&s, "child.json", CHILD("Child", "Parent", SPEAK("child")));
    put(&s, "broken.json", CLASS("Broken", GO("{'id': 'first', 'node': 'Call', 'target': 'Nothing'}")));
    reload(&s, CY_RELOAD_FAILED);
    put(&s, "broken.json", CLASS("Broken", ""));
    assert_string_equal(recompiled(&s), "Child Parent");
    assert_string_equal(after_the_wait(&s), "child");
    put(&s, "child.json", CHILD("Child", "Parent", SPEAK("again")));
    assert_string_equal(recompiled(&s), "Child");
    assert_string_equal(go(&s), "again");
    put(&s, "child.json", CHILD("Child", "Parent", ""));
    assert_string_equal(recompiled(&s), "Parent");
    assert_string_equal(after_the_wait(&s), "parent");
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_child_that_is_loaded_later_recompiles_its_waiting_parent),
        cmocka_unit_test(an_override_comes_and_goes_under_a_waiting_child),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
