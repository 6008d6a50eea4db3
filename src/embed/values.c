// The host's values into typed places.
#include "embed/values.h"

#include "types/literal.h"
#include "types/suggestions.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct writer {
    cy_world *world;
    cy_heap *heap;
    cy_misfit *misfit;
} writer;

CY_PRINTF(2, 3) static cy_status refuse(const writer *w, const char *format, ...) {
    char why[sizeof w->misfit->why]; // An argument may be the old reason
    va_list arguments;
    va_start(arguments, format);
    cy_vformat_into(why, sizeof why, format, arguments);
    va_end(arguments);
    memcpy(w->misfit->why, why, strlen(why) + 1);
    return CY_INVALID;
}

static cy_status refuse_tag(const writer *w, const cy_type *type, cy_value value) {
    static const char *const nouns[] = {
        [CY_NOTHING] = "nothing", [CY_BOOL] = "a bool",     [CY_INT] = "an integer",
        [CY_REAL] = "a real",     [CY_STRING] = "a string", [CY_OBJECT] = "an object",
        [CY_VIEW] = "a view",     [CY_STRUCT] = "a struct", [CY_ITEMS] = "items",
    };
    const char *noun = (size_t)value.tag < CY_COUNT(nouns) ? nouns[value.tag] : "a value with an unknown tag";
    if (value.tag == CY_VIEW)
        noun =
            cy_equal(cy_view_type(value)->name, type->name) ? "another world's" : cy_view_type(value)->name;
    return refuse(w, "expected %s, but got %s", type->name, noun);
}

static cy_status unless_out_of_memory(bool has_room) {
    return has_room ? CY_OK : CY_OUT_OF_MEMORY;
}

// Scalars and strings. Each leaves the place alone unless it succeeds.

static cy_status write_integer(const writer *w, const cy_type *type, void *place, int64_t integer) {
    bool fits = type->kind == CY_KIND_BYTE ? integer >= 0 && integer <= UINT8_MAX
                : type->kind == CY_KIND_INT || type->kind == CY_KIND_ENUM
                    ? integer >= INT32_MIN && integer <= INT32_MAX
                    : true;
    if (fits && type->kind == CY_KIND_ENUM && type->origin != CY_ORIGIN_INFERRED) {
        const cy_enumerator *enumerator = cy_type_enumerator_of(type, (int32_t)integer);
        fits = enumerator && enumerator < type->enumerators + type->enumerator_count;
    }
    if (!fits)
        return refuse(w, "%lld is out of range for %s", (long long)integer, type->name);
    cy_value_convert(w->heap, type, place, cy_type_of_kind(CY_KIND_INT64), &integer);
    return CY_OK;
}

static cy_status write_real(const writer *w, const cy_type *type, void *place, double real) {
    if (type->kind == CY_KIND_DOUBLE)
        *(double *)place = real;
    else if (isfinite(real) && fabs(real) > FLT_MAX)
        return refuse(w, "the real is out of range for float");
    else
        *(float *)place = (float)real;
    return CY_OK;
}

static cy_status write_object(const writer *w, const cy_type *type, cy_object *place, cy_object object) {
    const cy_instance *instance = cy_objects_find(&w->world->objects, object);
    if (instance && type->cls->shape.origin != CY_ORIGIN_INFERRED &&
        !cy_type_accepts(type, &instance->cls->object_type))
        return refuse(w, "expected %s, but the object is a %s", type->name, instance->cls->name);
    *place = instance ? object : 0;
    return CY_OK;
}

static cy_status write_class(const writer *w, const cy_type *type, const cy_class **place, const char *name) {
    bool is_none = !*name || cy_equal_folded(name, "None");
    const cy_class *cls = is_none ? NULL : cy_registry_find_class(w->world->registry, name);
    if (!is_none && !cls)
        return refuse(w, "there is no class called %s%s", name,
                      cy_nearest_type(w->world->registry, CY_KIND_OBJECT, name, NULL).hint);
    if (cls && !cy_type_accepts(type, &cls->class_type))
        return refuse(w, "expected %s, but got the class %s", type->name, cls->name);
    *place = cls;
    return CY_OK;
}

static cy_status write_enumerator(const writer *w, const cy_type *type, int32_t *place, const char *name) {
    const cy_enumerator *enumerator = cy_type_find_enumerator(type, name);
    if (!enumerator)
        return refuse(w, "%s has no enumerator called %s%s", type->name, name,
                      cy_nearest_part(type, name, NULL).hint);
    *place = enumerator->value;
    return CY_OK;
}

static cy_status write_chars(const writer *w, const cy_type *type, cy_string **place, const char *chars) {
    size_t length = strlen(chars), valid = cy_utf8_valid_length(chars, length);
    if (valid != length)
        return refuse(w, "the string is not UTF-8 at byte %llu", (unsigned long long)valid);
    return unless_out_of_memory(
        (type->kind == CY_KIND_NAME ? cy_name_set : cy_string_set)(w->heap, place, chars, length));
}

static cy_status write_string(const writer *w, const cy_type *type, void *place, cy_value value) {
    if (type->kind == CY_KIND_CLASS)
        return write_class(w, type, (const cy_class **)place, value.as.string);
    if (type->kind == CY_KIND_ENUM)
        return write_enumerator(w, type, place, value.as.string);
    return cy_type_is_string(type) ? write_chars(w, type, (cy_string **)place, value.as.string)
                                   : refuse_tag(w, type, value);
}

// What is built piece by piece, beside the old value. Recursion goes only as deep as the type nests.

static cy_status write_value(const writer *w, const cy_type *type, void *place, cy_value value);

// A view of a like container counts as its items.
static size_t piece_count(const cy_type *type, cy_value value) {
    return value.tag == CY_ITEMS ? value.detail : cy_count(value) * (type->kind == CY_KIND_MAP ? 2 : 1);
}

static cy_status write_piece(const writer *w, const cy_type *type, void *place, cy_value whole,
                             size_t index) {
    cy_value piece = whole.tag == CY_ITEMS                      ? ((const cy_value *)whole.as.data)[index]
                     : cy_view_type(whole)->kind != CY_KIND_MAP ? cy_item(whole, index)
                     : index % 2                                ? cy_item(whole, index / 2)
                                                                : cy_item_key(whole, index / 2);
    cy_status status = piece.tag == CY_NOTHING ? CY_OK : write_value(w, type, place, piece);
    return status == CY_INVALID ? refuse(w, "item %llu: %s", (unsigned long long)index, w->misfit->why)
                                : status;
}

static cy_status fill_struct(const writer *w, const cy_type *type, char *fresh, cy_value items) {
    if (items.detail > type->member_count)
        return refuse(w, "%s has %lu members, but got %llu items", type->name,
                      (unsigned long)type->member_count, (unsigned long long)items.detail);
    cy_status status = CY_OK;
    for (size_t i = 0; status == CY_OK && i < items.detail; i++)
        status = write_piece(w, type->members[i].type, fresh + type->members[i].offset, items, i);
    return status;
}

static cy_status fill_array(const writer *w, const cy_type *type, cy_array *fresh, cy_value items) {
    size_t count = piece_count(type, items);
    if (count > INT32_MAX)
        return refuse(w, "%llu items are too many for an array", (unsigned long long)count);
    cy_status status = unless_out_of_memory(cy_array_resize(w->heap, type->item, fresh, (int64_t)count));
    for (size_t i = 0; status == CY_OK && i < count; i++)
        status = write_piece(w, type->item, cy_array_at(fresh, type->item, (int32_t)i), items, i);
    return status;
}

static cy_status fill_map(const writer *w, const cy_type *type, cy_map **fresh, cy_value items) {
    size_t count = piece_count(type, items), step = type->value ? 2 : 1;
    if (count % step)
        return refuse(w, "%s takes keys and values in turn, but got an odd number of items", type->name);
    cy_status status = CY_OK;
    for (size_t i = 0; status == CY_OK && i < count; i += step) {
        cy_held *key = cy_held_create(w->world, type->item, NULL);
        cy_held *value = type->value ? cy_held_create(w->world, type->value, NULL) : NULL;
        status = key && (value || !type->value) ? write_piece(w, key->type, key->value, items, i)
                                                : CY_OUT_OF_MEMORY;
        if (status == CY_OK && value)
            status = write_piece(w, value->type, value->value, items, i + 1);
        if (status == CY_OK)
            status = unless_out_of_memory(
                cy_map_put(w->heap, type, fresh, key->value, value ? value->value : NULL));
        cy_held_destroy(w->world, key);
        cy_held_destroy(w->world, value);
    }
    return status;
}

static cy_status parse(const writer *w, const cy_type *type, void *fresh, const char *literal) {
    if (literal[cy_utf8_valid_length(literal, strlen(literal))])
        return refuse(w, "the literal is not UTF-8");
    cy_text problem = {.heap = w->heap};
    bool is_read = cy_value_parse(w->world->registry, type, literal, fresh, &problem);
    cy_status status = w->heap->failed ? CY_OUT_OF_MEMORY
                       : is_read       ? CY_OK
                                       : refuse(w, "%s", cy_text_string(&problem));
    cy_text_free(&problem);
    return status;
}

// `fresh` is the type's zero value.
static cy_status fill(const writer *w, const cy_type *type, void *fresh, cy_value value) {
    if (value.tag == CY_NOTHING)
        return CY_OK;
    if (value.tag == CY_LITERAL)
        return parse(w, type, fresh, value.as.string);
    if (value.tag == CY_VIEW && cy_view_type(value) == type)
        return unless_out_of_memory(cy_value_assign(w->heap, type, fresh, value.as.data));
    if (value.tag == CY_ITEMS && type->kind == CY_KIND_STRUCT)
        return fill_struct(w, type, fresh, value);
    if (!type->item || (value.tag == CY_VIEW && cy_view_type(value)->kind != type->kind))
        return refuse_tag(w, type, value);
    return type->kind == CY_KIND_ARRAY ? fill_array(w, type, fresh, value)
                                       : fill_map(w, type, (cy_map **)fresh, value);
}

static cy_status replace(const writer *w, const cy_type *type, void *place, cy_value value) {
    uint64_t small[16];
    void *fresh = type->size <= sizeof small ? small : cy_alloc(w->heap, type->size);
    if (!fresh)
        return CY_OUT_OF_MEMORY;
    cy_status status = cy_value_init(w->heap, type, fresh) ? fill(w, type, fresh, value) : CY_OUT_OF_MEMORY;
    cy_value_destroy(w->heap, type, status == CY_OK ? place : fresh);
    if (status == CY_OK)
        memcpy(place, fresh, type->size);
    if (fresh != small)
        cy_free(w->heap, fresh, type->size);
    return status;
}

static cy_status write_struct(const writer *w, const cy_type *type, void *place, cy_value value) {
    if (type->kind != CY_KIND_STRUCT)
        return refuse_tag(w, type, value);
    if (type->origin != CY_ORIGIN_NATIVE || !type->is_plain)
        return refuse(w, "%s is not a C struct, so give its members as items or a literal", type->name);
    memmove(place, value.as.data, type->size);
    return CY_OK;
}

static bool lacks_pointer(cy_value value) {
    if (value.tag == CY_STRING || value.tag == CY_LITERAL)
        return !value.as.string;
    if (value.tag == CY_VIEW)
        return !value.as.data || !value.detail;
    return (value.tag == CY_STRUCT || (value.tag == CY_ITEMS && value.detail)) && !value.as.data;
}

static cy_status write_value(const writer *w, const cy_type *type, void *place, cy_value value) {
    if (cy_place_write_quickly(type, place, &value))
        return CY_OK;
    if (lacks_pointer(value))
        return refuse(w, "expected %s, but got a NULL pointer", type->name);
    cy_kind kind = type->kind;
    switch (value.tag) {
    case CY_INT:
        if (cy_type_is_number(type) || kind == CY_KIND_ENUM)
            return write_integer(w, type, place, value.as.integer);
        break;
    case CY_REAL:
        if (kind == CY_KIND_FLOAT || kind == CY_KIND_DOUBLE)
            return write_real(w, type, place, value.as.real);
        break;
    case CY_OBJECT:
        if (kind == CY_KIND_OBJECT)
            return write_object(w, type, place, value.as.object);
        break;
    case CY_STRING: return write_string(w, type, place, value);
    case CY_STRUCT: return write_struct(w, type, place, value);
    case CY_NOTHING:
    case CY_VIEW:
    case CY_ITEMS:
    case CY_LITERAL: return replace(w, type, place, value);
    default: break;
    }
    return refuse_tag(w, type, value);
}

cy_status cy_place_write(cy_world *world, const cy_type *type, void *place, cy_value value,
                         cy_misfit *misfit) {
    return write_value(&(writer){world, &world->heap, misfit}, type, place, value);
}
