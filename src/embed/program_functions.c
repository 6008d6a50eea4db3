// Finding what a program calls: its own functions, the library's and the host's.
#include "embed/host.h"
#include "embed/program_loader.h"

static const cy_function *link_library(cy_program_loader *loader, const cy_program_function *row) {
    cy_registry *registry = loader->world->registry;
    const cy_function *function = cy_registry_find_function(registry, row->owner, row->name);
    const cy_type **types = CY_NEW_ARRAY(&loader->scratch, const cy_type *, row->parameter_count);
    for (uint32_t i = 0; types && i < row->parameter_count; i++)
        types[i] = loader->types[row->parameters[i].type];
    bool fits = types && function && function->parameter_count == row->parameter_count &&
                (function = cy_registry_instantiate(registry, function, types)) != NULL;
    for (uint32_t i = 0; fits && i < row->parameter_count; i++)
        fits = function->parameters[i].type == types[i];
    if (!fits)
        cy_program_refuse(loader, "wrong-version", "the library's %s.%s has changed: " CY_BUILD_AGAIN,
                          row->owner, row->name);
    return fits ? function : NULL;
}

// As for a loaded graph, the host must declare what the host file did, and what it leaves out is unbound.
static bool bind_declared(cy_program_loader *loader, const cy_program_function *row, cy_function *function) {
    const cy_offer *offer = cy_registry_find_offer(loader->world->registry, row->owner, row->name);
    if (!offer || !offer->callback)
        return true;
    if (!cy_declarations_agree(offer->declaration, row->declaration))
        return cy_program_refuse(loader, "signature-mismatch",
                                 "the program calls `%s`, but the host has `%s`: " CY_BUILD_WITH_HOST,
                                 row->declaration, offer->declaration);
    function->native = offer->native;
    function->user = (void *)offer;
    function->flags &= ~(uint32_t)CY_FUNCTION_EXTERNAL;
    return true;
}

static const cy_function *link_function(cy_program_loader *loader, const cy_program_function *row) {
    if (row->role == CY_PROGRAM_METHOD)
        return loader->classes[row->cls]->shape.methods[row->slot];
    if (row->role == CY_PROGRAM_LIBRARY)
        return link_library(loader, row);
    cy_function *function = CY_NEW(loader->kept, cy_function);
    bool ok = function && cy_program_read_function(loader, loader->kept, row, function) &&
              (row->role == CY_PROGRAM_DECLARED ? bind_declared(loader, row, function)
                                                : cy_program_adapt(loader, function));
    return ok ? function : NULL;
}

static bool replace_scripts(cy_program_loader *loader, const cy_program_definition *definition) {
    const cy_shape *shape = &loader->classes[definition->cls]->shape;
    for (uint32_t i = 0; i < definition->function_count; i++)
        if (definition->functions[i].role == CY_PROGRAM_SCRIPT &&
            !cy_program_adapt(loader, shape->functions[i]))
            return false;
    return true;
}

bool cy_program_link_functions(cy_program_loader *loader) {
    const cy_program *program = loader->program;
    bool ok = true;
    for (uint32_t i = 0; ok && i < program->definition_count; i++)
        ok = replace_scripts(loader, &program->definitions[i]);
    for (uint32_t i = 0; ok && i < program->function_count; i++)
        ok = (loader->functions[i] = link_function(loader, &program->functions[i])) != NULL;
    return ok;
}
