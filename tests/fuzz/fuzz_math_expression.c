// The input is both a Math Expression and a breakpoint's condition. A formula that parses must compile in a
// node, and give one answer with the optimiser and without.
#include "fuzz/sandbox.h"
#include "nodes/formula.h"
#include "project/debug/condition.h"
#include "project/loading.h"

#include <stdlib.h>
#include <string.h>

static const char START[] =
    "{\"cyanotype\": 1, \"class\": \"BP_Test\", \"variables\": ["
    "{\"name\": \"yes\", \"type\": \"bool\", \"default\": true}, {\"name\": \"b\", \"type\": \"byte\", \"default\": 200},"
    "{\"name\": \"i\", \"type\": \"int\", \"default\": -2147483648}, {\"name\": \"n\", \"type\": \"int\", \"default\": 7},"
    "{\"name\": \"l\", \"type\": \"int64\", \"default\": \"-9223372036854775808\"},"
    "{\"name\": \"f\", \"type\": \"float\", \"default\": 0.1}, {\"name\": \"d\", \"type\": \"double\", \"default\": 1e300},"
    "{\"name\": \"v\", \"type\": \"Vector\", \"default\": \"1,2,3\"}, {\"name\": \"r\", \"type\": \"Rotator\", \"default\": \"90,0,45\"},"
    "{\"name\": \"t\", \"type\": \"Transform\"}, {\"name\": \"s\", \"type\": \"string\", \"default\": \"Red\"},"
    "{\"name\": \"m\", \"type\": \"name\"}, {\"name\": \"e\", \"type\": \"ETextGender\"}, {\"name\": \"o\", \"type\": \"Actor\"},"
    "{\"name\": \"The result\", \"type\": ";
static const char MIDDLE[] =
    "}], \"graphs\": [{\"events\": \"EventGraph\", \"nodes\": ["
    "{\"id\": \"start\", \"node\": \"Event\", \"target\": \"BeginPlay\", \"next\": {\"then\": \"set\"}},"
    "{\"id\": \"set\", \"node\": \"Set\", \"target\": \"The result\", \"from\": {\"The result\": \"math\"}},"
    "{\"id\": \"math\", \"node\": \"MathExpression\", \"settings\": {\"Expression\": ";

// Its object has the variables that names stand for.
static fuzz_sandbox shared;
static cy_instance *self;

static cy_object spawn(fuzz_sandbox *sandbox, const char *formula, const cy_type *type, bool optimise) {
    cy_heap heap = {0};
    cy_text json = {.heap = &heap}, spelling = json;
    cy_type_ref_write(&spelling, &type->ref);
    cy_text_add(&json, START);
    fuzz_add_json_string(&json, spelling.chars);
    cy_text_add(&json, MIDDLE);
    fuzz_add_json_string(&json, formula);
    cy_text_add(&json, "}}]}]}");
    cy_project_of(fuzz_sandbox_open(sandbox))->options.optimise = optimise;
    if (fuzz_sandbox_load(sandbox, "BP_Test.bp.json", json.chars, json.length) != CY_OK)
        fuzz_fail(__FILE__, __LINE__, cy_last_error(sandbox->world));
    cy_text_free(&json);
    cy_text_free(&spelling);
    return cy_spawn(sandbox->world, "BP_Test");
}

static void close_shared(void) {
    fuzz_sandbox_close(&shared);
}

static cy_found look_up(const void *user, const char *name) {
    (void)user;
    if (cy_equal(name, "self"))
        return (cy_found){&self->cls->object_type, &self->handle};
    const cy_field *variable = cy_class_find_variable(self->cls, NULL, name);
    return variable ? (cy_found){variable->type, cy_instance_variable(self, variable)} : (cy_found){0};
}

static void try_condition(const char *text) {
    char problem[CY_CONDITION_PROBLEM_SIZE];
    bool is_sound = cy_condition_check(text, problem);
    REQUIRE(is_sound == !*problem && fuzz_is_utf8(problem));
    bool holds = cy_condition_holds(text, &(cy_condition_scope){&shared.world->objects, look_up}, problem);
    REQUIRE((is_sound || *problem) && !(holds && *problem) && fuzz_is_utf8(problem));
}

static const cy_type *type_of(void *user, const char *name) {
    (void)user;
    const cy_field *variable = cy_class_find_variable(self->cls, NULL, name);
    return variable ? variable->type : cy_type_of_kind(CY_KIND_DOUBLE);
}

static void add_result(cy_text *result, const char *formula, const cy_type *type, bool optimise) {
    fuzz_sandbox sandbox;
    cy_object object = spawn(&sandbox, formula, type, optimise);
    fuzz_add_variable(result, sandbox.world, object, "The result");
    fuzz_sandbox_close(&sandbox);
}

static bool reads_the_date(const cy_math_expression *formula) {
    for (uint32_t i = 0; i < formula->steps.count; i++) {
        const cy_function *function = formula->steps.items[i].function;
        if (function && (cy_ends_with(function->name, "Now") || cy_equal(function->name, "Today")))
            return true;
    }
    return false;
}

static void try_formula(const char *text) {
    cy_heap heap = {0};
    cy_arena arena;
    cy_arena_init(&arena, &heap);
    cy_math_expression formula = {&arena, shared.world->registry, type_of};
    if (cy_math_expression_parse(&formula, text)) {
        const cy_type *type = formula.steps.items[formula.steps.count - 1].type;
        cy_text plain = {.heap = &arena.heap}, optimised = plain;
        add_result(&plain, text, type, false);
        add_result(&optimised, text, type, true);
        REQUIRE(reads_the_date(&formula) || fuzz_same_text(&plain, &optimised));
    } else {
        REQUIRE(formula.problem && fuzz_is_utf8(formula.problem));
    }
    cy_arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!self) {
        cy_object object = spawn(&shared, "0", cy_type_of_kind(CY_KIND_INT), true);
        self = cy_objects_find(&shared.world->objects, object);
        atexit(close_shared);
    }
    char *text = fuzz_terminated(data, size);
    if (fuzz_is_utf8(text)) { // As all that comes from a file or the protocol is
        try_condition(text);
        try_formula(text);
    }
    free(text);
    return 0;
}
