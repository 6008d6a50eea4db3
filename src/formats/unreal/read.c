// Unreal's clipboard text to a document.
#include "formats/unreal/reader.h"

// Unreal's other editors copy in the same syntax.
static const char *other_editor(const char *class_name) {
    static const struct {
        const char *prefix, *what;
    } EDITORS[] = {
        {"Material", "a Material graph"},
        {"AnimGraphNode", "an animation graph"},
        {"AnimState", "an animation state machine"},
        {"BehaviorTree", "a Behavior Tree"},
        {"Niagara", "a Niagara graph"},
        {"PCGEditorGraph", "a PCG graph"},
        {"SoundCue", "a Sound Cue"},
        {"Metasound", "a MetaSound graph"},
    };
    for (size_t i = 0; i < CY_COUNT(EDITORS); i++)
        if (cy_starts_with(class_name, EDITORS[i].prefix) && !strstr(class_name, "K2Node"))
            return EDITORS[i].what;
    return NULL;
}

static bool check_contents(const cy_unreal_input *input, const cy_unreal_object *root) {
    const cy_unreal_object *stranger = NULL;
    bool has_nodes = false;
    CY_EACH (const cy_unreal_object, object, root->children) {
        const char *what = other_editor(object->class_name);
        if (what)
            return cy_unreal_fail(input, "not-a-blueprint", object->line, "this is %s, not a Blueprint graph",
                                  what);
        if (strstr(object->class_name, "K2Node"))
            has_nodes = true;
        else if (cy_ends_with(object->class_name, "Blueprint"))
            return cy_unreal_fail(
                input, "unsupported", object->line,
                "an export of a whole asset cannot be read; open its graphs and copy their nodes");
        else if (!stranger && !cy_equal(object->class_name, "EdGraphNode_Comment"))
            stranger = object;
    }
    if (stranger && !has_nodes)
        return cy_unreal_fail(input, "not-a-blueprint", stranger->line,
                              "there are no Blueprint nodes in this text, which holds a %s",
                              stranger->class_name);
    return root->children.count ||
           cy_unreal_fail(input, "not-a-blueprint", 1,
                          "there are no Blueprint nodes in this text: no line starts with Begin Object");
}

static bool read_blueprint(cy_unreal_reader *reader) {
    cy_blueprint *blueprint = reader->blueprint;
    cy_span text;
    cy_unreal_object root = {0};
    if (!cy_unreal_decode(&reader->input, &text) || !cy_unreal_parse(&reader->input, text, &root) ||
        !check_contents(&reader->input, &root))
        return false;
    // An unlisted graph holds the nodes until their wires show where they belong.
    cy_graph *pasted = cy_edit_add_graph(blueprint, CY_COLLAPSED_GRAPH, NULL, "");
    if (!pasted || !cy_edit_set_string(blueprint, &blueprint->parent, "Actor") ||
        !cy_unreal_read_nodes(reader, &root, pasted, &blueprint->properties) ||
        !cy_unreal_sort_nodes(reader, pasted))
        return false;
    cy_unreal_release_nodes(pasted);
    return true;
}

cy_blueprint *cy_read_unreal_text(cy_heap *heap, const cy_source *source, cy_diagnostics *diagnostics) {
    cy_arena arena;
    cy_arena_init(&arena, heap);
    cy_blueprint *blueprint = cy_blueprint_create(heap, CY_BLUEPRINT_CLASS, source->name, source->file);
    cy_unreal_reader reader = {
        .input = {source, diagnostics, &arena}, .arena = &arena, .blueprint = blueprint};
    size_t errors = diagnostics->errors;
    bool ok = blueprint && read_blueprint(&reader) && !arena.heap.failed && !blueprint->arena.heap.failed;
    cy_arena_free(&arena);
    if (ok)
        return blueprint;
    if (diagnostics->errors == errors)
        cy_report_out_of_memory(diagnostics, (cy_place){.file = source->file});
    if (blueprint)
        cy_blueprint_destroy(blueprint);
    return NULL;
}
