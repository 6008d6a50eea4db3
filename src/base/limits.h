// Limits on input. Past one, the answer is quick and names the limit.
#ifndef CY_BASE_LIMITS_H
#define CY_BASE_LIMITS_H

enum {
    CY_MAX_FILE_SIZE = 256 * 1024 * 1024,
    CY_MAX_NODES = 1000000,       // In one Blueprint, after macros are expanded
    CY_MAX_STATEMENTS = 10000000, // In one Blueprint, after pure nodes are copied to their consumers
    CY_MAX_NESTING = 200,         // Of objects, literals, structs or macros: the bound on all recursion
};

#endif
