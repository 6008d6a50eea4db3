#define _XOPEN_SOURCE 700

#include "project/loaders.h"
#include "project/platform.h"
#include "project/save.h"
#include "runtime/call.h"
#include "stage.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// Each test runs in a folder of its own.
static int enter_folder(void **state) {
    char *folder = strdup("reload-XXXXXX");
    *state = folder;
    return folder && mkdtemp(folder) ? chdir(folder) : -1;
}

static int leave_folder(void **state) {
    cy_heap heap = {0};
    cy_arena arena;
    cy_arena_init(&arena, &heap);
    cy_names paths = {0};
    int error = cy_platform_list_folder(".", &arena, &paths);
    CY_EACH (const char, path, paths)
        error |= remove(path);
    cy_arena_free(&arena);
    error |= chdir("..") || rmdir(*state);
    free(*state);
    return error;
}

static void save(stage *s, const char *path, const char *document) {
    cy_text text = {.heap = &s->world->heap};
    cy_text_add(&text, with_quotes(s, document));
    assert_int_equal(cy_platform_replace_file(path, &text), 0);
    cy_text_free(&text);
}

#define SPEAKER(name, words) CLASS(name, GO(SAY("first", words)))

TEST(a_folder_is_followed_by_content) {
    stage s;
    open_stage(&s);
    save(&s, "a.bp.json", SPEAKER("A", "one"));
    assert_true(cy_project_load(s.project, "."));
    start(&s, "A");
    cy_key key = cy_project_content_key(s.project);
    save(&s, "notes.txt", "not a document");
    assert_true(cy_project_content_key(s.project) == key);
    reload(&s, CY_RELOAD_UNCHANGED);

    save(&s, "a.bp.json", SPEAKER("A", "two"));
    save(&s, "b.bp.json", "{");
    assert_true(cy_project_content_key(s.project) != key);
    key = cy_project_content_key(s.project);
    expect_failure(&s, "b.bp.json");
    assert_true(cy_project_content_key(s.project) == key);
    assert_string_equal(go(&s), "one");
    assert_int_equal(remove("b.bp.json"), 0);
    assert_string_equal(recompiled(&s), "A");
    assert_string_equal(go(&s), "two");

    save(&s, "b.bp.json", SPEAKER("B", "x"));
    key = cy_project_content_key(s.project);
    assert_string_equal(recompiled(&s), "B");
    assert_true(cy_project_content_key(s.project) == key);
    assert_int_equal(remove("b.bp.json"), 0);
    expect_failure(&s, "b.bp.json: error: cannot be read");
    close_stage(&s);
}

TEST(saving_a_document_is_no_change) {
    stage s;
    open_stage(&s);
    save(&s, "a.bp.json", SPEAKER("A", "one"));
    assert_true(cy_project_load(s.project, "a.bp.json"));
    start(&s, "A");
    assert_true(cy_project_save(s.project, s.project->assets.items[0], "a.bp.json", &s.project->diagnostics));
    reload(&s, CY_RELOAD_UNCHANGED);
    close_stage(&s);
}

// A script is a document whose functions ask for a reload. It depends on the file `module`.
typedef struct host {
    stage *stage;
    int loads;
    char events[16];
} host;

static void ask_for_reload(cy_call *call) {
    const host *h = call->function->user;
    assert_int_equal(cy_project_reload(h->stage->project, (cy_reload_options){0}), CY_RELOAD_DEFERRED);
    cy_world_print(h->stage->world, "native ", 7);
}

static bool load_script(void *user, cy_loading *loading, const cy_source *source,
                        cy_diagnostics *diagnostics) {
    (void)diagnostics;
    ((host *)user)->loads++;
    return cy_loading_depends_on(loading, "module") &&
           cy_loading_add_json(loading, source->bytes, source->size, ask_for_reload, user);
}

static void listen(void *user, cy_reload_stage when, const cy_reload_report *report) {
    static const char letters[] = {
        [CY_RELOAD_BEFORE] = '(', [CY_RELOAD_AFTER] = ')', [CY_RELOAD_ABANDONED] = '!'};
    assert_int_equal(report->changed_files.count, 1);
    host *h = user;
    h->events[strlen(h->events)] = letters[when];
}

#define SCRIPTED(words)                                                                                 \
    CLASS("A", GO("{'id': 'first', 'node': 'Call', 'target': 'Native', 'next': {'then': 'say'}}, " SAY( \
                   "say", words)))

static void open_scripted(stage *s, host *h) {
    open_stage(s);
    *h = (host){s};
    assert_true(cy_project_add_loader(s->project, &(cy_loader){".script", true, load_script, h}));
    save(s, "l.script", LIBRARY("L", "{'function': 'Native'}"));
    save(s, "module", "1");
    save(s, "a.bp.json", SCRIPTED("one"));
    assert_true(cy_project_load(s->project, "."));
    start(s, "A");
    assert_true(cy_project_add_listener(s->project, listen, h));
}

TEST(a_loader_runs_when_its_file_or_a_dependency_changes) {
    stage s;
    host h;
    open_scripted(&s, &h);
    reload(&s, CY_RELOAD_UNCHANGED);
    assert_int_equal(h.loads, 1);
    cy_key key = cy_project_content_key(s.project);
    save(&s, "module", "2");
    assert_true(cy_project_content_key(s.project) != key);
    assert_string_equal(recompiled(&s), "");
    assert_int_equal(h.loads, 2);
    save(&s, "l.script", LIBRARY("L", ""));
    expect_failure(&s, "Native");
    expect_failure(&s, "Native");
    assert_int_equal(h.loads, 4);
    assert_string_equal(h.events, "()(!(!");
    assert_string_equal(go(&s), "native one");
    close_stage(&s);
}

TEST(a_reload_waits_for_the_call_to_end) {
    stage s;
    host h;
    open_scripted(&s, &h);
    save(&s, "a.bp.json", SCRIPTED("two"));
    assert_string_equal(go(&s), "native one");
    assert_string_equal(h.events, "");
    cy_world_idle(s.world);
    assert_string_equal(h.events, "()");
    assert_string_equal(go(&s), "native two");
    cy_project_destroy(s.project);
    assert_null(s.world->when_idle);
    cy_world_destroy(s.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_folder_is_followed_by_content, enter_folder, leave_folder),
        cmocka_unit_test_setup_teardown(saving_a_document_is_no_change, enter_folder, leave_folder),
        cmocka_unit_test_setup_teardown(a_loader_runs_when_its_file_or_a_dependency_changes, enter_folder,
                                        leave_folder),
        cmocka_unit_test_setup_teardown(a_reload_waits_for_the_call_to_end, enter_folder, leave_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
