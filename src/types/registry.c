// A registry's life, and finding its types and classes by name.
#include "types/definitions.h"
#include "types/lookups.h"
#include "types/value.h"

static bool add_object_class(cy_registry *registry) {
    cy_class *object = cy_registry_name_class(registry, "Object", "/Script/CoreUObject.Object");
    if (!object)
        return false;
    object->shape.origin = object->object_type.origin = object->class_type.origin = CY_ORIGIN_NATIVE;
    object->shape.arena = cy_definition_arena(registry->heap);
    return object->shape.arena != NULL;
}

cy_registry *cy_registry_create(cy_heap *heap) {
    cy_registry *registry = cy_alloc_zeroed(heap, sizeof *registry);
    if (!registry)
        return NULL;
    registry->heap = heap;
    cy_arena_init(&registry->arena, heap);
    cy_arena_init(&registry->offers.arena, heap);
    if (add_object_class(registry) && cy_registry_add_core_structs(registry, NULL))
        return registry;
    cy_registry_destroy(registry);
    return NULL;
}

void cy_registry_destroy(cy_registry *registry) {
    if (!registry)
        return;
    cy_heap *heap = registry->heap;
    if (cy_open_change(registry))
        cy_change_roll_back(&registry->change);
    CY_EACH (cy_retired_shape, retired, registry->retired_shapes) {
        cy_shape_free(&retired->shape);
        cy_free(heap, retired, sizeof *retired);
    }
    // Last first, since destroying a default reads the types that it was made from.
    for (uint32_t i = registry->classes.count; i--;)
        cy_shape_free(&registry->classes.items[i]->shape);
    for (uint32_t i = registry->types.count; i--;)
        cy_type_free(registry->types.items[i]);
    for (uint32_t i = 0; i < registry->derived.count; i++)
        cy_definition_arena_free(registry->derived.items[i].arena);
    CY_LIST_FREE(heap, registry->derived);
    CY_LIST_FREE(heap, registry->retired_shapes);
    CY_LIST_FREE(heap, registry->name_edits);
    CY_LIST_FREE(heap, registry->classes);
    CY_LIST_FREE(heap, registry->types);
    CY_LIST_FREE(heap, registry->tables);
    cy_table *tables[] = {&registry->types_by_name, &registry->classes_by_name,
                          &registry->containers,    &registry->wildcards,
                          &registry->rows,          &registry->instances};
    for (size_t i = 0; i < CY_COUNT(tables); i++)
        cy_table_free(heap, tables[i]);
    cy_arena_free(&registry->offers.arena);
    cy_arena_free(&registry->arena);
    cy_free(heap, registry, sizeof *registry);
}

cy_heap *cy_registry_heap(const cy_registry *registry) {
    return registry->heap;
}

const cy_type *cy_registry_find_type(const cy_registry *registry, const char *name) {
    cy_registry_note_type(registry, name);
    const cy_type *type = cy_table_get(&registry->types_by_name, cy_index_name(CY_BY_NAME, name));
    return type ? type : cy_table_get(&registry->types_by_name, cy_index_name(CY_BY_FORMER_NAME, name));
}

cy_class *cy_registry_find_class(const cy_registry *registry, const char *name) {
    cy_registry_note_type(registry, name);
    return name ? cy_table_get(&registry->classes_by_name, cy_index_name(CY_BY_NAME, name)) : NULL;
}

cy_class *cy_registry_class(const cy_registry *registry, size_t index) {
    return index < registry->classes.count ? registry->classes.items[index] : NULL;
}

static bool write_name(cy_heap *heap, cy_name_edit edit) {
    if (!edit.value)
        cy_table_remove(edit.table, edit.key);
    return !edit.value || cy_table_put(heap, edit.table, edit.key, edit.value);
}

bool cy_registry_set_name(cy_registry *registry, cy_table *table, cy_key key, const void *value) {
    return CY_PUSH(registry->heap, registry->name_edits,
                   (cy_name_edit){table, key, cy_table_get(table, key)}) &&
           write_name(registry->heap, (cy_name_edit){table, key, value});
}

// Tables never shrink, so there is room for what they once held.
void cy_registry_undo_names(cy_registry *registry, uint32_t kept) {
    while (registry->name_edits.count > kept)
        write_name(registry->heap, registry->name_edits.items[--registry->name_edits.count]);
}

bool cy_registry_alias_class(cy_registry *registry, const char *name, cy_class *cls) {
    cy_key key = cy_index_name(CY_BY_NAME, name);
    return cy_open_change(registry) ? cy_registry_set_name(registry, &registry->classes_by_name, key, cls)
                                    : cy_table_put(registry->heap, &registry->classes_by_name, key, cls);
}

static cy_type reference_type(const cy_class *cls, cy_kind kind, const char *name, const char *path) {
    bool is_object = kind == CY_KIND_OBJECT;
    return (cy_type){.kind = kind,
                     .origin = CY_ORIGIN_INFERRED,
                     .name = name,
                     .ref = {.item = {kind, cls->name, path}},
                     .size = is_object ? sizeof(cy_object) : sizeof(cy_class *),
                     .alignment = is_object ? _Alignof(cy_object) : _Alignof(cy_class *),
                     .is_plain = true,
                     .holds_objects = is_object,
                     .cls = cls};
}

cy_class *cy_registry_name_class(cy_registry *registry, const char *name, const char *path) {
    cy_class *cls = cy_registry_find_class(registry, name);
    if (cls || !name)
        return cls;
    cy_arena *arena = &registry->arena;
    cls = CY_NEW(arena, cy_class);
    const cy_class **ancestors = CY_NEW_ARRAY(arena, const cy_class *, 2);
    const char *own_name = cy_arena_string(arena, name), *own_path = cy_arena_string(arena, path);
    const char *class_type_name = cy_arena_format(arena, "Class<%s>", name);
    if (!cls || !ancestors || !own_name || (path && !own_path) || !class_type_name ||
        !CY_RESERVE(registry->heap, registry->classes, (size_t)registry->classes.count + 1) ||
        !cy_table_put(registry->heap, &registry->classes_by_name, cy_index_name(CY_BY_NAME, name), cls))
        return NULL;
    const cy_class *parent = registry->classes.count ? registry->classes.items[0] : NULL;
    ancestors[0] = parent ? parent : cls;
    ancestors[1] = cls;
    cls->shape = (cy_shape){
        .origin = CY_ORIGIN_INFERRED, .parent = parent, .ancestors = ancestors, .depth = parent ? 1 : 0};
    cls->name = own_name;
    cls->object_type = reference_type(cls, CY_KIND_OBJECT, own_name, own_path);
    cls->class_type = reference_type(cls, CY_KIND_CLASS, class_type_name, own_path);
    registry->classes.items[registry->classes.count++] = cls;
    return cls;
}

cy_arena *cy_registry_derived_arena(cy_registry *registry, bool is_replaceable) {
    return is_replaceable ? cy_definition_arena(registry->heap) : &registry->arena;
}

bool cy_registry_keep_derived(cy_registry *registry, cy_derived derived) {
    const void *made = derived.container ? (const void *)derived.container : (const void *)derived.function;
    cy_table *table = derived.container ? &registry->containers : &registry->instances;
    if (derived.arena == &registry->arena)
        return made && cy_table_put(registry->heap, table, derived.key, made);
    if (made && CY_RESERVE(registry->heap, registry->derived, (size_t)registry->derived.count + 1) &&
        cy_table_put(registry->heap, table, derived.key, made)) {
        registry->derived.items[registry->derived.count++] = derived;
        return true;
    }
    cy_definition_arena_free(derived.arena);
    return false;
}

// A NULL name means that there was no memory for it.
static const cy_type *copy_type(cy_arena *arena, const cy_type *type) {
    cy_type *copy = type->name ? CY_NEW(arena, cy_type) : NULL;
    if (copy)
        *copy = *type;
    return copy;
}

static const cy_type *resolve_wildcard(cy_registry *registry, const char *name) {
    const cy_type *usual = cy_type_of_kind(CY_KIND_WILDCARD);
    if (!name || cy_equal_folded(name, usual->ref.item.name))
        return usual;
    cy_key key = cy_index_name(CY_BY_NAME, name);
    const cy_type *known = cy_table_get(&registry->wildcards, key);
    if (known)
        return known;
    cy_type type = *usual;
    type.name = cy_arena_format(&registry->arena, "?%s", name);
    type.ref.item.name = type.name ? type.name + 1 : NULL;
    known = copy_type(&registry->arena, &type);
    return known && cy_table_put(registry->heap, &registry->wildcards, key, known) ? known : NULL;
}

static const cy_type *resolve_terminal(cy_registry *registry, const cy_terminal *terminal) {
    cy_kind kind = terminal->kind;
    if (kind == CY_KIND_WILDCARD)
        return resolve_wildcard(registry, terminal->name);
    if (kind == CY_KIND_STRUCT || kind == CY_KIND_ENUM || kind == CY_KIND_NAMED) {
        const cy_type *type = cy_registry_find_type(registry, terminal->name);
        if (type && (kind == type->kind || kind == CY_KIND_NAMED))
            return type;
    }
    if (kind == CY_KIND_OBJECT || kind == CY_KIND_CLASS || kind == CY_KIND_NAMED) {
        const cy_class *cls = cy_registry_find_class(registry, terminal->name ? terminal->name : "Object");
        return !cls ? NULL : kind == CY_KIND_CLASS ? &cls->class_type : &cls->object_type;
    }
    return cy_type_of_kind(kind);
}

const cy_type *cy_registry_resolve(cy_registry *registry, const cy_type_ref *ref) {
    if (!ref)
        return NULL;
    return cy_registry_container(registry, ref->container, resolve_terminal(registry, &ref->item),
                                 ref->container == CY_MAP_OF ? resolve_terminal(registry, &ref->value)
                                                             : NULL);
}

const cy_type *cy_registry_read_type(cy_registry *registry, cy_span spelling) {
    cy_arena scratch;
    cy_arena_init(&scratch, registry->heap);
    const cy_type *type =
        cy_registry_resolve(registry, cy_type_ref_parse(&scratch, spelling.chars, spelling.length));
    cy_arena_free(&scratch);
    return type;
}

static bool may_be_element(const cy_type *type) {
    return type && !type->item && type->kind != CY_KIND_EXEC;
}

cy_type cy_container_type(cy_arena *arena, cy_container container, const cy_type *item,
                          const cy_type *value) {
    bool is_array = container == CY_ARRAY_OF;
    cy_type type = {.kind = is_array ? CY_KIND_ARRAY
                            : value  ? CY_KIND_MAP
                                     : CY_KIND_SET,
                    .ref = {container, item->ref.item},
                    .size = is_array ? sizeof(cy_array) : sizeof(cy_map *),
                    .alignment = _Alignof(void *),
                    .holds_objects = item->holds_objects || (value && value->holds_objects),
                    .item = item,
                    .value = value,
                    .nesting = 1 + (value && value->nesting > item->nesting ? value : item)->nesting};
    if (value)
        type.ref.value = value->ref.item;
    type.name = value ? cy_arena_format(arena, "Map<%s, %s>", item->name, value->name)
                      : cy_arena_format(arena, "%s<%s>", is_array ? "Array" : "Set", item->name);
    return type;
}

const cy_type *cy_registry_container(cy_registry *registry, cy_container container, const cy_type *item,
                                     const cy_type *value) {
    if (container == CY_SINGLE)
        return item;
    value = container == CY_MAP_OF ? value : NULL;
    if (!may_be_element(item) || (container == CY_MAP_OF && !may_be_element(value)))
        return NULL;
    cy_key key = cy_key_join(cy_key_join(container, cy_key_of_pointer(item)), cy_key_of_pointer(value));
    const cy_type *known = cy_table_get(&registry->containers, key);
    if (known)
        return known;
    bool is_replaceable = item->is_replaceable || (value && value->is_replaceable);
    cy_arena *arena = cy_registry_derived_arena(registry, is_replaceable);
    if (!arena)
        return NULL;
    cy_type type = cy_container_type(arena, container, item, value);
    type.is_replaceable = is_replaceable;
    known = copy_type(arena, &type);
    return cy_registry_keep_derived(registry, (cy_derived){arena, key, .container = known}) ? known : NULL;
}
