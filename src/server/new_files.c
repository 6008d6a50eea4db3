// Making, importing, converting and removing files. Like any edit, these reach the disk when they are saved.
#include "server/calls.h"

#include "formats/as_saved.h"
#include "formats/json/spelling.h"
#include "formats/json/strings.h"
#include "project/platform.h"

#include <stdio.h>
#include <string.h>

json_t *cy_file_result(const cy_folder_file *file) {
    return file ? json_pack("{so}", "file", cy_json_string(file->name)) : NULL;
}

// Case is ignored, as some file systems ignore it.
static bool is_taken(const cy_workspace *workspace, const char *name) {
    CY_EACH (const cy_folder_file, file, workspace->files)
        if (cy_equal_folded(file->name, name) &&
            (file->now.form != CY_FILE_ABSENT || file->obstacle ||
             (file->saved.form != CY_FILE_ABSENT && !cy_equal(file->name, name))))
            return true;
    return false;
}

static bool put(cy_request *request, cy_folder_file *file, cy_file_form form, const char *bytes,
                size_t size) {
    request->workspace->needs_build = true;
    return cy_step_put(request->workspace, file,
                       &(cy_content){form, {.chars = (char *)bytes, .length = size}});
}

cy_folder_file *cy_add_file(cy_request *request, const char *name, const char *bytes, size_t size) {
    if (!name)
        return NULL;
    if (!cy_is_plain_name(name))
        return cy_decline(request, "\"%s\" cannot name a file in the folder", name);
    if (is_taken(request->workspace, name))
        return cy_decline(request, "the folder already has %s", name);
    cy_folder_file *file = cy_folder_find_or_add(request->workspace, name);
    return file && put(request, file, CY_FILE_AS_NAMED, bytes, size) ? file : NULL;
}

static bool has_document(cy_request *request, const cy_folder_file *file) {
    return (file->open && file->open->asset) ||
           cy_decline(request, "%s cannot be read: %s", file->name,
                      cy_workspace_reading_error(request->workspace, file));
}

// Whichever of two files comes later gets the diagnostic, so this looks for itself.
static bool has_free_name(cy_request *request, const cy_folder_file *file) {
    const cy_asset *asset = file->open->asset;
    const char *name = asset->blueprint->name;
    CY_EACH (const cy_open_file, other, request->workspace->build->files)
        if (other != file->open && other->asset && cy_equal_folded(other->asset->blueprint->name, name))
            return cy_decline(request, "%s is already declared in %s", name, other->name);
    return true;
}

static bool take_in(cy_request *request, const cy_folder_file *file) {
    return file && cy_request_redeclare(request) && has_document(request, file) &&
           has_free_name(request, file);
}

// Creating

static void add_event(json_t **nodes, json_t **places, const cy_class *parent, const char *name, int y) {
    const char *id = cy_equal(name, "Tick") ? "tick" : "beginPlay";
    char inherited[32];
    (void)snprintf(inherited, sizeof inherited, "Receive%s", name);
    const cy_function *event = cy_class_find_function(parent, NULL, inherited);
    // An override with nothing wired to it would silence the parent's.
    if (!event || event->cls->shape.origin != CY_ORIGIN_NATIVE)
        return;
    *nodes = cy_appended(*nodes, json_pack("{ss ss ss}", "id", id, "node", "Event", "target", name));
    *places = cy_with(*places, id, json_pack("[ii]", 0, y));
}

static bool add_first_graph(json_t *root, cy_blueprint_kind kind, const cy_class *parent) {
    enum { TICK_Y = 320 };
    if (kind == CY_BLUEPRINT_STRUCT || kind == CY_BLUEPRINT_ENUM)
        return true;
    const char *name = parent ? "EventGraph" : "NewFunction";
    json_t *nodes = json_array(), *places = json_object();
    if (parent) {
        add_event(&nodes, &places, parent, "BeginPlay", 0);
        add_event(&nodes, &places, parent, "Tick", TICK_Y);
    } else {
        nodes = cy_appended(nodes, json_pack("{ss ss}", "id", "entry", "node", "Entry"));
        places = cy_with(places, "entry", json_pack("[ii]", 0, 0));
    }
    return json_object_update_new(root,
                                  json_pack("{s[{ss so}] s{so}}", "graphs", parent ? "events" : "function",
                                            name, "nodes", nodes, "layout", name, places)) == 0;
}

static cy_folder_file *add_json(cy_request *request, const char *name, const json_t *root) {
    cy_text text = {.heap = &request->arena->heap};
    if (!cy_json_dump(&text, root, 0))
        return NULL;
    return cy_add_file(request, cy_arena_format(request->arena, "%s" CY_JSON_EXTENSION, name), text.chars,
                       text.length);
}

json_t *cy_create_file(cy_request *request) {
    const char *name = cy_param_string(request, "name"), *word = cy_param_string(request, "kind"),
               *parent_name = cy_param_string(request, "parent");
    cy_blueprint_kind kind = CY_BLUEPRINT_CLASS;
    while (!cy_equal(word, cy_json_file_kinds[kind].word))
        if (kind++ == CY_BLUEPRINT_LIBRARY)
            return cy_decline_params(
                request, "the parameter \"kind\" must be class, struct, enum, interface or library");
    if (!cy_is_plain_name(name) || strpbrk(name, "<>,?*|\"#") || *name == ' ' || cy_ends_with(name, " "))
        return cy_decline(request, "\"%s\" cannot name both a type and its file", name);
    if (parent_name && kind != CY_BLUEPRINT_CLASS)
        return cy_decline(request, "only a class has a parent");
    const cy_registry *registry = cy_workspace_project(request->workspace)->world->registry;
    const cy_class *parent = kind == CY_BLUEPRINT_CLASS
                                 ? cy_registry_find_class(registry, parent_name ? parent_name : "Actor")
                                 : NULL;
    if (kind == CY_BLUEPRINT_CLASS && !parent)
        return cy_decline(request, "there is no class %s", parent_name);

    json_t *root = json_pack("{si ss ss*}", "cyanotype", CY_JSON_VERSION, word, name, "parent", parent_name);
    cy_folder_file *file = root && add_first_graph(root, kind, parent) ? add_json(request, name, root) : NULL;
    json_decref(root);
    if (!take_in(request, file))
        return NULL;
    if (file->open->asset->state == CY_ASSET_BROKEN)
        return cy_decline(request, "%s", cy_workspace_reading_error(request->workspace, file));
    return cy_workspace_store(request->workspace, file, &request->problem) ? cy_file_result(file) : NULL;
}

// Converting and importing

static cy_folder_file *convert(cy_request *request, cy_folder_file *file) {
    cy_text text = {.heap = &request->arena->heap};
    if (!cy_workspace_write(request->workspace, file->open->asset, false, &text, &request->problem))
        return NULL;
    int length = (int)(strlen(file->name) - strlen(CY_UNREAL_EXTENSION));
    const char *name = cy_arena_format(request->arena, "%.*s" CY_JSON_EXTENSION, length, file->name);
    cy_folder_file *made = cy_add_file(request, name, text.chars, text.length);
    return made && put(request, file, CY_FILE_ABSENT, NULL, 0) ? made : NULL;
}

json_t *cy_convert_file(cy_request *request) {
    cy_folder_file *file = cy_param_folder_file(request);
    if (file && !cy_has_extension(file->name, CY_UNREAL_EXTENSION))
        return cy_decline(request, "%s is not Unreal text", file->name);
    if (file && !cy_folder_file_check_conflict(file, &request->problem))
        return NULL;
    return file && has_document(request, file) ? cy_file_result(convert(request, file)) : NULL;
}

static bool add_base64(cy_text *bytes, const char *digits) {
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0, count = 0;
    for (const char *digit; *digits && (digit = strchr(alphabet, *digits)); digits++) {
        bits = bits << 6 | (uint32_t)(digit - alphabet);
        count += 6;
        if (count >= 8)
            cy_text_add_char(bytes, (char)(bits >> (count -= 8)));
    }
    return count < 6 && !digits[strspn(digits, "=")];
}

// What comes before the extension, with a number if files have that already.
static const char *free_stem(cy_request *request, const char *name) {
    cy_arena *arena = request->arena;
    const char *stop = strrchr(name, '.');
    int length = cy_has_extension(name, CY_JSON_EXTENSION) ? (int)(strlen(name) - strlen(CY_JSON_EXTENSION))
                 : stop                                    ? (int)(stop - name)
                                                           : (int)strlen(name);
    for (int number = 1;; number++) {
        const char *stem = number > 1 ? cy_arena_format(arena, "%.*s_%d", length, name, number)
                                      : cy_arena_chars(arena, name, (size_t)length);
        const char *json = stem ? cy_arena_format(arena, "%s" CY_JSON_EXTENSION, stem) : NULL;
        const char *unreal = json ? cy_arena_format(arena, "%s" CY_UNREAL_EXTENSION, stem) : NULL;
        if (!unreal)
            return NULL;
        if (!is_taken(request->workspace, json) && !is_taken(request->workspace, unreal))
            return stem;
    }
}

json_t *cy_import_file(cy_request *request) {
    const char *name = cy_param_string(request, "name"), *text = cy_param_string(request, "text"),
               *base64 = cy_param_string(request, "base64");
    cy_text bytes = {.heap = &request->arena->heap};
    if (!text == !base64)
        return cy_decline_params(request, "file.import needs one of the parameters \"text\" and \"base64\"");
    if (text)
        cy_text_add(&bytes, text);
    else if (!add_base64(&bytes, base64))
        return cy_decline_params(request, "the parameter \"base64\" is not base64");
    if (!cy_is_plain_name(name))
        return cy_decline(request, "\"%s\" cannot name a file in the folder", name);
    bool is_json = cy_has_extension(name, ".json") ||
                   (!cy_has_extension(name, CY_UNREAL_EXTENSION) &&
                    cy_format_of(bytes.heap, cy_span_of_text(&bytes)) != CY_FORMAT_UNREAL);
    const char *stem = free_stem(request, name);
    name = stem ? cy_arena_format(request->arena, "%s%s", stem,
                                  is_json ? CY_JSON_EXTENSION : CY_UNREAL_EXTENSION)
                : NULL;
    cy_folder_file *file = cy_add_file(request, name, bytes.chars, bytes.length);
    if (!take_in(request, file))
        return NULL;
    file = is_json ? file : convert(request, file);
    request->workspace->open_step.file = file;
    return cy_file_result(file);
}

json_t *cy_remove_file(cy_request *request) {
    cy_folder_file *file = cy_param_folder_file(request);
    if (!file)
        return NULL;
    if (!cy_is_editable_name(file->name) || file->obstacle)
        return cy_decline(request, "%s is read-only", file->name);
    if (!cy_folder_file_check_conflict(file, &request->problem))
        return NULL;
    return put(request, file, CY_FILE_ABSENT, NULL, 0) ? json_null() : NULL;
}
