// One line on a terminal that says what a long command is doing.
#ifndef CY_CLI_PROGRESS_H
#define CY_CLI_PROGRESS_H

#include <stddef.h>

// Until this, and wherever standard error is no terminal, the others do nothing.
void cy_progress_start(void);
// For good.
void cy_progress_stop(void);

// The line becomes `stage 3 of 10: name`, without the numbers if `count` is under 2, and the name if it is
// NULL. It is drawn once the terminal has been quiet for half a second, so this is cheap.
void cy_progress_set(const char *stage, size_t number, size_t count, const char *name);
// Before writing to standard error. The line stays away until it is set again.
void cy_progress_clear(void);
// Likewise before writing to standard output, unless that is a file.
void cy_progress_make_room(void);

#endif
