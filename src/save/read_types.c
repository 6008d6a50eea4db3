// Reading the types and classes as they were saved. Each refers only to earlier ones, so nothing recurses.
#include "base/limits.h"
#include "runtime/timelines.h"
#include "save/reader.h"
#include "types/foreign.h"

#include <string.h>

// The fewest bytes that each takes.
enum {
    NAME_SIZE = 5,
    FIELD_SIZE = 17,
    ENUMERATOR_SIZE = 16,
    METHOD_SIZE = 12,
    TIMELINE_SIZE = 17,
    CLASS_SIZE = 32
};

static bool refuse_problem(cy_save_reader *reader) {
    return cy_save_damaged(reader, cy_text_string(&reader->problem));
}

// For a name that other names and messages repeat.
static const char *get_short_name(cy_save_reader *reader) {
    const char *name = cy_save_get_name(reader);
    cy_save_expect(reader, strlen(name) <= 1024,
                   "a type's or function's name is past the limit of 1024 bytes");
    return name;
}

// A class that is only mentioned by the present program is not loaded, unless that was all it ever was.
static bool read_names(cy_save_reader *reader) {
    uint32_t count = cy_save_get_count(reader, NAME_SIZE);
    reader->names = CY_NEW_ARRAY(&reader->arena, cy_saved_name, count);
    while (reader->names && reader->name_count < count && cy_save_is_sound(reader)) {
        cy_saved_name *name = &reader->names[reader->name_count++];
        name->name = cy_save_get_name(reader);
        uint64_t origin = cy_save_get(reader, 1);
        cy_save_expect(reader, origin <= CY_ORIGIN_INFERRED, "a class has an unknown origin");
        name->origin = (cy_origin)origin;
        const cy_class *cls = cy_registry_find_class(reader->world->registry, name->name);
        if (cls && (cls->shape.origin != CY_ORIGIN_INFERRED || name->origin == CY_ORIGIN_INFERRED))
            name->loaded = cls;
    }
    return cy_save_is_sound(reader);
}

// NULL after a failure.
static const cy_type *get_type(cy_save_reader *reader) {
    uint32_t number = cy_save_get_entry(reader, reader->type_count);
    return number ? reader->types[number - 1] : NULL;
}

static cy_field *get_fields(cy_save_reader *reader, uint32_t *count) {
    *count = cy_save_get_count(reader, FIELD_SIZE);
    cy_field *fields = CY_NEW_ARRAY(&reader->arena, cy_field, *count);
    for (uint32_t i = 0; fields && i < *count; i++) {
        fields[i].key = cy_save_get(reader, 8);
        fields[i].name = cy_save_get_name(reader);
        fields[i].type = get_type(reader);
        fields[i].flags = cy_save_get_bool(reader) ? CY_FIELD_PARKED : 0;
    }
    return cy_save_is_sound(reader) ? fields : NULL;
}

static const cy_type *read_struct(cy_save_reader *reader) {
    const char *name = get_short_name(reader);
    uint32_t count;
    cy_field *members = get_fields(reader, &count);
    return members ? cy_foreign_struct(&reader->arena, name, members, count, &reader->problem) : NULL;
}

static const cy_type *read_enum(cy_save_reader *reader) {
    const char *name = get_short_name(reader);
    uint32_t count = cy_save_get_count(reader, ENUMERATOR_SIZE), parked = cy_save_get_number(reader, count);
    cy_enumerator *enumerators = CY_NEW_ARRAY(&reader->arena, cy_enumerator, count);
    for (uint32_t i = 0; enumerators && i < count; i++) {
        enumerators[i].id = cy_save_get_name(reader);
        enumerators[i].name = cy_save_get_name(reader);
        enumerators[i].label = cy_save_get_name(reader);
        cy_save_get_bits(reader, &enumerators[i].value, 4);
    }
    return cy_save_is_sound(reader)
               ? cy_foreign_enum(&reader->arena, name, enumerators, count, parked, &reader->problem)
               : NULL;
}

// A reference to a class that has gone is one to any object.
static const cy_type *read_reference(cy_save_reader *reader, cy_kind kind) {
    uint32_t number = cy_save_get_entry(reader, reader->name_count);
    const cy_registry *registry = reader->world->registry;
    const cy_class *cls = number ? cy_registry_find_class(registry, reader->names[number - 1].name) : NULL;
    cls = cls ? cls : cy_registry_class(registry, 0);
    return kind == CY_KIND_OBJECT ? &cls->object_type : &cls->class_type;
}

static const cy_type *read_container(cy_save_reader *reader, cy_kind kind) {
    const cy_type *item = get_type(reader), *value = kind == CY_KIND_MAP ? get_type(reader) : NULL;
    return item && cy_save_expect(reader, !item->item && !(value && value->item), "a container holds another")
               ? cy_foreign_container(&reader->arena, kind, item, value)
               : NULL;
}

static const cy_type *read_type(cy_save_reader *reader) {
    uint64_t number = cy_save_get(reader, 1);
    if (!cy_save_expect(reader, number <= CY_KIND_MAP, "a type is of an unknown kind"))
        return NULL;
    cy_kind kind = (cy_kind)number;
    switch (kind) {
    case CY_KIND_STRUCT: return read_struct(reader);
    case CY_KIND_ENUM: return read_enum(reader);
    case CY_KIND_OBJECT:
    case CY_KIND_CLASS: return read_reference(reader, kind);
    case CY_KIND_ARRAY:
    case CY_KIND_SET:
    case CY_KIND_MAP: return read_container(reader, kind);
    default: return cy_type_of_kind(kind);
    }
}

static bool read_types(cy_save_reader *reader) {
    uint32_t count = cy_save_get_count(reader, 1);
    reader->types = CY_NEW_ARRAY(&reader->arena, const cy_type *, count);
    for (; reader->types && reader->type_count < count; reader->type_count++)
        if (!(reader->types[reader->type_count] = read_type(reader)))
            return refuse_problem(reader);
    return cy_save_is_sound(reader);
}

// As in an upgrade, a stand-in's parent is a stand-in, and its ancestors are the loaded classes.
static bool read_ancestry(cy_save_reader *reader, cy_saved_class *saved) {
    uint32_t name = cy_save_get_entry(reader, reader->name_count);
    uint32_t parent = cy_save_get_number(reader, reader->class_count);
    if (!cy_save_is_sound(reader))
        return false;
    saved->name = &reader->names[name - 1];
    saved->cls = saved->name->loaded ? saved->name->loaded : &saved->former;
    saved->former.name = saved->name->name;
    cy_shape *shape = &saved->former.shape;
    shape->origin = saved->name->origin;
    shape->parent = parent ? &reader->classes[parent - 1].former : NULL;
    shape->depth = parent ? shape->parent->shape.depth + 1 : 0;
    cy_key key = cy_key_of_pointer(saved->cls);
    bool is_root = saved->cls == cy_registry_class(reader->world->registry, 0);
    if (!cy_save_expect(reader, is_root == !parent, "a class does not descend from Object") ||
        !cy_save_expect(reader, shape->depth <= CY_MAX_NESTING, "a class has too many ancestors") ||
        !cy_save_expect(reader, !cy_table_get(&reader->classes_by_cls, key), "a class is listed twice"))
        return false;
    const cy_class **ancestors = CY_NEW_ARRAY(&reader->arena, const cy_class *, shape->depth + 1);
    if (!ancestors)
        return false;
    if (parent)
        memcpy((void *)ancestors, (const void *)shape->parent->shape.ancestors,
               shape->depth * sizeof *ancestors);
    ancestors[shape->depth] = saved->cls;
    shape->ancestors = ancestors;
    return cy_table_put(&reader->arena.heap, &reader->classes_by_cls, key, saved);
}

static bool read_variables(cy_save_reader *reader, cy_class *former) {
    uint32_t count;
    cy_field *variables = get_fields(reader, &count);
    return variables && (cy_foreign_variables(&reader->arena, former, variables, count, &reader->problem) ||
                         refuse_problem(reader));
}

static bool read_methods(cy_save_reader *reader, cy_class *former) {
    uint32_t count = cy_save_get_count(reader, METHOD_SIZE);
    cy_function *methods = CY_NEW_ARRAY(&reader->arena, cy_function, count);
    for (uint32_t i = 0; methods && i < count; i++) {
        methods[i].key = cy_save_get(reader, 8);
        methods[i].name = get_short_name(reader);
    }
    return cy_save_is_sound(reader) && cy_foreign_methods(&reader->arena, former, methods, count);
}

static bool read_state(cy_save_reader *reader, cy_class_code *code) {
    uint32_t count;
    cy_field *fields = get_fields(reader, &count);
    cy_table keys = {0};
    for (uint32_t i = 0; fields && i < count; i++) {
        cy_field *field = &fields[i];
        uint64_t size = (uint64_t)code->state_size + cy_align_offset(field->type->size, 8);
        if (!cy_save_expect(reader, size <= INT32_MAX / 2, "a class has too much graph state") ||
            !cy_save_expect(reader, !field->flags && !cy_table_get(&keys, field->key),
                            "a piece of graph state is parked or listed twice") ||
            !cy_table_put(&reader->arena.heap, &keys, field->key, field) ||
            !CY_PUSH(&reader->arena.heap, code->state, field))
            return false;
        code->state_size = (uint32_t)size;
        field->offset = -(int32_t)size;
    }
    return fields != NULL;
}

static bool read_timelines(cy_save_reader *reader, cy_class_code *code) {
    cy_heap *heap = &reader->arena.heap;
    for (uint32_t count = cy_save_get_count(reader, TIMELINE_SIZE); count; count--) {
        cy_timeline *timeline = CY_NEW(&reader->arena, cy_timeline);
        if (!timeline)
            return false;
        timeline->component = cy_save_get(reader, 8);
        cy_save_get_bits(reader, &timeline->length, 4);
        cy_save_get_bits(reader, &timeline->play_rate, 4);
        timeline->is_looping = cy_save_get_bool(reader);
        if (!cy_save_expect(reader, !cy_table_get(&code->timelines_by_key, timeline->component),
                            "a Timeline is listed twice") ||
            !cy_table_put(heap, &code->timelines_by_key, timeline->component, timeline) ||
            !CY_PUSH(heap, code->timelines, timeline))
            return false;
    }
    return cy_save_is_sound(reader);
}

static bool check_timelines(cy_save_reader *reader, const cy_class *former) {
    for (const cy_class *owner = former; owner; owner = owner->shape.parent) {
        CY_EACH (const cy_timeline, timeline, owner->code->timelines) {
            const cy_field *variable = cy_class_variable_of(former, timeline->component);
            if (!variable || !reader->component || variable->type != &reader->component->object_type)
                return cy_save_damaged(reader, "a Timeline has no variable for its component");
        }
    }
    return true;
}

static bool read_class(cy_save_reader *reader, cy_saved_class *saved) {
    cy_class *former = &saved->former;
    if (!read_ancestry(reader, saved))
        return false;
    saved->created = cy_save_get(reader, 8);
    saved->code.state_size = cy_class_state_size(former->shape.parent);
    former->code = &saved->code;
    return read_variables(reader, former) && read_methods(reader, former) &&
           read_state(reader, &saved->code) && read_timelines(reader, &saved->code) &&
           check_timelines(reader, former);
}

static bool read_classes(cy_save_reader *reader) {
    uint32_t count = cy_save_get_count(reader, CLASS_SIZE);
    reader->classes = CY_NEW_ARRAY(&reader->arena, cy_saved_class, count);
    for (; reader->classes && reader->class_count < count; reader->class_count++)
        if (!read_class(reader, &reader->classes[reader->class_count]))
            return false;
    return cy_save_is_sound(reader);
}

bool cy_save_read_descriptions(cy_save_reader *reader) {
    const cy_class *component = cy_registry_find_class(reader->world->registry, "TimelineComponent");
    reader->component = component && component->shape.origin == CY_ORIGIN_NATIVE ? component : NULL;
    return read_names(reader) && read_types(reader) && read_classes(reader);
}
