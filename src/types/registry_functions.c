// Native functions: finding their rows, and filling in their wildcards.
#include "types/definitions.h"

typedef struct row {
    const cy_function_table *table;
    const cy_function_def *def;
    const cy_function *function; // NULL until first asked for, and always if one of its types is replaceable
} row;

bool cy_registry_add_functions(cy_registry *registry, const cy_function_table *table) {
    return CY_PUSH(registry->heap, registry->tables, table);
}

const cy_function_table *cy_registry_function_table(const cy_registry *registry, size_t index) {
    return index < registry->tables.count ? registry->tables.items[index] : NULL;
}

// 0 stands for any owner.
static cy_key owner_key(const char *owner) {
    return owner ? cy_index_name(CY_BY_NAME, owner) : 0;
}

static bool index_row(cy_registry *registry, cy_key owner, cy_key name, row *added) {
    return cy_index_offer(registry->heap, &registry->rows, name + owner, added) &&
           cy_index_offer(registry->heap, &registry->rows, name, added);
}

static bool index_table(cy_registry *registry, const cy_function_table *table) {
    row *rows = CY_NEW_ARRAY(&registry->arena, row, table->count);
    cy_key owner = owner_key(table->owner);
    bool ok = rows != NULL;
    for (size_t i = 0; ok && i < table->count; i++) {
        rows[i] = (row){table, &table->rows[i]};
        ok = index_row(registry, owner, cy_index_name(CY_BY_FUNCTION_NAME, table->rows[i].name), &rows[i]);
        for (cy_span rest = cy_span_of(table->rows[i].former_names); ok && rest.length;)
            ok = index_row(registry, owner, cy_index_span(CY_BY_FORMER_NAME, cy_span_take(&rest, ' ')),
                           &rows[i]);
    }
    return ok;
}

static bool has_replaceable_type(const cy_function *function) {
    for (uint32_t i = 0; i < function->parameter_count; i++)
        if (function->parameters[i].type->is_replaceable)
            return true;
    return false;
}

// A row that names a replaceable type has one function for each version of it.
static const cy_function *keep_row(cy_registry *registry, row *found, const cy_function *parsed) {
    if (!has_replaceable_type(parsed))
        return found->function = cy_function_copy(&registry->arena, parsed, NULL);
    cy_key key = cy_key_of_pointer(found);
    for (uint32_t i = 0; i < parsed->parameter_count; i++)
        key = cy_key_join(key, cy_key_of_pointer(parsed->parameters[i].type));
    const cy_function *function = cy_table_get(&registry->instances, key);
    if (function)
        return function;
    cy_arena *arena = cy_definition_arena(registry->heap);
    function = arena ? cy_function_copy(arena, parsed, NULL) : NULL;
    return cy_registry_keep_derived(registry, (cy_derived){arena, key, .function = function}) ? function
                                                                                              : NULL;
}

static const cy_function *parse_row(cy_registry *registry, row *found) {
    const cy_function_def *def = found->def;
    cy_function parsed = {.native = def->native,
                          .name = def->name,
                          .owner = found->table->owner,
                          .flags = def->flags,
                          .intrinsic = def->intrinsic,
                          .def = def};
    if (def->flags & CY_FUNCTION_DETERMINISTIC)
        parsed.flags |= CY_FUNCTION_CONTAINED;
    if (def->flags & CY_FUNCTION_METHOD)
        parsed.cls = cy_registry_find_class(registry, parsed.owner);
    cy_arena scratch;
    cy_arena_init(&scratch, registry->heap);
    bool ok = cy_signature_parse(registry, &scratch, def->signature, &parsed);
    const cy_function *function = ok ? keep_row(registry, found, &parsed) : NULL;
    cy_arena_free(&scratch);
    return function;
}

const cy_function *cy_registry_find_function(cy_registry *registry, const char *owner, const char *name) {
    for (; registry->indexed_tables < registry->tables.count; registry->indexed_tables++)
        if (!index_table(registry, registry->tables.items[registry->indexed_tables]))
            return NULL;
    row *found = cy_table_get(&registry->rows, cy_index_name(CY_BY_FUNCTION_NAME, name) + owner_key(owner));
    if (!found)
        found = cy_table_get(&registry->rows, cy_index_name(CY_BY_FORMER_NAME, name) + owner_key(owner));
    if (!found)
        return NULL;
    return found->function ? found->function : parse_row(registry, found);
}

// What stands in `given` where `wildcard` stands in `pattern`, if that is known.
static const cy_type *match(const cy_type *wildcard, const cy_type *pattern, const cy_type *given) {
    if (!pattern || !given)
        return NULL;
    if (pattern == wildcard)
        return given->kind == CY_KIND_EXEC || cy_type_ref_has_wildcard(&given->ref) ? NULL : given;
    if (pattern->kind != given->kind)
        return NULL;
    const cy_type *found = match(wildcard, pattern->item, given->item);
    return found ? found : match(wildcard, pattern->value, given->value);
}

static const cy_type *fill_in(cy_registry *registry, const cy_function *generic, const cy_type *const *types,
                              const cy_type *pattern) {
    if (!pattern || !cy_type_ref_has_wildcard(&pattern->ref))
        return pattern;
    if (pattern->item)
        return cy_registry_container(registry, pattern->ref.container,
                                     fill_in(registry, generic, types, pattern->item),
                                     fill_in(registry, generic, types, pattern->value));
    const cy_type *found = NULL;
    for (uint32_t i = 0; !found && i < generic->parameter_count; i++)
        found = match(pattern, generic->parameters[i].type, types[i]);
    return found;
}

const cy_function *cy_registry_instantiate(cy_registry *registry, const cy_function *generic,
                                           const cy_type *const *types) {
    if (!(generic->flags & CY_FUNCTION_GENERIC))
        return generic;
    cy_key key = cy_key_of_pointer(generic);
    bool is_replaceable = false;
    for (uint32_t i = 0; i < generic->parameter_count; i++) {
        const cy_type *type = fill_in(registry, generic, types, generic->parameters[i].type);
        if (!type)
            return NULL;
        key = cy_key_join(key, cy_key_of_pointer(type));
        is_replaceable |= type->is_replaceable;
    }
    cy_function *instance = cy_table_get(&registry->instances, key);
    if (instance)
        return instance;
    cy_arena *arena = cy_registry_derived_arena(registry, is_replaceable);
    instance = arena ? cy_function_copy(arena, generic, NULL) : NULL;
    if (!cy_registry_keep_derived(registry, (cy_derived){arena, key, .function = instance}) || !instance)
        return NULL;
    instance->flags &= ~(uint32_t)CY_FUNCTION_GENERIC;
    // The first pass made every container, so this one cannot fail.
    for (uint32_t i = 0; i < generic->parameter_count; i++)
        instance->parameters[i].type = fill_in(registry, generic, types, generic->parameters[i].type);
    cy_function_lay_out(instance);
    return instance;
}
