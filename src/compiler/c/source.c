// One class's text: its types, its declarations, its routines and the table of their entries.
#include "compiler/c/generator.h"
#include "compiler/c/text.h"
#include "runtime/aot_prelude.h"

#include <inttypes.h>

static void forget_unit(cy_c_generator *g) {
    g->arena.heap.failed |= g->scratch.heap.failed;
    cy_arena_free(&g->scratch);
    g->variables.items = g->copied.items = NULL;
    g->variables.count = g->variables.capacity = g->copied.count = g->copied.capacity = 0;
    g->parameters = (cy_table){0};
    g->frame_size = 0;
}

static void declare_routines(cy_c_generator *g, cy_c_routine *routines) {
    g->out = &g->declarations;
    CY_EACH (cy_unit, unit, g->module->units) {
        cy_c_routine *routine = &routines[unit_index];
        *routine =
            (cy_c_routine){unit, cy_c_file_name(g, 'f', unit_index, unit->name), cy_c_choose_style(unit)};
        if (routine->style != CY_C_TYPED)
            continue;
        cy_table_put(&g->arena.heap, &g->typed_routines, cy_key_of_pointer(cy_c_function_of(unit, 0)),
                     routine);
        cy_c_declare_typed(g, routine);
    }
}

static void define_class(cy_c_generator *g, const cy_c_routine *routines) {
    cy_c_source *source = g->source;
    bool has_entries = g->module->units.count > 0;
    if (has_entries)
        cy_c_line(g, "static cy_aot_entry *const entries_%s[] = {", g->suffix);
    CY_EACH (cy_unit, unit, g->module->units) {
        for (uint32_t i = 0; i < unit->entries.count; i++) {
            const cy_unit_entry *entry = &unit->entries.items[i];
            (void)CY_PUSH(&g->module->code->arena.heap, source->entries,
                          entry->function ? &entry->function->entry : &entry->resume->entry);
            cy_c_line(g, "%s_%u,", routines[unit_index].name, (unsigned)i);
        }
    }
    if (has_entries)
        cy_c_line(g, "};\n");
    cy_c_line(g, "static const cy_aot_class %s = {%d, %u, %u, %s};\n", source->symbol, CY_AOT_VERSION,
              (unsigned)source->entries.count, (unsigned)source->links.count,
              has_entries ? cy_c_format(g, "entries_%s", g->suffix) : "NULL");
}

static void generate(cy_c_generator *g) {
    cy_class_code *code = g->module->code;
    cy_c_routine *routines = CY_NEW_ARRAY(&g->arena, cy_c_routine, g->module->units.count + 1);
    g->suffix = cy_arena_format(&g->arena, "%016" PRIx64, cy_key_of(code->cls->name));
    if (!cy_c_has_memory(g))
        return;
    g->source->symbol = cy_arena_string(&code->arena, cy_c_file_name(g, 'b', 0, code->cls->name));
    cy_c_add_comment(&g->types, code->cls->name);
    cy_text_add(&g->types, "\n\n");
    declare_routines(g, routines);
    g->out = &g->definitions;
    for (uint32_t i = 0; i < g->module->units.count && cy_c_has_memory(g); i++) {
        cy_c_define_routine(g, &routines[i]);
        forget_unit(g);
    }
    if (!cy_c_has_memory(g))
        return;
    define_class(g, routines);
    cy_text_add_chars(&g->types, cy_text_string(&g->declarations), g->declarations.length);
    cy_text_add_chars(&g->types, cy_text_string(&g->definitions), g->definitions.length);
    g->source->text = cy_arena_chars(&code->arena, cy_text_string(&g->types), g->types.length);
    g->source->length = g->types.length;
}

bool cy_generate_c(cy_module *module) {
    cy_c_generator g = {.module = module, .source = CY_NEW(&module->code->arena, cy_c_source)};
    cy_arena_init(&g.arena, module->arena.parent);
    cy_arena_init(&g.scratch, module->arena.parent);
    g.types.heap = g.declarations.heap = g.definitions.heap = &g.arena.heap;
    generate(&g);
    bool is_done = cy_c_has_memory(&g);
    cy_arena_free(&g.scratch);
    cy_arena_free(&g.arena);
    module->code->c_source = is_done ? g.source : NULL;
    return is_done;
}
