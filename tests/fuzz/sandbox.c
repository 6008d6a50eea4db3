#include "fuzz/sandbox.h"

#include "types/literal.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *reallocate(void *user, void *block, size_t old_size, size_t new_size) {
    fuzz_sandbox *sandbox = user;
    sandbox->bytes += new_size - old_size;
    if (new_size)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

static void check_line(void *user, const char *line) {
    (void)user;
    REQUIRE(fuzz_is_utf8(line));
}

static void check_message(void *user, const cy_message *message) {
    ((fuzz_sandbox *)user)->errors += message->severity == CY_ERROR;
    // A graph's own warning or error may be empty.
    bool has_text = *message->text || cy_starts_with(message->code, "script-");
    REQUIRE(*message->code && has_text && fuzz_is_utf8(message->summary));
}

cy_world *fuzz_sandbox_open(fuzz_sandbox *sandbox) {
    *sandbox = (fuzz_sandbox){0};
    sandbox->world = cy_open(&(cy_config){.size = sizeof(cy_config),
                                          .user = sandbox,
                                          .reallocate = reallocate,
                                          .print = check_line,
                                          .log = check_message,
                                          .max_memory = 32 << 20,
                                          .max_loops = 500,
                                          .max_depth = 20,
                                          .seed = 1,
                                          .stub_externals = true});
    REQUIRE(sandbox->world);
    return sandbox->world;
}

void fuzz_sandbox_close(fuzz_sandbox *sandbox) {
    cy_close(sandbox->world);
    REQUIRE(sandbox->bytes == 0);
}

cy_status fuzz_sandbox_load(fuzz_sandbox *sandbox, const char *name, const char *bytes, size_t size) {
    size_t errors = sandbox->errors;
    cy_status status = cy_load_memory(sandbox->world, name, bytes, size);
    if (status == CY_OK)
        status = cy_reload(sandbox->world, 0);
    REQUIRE((status == CY_OK) == (sandbox->errors == errors));
    return status;
}

void fuzz_add_variable(cy_text *text, cy_world *world, cy_object object, const char *name) {
    cy_instance *instance = cy_objects_find(&world->objects, object);
    REQUIRE(instance);
    const cy_field *variable = cy_class_find_variable(instance->cls, NULL, name);
    cy_value_write(text, variable->type, cy_instance_variable(instance, variable),
                   &(cy_write_options){.exact = true});
}

char *fuzz_terminated(const uint8_t *data, size_t size) {
    const uint8_t *zero = memchr(data, 0, size);
    size_t length = zero ? (size_t)(zero - data) : size;
    char *string = calloc(length + 1, 1);
    REQUIRE(string);
    return memcpy(string, data, length);
}

bool fuzz_is_utf8(const char *string) {
    return cy_utf8_valid_length(string, strlen(string)) == strlen(string);
}

void fuzz_add_json_string(cy_text *text, const char *string) {
    json_t *value = json_string(string);
    char *json = json_dumps(value, JSON_ENCODE_ANY);
    REQUIRE(json);
    cy_text_add(text, json);
    free(json);
    json_decref(value);
}

bool fuzz_same_text(const cy_text *a, const cy_text *b) {
    bool same = a->length == b->length && memcmp(cy_text_string(a), cy_text_string(b), a->length) == 0;
    if (!same)
        fprintf(stderr, "---- First\n%s\n---- Second\n%s\n----\n", cy_text_string(a), cy_text_string(b));
    return same;
}
