// What the parts of cy_load_program share. A step that fails adds its cause to `problem`, unless the world's
// heap has failed.
#ifndef CY_EMBED_PROGRAM_LOADER_H
#define CY_EMBED_PROGRAM_LOADER_H

#include "embed/program.h"
#include "runtime/upgrade.h"

#define CY_BUILD_AGAIN "run `cyano build` again"
#define CY_BUILD_WITH_HOST CY_BUILD_AGAIN " with the .host.json file that cy_export now writes"

typedef struct cy_program_loader {
    cy_world *world;
    const cy_program *program;
    cy_arena scratch;
    cy_arena *kept; // Lasts as long as the world, if the program is loaded
    cy_text problem;
    const char *code; // Of the problem

    // What the program's indices mean in this world.
    const cy_type **types;
    cy_class **classes;
    const cy_function **functions;
    CY_LIST(const void *) defined; // The structs, enums and classes that it has given the world
    CY_LIST(cy_replaced_code) installed;
} cy_program_loader;

// Gives false.
bool cy_program_refuse(cy_program_loader *loader, const char *code, const char *format, ...) CY_PRINTF(3, 4);

// program_types.c

// Enums, structs and classes, within the open change.
bool cy_program_declare(cy_program_loader *loader);
// Its name, flags and parameters, which are laid out.
bool cy_program_read_function(cy_program_loader *loader, cy_arena *arena, const cy_program_function *row,
                              cy_function *function);

// program_functions.c

// Finds all that the code calls.
bool cy_program_link_functions(cy_program_loader *loader);

// program_adapter.c

// Makes a function that was compiled without the host's declaration call the host's of that name, if there is
// one. It matches their parameters by name.
bool cy_program_adapt(cy_program_loader *loader, cy_function *function);

// program_code.c

bool cy_program_install(cy_program_loader *loader, const cy_program_definition *definition);

#endif
