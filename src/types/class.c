#include "types/class.h"

#include "types/index.h"

bool cy_class_is_a(const cy_class *cls, const cy_class *wanted) {
    if (cy_class_extends(cls, wanted))
        return true;
    for (uint32_t i = 0; i < cls->shape.interface_count; i++)
        if (cy_class_extends(cls->shape.interfaces[i], wanted))
            return true;
    return false;
}

const cy_field *cy_class_find_variable(const cy_class *cls, const char *id, const char *name) {
    const cy_table *index = &cls->shape.index;
    const cy_field *variable = id ? cy_class_variable_of(cls, cy_key_of(id)) : NULL;
    if (variable || !name)
        return variable;
    variable = cy_table_get(index, cy_index_name(CY_BY_NAME, name));
    return variable ? variable : cy_table_get(index, cy_index_name(CY_BY_FORMER_NAME, name));
}

const cy_function *cy_class_find_function(const cy_class *cls, const char *id, const char *name) {
    const cy_function *function = id ? cy_class_function_of(cls, cy_key_of(id)) : NULL;
    return function || !name ? function
                             : cy_table_get(&cls->shape.index, cy_index_name(CY_BY_FUNCTION_NAME, name));
}

const cy_field *cy_class_variable_of(const cy_class *cls, cy_key key) {
    return cy_table_get(&cls->shape.index, cy_index_key(CY_BY_KEY, key));
}

const cy_function *cy_class_function_of(const cy_class *cls, cy_key key) {
    const cy_function *function = cy_table_get(&cls->shape.index, cy_index_key(CY_BY_FUNCTION_KEY, key));
    return function ? cls->shape.methods[function->slot] : NULL;
}

const cy_class *cy_class_variable_owner(const cy_class *cls, const cy_field *variable) {
    while (cls->shape.parent && (uint32_t)variable->offset < cls->shape.parent->shape.variables_size)
        cls = cls->shape.parent;
    return cls;
}
