// Files and folders. The platform files hold all that the library asks of the operating system.
//
// Each function that can fail gives 0, or an errno value.
#ifndef CY_PROJECT_PLATFORM_H
#define CY_PROJECT_PLATFORM_H

#include "graph/document.h"

// Adds the file's bytes. A NULL path is standard input. Past CY_MAX_FILE_SIZE it gives EFBIG.
int cy_platform_read_file(const char *path, cy_text *bytes);
// Whole or not at all, and not at all if it has these bytes already. A link stays a link, and a file keeps
// its mode. It refuses all but an ordinary, writable file.
int cy_platform_replace_file(const char *path, const cy_text *bytes);
// For a path that the user has named: the same, except that a device, a pipe or a standard stream is written
// to.
int cy_platform_write_output(const char *path, const cy_text *bytes);
// In one step, over whatever is there.
int cy_platform_move_file(const char *from, const char *to);
// Adds the absolute path, with links followed. Adds nothing if there is no such file.
void cy_platform_add_real_path(const char *path, cy_text *text);
bool cy_platform_is_folder(const char *path);
// Adds the path of each entry whose name does not start with a full stop, in byte order.
int cy_platform_list_folder(const char *path, cy_arena *arena, cy_names *paths);
// What follows the last separator.
const char *cy_platform_file_name(const char *path);
// Whatever its case. `extension` has its full stop, and may have several.
bool cy_has_extension(const char *name, const char *extension);

#endif
