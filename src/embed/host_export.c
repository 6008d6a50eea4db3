// Writing a host file. docs/externals.md has the format.
#include "embed/host.h"

void cy_host_add_json_string(cy_text *text, const char *string) {
    cy_text_add_char(text, '"');
    for (; *string; string++) {
        if (*string == '"' || *string == '\\')
            cy_text_add_char(text, '\\');
        if ((unsigned char)*string < ' ')
            cy_text_format(text, "\\u%04x", (unsigned)*string);
        else
            cy_text_add_char(text, *string);
    }
    cy_text_add_char(text, '"');
}

static void write_offers(cy_text *text, const cy_offers *offers) {
    cy_text_format(text, "{\n  \"cyanotype-host\": %d,\n  \"types\": [", CY_HOST_FILE_VERSION);
    const char *comma = "";
    CY_EACH (const cy_offered_type, type, offers->types) {
        if (type->is_from_host) {
            cy_text_format(text, "%s\n    %s", comma, type->json);
            comma = ",";
        }
    }
    cy_text_add(text, "\n  ],\n  \"functions\": [");
    comma = "";
    CY_EACH (const cy_offer, offer, offers->functions) {
        if (offer->callback) {
            cy_text_format(text, "%s\n    ", comma);
            cy_host_add_json_string(text, offer->declaration);
            comma = ",";
        }
    }
    cy_text_add(text, "\n  ]\n}\n");
}

cy_status cy_export(cy_world *world, cy_sink *sink, void *user) {
    if (!cy_embed_is_given(world, __func__, "sink", sink ? world : NULL))
        return CY_INVALID;
    cy_text text = {.heap = &world->heap};
    write_offers(&text, cy_registry_offers(world->registry));
    cy_status status = CY_OK;
    if (world->heap.failed)
        status = cy_embed_out_of_memory(world);
    else if (!sink(user, text.chars, text.length))
        status = cy_embed_fail(world, CY_STOPPED, "not-written", "cy_export: the sink refused the bytes");
    cy_text_free(&text);
    return status;
}
