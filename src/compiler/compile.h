// One Blueprint, from its document to code.
#ifndef CY_COMPILER_COMPILE_H
#define CY_COMPILER_COMPILE_H

#include "graph/scope.h"
#include "runtime/code.h"

typedef struct cy_compile_options {
    bool optimise;
    bool debug;      // Unless C or statements are wanted too, the code has probes and is not optimised
    bool generate_c; // Beside the bytecode: see compiler/c/source.h
    const cy_table *overrides; // From cy_find_overrides. NULL: any method may be overridden.
    // Where to add the listings, or NULL. Statements are listed as lowered, before the optimiser.
    cy_text *statement_listing, *bytecode_listing;
} cy_compile_options;

// The scope's class has its shape, and its parent has its code. Reports every error that it finds, and gives
// NULL if there was one. The code is the caller's, to install or destroy.
cy_class_code *cy_compile(const cy_scope *scope, const cy_compile_options *options,
                          cy_diagnostics *diagnostics);

#endif
