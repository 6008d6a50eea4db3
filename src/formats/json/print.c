#include "formats/json/print.h"

#include "base/number.h"
#include "formats/json/strings.h"

#include <string.h>

typedef struct printer {
    cy_text *text;
    const cy_table *tall;
    bool failed;
} printer;

static void print_scalar(printer *out, const json_t *value) {
    size_t start = out->text->length;
    if (!json_is_real(value)) {
        out->failed |= !cy_json_dump(out->text, value, JSON_ENCODE_ANY);
        return;
    }
    cy_text_add_exact(out->text, json_real_value(value), false);
    if (!strpbrk(cy_text_string(out->text) + start, ".eE"))
        cy_text_add(out->text, ".0");
}

static void print_key(printer *out, const char *key) {
    json_t *string = json_string(key);
    print_scalar(out, string);
    json_decref(string);
    cy_text_add(out->text, ": ");
}

static void print_value(printer *out, const json_t *value, int indent) {
    bool is_object = json_is_object(value);
    if (!is_object && !json_is_array(value)) {
        print_scalar(out, value);
        return;
    }
    size_t count = is_object ? json_object_size(value) : json_array_size(value);
    bool is_tall = count && out->tall && cy_table_get(out->tall, cy_key_of_pointer(value));
    int inner = is_tall ? indent + 2 : indent;
    cy_text_add_char(out->text, is_object ? '{' : '[');
    void *at = json_object_iter((json_t *)value);
    for (size_t i = 0; i < count; i++, at = json_object_iter_next((json_t *)value, at)) {
        cy_text_add(out->text, !i ? "" : is_tall ? "," : ", ");
        if (is_tall)
            cy_text_format(out->text, "\n%*s", inner, "");
        if (is_object)
            print_key(out, json_object_iter_key(at));
        print_value(out, is_object ? json_object_iter_value(at) : json_array_get(value, i), inner);
    }
    if (is_tall)
        cy_text_format(out->text, "\n%*s", indent, "");
    cy_text_add_char(out->text, is_object ? '}' : ']');
}

bool cy_json_print(cy_text *text, const json_t *value, const cy_table *tall) {
    printer out = {text, tall};
    print_value(&out, value, 0);
    return !out.failed && !text->heap->failed;
}
