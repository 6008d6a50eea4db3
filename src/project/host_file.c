#include "project/host_file.h"

#include "embed/host.h"
#include "formats/json/reader.h"

typedef struct host_file {
    cy_json_reader json;
    cy_world *world;
} host_file;

static bool read_size(cy_json_reader *json, const json_t *object, const char *key, size_t *size) {
    const json_t *value = json_object_get(object, key);
    double number = json_number_value(value);
    bool is_size = json_is_number(value) && number >= 0 && number <= INT32_MAX && number == (int32_t)number;
    if (!is_size)
        cy_json_error(json, "\"%s\" must be a number of bytes", key);
    *size = is_size ? (size_t)number : 0;
    return is_size;
}

// Each of these gives false for an entry that is not declared. One that is malformed has been reported.

static bool read_struct(cy_json_reader *json, cy_declarer *declarer, json_t *entry) {
    const char *name = cy_json_required(json, entry, "a struct", "struct");
    const json_t *list = cy_json_get(json, entry, "members", JSON_ARRAY);
    size_t count = json_array_size(list), size = 0;
    cy_struct_member *members = CY_NEW_ARRAY(&declarer->scratch, cy_struct_member, count + 1);
    bool is_sound = cy_json_is_record(json, entry, "a struct", "struct size members") && name && members &&
                    read_size(json, entry, "size", &size);
    for (size_t i = 0; is_sound && i < count; i++) {
        json_t *member = json_array_get(list, i);
        if (cy_json_is_record(json, member, "a member", "declaration offset"))
            members[i].declaration = cy_json_required_text(json, member, "a member", "declaration");
        is_sound = members[i].declaration && read_size(json, member, "offset", &members[i].offset);
    }
    return is_sound && cy_declare_struct(declarer, name, size, members, count);
}

static bool read_enum(cy_json_reader *json, cy_declarer *declarer, json_t *entry) {
    const char *name = cy_json_required(json, entry, "an enum", "enum");
    const char *enumerators = cy_json_required_text(json, entry, "an enum", "enumerators");
    return cy_json_is_record(json, entry, "an enum", "enum enumerators") && name && enumerators &&
           cy_declare_enum(declarer, name, enumerators);
}

static bool read_class(cy_json_reader *json, cy_declarer *declarer, json_t *entry) {
    const char *name = cy_json_required(json, entry, "a class", "class");
    const char *parent = cy_json_required(json, entry, "a class", "parent");
    const char *members = cy_json_read_string(json, entry, "members");
    return cy_json_is_record(json, entry, "a class", "class parent members") && name && parent &&
           cy_declare_class(declarer, name, parent, members ? members : "");
}

static bool read_type(cy_json_reader *json, cy_declarer *declarer, json_t *entry) {
    if (json_object_get(entry, "struct"))
        return read_struct(json, declarer, entry);
    if (json_object_get(entry, "enum"))
        return read_enum(json, declarer, entry);
    if (json_object_get(entry, "class"))
        return read_class(json, declarer, entry);
    cy_json_error(json, "a type needs one of \"struct\", \"enum\" and \"class\"");
    return false;
}

static bool read_function(cy_json_reader *json, cy_declarer *declarer, json_t *entry) {
    if (!json_is_string(entry))
        cy_json_error(json, "a function must be a string, such as \"Game.AddScore(int Points)\"");
    return json_is_string(entry) && cy_declare_function(declarer, json_string_value(entry), NULL, NULL);
}

static void read_entries(host_file *file, const json_t *root, const char *key,
                         bool (*read)(cy_json_reader *, cy_declarer *, json_t *)) {
    cy_json_reader *json = &file->json;
    const json_t *entries = cy_json_get(json, root, key, JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(entries) && !file->world->heap.failed; i++) {
        cy_declarer declarer;
        cy_declarer_begin(&declarer, file->world, true);
        bool is_declared = read(json, &declarer, json_array_get(entries, i));
        if (file->world->heap.failed)
            cy_report_out_of_memory(json->diagnostics, json->place);
        else if (!is_declared && declarer.problem.length)
            cy_report(json->diagnostics, CY_ERROR, "bad-declaration", json->place, "%s",
                      declarer.problem.chars);
        cy_arena_free(&declarer.scratch);
    }
}

bool cy_load_host_file(void *user, cy_loading *loading, const cy_source *source,
                       cy_diagnostics *diagnostics) {
    (void)user;
    host_file file = {{.diagnostics = diagnostics, .place = {.file = source->file}},
                      cy_loading_project(loading)->world};
    cy_arena_init(&file.json.scratch, &file.world->heap);
    size_t errors = diagnostics->errors;
    json_t *root = cy_json_parse(&file.json, source);
    if (root &&
        cy_json_check_version(&file.json, root, "a host file", "cyanotype-host", CY_HOST_FILE_VERSION) &&
        cy_json_is_record(&file.json, root, "a host file", "cyanotype-host types functions") &&
        diagnostics->errors == errors) {
        read_entries(&file, root, "types", read_type);
        read_entries(&file, root, "functions", read_function);
    }
    json_decref(root);
    cy_arena_free(&file.json.scratch);
    return diagnostics->errors == errors;
}
