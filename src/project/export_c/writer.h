// What the parts of the writer share. Out of memory they write nonsense, and the heap says so.
#ifndef CY_PROJECT_EXPORT_C_WRITER_H
#define CY_PROJECT_EXPORT_C_WRITER_H

#include "embed/program.h"
#include "project/project.h"

// One of the program's tables. A thing gets its row when it is first mentioned.
typedef struct cy_export_table {
    cy_text rows;
    cy_table indices;
    uint32_t count;
} cy_export_table;

typedef struct cy_exporter {
    const cy_project *project;
    cy_heap *heap;
    cy_export_table types, classes, functions, sites, definitions;
    CY_LIST(const cy_class *) mentioned; // The classes, by index
} cy_exporter;

// rows.c. A member that is NULL or 0 is left out, as C allows.

// Starts a line, at the depth of the lists that are open.
void cy_export_line(cy_text *text, int depth);
void cy_export_chars(cy_text *text, const char *chars, size_t length);
void cy_export_string(cy_text *text, const char *member, const char *string);
void cy_export_number(cy_text *text, const char *member, int64_t number);
void cy_export_key(cy_text *text, const char *member, uint64_t key);
void cy_export_names(cy_text *text, const char *member, const char *const *names);
// Starts `.<noun>_count = N, .<member> = (const <type>[]){`. False, with nothing written, if N is 0.
bool cy_export_open_list(cy_text *text, const char *noun, const char *member, const char *type,
                         uint32_t count);
// Ends a row or a list.
void cy_export_close(cy_text *text);
// False if it has no row yet.
bool cy_export_find(const cy_export_table *table, const void *thing, uint32_t *index);
// Starts its row, and gives the index.
uint32_t cy_export_add(cy_export_table *table, const void *thing);

// tables.c. These give an index.

uint32_t cy_export_type(cy_exporter *exporter, const cy_type *type);
uint32_t cy_export_class(cy_exporter *exporter, const cy_class *cls);
uint32_t cy_export_function(cy_exporter *exporter, const cy_function *function);
uint32_t cy_export_site(cy_exporter *exporter, const cy_site *site);
// Whole rows.
void cy_export_field(cy_exporter *exporter, cy_text *text, int depth, const cy_field *field);
void cy_export_own_function(cy_exporter *exporter, cy_text *text, const cy_function *function);

// code.c

// The members of a cy_program_definition that describe its code.
void cy_export_code(cy_exporter *exporter, cy_text *text, const cy_class_code *code);

#endif
