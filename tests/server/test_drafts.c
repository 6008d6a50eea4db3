// Unsaved edits, after a session that ended without warning.
#define _XOPEN_SOURCE 700

#include "project/platform.h"
#include "server/session.h"
#include "support/testing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define STRUCT(member) \
    "{\"cyanotype\": 1, \"struct\": \"S\", \"members\": [{\"name\": \"" member "\", \"type\": \"int\"}]}"
#define ADD_MEMBER \
    "{\"file\": \"S.bp.json\", \"section\": \"variables\", \"name\": \"Mine\", \"type\": \"int\"}"
#define THE_FILE "{\"file\": \"S.bp.json\"}"

static void put_file(const char *path, const char *text) {
    FILE *stream = fopen(path, "wb");
    assert_non_null(stream);
    assert_true(fputs(text, stream) >= 0 && fclose(stream) == 0);
}

static int enter_folder(void **state) {
    static char folder[32];
    memcpy(folder, "/tmp/cyano-drafts-XXXXXX", sizeof "/tmp/cyano-drafts-XXXXXX");
    if (!mkdtemp(folder) || chdir(folder) || mkdir("project", 0700))
        return -1;
    put_file("project/S.bp.json", STRUCT("A"));
    *state = folder;
    return 0;
}

// It fails if a test has left anything else behind.
static int leave_folder(void **state) {
    return remove("project/S.bp.json") || rmdir("project") || chdir("/") || rmdir(*state) ? -1 : 0;
}

static cy_session *open_session(void) {
    cy_heap heap = {0};
    cy_session *session =
        cy_session_open(&(cy_session_config){.folder = "project", .keeps_drafts = true}, &(cy_text){&heap});
    assert_non_null(session);
    return session;
}

static void expect(cy_session *session, const char *method, const char *params, const char *wanted) {
    cy_heap heap = {0};
    cy_text message = {.heap = &heap}, answer = {.heap = &heap};
    cy_text_format(&message, "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"%s\", \"params\": %s}", method,
                   params);
    cy_session_answer(session, message.chars, message.length, &answer);
    if (!strstr(cy_text_string(&answer), wanted))
        fail_msg("%s gave %s", method, cy_text_string(&answer));
    cy_text_free(&message);
    cy_text_free(&answer);
}

static void leave_an_edit(void) {
    cy_session *session = open_session();
    expect(session, "declaration.add", ADD_MEMBER, "\"result\"");
    cy_session_close(session);
}

TEST(edits_are_on_disk_before_their_answer) {
    cy_session *first = open_session();
    expect(first, "declaration.add", ADD_MEMBER, "\"result\"");
    expect(first, "file.create", "{\"name\": \"New one\", \"kind\": \"enum\"}", "\"result\"");
    assert_int_equal(access("project/.cyanotype/.gitignore", F_OK), 0);
    assert_int_equal(access("project/.cyanotype/drafts", F_OK), 0);
    cy_session_close(first);
    cy_session *second = open_session();
    expect(second, "file.get", THE_FILE, "Mine");
    expect(second, "project.get", "{}", "New one.bp.json");
    expect(second, "undo", "{}", "\"file\"");
    assert_false(cy_platform_is_folder("project/.cyanotype"));
    cy_session_close(second);
}

TEST(a_second_editor_leaves_the_drafts_alone) {
    cy_session *first = open_session(), *second = open_session();
    expect(first, "declaration.add", ADD_MEMBER, "\"result\"");
    cy_session_close(first);
    expect(second, "file.create", "{\"name\": \"E\", \"kind\": \"enum\"}", "\"result\"");
    expect(second, "project.get", "{}", "another editor");
    cy_session *third = open_session();
    expect(third, "file.get", THE_FILE, "Mine");
    expect(third, "undo", "{}", "\"file\"");
    cy_session_close(second);
    cy_session_close(third);
}

TEST(a_file_that_changed_meanwhile_is_a_conflict) {
    leave_an_edit();
    put_file("project/S.bp.json", STRUCT("Theirs"));
    for (int round = 0; round < 2; round++) {
        cy_session *session = open_session();
        expect(session, "file.create", round ? "{}" : "{\"name\": \"E\", \"kind\": \"enum\"}", "\"id\"");
        expect(session, "save", "{}", "file.resolve");
        if (round) {
            expect(session, "file.resolve", "{\"file\": \"S.bp.json\", \"keep\": \"mine\"}", "\"result\"");
            expect(session, "save", "{}", "\"result\"");
            expect(session, "file.get", THE_FILE, "Mine");
        }
        cy_session_close(session);
    }
    assert_int_equal(remove("project/E.bp.json"), 0);
}

TEST(drafts_that_cannot_be_read_are_set_aside) {
    static const char *const drafts[] = {"", "cyanotype drafts 1\n0 0 999 9 S.bp.json\n{}",
                                         "cyanotype drafts 1\n0 0 2 12 ../S.bp.json\n{}"};
    for (size_t i = 0; i < CY_COUNT(drafts); i++) {
        assert_int_equal(mkdir("project/.cyanotype", 0700), 0);
        put_file("project/.cyanotype/drafts", drafts[i]);
        cy_session *session = open_session();
        expect(session, "project.get", "{}", ".cyanotype/damaged");
        expect(session, "undo", "{}", "\"result\":null");
        cy_session_close(session);
        assert_false(remove("project/.cyanotype/damaged") || rmdir("project/.cyanotype"));
    }
}

TEST(drafts_never_follow_a_link_out_of_the_folder) {
    leave_an_edit();
    assert_false(rename("project/.cyanotype", "outside") || symlink("../outside", "project/.cyanotype"));
    cy_session *session = open_session();
    expect(session, "undo", "{}", "\"result\":null");
    assert_false(remove("outside/drafts") || remove("outside/.gitignore"));
    expect(session, "declaration.add", ADD_MEMBER, "\"result\"");
    expect(session, "project.get", "{}", "leads out of the folder");
    cy_session_close(session);
    assert_false(rmdir("outside") || unlink("project/.cyanotype"));
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(edits_are_on_disk_before_their_answer),
        IN_FOLDER(a_second_editor_leaves_the_drafts_alone),
        IN_FOLDER(a_file_that_changed_meanwhile_is_a_conflict),
        IN_FOLDER(drafts_that_cannot_be_read_are_set_aside),
        IN_FOLDER(drafts_never_follow_a_link_out_of_the_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
