#include "embed/host_reader.h"

#include "types/index.h"
#include "types/literal.h"
#include "types/signature.h"

bool cy_host_refuse(const cy_host_reader *reader, const char *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    cy_text_vformat(reader->problem, format, arguments);
    va_end(arguments);
    cy_text_format(reader->problem, ", at column %u of \"%s\"", (unsigned)(at - reader->text) + 1,
                   reader->text);
    return false;
}

bool cy_host_check_text(const cy_host_reader *reader) {
    cy_span whole = cy_span_of(reader->text);
    size_t valid = cy_utf8_valid_length(whole.chars, whole.length);
    if (valid < whole.length) {
        cy_text_format(reader->problem, "the text is not UTF-8, at column %u", (unsigned)valid + 1);
        return false;
    }
    const char *fault = cy_span_fault(whole);
    return !fault || cy_host_refuse(reader, whole.chars + whole.length, "it has %s", fault);
}

bool cy_host_take_word(cy_span *rest, const char *word) {
    size_t length = strlen(word);
    if (rest->length <= length || rest->chars[length] != ' ' ||
        !cy_span_is(cy_span_before(*rest, length), word))
        return false;
    *rest = cy_span_trim(cy_span_from(*rest, length));
    return true;
}

// Every node that uses a name works through it again.
static bool check_length(const cy_host_reader *reader, cy_span name) {
    enum { LONGEST = 4096 };
    return name.length <= LONGEST ||
           cy_host_refuse(reader, name.chars, "a name is past the limit of %d bytes", LONGEST);
}

bool cy_host_read_name(const cy_host_reader *reader, cy_span span, const char **name) {
    if (!check_length(reader, span))
        return false;
    for (size_t i = 0; !cy_span_is_quoted(span) && i < span.length; i++)
        if (strchr("\"()<>&*;=,", span.chars[i]))
            return cy_host_refuse(reader, span.chars + i, "'%c' is not expected in a name", span.chars[i]);
    cy_text text = {.heap = &reader->arena->heap};
    if (!cy_text_add_unquoted(&text, span))
        return false;
    *name = cy_text_string(&text);
    return text.length || cy_host_refuse(reader, span.chars, "a name is missing");
}

// One whose type is not known yet is checked when a node uses it.
static bool check_default(const cy_host_reader *reader, const cy_offered_field *field, const char *at) {
    const cy_type *type = cy_registry_resolve(reader->registry, field->type);
    void *value = type ? cy_arena_alloc(reader->arena, 1, type->size) : NULL;
    if (!value)
        return !type;
    bool fits = cy_value_parse(reader->registry, type, field->literal, value, reader->problem);
    cy_value_destroy(cy_registry_heap(reader->registry), type, value);
    return fits || cy_host_refuse(reader, at, ", in the default of %s", field->name);
}

static bool read_field(const cy_host_reader *reader, cy_span span, bool is_output, cy_offered_field *field) {
    const char *at = span.chars;
    cy_span type = cy_signature_take_type(&span);
    if (!check_length(reader, type))
        return false;
    *field = (cy_offered_field){"ReturnValue", NULL,
                                cy_type_ref_parse(reader->arena, type.chars, type.length), at};
    if (!field->type || cy_type_ref_has_wildcard(field->type))
        return cy_host_refuse(reader, at, "a type is expected");
    bool is_exec = field->type->item.kind == CY_KIND_EXEC || field->type->value.kind == CY_KIND_EXEC;
    if (is_exec && (!is_output || field->type->container != CY_SINGLE))
        return cy_host_refuse(reader, at, "only an output can be exec");
    bool has_default = cy_span_find(span, '=') < span.length;
    cy_span name = cy_span_take(&span, '=');
    if ((name.length || !is_output || is_exec) && !cy_host_read_name(reader, name, &field->name))
        return false;
    if (!has_default)
        return true;
    if (is_output || !span.length)
        return cy_host_refuse(reader, span.chars,
                              is_output ? "an output has no default" : "a value is missing");
    cy_text literal = {.heap = &reader->arena->heap};
    bool has_memory = cy_text_add_unquoted(&literal, span);
    field->literal = cy_text_string(&literal);
    return has_memory && check_default(reader, field, span.chars);
}

bool cy_host_read_field(const cy_host_reader *reader, cy_span span, cy_offered_field *field) {
    return read_field(reader, span, false, field);
}

// The comma in Map<K, V> does not end a field.
static cy_span take_field(cy_span *rest) {
    cy_span after = *rest;
    const char *start = rest->chars;
    cy_signature_take_type(&after);
    cy_span tail = cy_span_take(&after, ',');
    *rest = after;
    return cy_span_trim((cy_span){start, (size_t)(tail.chars + tail.length - start)});
}

static bool read_fields(const cy_host_reader *reader, cy_span rest, bool are_outputs, cy_offer *offer) {
    cy_heap *heap = &reader->arena->heap;
    cy_table names = {0};
    rest = cy_span_trim(rest);
    if (rest.length && rest.chars[rest.length - 1] == ',')
        return cy_host_refuse(reader, rest.chars + rest.length, "a type is expected");
    while (rest.length) {
        cy_offered_field field;
        if (!read_field(reader, take_field(&rest), are_outputs, &field))
            return false;
        cy_key key = cy_index_name(CY_BY_NAME, field.name);
        if (cy_table_get(&names, key))
            return cy_host_refuse(reader, field.at, "there is already a pin named %s", field.name);
        cy_offered_fields *list = field.type->item.kind == CY_KIND_EXEC ? &offer->exits
                                  : are_outputs                         ? &offer->outputs
                                                                        : &offer->inputs;
        if (!cy_table_put(heap, &names, key, field.name) || !CY_PUSH(heap, *list, field))
            return false;
    }
    cy_table_free(heap, &names);
    return true;
}

bool cy_host_read_signature(const cy_host_reader *reader, cy_span span, cy_offer *offer) {
    size_t open = cy_span_quoted_length(span);
    while (open < span.length && span.chars[open] != '(')
        open++;
    if (open == span.length)
        return cy_host_refuse(reader, span.chars + open, "'(' is expected");
    cy_span rest = cy_span_from(span, open);
    cy_span inputs = cy_span_trim(cy_span_before(rest, cy_span_find(rest, '-')));
    cy_span outputs = cy_span_trim(cy_span_from(rest, inputs.length));
    if (!cy_span_unwrap(&inputs) || (outputs.length && (outputs.length < 2 || outputs.chars[1] != '>')))
        return cy_host_refuse(reader, rest.chars, "only '->' and the outputs may follow the inputs");
    if (outputs.length == 2)
        return cy_host_refuse(reader, outputs.chars + 2, "a type is expected");
    return cy_host_read_name(reader, cy_span_trim(cy_span_before(span, open)), &offer->name) &&
           read_fields(reader, inputs, false, offer) &&
           read_fields(reader, cy_span_from(outputs, 2), true, offer);
}

static uint32_t take_flag(cy_span *rest) {
    return cy_host_take_word(rest, "pure")     ? CY_FUNCTION_PURE
           : cy_host_take_word(rest, "latent") ? CY_FUNCTION_LATENT
           : cy_host_take_word(rest, "method") ? CY_FUNCTION_METHOD
                                               : 0;
}

bool cy_host_read_function(const cy_host_reader *reader, cy_offer *offer) {
    cy_span rest = cy_span_trim(cy_span_of(reader->text));
    *offer = (cy_offer){.declaration = reader->text};
    for (uint32_t flag; (flag = take_flag(&rest));)
        offer->flags |= flag;
    if (!cy_host_check_text(reader) || !cy_host_read_signature(reader, rest, offer))
        return false;
    const char *dot = strchr(offer->name, '.');
    if (!dot || dot == offer->name || !dot[1])
        return cy_host_refuse(reader, rest.chars, "the name needs an owner, as in Game.AddScore");
    if (rest.chars[0] != '"' && memchr(offer->name, ' ', (size_t)(dot - offer->name)))
        return cy_host_refuse(reader, rest.chars, "only pure, latent and method may come before the name");
    if (offer->flags & CY_FUNCTION_PURE &&
        (offer->flags & CY_FUNCTION_LATENT || offer->exits.count || !offer->outputs.count))
        return cy_host_refuse(reader, reader->text,
                              "a pure function has data outputs, no execution outputs, and is not latent");
    offer->owner = cy_arena_chars(reader->arena, offer->name, (size_t)(dot - offer->name));
    offer->name = dot + 1;
    offer->key = cy_offer_key(offer->owner, offer->name);
    return offer->owner != NULL;
}
