// Projects for the targets that compile whole programs.
#ifndef CY_TESTS_FUZZ_PROJECTS_H
#define CY_TESTS_FUZZ_PROJECTS_H

#include "project/project.h"

// An empty one, in a new world that has the library.
cy_project *open_project(const cy_world_config *config);
// With its world.
void close_project(cy_project *project);

// Calls the function, with its inputs' defaults, and adds its outputs to `text`.
cy_status call_with_defaults(cy_world *world, cy_instance *self, const cy_function *function, cy_text *text);
// Adds every variable of every object, with all their digits.
void write_objects(cy_world *world, cy_text *text);

#endif
