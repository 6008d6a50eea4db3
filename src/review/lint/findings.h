// Linting a project.
#ifndef CY_REVIEW_LINT_FINDINGS_H
#define CY_REVIEW_LINT_FINDINGS_H

#include "review/lint/lint.h"

// Gives `all` the `count` diagnostics that the project has as it stands, and then the rules' findings. Where
// the compiler has used a rule's code, the rule speaks in its place. Running out of memory is an error there.
void cy_lint_project(const cy_project *project, cy_diagnostic *const *known, uint32_t count,
                     cy_diagnostics *all);

// NULL if no rule has the code.
const cy_lint_rule *cy_lint_find_rule(const char *code);

#endif
