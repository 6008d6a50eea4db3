#include "project/native/toolchain.h"

#include "project/platform.h"
#include "project/platform_cache.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"

// Arithmetic and aliasing are as in the runtime's own build, so that both back ends give the same bits.
#define COMMON_FLAGS "-std=c11 -O2 -shared -pipe -ffp-contract=off -fno-math-errno -fno-strict-aliasing"
#ifdef _WIN32
#define FLAGS COMMON_FLAGS
#else
#define FLAGS COMMON_FLAGS " -fPIC"
#endif

static void add_words(cy_names *words, const char *line, cy_arena *arena) {
    for (line += strspn(line, BLANKS); *line; line += strspn(line, BLANKS)) {
        size_t length = strcspn(line, BLANKS);
        (void)CY_PUSH(&arena->heap, *words, cy_arena_chars(arena, line, length));
        line += length;
    }
}

bool cy_toolchain_find(cy_toolchain *toolchain, cy_arena *arena, cy_text *problem) {
    const char *command = getenv("CC");
    bool is_chosen = command && command[strspn(command, BLANKS)];
    *toolchain = (cy_toolchain){0};
    add_words(&toolchain->words, is_chosen ? command : "cc", arena);
    add_words(&toolchain->words, FLAGS, arena);
    if (arena->heap.failed || !toolchain->words.count)
        return false;
    toolchain->program = cy_platform_find_program(toolchain->words.items[0], arena);
    if (!toolchain->program)
        cy_text_format(
            problem,
            "native code needs a C compiler, and '%s'%s was not found: install gcc or clang, or set CC",
            toolchain->words.items[0], is_chosen ? ", which CC names," : "");
    return toolchain->program != NULL;
}

// Any word may be the compiler, as in `ccache gcc`.
void cy_toolchain_describe(const cy_toolchain *toolchain, cy_arena *arena, cy_text *description) {
    CY_EACH (const char, word, toolchain->words) {
        const char *program = *word == '-' ? NULL : cy_platform_find_program(word, arena);
        cy_file_facts facts;
        cy_text_format(description, "%s\n", word);
        if (program && cy_platform_file_facts(program, &facts)) {
            cy_platform_add_real_path(program, description);
            cy_text_format(description, " %" PRIu64 " %" PRId64 "\n", facts.size, facts.modified);
        }
    }
}

static int start_process(cy_compilation *compilation, const cy_toolchain *toolchain) {
    cy_arena *arena = &compilation->arena;
    compilation->library = cy_arena_format(arena, "%s" CY_LIBRARY_SUFFIX, compilation->source);
    compilation->output = cy_arena_format(arena, "%s.log", compilation->source);
    const char *ending[] = {"-o", compilation->library, compilation->source, "-lm", NULL};
    size_t count = toolchain->words.count;
    const char **arguments = CY_NEW_ARRAY(arena, const char *, count + CY_COUNT(ending));
    if (arena->heap.failed)
        return ENOMEM;
    memcpy(arguments, toolchain->words.items, count * sizeof *arguments);
    memcpy(arguments + count, ending, sizeof ending);
    return cy_platform_start_process(&compilation->process, toolchain->program, arguments,
                                     compilation->output, arena);
}

bool cy_compilation_start(cy_compilation *compilation, const cy_toolchain *toolchain, const cy_cache *cache,
                          const cy_digest *key, const cy_text *source, cy_text *problem) {
    cy_arena_init(&compilation->arena, source->heap);
    compilation->key = *key;
    int error = cy_cache_write_source(cache, key, source, &compilation->arena, &compilation->source);
    if (error) {
        cy_text_format(problem, "generated C cannot be written in %s: %s", cache->folder, strerror(error));
    } else {
        error = start_process(compilation, toolchain);
        if (error)
            cy_text_format(problem, "the C compiler %s cannot be run: %s", toolchain->program,
                           strerror(error));
    }
    if (error)
        cy_compilation_drop(compilation);
    return !error;
}

// The first errors are the causes of the rest.
static void add_output(const cy_compilation *compilation, cy_text *problem) {
    enum { MOST_SHOWN = 4000 };
    cy_text output = {.heap = problem->heap};
    cy_platform_read_file(compilation->output, &output);
    const char *chars = cy_text_string(&output);
    size_t length = cy_utf8_valid_length(chars, output.length < MOST_SHOWN ? output.length : MOST_SHOWN);
    cy_text_truncate(&output, length);
    // A diagnostic is one line.
    const char *separator = ": ";
    for (chars += strspn(chars, BLANKS); *chars; chars += strspn(chars, BLANKS), separator = " ") {
        length = strcspn(chars, BLANKS);
        cy_text_format(problem, "%s%.*s", separator, (int)length, chars);
        chars += length;
    }
    cy_text_free(&output);
}

bool cy_compilation_finish(cy_compilation *compilation, const cy_toolchain *toolchain, const cy_cache *cache,
                           cy_text *problem) {
    cy_platform_process_has_ended(&compilation->process, true);
    cy_file_facts facts;
    bool is_made = !compilation->process.has_failed && cy_platform_file_facts(compilation->library, &facts);
    int error =
        is_made ? cy_cache_store(cache, &compilation->key, compilation->library, &compilation->arena) : 0;
    if (error)
        cy_text_format(problem, "native code cannot be stored in %s: %s", cache->folder, strerror(error));
    if (!is_made) {
        cy_text_format(problem, "the C compiler %s %s", toolchain->program,
                       compilation->process.has_failed ? "failed" : "made no library");
        add_output(compilation, problem);
    }
    cy_compilation_drop(compilation);
    return is_made && !error;
}

void cy_compilation_drop(cy_compilation *compilation) {
    cy_platform_stop_process(&compilation->process);
    // The source goes last, as it reserves the others' names.
    const char *files[] = {compilation->library, compilation->output, compilation->source};
    for (size_t i = 0; i < CY_COUNT(files); i++)
        if (files[i])
            remove(files[i]);
    if (compilation->arena.parent)
        cy_arena_free(&compilation->arena);
    *compilation = (cy_compilation){0};
}
