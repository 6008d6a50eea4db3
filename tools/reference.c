// Writes the manual's node reference into a folder, from the node classes and the library's rows.
#include "graph/edit.h"
#include "graph/rebuild.h"
#include "library/library.h"
#include "nodes/catalog.h"

#include <stdio.h>

static const char NOTICE[] =
    "<!-- Written by `make docs`. Edit the declarations in src, not this page. -->\n";

typedef struct writer {
    cy_heap heap;
    cy_registry *registry;
    const char *folder;
    cy_text page, index;
    bool has_failed;
} writer;

static void complain(writer *out, const char *subject, const char *problem) {
    fprintf(stderr, "%s %s\n", subject, problem);
    out->has_failed = true;
}

static void save(writer *out, const char *name, cy_text *page) {
    cy_text path = {.heap = &out->heap};
    cy_text_format(&path, "%s/%s.md", out->folder, name);
    FILE *file = fopen(cy_text_string(&path), "wb");
    bool is_written = file && fputs(NOTICE, file) >= 0 && fputs(cy_text_string(page), file) >= 0;
    if (!file || fclose(file) != 0 || !is_written)
        complain(out, cy_text_string(&path), "cannot be written");
    cy_text_free(&path);
    cy_text_free(page);
}

// Cells

static void add_to_cell(cy_text *page, const char *words) {
    for (; *words; words++) {
        if (*words == '|')
            cy_text_add_char(page, '\\');
        cy_text_add_char(page, *words);
    }
}

static void add_description(writer *out, const char *subject, const char *description) {
    if (description && *description)
        add_to_cell(&out->page, description);
    else
        complain(out, subject, "has no description");
}

// Follows `*separator`, and leaves the one for the next pin there.
static void add_pin(cy_text *page, const char **separator, const cy_type_ref *type, bool is_reference,
                    const char *name, const char *literal) {
    cy_text_format(page, "%s`", *separator);
    cy_type_ref_write(page, type);
    cy_text_format(page, "%s%s%s", is_reference ? "&" : "", *name ? " " : "", name);
    if (literal && *literal) {
        const char *quote = type->item.kind == CY_KIND_STRING || type->item.kind == CY_KIND_TEXT ? "\"" : "";
        cy_text_format(page, " = %s", quote);
        add_to_cell(page, literal);
        cy_text_add(page, quote);
    }
    cy_text_add_char(page, '`');
    *separator = ", ";
}

// Node classes

static void add_node_pins(cy_text *page, const cy_node *node, cy_direction direction) {
    const char *separator = "";
    CY_EACH (cy_pin, pin, node->pins)
        if (pin->direction == direction && !(pin->flags & CY_PIN_HIDDEN))
            add_pin(page, &separator, pin->type, pin->flags & CY_PIN_REFERENCE, pin->name,
                    pin->default_literal);
    cy_text_add(page, " | ");
}

static void add_node(writer *out, const cy_node *node) {
    const cy_node_class *cls = node->cls;
    const char *in_unreal = cls->unreal_macro ? cls->unreal_macro : cls->unreal_class;
    cy_text_format(&out->page, "| **%s** | ", cls->name);
    if (in_unreal)
        cy_text_format(&out->page, "%s`%s`", cls->unreal_macro ? "The macro " : "", in_unreal);
    cy_text_add(&out->page, " | ");
    add_node_pins(&out->page, node, CY_INPUT);
    add_node_pins(&out->page, node, CY_OUTPUT);
    add_description(out, cls->name, cls->description);
    cy_text_add(&out->page, " |\n");
}

static void write_nodes(writer *out) {
    cy_text_add(
        &out->page,
        "# Nodes\n\n"
        "The first column is the `node` of a `.bp.json` file. The pins are those of a new node: one that has a\n"
        "target, such as a function, variable or struct, takes more from it. [How to read this](README.md).\n\n"
        "| Node | In Unreal | Inputs | Outputs | Description |\n|---|---|---|---|---|\n");
    cy_blueprint *blueprint = cy_blueprint_create(&out->heap, CY_BLUEPRINT_CLASS, "Actor", "");
    cy_graph *graph = blueprint ? cy_edit_add_graph(blueprint, CY_EVENT_GRAPH, NULL, "EventGraph") : NULL;
    cy_scope scope = {out->registry, blueprint, cy_registry_find_class(out->registry, "Actor")};
    const cy_node_class *cls;
    for (size_t i = 0; graph && (cls = cy_node_class_at(i)); i++) {
        cy_node *node = cy_edit_add_node(graph, cls, cls->name, cls->name);
        if (node && cy_node_rebuild(&scope, node))
            add_node(out, node);
    }
    if (blueprint)
        cy_blueprint_destroy(blueprint);
    save(out, "nodes", &out->page);
}

// Functions

static void add_parameters(cy_text *page, const cy_function *function, uint32_t first, uint32_t end) {
    const char *separator = "";
    for (uint32_t i = first; i < end; i++) {
        const cy_field *field = &function->parameters[i];
        if (!(field->flags & CY_FIELD_HIDDEN))
            add_pin(page, &separator, &field->type->ref, field->flags & CY_FIELD_REFERENCE, field->name,
                    field->flags & CY_FIELD_DEFAULTS_TO_SELF ? "self" : field->literal);
    }
    cy_text_add(page, " | ");
}

static void add_function(writer *out, const cy_function *function) {
    const char *kind = function->flags & CY_FUNCTION_PURE     ? "pure"
                       : function->flags & CY_FUNCTION_LATENT ? "latent"
                                                              : "action";
    cy_text_format(&out->page, "| **%s** | %s%s | ", function->name, kind,
                   function->flags & CY_FUNCTION_METHOD ? " method" : "");
    add_parameters(&out->page, function, 0, function->input_count);
    add_parameters(&out->page, function, function->input_count, function->parameter_count);
    add_description(out, function->name, function->def->description);
    if (function->def->former_names)
        cy_text_format(&out->page, " Also called `%s`.", function->def->former_names);
    cy_text_add(&out->page, " |\n");
}

// False if it has nothing to show.
static bool add_table(writer *out, const cy_function_table *table) {
    bool has_heading = false;
    for (const cy_function_def *row = table->rows; row < table->rows + table->count; row++) {
        if (row->flags & CY_FUNCTION_HIDDEN)
            continue;
        if (!has_heading)
            cy_text_format(
                &out->page,
                "\n## %s\n\n| Function | Kind | Inputs | Outputs | Description |\n|---|---|---|---|---|\n",
                table->title);
        has_heading = true;
        const cy_function *function = cy_registry_find_function(out->registry, table->owner, row->name);
        if (function)
            add_function(out, function);
        else
            complain(out, row->name, "has a malformed signature");
    }
    return has_heading;
}

static bool is_first_of_owner(const writer *out, size_t index) {
    const char *owner = cy_registry_function_table(out->registry, index)->owner;
    while (index-- > 0)
        if (cy_equal(cy_registry_function_table(out->registry, index)->owner, owner))
            return false;
    return true;
}

static void write_owner(writer *out, const char *owner) {
    cy_text_format(&out->page, "# %s\n\n[How to read this](README.md).\n", owner);
    cy_text titles = {.heap = &out->heap};
    const cy_function_table *table;
    for (size_t i = 0; (table = cy_registry_function_table(out->registry, i)); i++)
        if (cy_equal(table->owner, owner) && add_table(out, table))
            cy_text_format(&titles, "%s%s", titles.length ? "; " : "", table->title);
    if (titles.length) {
        cy_text_format(&out->index, "| [%s](%s.md) | %s |\n", owner, owner, titles.chars);
        save(out, owner, &out->page);
    }
    cy_text_free(&out->page);
    cy_text_free(&titles);
}

static void write_pages(writer *out) {
    cy_text_add(
        &out->index,
        "# Node reference\n\n"
        "A pin is listed as `type Name = default`. With no default it starts at its type's zero value. `&` marks\n"
        "an input that is passed by reference. `?` is a wildcard: those of one name take the same type.\n\n"
        "A function is the `target` of a `Call` node. An action has the pins `execute` and `then`, and a pure\n"
        "function has neither. A latent one fires `then` later. A method also has `self`, the object that it runs on.\n\n"
        "| Page | Topics |\n|---|---|\n| [Nodes](nodes.md) | Every kind of node |\n");
    write_nodes(out);
    const cy_function_table *table;
    for (size_t i = 0; (table = cy_registry_function_table(out->registry, i)); i++)
        if (is_first_of_owner(out, i))
            write_owner(out, table->owner);
    save(out, "README", &out->index);
}

int main(int count, char **arguments) {
    if (count != 2) {
        fputs("usage: write_reference FOLDER\n", stderr);
        return 2;
    }
    writer out = {.folder = arguments[1], .page = {.heap = &out.heap}, .index = {.heap = &out.heap}};
    out.registry = cy_registry_create(&out.heap);
    if (out.registry && cy_library_register(out.registry))
        write_pages(&out);
    else
        complain(&out, "the library", "cannot be registered");
    if (out.heap.failed)
        complain(&out, "the reference", "ran out of memory");
    if (out.registry)
        cy_registry_destroy(out.registry);
    return out.has_failed;
}
