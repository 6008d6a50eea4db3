#include "types/function.h"

#include "types/definitions.h"

// Up to this many, a search is as quick as an index.
enum { FEW_PARAMETERS = 16 };

static uint32_t slot_size(const cy_field *parameter) {
    return cy_align_offset(parameter->flags & CY_FIELD_REFERENCE ? sizeof(void *) : parameter->type->size, 8);
}

void cy_function_lay_out(cy_function *function) {
    uint32_t size = 0;
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        function->parameters[i].offset = (int32_t)size;
        size += slot_size(&function->parameters[i]);
    }
    function->parameters_size = size;
}

static cy_key parameter_key(const char *name, bool output) {
    return cy_index_name(output ? CY_BY_OUTPUT_NAME : CY_BY_NAME, name);
}

const cy_field *cy_function_find_parameter(const cy_function *function, const char *name, bool output) {
    if (function->index.count)
        return cy_table_get(&function->index, parameter_key(name, output));
    uint32_t end = output ? function->parameter_count : function->input_count;
    for (uint32_t i = output ? function->input_count : 0; i < end; i++)
        if (cy_equal_folded(function->parameters[i].name, name))
            return &function->parameters[i];
    return NULL;
}

static void write_parameters(cy_text *text, const cy_function *function, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        const cy_field *parameter = &function->parameters[i];
        cy_text_format(text, "%s%s%s %s", i > first ? ", " : "", parameter->type->name,
                       parameter->flags & CY_FIELD_REFERENCE ? "&" : "", parameter->name);
    }
}

void cy_function_write_signature(cy_text *text, const cy_function *function) {
    cy_text_format(text, "%s(", function->name);
    write_parameters(text, function, 0, function->input_count);
    cy_text_add(text, function->parameter_count > function->input_count ? ") -> " : ")");
    write_parameters(text, function, function->input_count, function->parameter_count);
}

static bool copy_parameters(cy_arena *arena, cy_function *function, const cy_field *from, cy_text *problem) {
    uint32_t size = 0;
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        cy_field *parameter = &function->parameters[i];
        bool output = i >= function->input_count;
        if (!cy_field_copy(arena, parameter, &from[i], (cy_field_owner){"parameter", function->name},
                           problem))
            return false;
        if (output)
            parameter->flags = (parameter->flags | CY_FIELD_OUTPUT) & ~(uint32_t)CY_FIELD_REFERENCE;
        if (cy_type_ref_has_wildcard(&parameter->type->ref))
            function->flags |= CY_FUNCTION_GENERIC;
        size += slot_size(parameter);
        if (size > CY_MAX_LAYOUT_SIZE)
            return cy_refuse(problem, "the parameters of %s are larger than the limit of %d MiB",
                             function->name, CY_MAX_LAYOUT_SIZE >> 20);
        if (function->parameter_count > FEW_PARAMETERS &&
            !cy_index_offer(&arena->heap, &function->index, parameter_key(parameter->name, output),
                            parameter))
            return cy_refuse_for_memory(problem);
    }
    return true;
}

cy_function *cy_function_copy(cy_arena *arena, const cy_function *from, cy_text *problem) {
    if (!from->name) {
        cy_refuse(problem, "a function has no name");
        return NULL;
    }
    cy_function *function = CY_NEW(arena, cy_function);
    if (function) {
        *function = *from;
        function->entry = (cy_entry){0};
        function->index = (cy_table){0};
        function->name = cy_arena_string(arena, from->name);
        function->id = from->id ? cy_arena_string(arena, from->id) : function->name;
        function->parameters = CY_NEW_ARRAY(arena, cy_field, from->parameter_count);
    }
    if (!function || !function->name || !function->id || !function->parameters) {
        cy_refuse_for_memory(problem);
        return NULL;
    }
    function->key = cy_key_of(function->id);
    if (!copy_parameters(arena, function, from->parameters, problem))
        return NULL;
    cy_function_lay_out(function);
    return function;
}
