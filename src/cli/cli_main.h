// The whole command, for the `cyano` executable and for `python3 -m cyanotype`.
#ifndef CY_CLI_CLI_MAIN_H
#define CY_CLI_CLI_MAIN_H

#include "project/loaders.h"

// Once in a process. Gives the exit code, and may reorder `argv`. `scripts` loads each *.py that is named and
// a folder's *.bp.py, whatever its own extension says. If it is NULL, a command that is given a script
// replaces this process with Python.
int cy_cli_main(int argc, char **argv, const cy_loader *scripts);

#endif
