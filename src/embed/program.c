// cy_load_program: one change to the registry, which is committed or taken back whole.
#include "embed/embed.h"
#include "embed/program_loader.h"
#include "runtime/aot.h"
#include "types/definitions.h"

// Of all the programs in one world.
typedef struct programs {
    CY_LIST(cy_arena *) arenas;
    cy_table built;
} programs;

static void free_programs(cy_world *world, void *data) {
    programs *all = data;
    CY_EACH (cy_arena, arena, all->arenas)
        cy_definition_arena_free(arena);
    CY_LIST_FREE(&world->heap, all->arenas);
    cy_table_free(&world->heap, &all->built);
    cy_free(&world->heap, all, sizeof *all);
}

static programs *programs_of(cy_world *world) {
    cy_attachment *attachment = &world->embedding->programs;
    if (!attachment->data && (attachment->data = cy_alloc_zeroed(&world->heap, sizeof(programs))) != NULL)
        attachment->free = free_programs;
    return attachment->data;
}

bool cy_is_built(const cy_world *world, const void *type_or_class) {
    const programs *all = world->embedding ? world->embedding->programs.data : NULL;
    return all && cy_table_get(&all->built, cy_key_of_pointer(type_or_class));
}

bool cy_program_refuse(cy_program_loader *loader, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    cy_text_vformat(&loader->problem, format, arguments);
    va_end(arguments);
    loader->code = code;
    return false;
}

static bool build(cy_program_loader *loader) {
    const cy_program *program = loader->program;
    loader->types = CY_NEW_ARRAY(&loader->scratch, const cy_type *, program->type_count);
    loader->classes = CY_NEW_ARRAY(&loader->scratch, cy_class *, program->class_count);
    loader->functions = CY_NEW_ARRAY(&loader->scratch, const cy_function *, program->function_count);
    bool ok = !loader->world->heap.failed && cy_program_declare(loader) && cy_program_link_functions(loader);
    for (uint32_t i = 0; ok && i < program->definition_count; i++)
        ok = !program->definitions[i].code || cy_program_install(loader, &program->definitions[i]);
    return ok;
}

// Graphs that were loaded earlier may have objects of a class that was only a name until now.
static bool move_objects(cy_program_loader *loader, cy_change *change) {
    cy_diagnostics diagnostics;
    cy_diagnostics_init(&diagnostics, &loader->scratch.heap);
    cy_upgrade *upgrade = cy_upgrade_prepare(loader->world, change, loader->installed.items,
                                             loader->installed.count, &diagnostics);
    if (upgrade)
        cy_upgrade_commit(upgrade);
    else if (diagnostics.list.count)
        cy_program_refuse(loader, diagnostics.list.items[0]->code, "%s", diagnostics.list.items[0]->message);
    return upgrade != NULL;
}

static void take_back(cy_program_loader *loader, programs *all, cy_change *change) {
    CY_EACH (const void, defined, loader->defined)
        cy_table_remove(&all->built, cy_key_of_pointer(defined));
    for (uint32_t i = 0; i < loader->installed.count; i++) {
        cy_class *cls = (cy_class *)loader->installed.items[i].cls;
        cy_class_code_destroy(cls->code);
        cls->code = NULL;
    }
    cy_change_roll_back(change);
    cy_definition_arena_free(loader->kept);
}

static bool load(cy_program_loader *loader, programs *all, cy_change *change) {
    cy_world *world = loader->world;
    loader->kept = cy_definition_arena(&world->heap);
    bool ok =
        loader->kept && CY_RESERVE(&world->heap, all->arenas, (size_t)all->arenas.count + 1) && build(loader);
    CY_EACH (const void, defined, loader->defined)
        ok = ok && cy_table_put(&world->heap, &all->built, cy_key_of_pointer(defined), defined);
    if (!ok || world->heap.failed || !move_objects(loader, change)) {
        take_back(loader, all, change);
        return false;
    }
    cy_change_commit(change);
    all->arenas.items[all->arenas.count++] = loader->kept;
    for (uint32_t i = 0; i < loader->program->type_count; i++)
        if (cy_is_built(world, loader->types[i]))
            ((cy_type *)loader->types[i])->is_replaceable = false;
    return true;
}

cy_status cy_load_program(cy_world *world, const cy_program *program) {
    if (!cy_embed_is_idle(world, __func__) || !cy_embed_is_given(world, __func__, "program", program))
        return CY_INVALID;
    if (program->version != CY_AOT_VERSION)
        return cy_embed_fail(world, CY_REFUSED, "wrong-version",
                             "cy_load_program: the program was built by another version: " CY_BUILD_AGAIN);
    if (program->pointer_size != sizeof(void *))
        return cy_embed_fail(world, CY_REFUSED, "wrong-layout",
                             "cy_load_program: the program was built for pointers of %u bytes",
                             (unsigned)program->pointer_size);
    world->heap.failed = false;
    programs *all = programs_of(world);
    if (!all)
        return cy_embed_out_of_memory(world);
    cy_change *change = cy_change_begin(world->registry, (cy_change_options){0});
    if (!change)
        return cy_embed_fail(world, CY_INVALID, "in-call", "cy_load_program: not allowed during a reload");
    cy_program_loader loader = {world, program, .problem.heap = &loader.scratch.heap,
                                .code = "bad-declaration"};
    cy_arena_init(&loader.scratch, &world->heap);
    cy_status status = CY_OK;
    if (!load(&loader, all, change))
        status = world->heap.failed ? cy_embed_out_of_memory(world)
                                    : cy_embed_fail(world, CY_REFUSED, loader.code, "cy_load_program: %s",
                                                    cy_text_string(&loader.problem));
    cy_arena_free(&loader.scratch);
    return status;
}
