// Execution wires as blocks, labels and gotos.
//
// `after` is the node that is written next after the block in hand, so that a wire to it needs no goto. It is
// NULL where running off the block's end ends the thread.
#include "review/show/listing.h"

enum {
    TALL = 3,        // A block that would nest this much further goes on below its statement instead
    MAX_INDENT = 12, // One that would start deeper goes under a label of its own. This bounds the recursion.
};

static void write_run(cy_listing *listing, cy_shown *first, cy_shown *after, bool is_labelled);

static void add_label(cy_listing *listing, cy_shown *it) {
    cy_show_local(listing, &it->label, it->node->cls->role == CY_ROLE_SET ? "atSet" : "at", it->title);
}

// Gives the node to write here, or else writes how the wire leaves.
static cy_shown *follow(cy_listing *listing, cy_show_exit exit, const cy_shown *after) {
    cy_shown *target = cy_show_target(listing, exit);
    if (!target) {
        if (!(exit.to && cy_show_control(listing, exit.to)) && after)
            cy_show_line(listing, "end");
        return NULL;
    }
    if (target == after)
        return NULL;
    if (cy_show_owned(listing, exit)) {
        if (listing->indent <= MAX_INDENT)
            return target;
        cy_show_push(listing, &listing->postponed, target);
    }
    cy_show_line(listing, "goto ");
    add_label(listing, target);
    if (target->has_several_entries) {
        cy_show_add(listing, ".");
        cy_show_pin_name(listing, exit.to);
    }
    return NULL;
}

// Whether its block would have nothing in it.
static bool falls_through(const cy_listing *listing, cy_show_exit exit, const cy_shown *after) {
    return after ? cy_show_target(listing, exit) == after : !exit.to;
}

// Ends the line in hand, and writes a block under it.
static void write_block(cy_listing *listing, cy_show_exit exit, cy_shown *after) {
    cy_show_add(listing, ":");
    listing->indent++;
    size_t lines = listing->lines;
    write_run(listing, follow(listing, exit, after), after, false);
    if (lines == listing->lines)
        cy_show_line(listing, "pass");
    listing->indent--;
}

// A block whose end is the end of a thread.
static void write_thread(cy_listing *listing, cy_show_exit exit, const cy_shown *loop) {
    const cy_shown *outer = listing->loop;
    listing->loop = loop;
    write_block(listing, exit, NULL);
    listing->loop = outer;
}

static void write_ladder(cy_listing *listing, cy_shown *first, cy_shown *after) {
    for (cy_shown *it = first, *next; it; it = next) {
        cy_show_exit yes = it->exits.items[0], no = it->exits.items[1];
        next = cy_show_next_rung(listing, it);
        bool has_else = !next && !falls_through(listing, no, after);
        bool is_negated = has_else && falls_through(listing, yes, after);
        cy_show_condition(listing, it, it == first, is_negated);
        write_block(listing, is_negated ? no : yes, after);
        if (has_else && !is_negated) {
            cy_show_line(listing, "else");
            write_block(listing, no, after);
        }
    }
}

static void write_steps(cy_listing *listing, const cy_shown *it, cy_shown *after) {
    for (uint32_t i = 0; i < it->exits.count; i++) {
        cy_show_line(listing, "step ");
        cy_text_format(listing->text, "%u", (unsigned)i + 1);
        if (i + 1 < it->exits.count)
            write_thread(listing, it->exits.items[i], NULL);
        else
            write_block(listing, it->exits.items[i], after);
    }
}

static void write_cases(cy_listing *listing, const cy_shown *it, cy_shown *after) {
    bool is_enum = cy_node_is(it->node, "SwitchEnum");
    bool has_default = !is_enum && cy_node_flag(it->node, "bHasDefaultPin", true);
    cy_show_exit otherwise = {0};
    for (uint32_t i = 0; i < it->exits.count; i++) {
        cy_show_exit exit = it->exits.items[i];
        if (has_default && !otherwise.from && cy_equal(exit.from->name, "Default")) {
            otherwise = exit;
        } else {
            cy_show_case(listing, exit.from);
            write_block(listing, exit, after);
        }
    }
    if (otherwise.to || (after && !is_enum)) {
        cy_show_line(listing, "default");
        write_block(listing, otherwise, after);
    }
}

static void write_outputs(cy_listing *listing, const cy_shown *it, cy_shown *after) {
    size_t lines = listing->lines;
    for (uint32_t i = 0; i < it->exits.count; i++)
        if (it->exits.items[i].to || after) {
            cy_show_line(listing, "on ");
            cy_show_pin_name(listing, it->exits.items[i].from);
            write_block(listing, it->exits.items[i], after);
        }
    if (lines == listing->lines)
        cy_show_line(listing, "pass");
}

// The first node of its tallest block, if that is tall and may be written below it.
static cy_shown *tall_block(const cy_listing *listing, const cy_shown *it) {
    cy_shown *tallest = NULL;
    if (it->exits.count < 2 || it->form == CY_FORM_LOOP || it->form == CY_FORM_START)
        return NULL;
    for (const cy_shown *next; it; it = next) {
        next = cy_show_next_rung(listing, it);
        for (uint32_t i = it->form == CY_FORM_SEQUENCE ? it->exits.count - 1 : 0; i < it->exits.count; i++) {
            cy_shown *first = cy_show_owned(listing, it->exits.items[i]);
            if (first && first != next && first->height >= (tallest ? tallest->height : TALL))
                tallest = first;
        }
    }
    return tallest;
}

// Gives the node that comes next at this level, if any.
static cy_shown *write_node(cy_listing *listing, cy_shown *it, cy_shown *after) {
    cy_show_exit last = it->exits.count ? it->exits.items[it->exits.count - 1] : (cy_show_exit){0};
    switch (it->form) {
    case CY_FORM_CONDITION: write_ladder(listing, it, after); return NULL;
    case CY_FORM_LOOP:
        cy_show_loop(listing, it);
        write_thread(listing, it->exits.items[0], it);
        break;
    case CY_FORM_START:
    case CY_FORM_SEQUENCE:
        cy_show_node_comment(listing, it);
        if (it->exits.count < 2)
            break;
        (it->form == CY_FORM_START ? write_outputs : write_steps)(listing, it, after);
        return NULL;
    case CY_FORM_SWITCH:
    case CY_FORM_OUTPUTS:
        cy_show_statement(listing, it);
        cy_show_add(listing, ":");
        listing->indent++;
        (it->form == CY_FORM_SWITCH ? write_cases : write_outputs)(listing, it, after);
        listing->indent--;
        return NULL;
    default:
        cy_show_statement(listing, it);
        if (it->form == CY_FORM_RETURN && !last.to)
            return NULL;
    }
    return follow(listing, last, after);
}

static void write_run(cy_listing *listing, cy_shown *first, cy_shown *after, bool is_labelled) {
    cy_shown_list later = {0}; // What is still to be written at this level, last first
    for (cy_shown *it = first; it; is_labelled = false) {
        if (it->label && !is_labelled) {
            cy_show_line(listing, "label ");
            add_label(listing, it);
        }
        CY_EACH (cy_shown, tail, it->tails)
            cy_show_push(listing, &later, tail);
        cy_shown *tall = tall_block(listing, it);
        if (tall)
            cy_show_push(listing, &later, tall);
        if (listing->arena->heap.failed)
            return;
        it = write_node(listing, it, later.count ? later.items[later.count - 1] : after);
        if (!it && later.count)
            it = later.items[--later.count];
    }
}

static void write_indented(cy_listing *listing, cy_shown *first, bool is_labelled) {
    size_t lines = listing->lines;
    listing->indent++;
    write_run(listing, first, NULL, is_labelled);
    if (lines == listing->lines)
        cy_show_line(listing, "pass");
    listing->indent--;
}

static void write_section(cy_listing *listing, cy_shown *first) {
    cy_show_gap(listing);
    cy_show_line(listing, "label ");
    add_label(listing, first);
    cy_show_add(listing, ":");
    write_indented(listing, first, true);
}

static void write_postponed(cy_listing *listing) {
    listing->start = NULL;
    CY_EACH (cy_shown, first, listing->postponed)
        write_section(listing, first);
    listing->postponed.count = 0;
}

void cy_show_body(cy_listing *listing, cy_shown *first) {
    listing->start = first;
    write_indented(listing, first, false);
    write_postponed(listing);
}

void cy_show_section(cy_listing *listing, cy_shown *first) {
    write_section(listing, first);
    write_postponed(listing);
}
