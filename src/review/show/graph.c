// One graph: its comments, where execution starts, what is shared, and what nothing reaches.
#include "base/limits.h"
#include "nodes/external.h"
#include "review/show/listing.h"

#include <stdlib.h>
#include <string.h>

static void reserve(cy_listing *listing, const char *name, bool shadows) {
    if (name)
        (void)cy_table_put(&listing->arena->heap, &listing->taken, cy_show_key(name), name);
    if (name && shadows)
        (void)cy_table_put(&listing->arena->heap, &listing->shadows, cy_show_key(name), name);
}

// No local may take the name of a variable or parameter.
static void reserve_names(cy_listing *listing) {
    CY_EACH (const cy_declaration, local, listing->graph->locals)
        reserve(listing, local->name, true);
    CY_EACH (const cy_shown, it, listing->nodes) {
        cy_role role = it->node->cls->role;
        if (cy_role_is_variable(role) || it->form == CY_FORM_START)
            reserve(listing, it->title, it->node->target.is_local);
        CY_EACH (const cy_pin, pin, it->node->pins)
            if (it->form == CY_FORM_START && cy_show_is_value(pin, CY_OUTPUT))
                reserve(listing, pin->name, true);
    }
}

static int compare_comments(const void *a, const void *b) {
    return strcmp((*(cy_shown *const *)a)->node->comment, (*(cy_shown *const *)b)->node->comment);
}

// Only its position ties a comment box to any node, so they all go first, in order of their text.
static void write_notes(cy_listing *listing) {
    cy_shown_list notes = {0};
    CY_EACH (cy_shown, it, listing->nodes) {
        cy_role role = it->node->cls->role;
        if ((role == CY_ROLE_COMMENT || role == CY_ROLE_REROUTE) && it->node->comment && *it->node->comment)
            cy_show_push(listing, &notes, it);
    }
    if (!notes.count)
        return;
    qsort((void *)notes.items, notes.count, sizeof *notes.items, compare_comments);
    cy_show_gap(listing);
    cy_show_line(listing, "comments:");
    listing->indent++;
    CY_EACH (cy_shown, note, notes)
        cy_show_node_comment(listing, note);
    listing->indent--;
}

static void write_timeline_heading(cy_listing *listing, cy_shown *it) {
    cy_show_line(listing, "timeline ");
    cy_show_handle(listing, it);
    cy_show_add(listing, ":");
    listing->indent++;
    CY_EACH (const cy_property, setting, it->node->properties) {
        if (strstr(setting->key, "Guid") || cy_equal(setting->key, "TimelineName") ||
            cy_equal(setting->key, "bCanRenameNode"))
            continue;
        cy_show_line(listing, "setting ");
        cy_show_name(listing, setting->key);
        cy_show_add(listing, " = ");
        cy_show_quoted(listing, setting->value);
    }
    listing->indent--;
}

static void write_event_heading(cy_listing *listing, cy_shown *it) {
    const char *owner = cy_node_is_external_event(it->node)
                            ? cy_external_reference(listing->arena, listing->scope, it->node).owner
                            : NULL;
    cy_show_line(listing, "event ");
    if (owner && !cy_equal(owner, "K2Node")) {
        cy_show_name(listing, owner);
        cy_show_add(listing, ".");
    }
    cy_show_handle(listing, it);
    cy_show_add(listing, "(");
    uint32_t written = 0;
    CY_EACH (const cy_pin, pin, it->node->pins)
        if (cy_show_is_value(pin, CY_OUTPUT) && !cy_equal(pin->name, "OutputDelegate")) {
            cy_show_add(listing, written++ ? ", " : "");
            cy_show_declaration(listing, &(cy_declaration){.name = pin->name, .type = pin->type});
        }
    cy_show_add(listing, "):");
}

static void write_start(cy_listing *listing, cy_shown *it) {
    cy_show_gap(listing);
    cy_show_node_comment(listing, it);
    (cy_node_is(it->node, "Timeline") ? write_timeline_heading : write_event_heading)(listing, it);
    cy_show_body(listing, it);
}

// A pure macro has no execution: its Return only gives values.
static cy_shown *pure_result(const cy_listing *listing) {
    CY_EACH (cy_shown, it, listing->nodes)
        if (it->form == CY_FORM_RETURN && !it->ways_in)
            return it;
    return NULL;
}

// Gives the entry that it has written, if any.
static const cy_shown *write_definition(cy_listing *listing) {
    cy_shown *entry = NULL, *result = pure_result(listing);
    CY_EACH (cy_shown, it, listing->reached.starts)
        if (!entry && it->node->cls->role == CY_ROLE_ENTRY)
            entry = it;
    cy_show_gap(listing);
    if (entry)
        cy_show_node_comment(listing, entry);
    cy_show_signature(listing, listing->graph);
    cy_show_add(listing, entry || result || listing->graph->locals.count ? ":" : "");
    listing->indent++;
    CY_EACH (const cy_declaration, local, listing->graph->locals) {
        cy_show_line(listing, "local ");
        cy_show_declaration(listing, local);
    }
    if (result)
        cy_show_statement(listing, result);
    listing->indent--;
    if (entry && (entry->exits.count || !result))
        cy_show_body(listing, entry);
    return entry;
}

static void write_unreached(cy_listing *listing) {
    CY_EACH (cy_shown, first, listing->unreached.starts) {
        if (first->form == CY_FORM_RETURN && first->is_written)
            continue;
        cy_show_gap(listing);
        cy_show_line(listing, "unreached:");
        cy_show_body(listing, first);
    }
    CY_EACH (cy_shown, first, listing->unreached.shared)
        cy_show_section(listing, first);
}

static void write_leftover(cy_listing *listing, cy_shown *it, const char *heading, bool *has_heading) {
    if (!*has_heading) {
        cy_show_gap(listing);
        cy_show_line(listing, heading);
    }
    *has_heading = true;
    listing->indent++;
    cy_show_prepare(listing, it);
    cy_show_line(listing, "");
    cy_role role = it->node->cls->role;
    if (it->form == CY_FORM_PURE || role == CY_ROLE_GET)
        cy_show_pure(listing, it, CY_BINDS_LOOSELY);
    else if (!cy_show_assignment(listing, it->node))
        cy_show_call(listing, it);
    listing->indent--;
}

// Those that nothing reads come first, since they show the ones behind them.
static void write_leftovers(cy_listing *listing) {
    bool has_unused = false, has_disabled = false;
    for (int is_read = 0; is_read < 2; is_read++)
        CY_EACH (cy_shown, it, listing->nodes)
            if (it->form == CY_FORM_PURE && !it->is_written && it->is_read == is_read)
                write_leftover(listing, it, "unused:", &has_unused);
    CY_EACH (cy_shown, it, listing->nodes)
        if (it->node->is_disabled && it->node->cls->role != CY_ROLE_COMMENT)
            write_leftover(listing, it, "disabled:", &has_disabled);
}

static void write_graph(cy_listing *listing) {
    bool has_events = listing->graph->kind == CY_EVENT_GRAPH;
    const cy_shown *entry = has_events ? NULL : write_definition(listing);
    write_notes(listing);
    CY_EACH (cy_shown, start, listing->reached.starts)
        if (start != entry)
            write_start(listing, start);
    CY_EACH (cy_shown, first, listing->reached.shared)
        cy_show_section(listing, first);
    write_unreached(listing);
    write_leftovers(listing);
}

void cy_show_graph(cy_listing *outer, const cy_graph *graph) {
    cy_listing listing = {.text = outer->text,
                          .arena = outer->arena,
                          .scope = outer->scope,
                          .work = outer->work,
                          .graph = graph};
    if (!cy_show_survey(&listing))
        return;
    reserve_names(&listing);
    cy_show_structure(&listing);
    if (listing.arena->heap.failed)
        return;
    size_t length = listing.text->length;
    write_graph(&listing);
    if (listing.work <= CY_MAX_STATEMENTS) {
        cy_text_truncate(listing.text, length);
        listing.work = outer->work;
        CY_EACH (cy_shown, it, listing.nodes)
            it->is_written = it->is_comment_written = false;
        write_graph(&listing);
    }
    outer->work = listing.work;
}
