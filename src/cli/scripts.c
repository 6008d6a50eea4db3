// Python scripts among the paths. The executable never links Python, so it hands such a command over.
#include "cli/cli.h"
#include "cli/system.h"
#include "project/platform.h"

#include <string.h>

#define NAMED_SCRIPT ".py"
#define LISTED_SCRIPT ".bp.py"

// `python3 -m cyanotype`, except that the working directory is off the module path, the package beside the
// executable comes first, and a missing package is bad usage. It is given that folder, then the script.
static const char launcher[] =
    "import sys\n"
    "sys.path[:] = [folder for folder in sys.path if folder]\n"
    "import os, runpy\n"
    "beside, script = sys.argv.pop(1), sys.argv.pop(1)\n"
    "if beside and os.path.isdir(os.path.join(beside, 'cyanotype')):\n"
    "    sys.path.insert(0, beside)\n"
    "try:\n"
    "    if sys.version_info < (3, 11):\n"
    "        raise ImportError('python3 is older than 3.11')\n"
    "    import cyanotype\n"
    "except ImportError as error:\n"
    "    sys.stderr.write('cyano: %s needs the cyanotype package for Python, which `make python` or '\n"
    "                     '`pip install` provides: %s\\n' % (script, error))\n"
    "    sys.exit(2)\n"
    "runpy.run_module('cyanotype', run_name='__main__', alter_sys=True)\n";

static bool is_file_named(const char *path, const char *ending) {
    return cy_has_extension(path, ending) && !cy_platform_is_folder(path);
}

// A folder that cannot be listed is for loading to report.
static const char *script_in(cy_arena *arena, const char *path) {
    if (!cy_platform_is_folder(path))
        return is_file_named(path, NAMED_SCRIPT) ? path : NULL;
    cy_names entries = {0};
    cy_platform_list_folder(path, arena, &entries);
    CY_EACH (const char, entry, entries)
        if (is_file_named(entry, LISTED_SCRIPT))
            return entry;
    return NULL;
}

static void become_python(cy_arena *arena, const char *script, int argc, char **argv) {
    cy_text beside = {.heap = &arena->heap};
    cy_system_executable(&beside);
    if (beside.length) {
        cy_text_truncate(&beside, (size_t)(cy_platform_file_name(beside.chars) - beside.chars));
        cy_text_add(&beside, "python");
    }
    const char *first[] = {"python3", "-c", launcher, cy_text_string(&beside), script};
    const char **words = CY_NEW_ARRAY(arena, const char *, CY_COUNT(first) + (size_t)argc + 1);
    if (!words) {
        cy_cli_complain("out of memory");
        return;
    }
    memcpy((void *)words, (const void *)first, sizeof first);
    memcpy((void *)(words + CY_COUNT(first)), (const void *)argv, (size_t)argc * sizeof *argv);
    cy_cli_complain("%s needs Python 3.11 or later, and python3 cannot be started: %s", script,
                    strerror(cy_system_become(words)));
}

bool cy_cli_hand_over_scripts(const cy_arguments *arguments, int argc, char **argv) {
    cy_heap heap = {0};
    cy_arena arena;
    cy_arena_init(&arena, &heap);
    const char *script = NULL;
    for (int i = 0; !script && i < arguments->path_count; i++)
        script = script_in(&arena, arguments->paths[i]);
    if (script)
        become_python(&arena, script, argc, argv);
    cy_arena_free(&arena);
    return !script;
}

bool cy_cli_add_script_loaders(cy_project *project, const cy_loader *scripts) {
    if (!scripts)
        return true;
    return cy_project_add_loader(
               project, &(cy_loader){LISTED_SCRIPT, true, scripts->load, scripts->user, scripts->close}) &&
           cy_project_add_loader(project, &(cy_loader){NAMED_SCRIPT, false, scripts->load, scripts->user});
}
