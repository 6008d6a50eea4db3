// Unreal's text to a document.
#include "formats/unreal/reader.h"

// Unreal's other editors copy in the same syntax.
static const char *other_editor(const char *class_name) {
    static const struct {
        const char *prefix, *what;
    } EDITORS[] = {
        {"Material", "a Material graph"},
        {"AnimGraphNode", "an animation graph"},
        {"AnimBlueprint", "an animation Blueprint, with an animation graph"},
        {"AnimState", "an animation state machine"},
        {"BehaviorTree", "a Behavior Tree"},
        {"Niagara", "a Niagara graph"},
        {"PCGEditorGraph", "a PCG graph"},
        {"SoundCue", "a Sound Cue"},
        {"Metasound", "a MetaSound graph"},
    };
    for (size_t i = 0; i < CY_COUNT(EDITORS); i++)
        if (cy_starts_with(class_name, EDITORS[i].prefix) && !cy_unreal_is_k2_node(class_name))
            return EDITORS[i].what;
    return NULL;
}

bool cy_unreal_check_editor(const cy_file_input *input, const cy_unreal_object *owner) {
    CY_EACH (const cy_unreal_object, object, owner->children) {
        const char *what = other_editor(object->class_name);
        if (what)
            return cy_file_fail(input, "not-a-blueprint", object->line, "this is %s, not a Blueprint graph",
                                what);
    }
    return true;
}

static bool read_variable_line(cy_unreal_reader *reader, const cy_unreal_object *line) {
    return cy_unreal_read_member(reader, line->header, line->line);
}

// What may stand in a file beside nodes.
typedef struct declarer {
    const char *class_name;
    bool (*read)(cy_unreal_reader *reader, const cy_unreal_object *object);
    bool is_asset;
} declarer;

static const declarer *declarer_of(const cy_unreal_object *object) {
    static const declarer DECLARERS[] = {
        {"Blueprint", cy_unreal_read_class, true},
        {"UserDefinedStruct", cy_unreal_read_struct, true},
        {"UserDefinedEnum", cy_unreal_read_enum, true},
        {CY_UNREAL_CLASS_LINE, cy_unreal_read_class, true},
        {CY_UNREAL_VARIABLE_LINE, read_variable_line, false},
        {CY_UNREAL_GRAPH_LINE, cy_unreal_read_graph_line, false},
        {CY_UNREAL_SIGNATURE_LINE, cy_unreal_read_graph_line, false},
    };
    for (size_t i = 0; i < CY_COUNT(DECLARERS); i++)
        if (cy_ends_with(object->class_name, DECLARERS[i].class_name) &&
            !cy_unreal_is_k2_node(object->class_name))
            return &DECLARERS[i];
    return NULL;
}

static bool check_contents(const cy_file_input *input, const cy_unreal_object *root) {
    const cy_unreal_object *stranger = NULL;
    CY_EACH (const cy_unreal_object, object, root->children) {
        if (cy_unreal_is_k2_node(object->class_name) || declarer_of(object))
            return true;
        if (!stranger && !cy_equal(object->class_name, "EdGraphNode_Comment"))
            stranger = object;
    }
    if (stranger)
        return cy_file_fail(input, "not-a-blueprint", stranger->line,
                            "there are no Blueprint nodes in this text, which holds a %s",
                            stranger->class_name);
    return root->children.count ||
           cy_file_fail(input, "not-a-blueprint", 1,
                        "there are no Blueprint nodes in this text: no line starts with Begin Object");
}

// The name comes first, since the types of pins use it.
static bool name_after_asset(cy_unreal_reader *reader, const cy_unreal_object *root) {
    const cy_unreal_object *asset = NULL;
    CY_EACH (const cy_unreal_object, object, root->children) {
        const declarer *kind = declarer_of(object);
        if (!kind || !kind->is_asset)
            continue;
        if (asset)
            return cy_file_fail(&reader->input, "syntax", object->line,
                                "a file holds one asset, and there is another on line %u", asset->line);
        if (kind->read != cy_unreal_read_class && root->children.count > 1)
            return cy_file_fail(&reader->input, "syntax", object->line,
                                "a struct or enum needs a file of its own");
        asset = object;
    }
    reader->is_named = asset && asset->name[0];
    return !reader->is_named || cy_edit_set_string(reader->blueprint, &reader->blueprint->name, asset->name);
}

// Leaves the loose nodes in `root`.
static bool read_declarations(cy_unreal_reader *reader, cy_unreal_object *root) {
    uint32_t loose = 0;
    CY_EACH (cy_unreal_object, object, root->children) {
        const declarer *kind = declarer_of(object);
        if (!kind)
            root->children.items[loose++] = object;
        else if (!kind->read(reader, object))
            return false;
    }
    root->children.count = loose;
    return true;
}

// An instance names the asset that its macro came from, which pasted text is not named after.
static void claim_own_macros(const cy_unreal_reader *reader, const cy_graph *graph) {
    CY_EACH (cy_node, node, graph->nodes) {
        if (node->inner)
            claim_own_macros(reader, node->inner);
        if (!cy_unreal_is_class(node, "K2Node_MacroInstance") ||
            cy_equal(node->target.owner, "StandardMacros"))
            continue;
        const cy_graph *macro = cy_unreal_find_graph(reader, node->target.name);
        if (macro && macro->kind == CY_MACRO_GRAPH && macro != graph)
            node->target.owner = NULL;
    }
}

// Unreal has a variable beside each signature graph. Here the graph declares both.
static void drop_dispatcher_variables(const cy_unreal_reader *reader) {
    cy_declarations *variables = &reader->blueprint->variables;
    uint32_t count = 0;
    CY_EACH (cy_declaration, variable, *variables) {
        const cy_graph *graph = cy_unreal_find_graph(reader, variable->name);
        if (!(variable->flags & CY_FIELD_DISPATCHER) || !graph || graph->kind != CY_DISPATCHER_GRAPH)
            variables->items[count++] = variable;
    }
    variables->count = count;
}

static bool read_blueprint(cy_unreal_reader *reader) {
    cy_blueprint *blueprint = reader->blueprint;
    cy_span text;
    cy_unreal_object root = {0};
    if (!cy_file_decode(&reader->input, &text) || !cy_unreal_parse(&reader->input, text, 0, &root) ||
        !cy_unreal_check_editor(&reader->input, &root) || !check_contents(&reader->input, &root))
        return false;
    // An unlisted graph holds the loose nodes until their wires show where they belong.
    cy_graph *pasted = cy_edit_add_graph(blueprint, CY_COLLAPSED_GRAPH, NULL, "");
    if (!pasted || !cy_edit_set_string(blueprint, &blueprint->parent, "Actor") ||
        !name_after_asset(reader, &root) || !read_declarations(reader, &root) ||
        !cy_unreal_read_nodes(reader, &root, pasted, &blueprint->properties) ||
        !cy_unreal_sort_nodes(reader, pasted))
        return false;
    drop_dispatcher_variables(reader);
    CY_EACH (cy_graph, graph, blueprint->graphs) {
        if (!cy_unreal_finish_graph(reader, graph))
            return false;
        claim_own_macros(reader, graph);
        cy_unreal_release_nodes(graph);
    }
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
