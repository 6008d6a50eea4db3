// Reading the signature of a native function's row. function.h has the grammar.
#include "types/signature.h"

#include "types/definitions.h"

typedef CY_LIST(cy_field) field_list;

static size_t find_arrow(cy_span signature) {
    size_t at = cy_span_find(signature, '-');
    while (at < signature.length && signature.chars[at + 1] != '>')
        at += 1 + cy_span_find(cy_span_from(signature, at + 1), '-');
    return at;
}

cy_span cy_signature_take_type(cy_span *rest) {
    size_t end = 0;
    for (int depth = 0; end < rest->length; end++) {
        char c = rest->chars[end];
        if (!depth && (c == ' ' || c == '&' || c == ','))
            break;
        depth += (c == '<') - (c == '>');
    }
    cy_span type = cy_span_before(*rest, end);
    *rest = cy_span_trim(cy_span_from(*rest, end));
    return type;
}

static bool set_default(cy_arena *arena, cy_field *parameter, cy_span spelling) {
    if (cy_span_is(spelling, "self")) {
        parameter->flags |= CY_FIELD_DEFAULTS_TO_SELF;
        return true;
    }
    cy_text literal = {.heap = &arena->heap};
    bool ok = cy_text_add_unquoted(&literal, spelling);
    parameter->literal = cy_text_string(&literal);
    return ok;
}

static bool parse_parameters(cy_registry *registry, cy_arena *arena, cy_span rest, bool outputs,
                             field_list *list) {
    for (rest = cy_span_trim(rest); rest.length;) {
        cy_field parameter = {.type = cy_registry_read_type(registry, cy_signature_take_type(&rest))};
        if (rest.length && rest.chars[0] == '&') {
            parameter.flags = CY_FIELD_REFERENCE;
            rest = cy_span_from(rest, 1);
        }
        cy_span spelling = cy_span_take(&rest, ','), name = cy_span_take(&spelling, '=');
        if (name.length)
            parameter.name = cy_arena_chars(arena, name.chars, name.length);
        else if (outputs)
            parameter.name = "ReturnValue";
        if (!parameter.type || !parameter.name ||
            (spelling.length && !set_default(arena, &parameter, spelling)) ||
            !CY_PUSH(&arena->heap, *list, parameter))
            return false;
    }
    return true;
}

bool cy_signature_parse(cy_registry *registry, cy_arena *arena, const char *signature,
                        cy_function *function) {
    cy_span whole = cy_span_of(signature);
    size_t arrow = find_arrow(whole);
    field_list list = {0};
    if (cy_span_fault(whole) ||
        !parse_parameters(registry, arena, cy_span_before(whole, arrow), false, &list))
        return false;
    function->input_count = list.count;
    if (!parse_parameters(registry, arena, cy_span_from(whole, arrow + 2), true, &list))
        return false;
    function->parameters = list.items;
    function->parameter_count = list.count;
    return true;
}
