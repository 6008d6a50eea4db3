// Keys, literals, types and declarations.
#include "base/number.h"
#include "formats/json/writer.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

void cy_json_put(cy_json_writer *writer, json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) != 0)
        writer->arena.heap.failed = true;
}

void cy_json_append(cy_json_writer *writer, json_t *array, json_t *value) {
    if (json_array_append_new(array, value) != 0)
        writer->arena.heap.failed = true;
}

void cy_json_put_filled(cy_json_writer *writer, json_t *object, const char *key, json_t *value) {
    if (!value || json_object_size(value) || json_array_size(value)) {
        cy_json_put(writer, object, key, value);
        return;
    }
    cy_table_remove(&writer->tall, cy_key_of_pointer(value)); // Its address may be used again
    json_decref(value);
}

void cy_json_put_string(cy_json_writer *writer, json_t *object, const char *key, const char *string,
                        const char *usual) {
    if (string && !cy_equal(string, usual))
        cy_json_put(writer, object, key, json_string(string));
}

json_t *cy_json_tall(cy_json_writer *writer, json_t *container) {
    if (container)
        cy_table_put(&writer->arena.heap, &writer->tall, cy_key_of_pointer(container), container);
    return container;
}

static bool spells_integer(cy_json_writer *writer, const char *literal, int64_t *value) {
    return cy_read_integer(literal, strlen(literal), value) &&
           cy_equal(literal, cy_arena_format(&writer->arena, "%" PRId64, *value));
}

static bool spells_real(cy_json_writer *writer, const char *literal, double *value) {
    if (!cy_read_real(literal, strlen(literal), value) || !isfinite(*value))
        return false;
    json_t *real = json_real(*value);
    cy_text text = {.heap = &writer->arena.heap};
    writer->arena.heap.failed |= !real;
    bool is_same = real && cy_json_print(&text, real, NULL) && cy_equal(literal, text.chars);
    json_decref(real);
    return is_same;
}

json_t *cy_json_of_literal(cy_json_writer *writer, const char *literal, const cy_type_ref *type) {
    cy_kind kind = type ? type->item.kind : CY_KIND_WILDCARD;
    int64_t integer;
    double real;
    if (kind > CY_KIND_DOUBLE && kind != CY_KIND_WILDCARD)
        return json_string(literal);
    if (cy_equal(literal, "true") || cy_equal(literal, "false"))
        return json_boolean(*literal == 't');
    if (spells_integer(writer, literal, &integer))
        return json_integer(integer);
    return spells_real(writer, literal, &real) ? json_real(real) : json_string(literal);
}

json_t *cy_json_of_flags(cy_json_writer *writer, uint32_t flags, const cy_json_word *words) {
    json_t *array = json_array();
    for (; words->word; words++)
        if (flags & words->value)
            cy_json_append(writer, array, json_string(words->word));
    return array;
}

json_t *cy_json_of_type(cy_json_writer *writer, const cy_type_ref *type) {
    cy_text text = {.heap = &writer->arena.heap};
    cy_type_ref_write(&text, type);
    return json_string(cy_text_string(&text));
}

// The name alone says what a built-in type is. Any other must say its kind, or it could not be inferred.
static void shorten(const cy_json_writer *writer, cy_terminal *terminal) {
    if (terminal->kind != CY_KIND_STRUCT && terminal->kind != CY_KIND_ENUM)
        return;
    const cy_type *type = cy_registry_find_type(writer->scope->registry, terminal->name);
    if (type && type->kind == terminal->kind && type->origin == CY_ORIGIN_NATIVE)
        terminal->kind = CY_KIND_NAMED;
}

void cy_json_put_names(cy_json_writer *writer, json_t *object, const char *key, const cy_names *names) {
    json_t *array = json_array();
    CY_EACH (const char, name, *names)
        cy_json_append(writer, array, json_string(name));
    cy_json_put_filled(writer, object, key, array);
}

void cy_json_put_identity(cy_json_writer *writer, json_t *object, const cy_declaration *declaration) {
    cy_json_put_string(writer, object, "name", declaration->name, NULL);
    cy_json_put_string(writer, object, "id", declaration->id, cy_declaration_oldest_name(declaration));
    cy_json_put_names(writer, object, "formerNames", &declaration->former_names);
}

static json_t *json_of_declaration(cy_json_writer *writer, const cy_declaration *declaration) {
    json_t *object = json_object();
    cy_json_put_identity(writer, object, declaration);
    cy_type_ref type = *declaration->type;
    shorten(writer, &type.item);
    shorten(writer, &type.value);
    cy_json_put(writer, object, "type", cy_json_of_type(writer, &type));
    if (declaration->literal)
        cy_json_put(writer, object, "default", cy_json_of_literal(writer, declaration->literal, &type));
    cy_json_put_filled(writer, object, "flags",
                       cy_json_of_flags(writer, declaration->flags, cy_json_field_flags));
    return object;
}

void cy_json_put_declarations(cy_json_writer *writer, json_t *object, json_t *unreal, const char *key,
                              const cy_declarations *list, bool is_tall) {
    json_t *array = json_array(), *leftovers = json_object();
    CY_EACH (const cy_declaration, declaration, *list) {
        if (!declaration->type)
            continue;
        cy_json_append(writer, array, json_of_declaration(writer, declaration));
        json_t *leftover = json_object();
        cy_json_put_paths(writer, leftover, declaration->type);
        cy_json_put_properties(writer, leftover, &declaration->properties);
        cy_json_put_filled(writer, leftovers, declaration->id, leftover);
    }
    cy_json_put_filled(writer, object, key, is_tall ? cy_json_tall(writer, array) : array);
    cy_json_put_filled(writer, unreal, key, is_tall ? cy_json_tall(writer, leftovers) : leftovers);
}
