// Reading structs and containers. The type leads, so recursion goes no deeper than types nest.
#include "types/calendar.h"
#include "types/core_structs.h"
#include "types/literal_reader.h"

static bool read_value(cy_literal_reader *reader, const cy_type *type, cy_span span, void *value);

static bool read_member(cy_literal_reader *reader, const cy_field *member, cy_span span, void *value) {
    return read_value(reader, member->type, span, (char *)value + member->offset) ||
           cy_refuse(reader->problem, ", in member %.*s", (int)cy_member_label_length(member->name),
                     member->name);
}

static bool has_key(cy_span item) {
    return cy_span_find(item, '=') < item.length;
}

static bool read_keyed(cy_literal_reader *reader, const cy_type *type, cy_span item, void *value) {
    if (!has_key(item))
        return !item.length || type->origin == CY_ORIGIN_INFERRED ||
               cy_literal_refuse(reader, item, "needs the name of a member of %s, as in Name=value",
                                 type->name);
    cy_span key = cy_span_take(&item, '=');
    const char *name = cy_literal_word(reader, key);
    if (!name)
        return false;
    const cy_field *member = cy_type_find_member(type, NULL, name);
    // A Rotator prints as P=0 Y=0 R=0.
    for (uint32_t i = 0;
         !member && key.length == 1 && cy_equal(type->name, "Rotator") && i < type->member_count; i++)
        if (cy_fold(type->members[i].name[0]) == cy_fold(name[0]))
            member = &type->members[i];
    if (member)
        return read_member(reader, member, item, value);
    if (type->origin == CY_ORIGIN_INFERRED)
        return true;
    cy_literal_refuse(reader, key, "is not a member of %s", type->name);
    return cy_literal_list_choices(reader, type, name);
}

static bool read_in_order(cy_literal_reader *reader, const cy_type *type, cy_span items, char separator,
                          void *value) {
    size_t count = 0;
    for (cy_span rest = items; rest.length; count++)
        cy_span_take(&rest, separator);
    if (count != type->member_count) {
        cy_literal_refuse(reader, items, "is not one value for each member of %s", type->name);
        return cy_literal_list_choices(reader, type, NULL);
    }
    for (size_t i = 0; i < count; i++)
        if (!read_member(reader, &type->members[i], cy_span_take(&items, separator), value))
            return false;
    return true;
}

// x,y,z|pitch,yaw,roll|sx,sy,sz
static bool read_transform(cy_literal_reader *reader, cy_span span, cy_transform *transform) {
    cy_span rest = span, location = cy_span_take(&rest, '|'), rotation = cy_span_take(&rest, '|');
    if (!rest.length || cy_span_find(rest, '|') < rest.length)
        return cy_literal_refuse(reader, span, "is not a Transform: write x,y,z|pitch,yaw,roll|sx,sy,sz");
    const cy_type *vector = cy_registry_find_type(reader->registry, "Vector");
    cy_rotator rotator = {0};
    bool ok = read_value(reader, vector, location, &transform->translation) &&
              read_value(reader, cy_registry_find_type(reader->registry, "Rotator"), rotation, &rotator) &&
              read_value(reader, vector, rest, &transform->scale);
    transform->rotation = cy_quat_from_rotator(rotator);
    return ok;
}

// As in `X=1 Y=2 Z=3`, which is how vectors print.
static bool is_spaced(const cy_type *type, cy_span span) {
    size_t equals = cy_span_find(span, '=');
    if (equals && equals + 1 < span.length &&
        (span.chars[equals - 1] == ' ' || span.chars[equals + 1] == ' '))
        return false;
    return type->origin == CY_ORIGIN_NATIVE && type->is_plain && type->member_count > 1 &&
           cy_span_find(span, ',') == span.length;
}

// Unreal leaves the current seed out, or writes it unsigned.
static bool read_stream(cy_literal_reader *reader, const cy_type *type, cy_span span,
                        cy_random_stream *stream) {
    int64_t seed = INT64_MIN;
    bool ok = true;
    while (ok && span.length) {
        cy_span item = cy_span_take(&span, ','), rest = item;
        ok = cy_span_is_folded(cy_span_take(&rest, '='), "Seed")
                 ? read_value(reader, cy_type_of_kind(CY_KIND_INT64), rest, &seed)
                 : read_keyed(reader, type, item, stream);
    }
    stream->seed = seed == INT64_MIN ? stream->initial_seed : (int32_t)(uint32_t)seed;
    return ok;
}

static bool read_struct(cy_literal_reader *reader, const cy_type *type, cy_span span, void *value) {
    cy_span_unwrap(&span);
    bool is_inferred = type->origin == CY_ORIGIN_INFERRED;
    if (cy_equal(type->name, "Transform") && cy_span_find(span, '|') < span.length)
        return read_transform(reader, span, value);
    if (cy_equal(type->name, "RandomStream") && has_key(span))
        return read_stream(reader, type, span, value);
    if (cy_equal(type->name, "DateTime") && span.length && !has_key(span))
        return cy_date_time_parse(span.chars, span.length, value) ||
               cy_literal_refuse(reader, span, "is not a DateTime: write 2024.02.29-13.05.00");
    if (cy_equal(type->name, "Timespan") && span.length && !has_key(span))
        return cy_timespan_parse(span.chars, span.length, value) ||
               cy_literal_refuse(reader, span, "is not a Timespan: write days.hours:minutes:seconds");
    char separator = is_spaced(type, span) ? ' ' : ',';
    // Nobody knows the order of an inferred struct's members.
    if (span.length && !has_key(span))
        return is_inferred || read_in_order(reader, type, span, separator, value);
    bool ok = true;
    reader->inferred += is_inferred;
    while (ok && span.length)
        ok = read_keyed(reader, type, cy_span_take(&span, separator), value);
    reader->inferred -= is_inferred;
    return ok;
}

static bool read_array_item(cy_literal_reader *reader, const cy_type *item, cy_span span, cy_array *array) {
    if (!cy_array_resize(reader->heap, item, array, (int64_t)array->count + 1))
        return cy_refuse_for_memory(reader->problem);
    return read_value(reader, item, span, cy_array_at(array, item, array->count - 1));
}

static bool read_map_item(cy_literal_reader *reader, const cy_type *type, cy_span span, cy_map **map) {
    cy_span key_span = span, rest = span, value_span = span;
    if (type->value && has_key(span)) {
        key_span = cy_span_take(&value_span, '=');
    } else if (type->value) {
        bool is_pair = cy_span_unwrap(&rest) && cy_span_find(rest, ',') < rest.length;
        key_span = cy_span_take(&rest, ',');
        value_span = cy_span_take(&rest, ',');
        if (!is_pair || rest.length)
            return cy_literal_refuse(reader, span, "is not a pair: write (key,value)");
    }
    // Arrays of one give the key and value a place while they are read.
    cy_array key = {0}, value = {0};
    bool ok = read_array_item(reader, type->item, key_span, &key) &&
              (!type->value || read_array_item(reader, type->value, value_span, &value)) &&
              (cy_map_put(reader->heap, type, map, key.items, value.items) ||
               cy_refuse_for_memory(reader->problem));
    cy_array_free(reader->heap, type->item, &key);
    if (type->value)
        cy_array_free(reader->heap, type->value, &value);
    return ok;
}

static bool read_container(cy_literal_reader *reader, const cy_type *type, cy_span span, void *value) {
    if (!cy_span_unwrap(&span))
        return cy_literal_refuse(reader, span, "is not a list: write %s for %s",
                                 type->value ? "((key,value),(key,value))" : "(a,b,c)", type->name);
    cy_value_destroy(reader->heap, type, value);
    for (size_t index = 0; span.length; index++) {
        cy_span item = cy_span_take(&span, ',');
        if (!(type->kind == CY_KIND_ARRAY ? read_array_item(reader, type->item, item, value)
                                          : read_map_item(reader, type, item, value)))
            return cy_refuse(reader->problem, ", at index %zu", index);
    }
    return true;
}

static bool read_unquoted(cy_literal_reader *reader, const cy_type *type, cy_span span, void *value) {
    bool has_parts = type->kind == CY_KIND_STRUCT || type->item;
    if (!span.length || (has_parts && cy_span_is_folded(span, "None")))
        return cy_value_reset(reader->heap, type, value) || cy_refuse_for_memory(reader->problem);
    if (!has_parts)
        return cy_literal_read_scalar(reader, type, span, value);
    const char *fault = cy_span_fault(span);
    if (fault)
        return cy_literal_refuse(reader, span, "has %s", fault);
    return type->item ? read_container(reader, type, span, value) : read_struct(reader, type, span, value);
}

// Members that the span leaves out keep the value that they have.
static bool read_value(cy_literal_reader *reader, const cy_type *type, cy_span span, void *value) {
    if (cy_type_is_string(type))
        return cy_literal_read_string(reader, type, span, value);
    if (!cy_span_is_quoted(span))
        return read_unquoted(reader, type, span, value);
    cy_text text = {.heap = reader->heap};
    bool ok = cy_text_add_unquoted(&text, span) || cy_refuse_for_memory(reader->problem);
    cy_span inside = cy_span_of(text.chars);
    bool is_name = type->kind == CY_KIND_ENUM || type->kind == CY_KIND_CLASS;
    ok = ok && read_unquoted(reader, type, is_name ? inside : cy_span_trim(inside), value);
    cy_text_free(&text);
    return ok;
}

bool cy_value_parse(cy_registry *registry, const cy_type *type, const char *literal, void *value,
                    cy_text *problem) {
    cy_literal_reader reader = {registry, registry->heap, problem, {.heap = registry->heap}};
    cy_span span = cy_span_of(literal);
    if (cy_type_is_string(type))
        return cy_literal_set_string(&reader, type, span, value);
    // An enumerator's or a class's own spaces are part of its name.
    if (!cy_type_find_enumerator(type, literal) &&
        !(type->kind == CY_KIND_CLASS && cy_registry_find_class(registry, literal)))
        span = cy_span_trim(span);
    bool ok = (cy_value_reset(reader.heap, type, value) || cy_refuse_for_memory(problem)) &&
              read_value(&reader, type, span, value);
    cy_text_free(&reader.word);
    return ok;
}
