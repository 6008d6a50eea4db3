// A program's enums, structs and classes, and the check that the host's are those that it was built with.
#include "embed/program_loader.h"
#include "runtime/delegates.h"

static bool refuse_missing(cy_program_loader *loader, const char *name) {
    return cy_program_refuse(loader, "unknown-type", "the program uses %s, which the host must add first",
                             name);
}

static bool refuse_clash(cy_program_loader *loader, const char *name) {
    return cy_program_refuse(loader, "duplicate-name", "the program declares %s, which the world already has",
                             name);
}

static bool refuse_layout(cy_program_loader *loader, const char *name) {
    return cy_program_refuse(loader, "wrong-layout", "%s is not as it was when the program was built: %s",
                             name, CY_BUILD_WITH_HOST);
}

static cy_field *read_fields(cy_program_loader *loader, cy_arena *arena, const cy_program_field *rows,
                             uint32_t count) {
    cy_field *fields = CY_NEW_ARRAY(arena, cy_field, count);
    for (uint32_t i = 0; fields && i < count; i++) {
        const char *id = rows[i].id ? rows[i].id : rows[i].name;
        fields[i] = (cy_field){id,
                               rows[i].name,
                               loader->types[rows[i].type],
                               rows[i].literal,
                               cy_key_of(id),
                               .flags = rows[i].flags,
                               .former_names = rows[i].former_names};
    }
    return fields;
}

bool cy_program_read_function(cy_program_loader *loader, cy_arena *arena, const cy_program_function *row,
                              cy_function *function) {
    const char *id = row->id ? row->id : row->name;
    *function = (cy_function){.native = row->role == CY_PROGRAM_GRAPH        ? NULL
                                        : row->role == CY_PROGRAM_DISPATCHER ? cy_dispatcher_call
                                                                             : cy_call_unbound,
                              .id = id,
                              .name = row->name,
                              .owner = row->owner,
                              .key = cy_key_of(id),
                              .flags = row->flags,
                              .parameters = read_fields(loader, arena, row->parameters, row->parameter_count),
                              .input_count = row->input_count,
                              .parameter_count = row->parameter_count};
    if (function->parameters)
        cy_function_lay_out(function);
    return function->parameters != NULL;
}

// Structs and enums

static const cy_type *add_struct(cy_program_loader *loader, const cy_program_type *row) {
    cy_struct_def def = {row->name,
                         row->path,
                         (cy_origin)row->origin,
                         read_fields(loader, &loader->scratch, row->members, row->member_count),
                         row->member_count,
                         .former_names = row->former_names};
    return def.members ? cy_registry_add_struct(loader->world->registry, &def, &loader->problem) : NULL;
}

static const cy_type *add_enum(cy_program_loader *loader, const cy_program_type *row) {
    cy_enumerator *enumerators = CY_NEW_ARRAY(&loader->scratch, cy_enumerator, row->enumerator_count);
    for (uint32_t i = 0; enumerators && i < row->enumerator_count; i++) {
        const cy_program_enumerator *from = &row->enumerators[i];
        enumerators[i] = (cy_enumerator){from->name, from->label, from->value, from->id, from->former_names};
    }
    cy_enum_def def = {
        row->name, row->path, (cy_origin)row->origin, enumerators, row->enumerator_count, row->former_names};
    return enumerators ? cy_registry_add_enum(loader->world->registry, &def, &loader->problem) : NULL;
}

// Within a change, a definition would take the place of whatever has one of its names.
static const cy_type *define_type(cy_program_loader *loader, const cy_program_type *row) {
    const cy_type *taken = cy_registry_find_type(loader->world->registry, row->name);
    for (const char *const *former = row->former_names; !taken && former && *former; former++)
        taken = cy_registry_find_type(loader->world->registry, *former);
    if (taken) {
        refuse_clash(loader, taken->name);
        return NULL;
    }
    const cy_type *type = row->kind == CY_KIND_ENUM ? add_enum(loader, row) : add_struct(loader, row);
    return type && CY_PUSH(&loader->scratch.heap, loader->defined, type) ? type : NULL;
}

// What the program only inferred may be the host's, or an earlier program's.
static const cy_type *named_type(cy_program_loader *loader, const cy_program_type *row) {
    const cy_type *type = cy_registry_find_type(loader->world->registry, row->name);
    if (row->origin == CY_ORIGIN_NATIVE && (!type || type->is_replaceable)) {
        refuse_missing(loader, row->name);
        return NULL;
    }
    if (row->origin == CY_ORIGIN_DOCUMENT || !type || type->is_replaceable)
        type = define_type(loader, row);
    return type && (cy_layout_of_type(type) == row->layout || refuse_layout(loader, row->name)) ? type : NULL;
}

static const cy_type *read_type(cy_program_loader *loader, const cy_program_type *row) {
    cy_registry *registry = loader->world->registry;
    const cy_type *const *types = loader->types;
    switch (row->kind) {
    case CY_KIND_STRUCT:
    case CY_KIND_ENUM: return named_type(loader, row);
    case CY_KIND_OBJECT: return &loader->classes[row->cls]->object_type;
    case CY_KIND_CLASS: return &loader->classes[row->cls]->class_type;
    case CY_KIND_ARRAY: return cy_registry_container(registry, CY_ARRAY_OF, types[row->item], NULL);
    case CY_KIND_SET: return cy_registry_container(registry, CY_SET_OF, types[row->item], NULL);
    case CY_KIND_MAP: return cy_registry_container(registry, CY_MAP_OF, types[row->item], types[row->value]);
    default: return cy_type_of_kind((cy_kind)row->kind);
    }
}

// Classes

static cy_class *name_class(cy_program_loader *loader, const cy_program_class *row) {
    cy_registry *registry = loader->world->registry;
    cy_class *cls = cy_registry_find_class(registry, row->name);
    if (row->origin != CY_ORIGIN_NATIVE)
        return cy_registry_name_class(registry, row->name, row->path);
    if (!cls || cls->shape.origin != CY_ORIGIN_NATIVE)
        refuse_missing(loader, row->name);
    else if (cy_layout_of_class(cls) != row->layout)
        refuse_layout(loader, row->name);
    else
        return cls;
    return NULL;
}

static bool name_classes(cy_program_loader *loader) {
    const cy_program *program = loader->program;
    cy_registry *registry = loader->world->registry;
    for (uint32_t i = 0; i < program->class_count; i++)
        if ((loader->classes[i] = name_class(loader, &program->classes[i])) == NULL)
            return false;
    for (uint32_t i = 0; i < program->class_count; i++)
        for (const char *const *alias = program->classes[i].aliases; alias && *alias; alias++)
            if (!cy_registry_find_class(registry, *alias) &&
                !cy_registry_alias_class(registry, *alias, loader->classes[i]))
                return false;
    return true;
}

static bool add_class(cy_program_loader *loader, const cy_program_definition *row, cy_origin origin) {
    cy_arena *arena = &loader->scratch;
    const cy_class **interfaces = CY_NEW_ARRAY(arena, const cy_class *, row->interface_count);
    cy_function *functions = CY_NEW_ARRAY(arena, cy_function, row->function_count);
    cy_class_def def = {
        (cy_class_kind)row->kind,     origin,
        loader->classes[row->parent], interfaces,
        row->interface_count,         read_fields(loader, arena, row->variables, row->variable_count),
        row->variable_count,          functions,
        row->function_count};
    bool ok = interfaces && functions && def.variables;
    for (uint32_t i = 0; ok && i < row->interface_count; i++)
        interfaces[i] = loader->classes[row->interfaces[i]];
    for (uint32_t i = 0; ok && i < row->function_count; i++)
        ok = cy_program_read_function(loader, arena, &row->functions[i], &functions[i]);
    cy_class *cls = loader->classes[row->cls];
    return ok && cy_registry_define_class(loader->world->registry, cls, &def, &loader->problem) &&
           CY_PUSH(&arena->heap, loader->defined, cls);
}

// An engine class that pasted text only mentions may well be one that the host has added.
static bool define_class(cy_program_loader *loader, const cy_program_definition *definition) {
    const cy_program_class *row = &loader->program->classes[definition->cls];
    const cy_class *cls = loader->classes[definition->cls];
    bool is_fixed = cls->shape.origin == CY_ORIGIN_NATIVE || cy_is_built(loader->world, cls);
    if (row->origin == CY_ORIGIN_INFERRED && is_fixed && !definition->code) {
        if (!definition->variable_count && !definition->function_count)
            return true;
    } else if (cls->shape.arena || cls->has_children) {
        return refuse_clash(loader, row->name);
    } else if (!add_class(loader, definition, (cy_origin)row->origin)) {
        return false;
    }
    return cy_layout_of_class(cls) == row->layout || refuse_layout(loader, row->name);
}

bool cy_program_declare(cy_program_loader *loader) {
    const cy_program *program = loader->program;
    bool ok = name_classes(loader);
    for (uint32_t i = 0; ok && i < program->type_count; i++)
        ok = (loader->types[i] = read_type(loader, &program->types[i])) != NULL;
    for (uint32_t i = 0; ok && i < program->definition_count; i++)
        ok = define_class(loader, &program->definitions[i]);
    return ok;
}
