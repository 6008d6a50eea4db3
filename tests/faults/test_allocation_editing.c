// Running out of memory anywhere in an editing session: the edit is made whole or not at all, and the session
// lives on.
#include "allocation/sweep.h"
#include "server/session.h"
#include "support/testing.h"

#include <string.h>

#define FILE_IS "\"file\": \"BP_Hero.bp.json\""
#define GRAPH_IS FILE_IS ", \"graph\": \"EventGraph\""

// Nothing is saved, so the example stays as it is.
static const char FOLDER[] = "examples/character";
static const char *const edits[][2] = {
    {"node.add",
     GRAPH_IS ", \"kind\": \"Call\", \"target\": \"PrintString\", \"id\": \"p\", \"x\": 0, \"y\": 900"},
    {"node.add",
     GRAPH_IS ", \"kind\": \"CustomEvent\", \"target\": \"Go\", \"id\": \"e\", \"x\": 0, \"y\": 999"},
    {"wire.connect", GRAPH_IS ", \"from\": \"e.then\", \"to\": \"p\""},
    {"pin.set", GRAPH_IS ", \"pin\": \"p.InString\", \"value\": \"hello\""},
    {"pin.promote", GRAPH_IS ", \"pin\": \"p.InString\", \"name\": \"Greeting\""},
    {"declaration.change",
     "\"file\": \"Stats.bp.json\", \"section\": \"variables\", \"id\": \"Health\", \"name\": \"Life\""},
    {"node.collapse", GRAPH_IS ", \"nodes\": [\"p\"], \"into\": \"function\", \"name\": \"Greet\""},
    {"undo", ""},
    {"file.create", "\"name\": \"BP_New\", \"kind\": \"class\""},
    {"node.remove", GRAPH_IS ", \"nodes\": [\"p\"]"},
};

static void ask(cy_session *session, const char *method, const char *params, cy_text *answer) {
    cy_text message = {&steady_heap};
    cy_text_format(&message, "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"%s\", \"params\": {%s}}",
                   method, params);
    cy_session_answer(session, message.chars, message.length, answer);
    cy_text_free(&message);
}

// Fresh ids are random, and revisions count failed attempts too.
static void add_steady_part(cy_text *text, const char *at) {
    enum { FRESH_ID_LENGTH = 7 };
    static const char revision[] = "\"revision\":";
    while (*at) {
        size_t length = strspn(at, "bcdfghjkmnpqrstvwxz");
        if (cy_starts_with(at, revision))
            length = strcspn(at, ",}");
        else if (length != FRESH_ID_LENGTH)
            cy_text_add_chars(text, at, length = length ? length : 1);
        at += length;
    }
}

static void describe(cy_session *session, cy_text *state) {
    cy_text answers = {&steady_heap};
    ask(session, "project.get", "", &answers);
    ask(session, "file.get", FILE_IS, &answers);
    ask(session, "file.get", "\"file\": \"Stats.bp.json\"", &answers);
    ask(session, "graph.get", GRAPH_IS, &answers);
    require(!strstr(answers.chars, "\"error\":"), "the session answers %.300s",
            strstr(answers.chars, "\"error\":"));
    cy_text_truncate(state, 0);
    add_steady_part(state, answers.chars);
    cy_text_free(&answers);
}

// An edit whose answer there was no memory for may have been made. The error, if there is one, says so.
static void edit(cy_session *session, const char *const *call, cy_text *state) {
    cy_text answer = {&steady_heap}, after = {&steady_heap};
    for (bool is_made = false; !is_made;) {
        cy_text_truncate(&answer, 0);
        begin_step(call[0]);
        ask(session, call[0], call[1], &answer);
        bool has_failed = end_step();
        const char *said = cy_text_string(&answer);
        is_made = strstr(said, "\"result\":");
        require(is_made || (has_failed && (!*said || strstr(said, "out of memory"))), "it answered %s", said);
        describe(session, &after);
        if (!is_made && !cy_equal(after.chars, state->chars)) {
            require(!*said || strstr(said, "may have been carried out"),
                    "a refused edit has changed something");
            is_made = true;
        }
    }
    note(after.chars);
    cy_text_free(state);
    *state = after;
    cy_text_free(&answer);
}

static void edit_a_folder(const void *data) {
    (void)data;
    cy_text state = {&steady_heap};
    cy_session *session = NULL;
    while (!session) {
        cy_text_truncate(&state, 0);
        begin_step("open a session");
        session = cy_session_open(&(cy_session_config){.folder = FOLDER}, &state);
        require((end_step() && strstr(cy_text_string(&state), "out of memory")) || session, "%s",
                cy_text_string(&state));
    }
    describe(session, &state);
    note(state.chars);
    for (size_t i = 0; i < CY_COUNT(edits) && !has_met_failure(); i++)
        edit(session, edits[i], &state);
    cy_session_close(session);
    cy_text_free(&state);
}

TEST(edits_are_whole) {
    assert_int_equal(sweep("editing", edit_a_folder, NULL, 10), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(edits_are_whole)};
    return cmocka_run_group_tests(tests, prepare_sweeps, print_stages);
}
