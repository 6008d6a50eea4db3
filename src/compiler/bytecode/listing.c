#include "compiler/bytecode/listing.h"

#include "base/number.h"
#include "compiler/probes.h"
#include "types/literal.h"

#include <inttypes.h>
#include <string.h>

typedef struct opcode_row {
    const char *name, *operands;
} opcode_row;

#define CY_OPCODE(name, operands) {#name, operands},
static const opcode_row rows[] = {CY_OPCODES};
#undef CY_OPCODE

typedef struct reader {
    cy_text *text;
    const cy_routine *routine;
    const cy_word *pc;
} reader;

// ADD_INT_RK is AddIntRK: the letters of a form stay capitals.
static void write_opcode(cy_text *text, const char *name) {
    while (*name) {
        size_t length = strcspn(name, "_");
        bool is_form = strspn(name, "RKS") == length;
        for (size_t i = 0; i < length; i++)
            cy_text_add_char(text, i == 0 || is_form ? name[i] : cy_fold(name[i]));
        name += length + (name[length] == '_');
    }
}

void cy_list_on_one_line(cy_text *text, const char *name) {
    if (strpbrk(name, "\r\n"))
        cy_text_add_quoted(text, name, strlen(name));
    else
        cy_text_add(text, name);
}

static void read_bytes(reader *r, void *value, size_t size) {
    memcpy(value, r->pc, size);
    r->pc += CY_WORDS(size);
}

static void write_real(reader *r) {
    double value;
    read_bytes(r, &value, sizeof value);
    cy_text_add_exact(r->text, value, false);
}

static void write_constant(cy_text *text, const cy_constant *constant) {
    cy_text value = {.heap = text->heap};
    cy_value_write(&value, constant->type, constant->value, &(cy_write_options){.exact = true});
    cy_text_add_quoted(text, cy_text_string(&value), value.length);
    cy_text_free(&value);
}

static void write_location(reader *r) {
    cy_location location;
    read_bytes(r, &location, sizeof location);
    switch (location.base) {
    case CY_IN_FRAME: cy_text_format(r->text, "r%d", location.offset); break;
    case CY_IN_SELF: cy_text_format(r->text, "self%+d", location.offset); break;
    case CY_IN_CONSTANTS: write_constant(r->text, &r->routine->constants.items[location.offset]); break;
    default: cy_text_format(r->text, "[r%d%+d]", location.base, location.offset);
    }
}

static const char *probe_name(const cy_probe *probe) {
    static const char *const kinds[] = {"(approach)", "(values)", "(node)", "(revisit)"};
    return probe->kind == CY_PROBE_OUTPUT ? probe->site.output : kinds[probe->kind];
}

static const char *name_of(char letter, const void *pointer) {
    switch (letter) {
    case 't': return ((const cy_type *)pointer)->name;
    case 'f': return pointer ? ((const cy_function *)pointer)->name : "(resumed)";
    case 'm': return ((const cy_field *)pointer)->name;
    case 'g': return probe_name(pointer);
    case 'o': return ((const cy_class *)pointer)->name;
    default: return ((const cy_call_point *)pointer)->function->name;
    }
}

static void write_operand(reader *r, char letter) {
    union {
        uint8_t byte;
        int64_t wide;
        const void *pointer;
    } value;
    cy_text_add_char(r->text, ' ');
    switch (letter) {
    case 'r': cy_text_format(r->text, "r%d", *r->pc++); break;
    case 's': cy_text_format(r->text, "self%+d", *r->pc++); break;
    case 'i': cy_text_format(r->text, "#%d", *r->pc++); break;
    case 'p': write_location(r); break;
    case 'b':
        read_bytes(r, &value.byte, sizeof value.byte);
        cy_text_format(r->text, "#%d", value.byte);
        break;
    case 'l':
        read_bytes(r, &value.wide, sizeof value.wide);
        cy_text_format(r->text, "#%" PRId64, value.wide);
        break;
    case 'd':
    case 'v':
        for (int i = 0; i < (letter == 'v' ? 3 : 1); i++) {
            cy_text_add_char(r->text, i ? ',' : '#');
            write_real(r);
        }
        break;
    case 'j':
        cy_text_format(r->text, "%d", (int)(r->pc - r->routine->code) + *r->pc);
        r->pc++;
        break;
    case 'n':
        cy_text_add_char(r->text, '(');
        for (cy_word left = *r->pc++; left--;) {
            write_location(r);
            cy_text_add(r->text, left ? ", " : "");
        }
        cy_text_add_char(r->text, ')');
        break;
    default:
        memcpy(&value.pointer, r->pc, sizeof value.pointer);
        r->pc += CY_POINTER_WORDS;
        cy_list_on_one_line(r->text, name_of(letter, value.pointer));
    }
}

void cy_routine_write(cy_text *text, const cy_routine *routine) {
    for (reader r = {text, routine, routine->code}; r.pc < routine->code + routine->length;) {
        uint32_t offset = (uint32_t)(r.pc - routine->code);
        const char *node = cy_routine_site(routine, offset)->place.node;
        const opcode_row *row = &rows[*r.pc++];
        cy_list_on_one_line(text, node ? node : "-");
        cy_text_add_char(text, ' ');
        write_opcode(text, row->name);
        for (const char *letter = row->operands; *letter; letter++)
            write_operand(&r, *letter);
        cy_text_format(text, " @%" PRIu32 "\n", offset);
    }
}
