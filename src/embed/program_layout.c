#include "embed/program.h"

static cy_key join_fields(cy_key key, const cy_field *fields, uint32_t count) {
    key = cy_key_join(key, count);
    for (const cy_field *field = fields; count--; field++) {
        key = cy_key_join(cy_key_join(key, field->key), (uint32_t)field->offset);
        key = cy_key_join(cy_key_join(key, cy_key_of_name(field->type->name)), field->type->size);
    }
    return key;
}

uint64_t cy_layout_of_type(const cy_type *type) {
    cy_key key = cy_key_join(cy_key_join(type->kind, type->size), type->alignment);
    for (uint32_t i = 0; i < type->enumerator_count; i++)
        key = cy_key_join(cy_key_join(key, cy_key_of(type->enumerators[i].name)),
                          (uint32_t)type->enumerators[i].value);
    // The host's defaults may have been folded into the code. The program's own come with it.
    if (type->origin == CY_ORIGIN_NATIVE && type->is_plain && type->initial)
        key = cy_key_join(key, cy_key_of_bytes(type->initial, type->size));
    return join_fields(key, type->members, type->member_count);
}

uint64_t cy_layout_of_class(const cy_class *cls) {
    const cy_shape *shape = &cls->shape;
    cy_key key = cy_key_join(shape->kind, shape->variables_size);
    for (uint32_t i = 0; i < shape->depth; i++)
        key = cy_key_join(key, cy_key_of_name(shape->ancestors[i]->name));
    for (uint32_t i = 0; i < shape->method_count; i++) {
        const cy_function *method = shape->methods[i];
        key = cy_key_join(cy_key_join(key, method->key), method->flags);
        key = join_fields(key, method->parameters, method->parameter_count);
    }
    return join_fields(key, shape->variables, shape->variable_count);
}
