// The file: the prelude, each class's code, and then the tables.
#include "project/export_c/export.h"

#include "compiler/c/source.h"
#include "compiler/c/text.h"
#include "project/export_c/writer.h"
#include "runtime/aot.h"

#include <inttypes.h>

static const unsigned char TABLES[] = {
#include "embed/program_tables.h.inc"
};

// An inherited variable is declared again only to give it another default, or to show it.
static bool is_declared_here(const cy_shape *shape, uint32_t index) {
    const cy_shape *inherited = &shape->parent->shape;
    const cy_field *own = &shape->variables[index];
    return index >= inherited->variable_count || own->flags != inherited->variables[index].flags ||
           !cy_equal(own->literal, inherited->variables[index].literal);
}

static void open_list(cy_text *text, const char *noun, const char *member, const char *type, uint32_t count) {
    cy_export_line(text, 2);
    cy_export_open_list(text, noun, member, type, count);
}

static void add_variables(cy_exporter *exporter, cy_text *text, const cy_shape *shape) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < shape->variable_count; i++)
        count += is_declared_here(shape, i);
    if (!count)
        return;
    open_list(text, "variable", "variables", "cy_program_field", count);
    for (uint32_t i = 0; i < shape->variable_count; i++)
        if (is_declared_here(shape, i))
            cy_export_field(exporter, text, 3, &shape->variables[i]);
    cy_export_close(text);
}

static void add_definition(cy_exporter *exporter, const cy_class *cls) {
    const cy_shape *shape = &cls->shape;
    cy_text *text = &exporter->definitions.rows;
    cy_export_add(&exporter->definitions, cls);
    cy_c_add_comment(text, cls->name);
    cy_text_format(text, " .cls = %" PRIu32 ", ", cy_export_class(exporter, cls));
    cy_export_number(text, "kind", shape->kind);
    cy_export_number(text, "parent", cy_export_class(exporter, shape->parent));
    if (cy_export_open_list(text, "interface", "interfaces", "uint32_t", shape->interface_count)) {
        for (uint32_t i = 0; i < shape->interface_count; i++)
            cy_text_format(text, "%" PRIu32 ", ", cy_export_class(exporter, shape->interfaces[i]));
        cy_export_close(text);
    }
    add_variables(exporter, text, shape);
    if (shape->function_count) {
        open_list(text, "function", "functions", "cy_program_function", shape->function_count);
        for (uint32_t i = 0; i < shape->function_count; i++)
            cy_export_own_function(exporter, text, shape->functions[i]);
        cy_export_close(text);
    }
    if (cls->code)
        cy_export_code(exporter, text, cls->code);
    cy_export_close(text);
}

// The layout of a host's class rests on those of its variables and parameters, which are checked too.
static void mention_parts(cy_exporter *exporter, const cy_shape *shape) {
    for (uint32_t i = 0; i < shape->variable_count; i++)
        cy_export_type(exporter, shape->variables[i].type);
    for (uint32_t i = 0; i < shape->method_count; i++)
        for (uint32_t k = 0; k < shape->methods[i]->parameter_count; k++)
            cy_export_type(exporter, shape->methods[i]->parameters[k].type);
}

// All that the files declare or name, used or not. Of the library's and the host's, only what is used.
static void fill_tables(cy_exporter *exporter) {
    const cy_project *project = exporter->project;
    cy_registry *registry = project->world->registry;
    const cy_class *cls;
    for (size_t i = 0; (cls = cy_registry_class(registry, i)) != NULL; i++)
        if (cls->shape.origin != CY_ORIGIN_NATIVE)
            cy_export_class(exporter, cls);
    CY_EACH (const cy_asset, asset, project->assets) {
        const cy_type *type = asset->cls ? NULL : cy_registry_find_type(registry, asset->blueprint->name);
        if (type)
            cy_export_type(exporter, type);
    }
    CY_EACH (const cy_asset, asset, project->classes)
        add_definition(exporter, asset->cls);
    CY_EACH (const cy_class, mentioned, exporter->mentioned)
        if (mentioned->shape.origin == CY_ORIGIN_NATIVE)
            mention_parts(exporter, &mentioned->shape);
}

// Frees the table.
static void add_table(cy_text *text, const char *noun, const char *member, cy_export_table *table) {
    if (table->count) {
        cy_export_line(&table->rows, 0);
        cy_text_format(text, "\n.%s_count = %" PRIu32 ", .%s = (const cy_program_%s[]){", noun, table->count,
                       member, noun);
        cy_text_add_chars(text, table->rows.chars, table->rows.length);
        cy_text_add(text, "},\n");
    }
    cy_table_free(text->heap, &table->indices);
    cy_text_free(&table->rows);
}

static void add_program(const cy_project *project, const char *symbol, cy_text *text) {
    cy_export_table empty = {.rows.heap = text->heap};
    cy_exporter exporter = {project, text->heap, empty, empty, empty, empty, empty};
    fill_tables(&exporter);
    CY_LIST_FREE(text->heap, exporter.mentioned);
    cy_text_format(text, "\nextern const struct cy_program %s;\nconst struct cy_program %s = {\n", symbol,
                   symbol);
    cy_text_format(text, ".version = %d, .pointer_size = %zu,\n", CY_AOT_VERSION, sizeof(void *));
    add_table(text, "class", "classes", &exporter.classes);
    add_table(text, "type", "types", &exporter.types);
    add_table(text, "definition", "definitions", &exporter.definitions);
    add_table(text, "function", "functions", &exporter.functions);
    add_table(text, "site", "sites", &exporter.sites);
    cy_text_add(text, "};\n");
}

bool cy_project_export_c(const cy_project *project, const char *symbol, cy_text *text) {
    cy_text_format(
        text,
        "// Written by `cyano build`. Compile it as C11, link Cyanotype's runtime library, and call\n"
        "//\n//     extern const cy_program %s;\n//     cy_load_program(world, &%s);\n\n",
        symbol, symbol);
    cy_write_c_prelude(text);
    CY_EACH (const cy_asset, asset, project->classes) {
        const cy_c_source *source = asset->cls->code ? asset->cls->code->c_source : NULL;
        if (source)
            cy_text_add_chars(text, source->text, source->length);
    }
    cy_text_add_char(text, '\n');
    cy_text_add_chars(text, (const char *)TABLES, sizeof TABLES);
    add_program(project, symbol, text);
    return !text->heap->failed && !project->world->heap.failed;
}
