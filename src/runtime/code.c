#include "runtime/code.h"

#include "types/value.h"

#include <stdlib.h>

uint32_t cy_class_state_size(const cy_class *cls) {
    while (cls && !cls->code)
        cls = cls->shape.parent;
    return cls ? cls->code->state_size : 0;
}

cy_class_code *cy_class_code_create(cy_heap *heap, cy_class *cls) {
    cy_class_code *code = cy_alloc_zeroed(heap, sizeof *code);
    if (!code)
        return NULL;
    cy_arena_init(&code->arena, heap);
    code->cls = cls;
    code->state_size = cy_class_state_size(cls->shape.parent);
    return code;
}

void cy_class_code_destroy(cy_class_code *code) {
    if (!code)
        return;
    if (code->release_aot)
        code->release_aot(code->aot_owner);
    cy_heap *heap = code->arena.parent;
    for (uint32_t i = 0; i < code->constants.count; i++)
        cy_value_destroy(heap, code->constants.items[i].type, code->constants.items[i].value);
    cy_arena_free(&code->arena);
    cy_free(heap, code, sizeof *code);
}

// Whoever builds the code checks its arena once, at the end.
static void *fail(cy_class_code *code) {
    code->arena.heap.failed = true;
    return NULL;
}

void *cy_class_code_add_constant(cy_class_code *code, const cy_type *type) {
    void *value = cy_arena_alloc(&code->arena, 1, type->size);
    if (!value)
        return NULL;
    if (!type->is_plain && !CY_PUSH(&code->arena.heap, code->constants, (cy_constant){type, value}))
        return NULL;
    return cy_value_init(code->arena.parent, type, value) ? value : fail(code);
}

const cy_field *cy_class_code_add_state(cy_class_code *code, cy_key key, const char *name,
                                        const cy_type *type) {
    uint64_t state_size = code->state_size + ((uint64_t)type->size + 7) / 8 * 8;
    if (state_size > INT32_MAX)
        return fail(code);
    cy_field *field = CY_NEW(&code->arena, cy_field);
    if (!field || !CY_PUSH(&code->arena.heap, code->state, field))
        return NULL;
    name = cy_arena_string(&code->arena, name);
    *field = (cy_field){.id = name, .name = name, .type = type, .key = key, .offset = -(int32_t)state_size};
    code->state_size = (uint32_t)state_size;
    return field;
}

static int compare_resume_points(const void *a, const void *b) {
    cy_key left = (*(cy_resume_point *const *)a)->key, right = (*(cy_resume_point *const *)b)->key;
    return (left > right) - (left < right);
}

cy_class_code *cy_class_code_install(cy_class_code *code) {
    cy_class *cls = code->cls;
    for (uint32_t i = 0; i < cls->shape.function_count; i++)
        cls->shape.functions[i]->entry = (cy_entry){0};
    CY_EACH (cy_compiled_function, compiled, code->functions)
        compiled->function->entry = compiled->entry;
    CY_EACH (cy_resume_point, point, code->resume_points)
        point->cls = cls;
    if (code->resume_points.count)
        qsort(code->resume_points.items, code->resume_points.count, sizeof(cy_resume_point *),
              compare_resume_points);
    cy_class_code *former = cls->code;
    cls->code = code;
    return former;
}

const cy_resume_point *cy_class_find_resume_point(const cy_class *cls, cy_key key) {
    if (!cls->code || !cls->code->resume_points.count)
        return NULL;
    const cy_resume_point *wanted = &(cy_resume_point){.key = key};
    cy_resume_point **found = bsearch(&wanted, cls->code->resume_points.items, cls->code->resume_points.count,
                                      sizeof wanted, compare_resume_points);
    return found ? *found : NULL;
}
