// Giving a class its shape. The shape is built aside, so a failure leaves the class as it was.
#include "base/limits.h"
#include "types/parking.h"

#include <string.h>

typedef struct builder {
    cy_registry *registry;
    cy_class *cls;
    const cy_class_def *def;
    const cy_shape *inherited;
    cy_shape shape;
    cy_text *problem;
    const cy_shape *old; // That of the live objects, if what has gone from it is to be parked
} builder;

void cy_shape_free(cy_shape *shape) {
    if (shape->arena)
        cy_fields_destroy(shape->arena->parent, shape->variables, shape->variable_count, shape->defaults);
    cy_definition_arena_free(shape->arena);
}

// An array that starts with the inherited items, and has room for `more`.
static void *extend(builder *b, const void *items, size_t count, size_t more, size_t size) {
    void *extended = cy_arena_alloc(b->shape.arena, count + more, size);
    if (!extended)
        cy_refuse_for_memory(b->problem);
    else if (count)
        memcpy(extended, items, count * size);
    return extended;
}

static bool put(builder *b, cy_key key, const void *value) {
    return cy_table_put(&b->shape.arena->heap, &b->shape.index, key, value) ||
           cy_refuse_for_memory(b->problem);
}

static bool add_ancestors(builder *b) {
    b->shape.depth = b->inherited->depth + 1;
    if (b->shape.depth > CY_MAX_NESTING)
        return cy_refuse(b->problem, "%s has more ancestors than the limit of %d", b->cls->name,
                         CY_MAX_NESTING);
    const cy_class **ancestors = extend(b, b->inherited->ancestors, b->shape.depth, 1, sizeof *ancestors);
    if (ancestors)
        ancestors[b->shape.depth] = b->cls;
    b->shape.ancestors = ancestors;
    return ancestors != NULL;
}

static bool add_interfaces(builder *b) {
    uint32_t count = b->inherited->interface_count;
    const cy_class **interfaces =
        extend(b, b->inherited->interfaces, count, b->def->interface_count, sizeof *interfaces);
    if (!interfaces)
        return false;
    for (uint32_t i = 0; i < b->def->interface_count; i++) {
        uint32_t at = 0;
        while (at < count && interfaces[at] != b->def->interfaces[i])
            at++;
        if (at == count)
            interfaces[count++] = b->def->interfaces[i];
    }
    b->shape.interfaces = interfaces;
    b->shape.interface_count = count;
    return true;
}

// A hidden variable, such as an Actor's Tags, gives up its name to a descendant's.
static void shadow(builder *b, const cy_field *variable) {
    cy_key name = cy_index_name(CY_BY_NAME, variable->name);
    const cy_field *other = cy_table_get(&b->shape.index, name);
    if (other && other->flags & CY_FIELD_HIDDEN && !(variable->flags & CY_FIELD_HIDDEN)) {
        cy_table_remove(&b->shape.index, name);
        cy_table_remove(&b->shape.index, cy_index_key(CY_BY_KEY, other->key));
    }
}

static bool add_variable(builder *b, cy_field *variables, const cy_field *from) {
    cy_shape *shape = &b->shape;
    cy_field_owner owner = {"variable", b->cls->name};
    cy_field *added = &variables[shape->variable_count];
    if (!cy_field_copy(shape->arena, added, from, owner, b->problem))
        return false;
    cy_field *other = cy_table_get(&shape->index, cy_index_name(CY_BY_NAME, added->name));
    if (other && other < variables + b->inherited->variable_count && other->type == added->type) {
        other->literal = added->literal ? added->literal : other->literal;
        other->flags &= added->flags | ~(uint32_t)CY_FIELD_HIDDEN;
        return true;
    }
    shadow(b, added);
    shape->variable_count++;
    return cy_field_check_storable(added, owner, b->problem) &&
           cy_field_index(shape->arena, &shape->index, added, owner, b->problem) &&
           cy_field_place(added, &shape->variables_size, owner, b->problem);
}

// The parent's parked variables keep their offsets, and the class's own come last of all.
static bool park_variables(builder *b, cy_field *variables) {
    cy_shape *shape = &b->shape;
    cy_parking parking = {.registry = b->registry,
                          .arena = shape->arena,
                          .owner = {"variable", b->cls->name},
                          .fields = variables,
                          .count = shape->variable_count,
                          .size = &shape->variables_size,
                          .problem = b->problem};
    for (uint32_t i = b->inherited->variable_count; i < cy_shape_stored_count(b->inherited); i++)
        variables[parking.count++] = b->inherited->variables[i];
    bool ok = !b->old || cy_park_fields(&parking, b->old->variables, cy_shape_stored_count(b->old));
    shape->parked_count = parking.count - shape->variable_count;
    return ok;
}

static bool add_variables(builder *b) {
    cy_shape *shape = &b->shape;
    cy_field_owner owner = {"variable", b->cls->name};
    shape->variable_count = b->inherited->variable_count;
    shape->variables_size = b->inherited->variables_size;
    size_t more = (size_t)b->def->variable_count + b->inherited->parked_count +
                  (b->old ? cy_shape_stored_count(b->old) : 0);
    cy_field *variables = extend(b, b->inherited->variables, shape->variable_count, more, sizeof *variables);
    shape->variables = variables;
    bool ok = variables != NULL;
    for (uint32_t i = 0; ok && i < b->inherited->variable_count; i++) {
        shadow(b, &variables[i]);
        ok = cy_field_index(shape->arena, &shape->index, &variables[i], owner, b->problem);
    }
    for (uint32_t i = 0; ok && i < b->def->variable_count; i++)
        ok = add_variable(b, variables, &b->def->variables[i]);
    ok = ok && park_variables(b, variables);
    shape->variables_size = cy_align_offset(shape->variables_size, 8);
    ok = ok && (shape->defaults = extend(b, NULL, 0, shape->variables_size, 1)) != NULL;
    for (uint32_t i = 0; ok && i < shape->variable_count; i++)
        ok = cy_field_set_default(b->registry, &variables[i], shape->defaults, owner, b->problem);
    return ok;
}

// Whether a call prepared for one can enter the other.
static bool signatures_match(const cy_function *a, const cy_function *b) {
    if (a->input_count != b->input_count || a->parameter_count != b->parameter_count)
        return false;
    for (uint32_t i = 0; i < a->parameter_count; i++) {
        const cy_field *x = &a->parameters[i], *y = &b->parameters[i];
        if ((x->flags ^ y->flags) & CY_FIELD_REFERENCE || !cy_type_same_layout(x->type, y->type) ||
            !cy_type_accepts(x->type, y->type) || !cy_type_accepts(y->type, x->type))
            return false;
    }
    return true;
}

static bool refuse_pair(builder *b, const cy_function *one, const char *relation, const cy_function *other) {
    if (!b->problem)
        return false;
    cy_text_format(b->problem, "%s.", one->owner);
    cy_function_write_signature(b->problem, one);
    cy_text_format(b->problem, " %s %s.", relation, other->owner);
    cy_function_write_signature(b->problem, other);
    return false;
}

static bool add_function(builder *b, const cy_function *from) {
    cy_shape *shape = &b->shape;
    cy_function *function = cy_function_copy(shape->arena, from, b->problem);
    if (!function)
        return false;
    function->cls = b->cls;
    function->owner = b->cls->name;
    cy_key by_name = cy_index_name(CY_BY_FUNCTION_NAME, function->name);
    cy_key by_key = cy_index_key(CY_BY_FUNCTION_KEY, function->key);
    const cy_function *namesake = cy_table_get(&shape->index, by_name),
                      *twin = cy_table_get(&shape->index, by_key);
    if (namesake && namesake->cls == b->cls)
        return refuse_pair(b, function, "has the same name as", namesake);
    if (namesake && (namesake->flags ^ function->flags) & CY_FUNCTION_METHOD)
        return refuse_pair(b, function, "cannot override, since only one of them has a self,", namesake);
    if (namesake && !signatures_match(function, namesake))
        return refuse_pair(b, function, "must have the same signature as", namesake);
    if (twin && (!namesake || twin->slot != namesake->slot))
        return refuse_pair(b, function, "has the same id as", twin);
    function->slot = namesake ? namesake->slot : shape->method_count++;
    shape->methods[function->slot] = shape->functions[shape->function_count++] = function;
    return put(b, by_name, function) && put(b, by_key, function);
}

// All their keys come along, so an override answers to those of the functions that it replaces.
static bool inherit_functions(builder *b) {
    const cy_table *index = &b->inherited->index;
    for (uint32_t i = 0; i < index->capacity; i++) {
        cy_index_part part = cy_index_part_of(index->entries[i].key);
        if (index->entries[i].value && (part == CY_BY_FUNCTION_NAME || part == CY_BY_FUNCTION_KEY) &&
            !put(b, index->entries[i].key, index->entries[i].value))
            return false;
    }
    return true;
}

// A function implements the interface's function of the same name, and answers to its key.
static bool implement(builder *b, const cy_shape *contract) {
    for (uint32_t i = 0; i < contract->method_count; i++) {
        const cy_function *wanted = contract->methods[i];
        cy_key by_key = cy_index_key(CY_BY_FUNCTION_KEY, wanted->key);
        const cy_function *found = cy_table_get(&b->shape.index, by_key);
        found =
            found ? found : cy_table_get(&b->shape.index, cy_index_name(CY_BY_FUNCTION_NAME, wanted->name));
        if (found && !signatures_match(found, wanted))
            return refuse_pair(b, found, "must have the same signature as", wanted);
        if (found && !put(b, by_key, found))
            return false;
    }
    return true;
}

static bool add_functions(builder *b) {
    cy_shape *shape = &b->shape;
    uint32_t own = b->def->function_count;
    shape->method_count = b->inherited->method_count;
    shape->methods = extend(b, b->inherited->methods, shape->method_count, own, sizeof *shape->methods);
    shape->functions = shape->methods ? extend(b, NULL, 0, own, sizeof *shape->functions) : NULL;
    bool ok = shape->functions && inherit_functions(b);
    for (uint32_t i = 0; ok && i < own; i++)
        ok = add_function(b, &b->def->functions[i]);
    for (uint32_t i = 0; ok && i < shape->interface_count; i++)
        ok = implement(b, &shape->interfaces[i]->shape);
    return ok;
}

// Keeps the class's present shape, for its objects and for rolling back.
static bool retire_shape(cy_change *change, cy_class *cls) {
    cy_registry *registry = change->registry;
    cy_retired_shape *retired = cy_alloc(registry->heap, sizeof *retired);
    if (!retired ||
        !CY_RESERVE(registry->heap, registry->retired_shapes, (size_t)registry->retired_shapes.count + 1) ||
        !cy_index_offer(registry->heap, &change->old_shapes, cy_key_of_pointer(cls), &retired->shape)) {
        cy_free(registry->heap, retired, retired ? sizeof *retired : 0);
        return false;
    }
    *retired = (cy_retired_shape){cls, cls->shape};
    registry->retired_shapes.items[registry->retired_shapes.count++] = retired;
    return true;
}

// Gives the class the new shape, or frees it.
static bool finish_shape(builder *b, cy_change *change, bool ok) {
    cy_class *cls = b->cls;
    bool is_kept =
        ok && change && !change->options.force && cls->shape.arena && cy_shapes_equal(&b->shape, &cls->shape);
    if (ok && change && !is_kept)
        ok = retire_shape(change, cls) || cy_refuse_for_memory(b->problem);
    if (!ok || is_kept) {
        cy_shape_free(&b->shape);
        return ok;
    }
    cls->shape = b->shape;
    cls->object_type.origin = cls->class_type.origin = b->shape.origin;
    ((cy_class *)b->shape.parent)->has_children = true;
    return true;
}

bool cy_registry_define_class(cy_registry *registry, cy_class *cls, const cy_class_def *def,
                              cy_text *problem) {
    const cy_class *parent = def->parent ? def->parent : registry->classes.items[0];
    cy_change *change = cy_open_change(registry);
    if (cls->shape.arena && (!change || cls->shape.origin == CY_ORIGIN_NATIVE))
        return cy_refuse(problem, "there is already a %sclass named %s",
                         cls->shape.origin == CY_ORIGIN_NATIVE ? "native " : "", cls->name);
    if (cy_class_extends(parent, cls))
        return cy_refuse(problem, "%s would inherit from itself, through %s", cls->name, parent->name);
    if (cls->has_children && !change)
        return cy_refuse(problem, "%s must be defined before the classes that inherit from it", cls->name);
    builder b = {registry, cls, def, &parent->shape, {0}, problem};
    b.shape = (cy_shape){cy_definition_arena(registry->heap), def->kind, def->origin, parent,
                         .base = parent->shape.arena};
    if (change && !change->options.purge) {
        b.old = cy_change_old_shape(change, cls);
        b.old = b.old ? b.old : &cls->shape;
    }
    if (!b.shape.arena)
        return cy_refuse_for_memory(problem);
    return finish_shape(&b, change,
                        add_ancestors(&b) && add_interfaces(&b) && add_functions(&b) && add_variables(&b));
}
