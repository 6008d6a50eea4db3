#include "project/native/batch.h"

#include "compiler/c/source.h"
#include "project/platform_process.h"
#include "runtime/aot.h"

#define TABLE "cyanotype_classes"

typedef struct loaded_library {
    cy_heap *heap;
    void *handle;
    uint32_t users;
} loaded_library;

cy_batch cy_batch_gather(const cy_project *project, cy_arena *arena) {
    cy_batch batch = {0};
    CY_EACH (const cy_asset, asset, project->classes) {
        cy_class_code *code = asset->cls->code;
        if (code && code->c_source && code->c_source->entries.count && !code->release_aot)
            (void)CY_PUSH(&arena->heap, batch, code);
    }
    return batch;
}

void cy_batch_write(const cy_batch *batch, cy_text *source) {
    cy_write_c_prelude(source);
    CY_EACH (const cy_class_code, code, *batch)
        cy_text_add_chars(source, code->c_source->text, code->c_source->length);
    cy_text_add(source, "\n#ifdef _WIN32\n__declspec(dllexport)\n#else\n"
                        "__attribute__((visibility(\"default\")))\n#endif\n"
                        "const cy_aot_class *const " TABLE "[] = {\n");
    CY_EACH (const cy_class_code, code, *batch)
        cy_text_format(source, "    &%s,\n", code->c_source->symbol);
    cy_text_add(source, "};\n");
}

static void release(void *owner) {
    loaded_library *library = owner;
    if (--library->users)
        return;
    if (library->handle)
        cy_platform_close_library(library->handle);
    cy_free(library->heap, library, sizeof *library);
}

static bool attach(cy_class_code *code, const cy_aot_class *generated, loaded_library *library,
                   cy_arena *arena) {
    const cy_c_source *source = code->c_source;
    const void **links = CY_NEW_ARRAY(arena, const void *, source->links.count + 1);
    for (uint32_t i = 0; links && i < source->links.count; i++)
        links[i] = source->links.items[i].target;
    if (!links || !cy_aot_attach(code, generated, source->entries.items, links))
        return false;
    code->release_aot = release;
    code->aot_owner = library;
    library->users++;
    return true;
}

bool cy_batch_attach(const cy_batch *batch, const char *path, cy_arena *arena, cy_text *problem) {
    loaded_library *library = cy_alloc(arena->parent, sizeof *library);
    if (!library)
        return false;
    cy_text reason = {.heap = &arena->heap};
    *library = (loaded_library){arena->parent, cy_platform_open_library(path, &reason), 1};
    const cy_aot_class *const *table =
        library->handle ? cy_platform_find_symbol(library->handle, TABLE) : NULL;
    if (!table)
        cy_text_format(problem, "what the C compiler made cannot be loaded: %s",
                       library->handle ? "it does not export " TABLE : cy_text_string(&reason));
    bool is_attached = table != NULL;
    CY_EACH (cy_class_code, code, *batch)
        is_attached = is_attached && attach(code, table[code_index], library, arena);
    release(library);
    return is_attached;
}
