// What the parts of `show` share.
//
// A graph is written twice. The first time finds out which nodes need a label or a local, and is thrown away.
#ifndef CY_REVIEW_SHOW_LISTING_H
#define CY_REVIEW_SHOW_LISTING_H

#include "graph/node_class.h"

typedef enum cy_show_form {
    CY_FORM_ABSENT, // A comment, reroute or disabled node
    CY_FORM_PURE,
    CY_FORM_START, // An event, an entry or a Timeline
    CY_FORM_PLAIN,
    CY_FORM_RETURN,
    CY_FORM_CONDITION,
    CY_FORM_SWITCH,
    CY_FORM_SEQUENCE,
    CY_FORM_LOOP,
    CY_FORM_OUTPUTS, // Any other node with several execution outputs
} cy_show_form;

// An execution output, and the input that it leads to past reroutes and disabled nodes. Either may be NULL.
typedef struct cy_show_exit {
    const cy_pin *from, *to;
} cy_show_exit;

typedef struct cy_shown cy_shown;
typedef CY_LIST(cy_shown *) cy_shown_list;

struct cy_shown {
    const cy_node *node;
    const char *title; // Its function, event, macro or kind
    cy_show_form form;
    CY_LIST(cy_show_exit) exits; // A condition's are true, false; a loop's are body, completed
    uint32_t inputs, outputs;    // Visible data pins, without `self`
    cy_pins data_inputs;         // Hidden ones and the parts of split ones too
    uint32_t ways_in;            // Execution inputs
    bool is_read;                // Some data output is wired

    // Of an absent node, by the direction of the pin that is sought
    const cy_pin *beyond[2];
    bool is_crossed[2];

    // Where it is written
    uint32_t incoming, next_exit;
    uint32_t rank; // Higher than that of every node that it leads forward to. 0 until it is ordered.
    uint32_t forward, level, height;
    bool is_visited, has_several_entries;
    const cy_pin *entry;  // The input by which it is entered
    const cy_pin *way_in; // The only output that leads forward to it, if it is written there
    cy_shown *dominator, *skip;
    cy_shown_list tails; // The nodes at which its paths meet again, last first

    // In the statement in hand
    uint32_t statement, depth;
    bool is_on_path, is_bound, is_place, has_effect;

    const char *label, *local, *index, *element, *binding; // NULL until something mentions them
    bool is_written, is_comment_written;
};

// Nodes that are written at the top level.
typedef struct cy_show_part {
    cy_shown_list starts, shared;
} cy_show_part;

typedef struct cy_listing {
    cy_text *text;
    cy_arena *arena;
    const cy_scope *scope;
    uint32_t indent;
    size_t lines, work;

    // Of the graph in hand
    const cy_graph *graph;
    cy_shown_list nodes; // By id
    cy_table index, taken, shadows;
    cy_show_part reached, unreached;
    cy_shown_list postponed, schedule, path;
    uint32_t statement;
    const cy_shown *start, *loop; // What the line in hand is directly within
} cy_listing;

static inline cy_shown *cy_shown_of(const cy_listing *listing, const cy_node *node) {
    return cy_table_get(&listing->index, cy_key_of_pointer(node));
}

static inline void cy_show_add(cy_listing *listing, const char *words) {
    cy_text_add(listing->text, words);
}

static inline void cy_show_push(cy_listing *listing, cy_shown_list *list, cy_shown *item) {
    (void)CY_PUSH(&listing->arena->heap, *list, item);
}

// spelling.c. Whatever a user wrote goes through one of these.

// Starts a line with our own words.
void cy_show_line(cy_listing *listing, const char *words);
// An empty line, between things at the top level.
void cy_show_gap(cy_listing *listing);
void cy_show_comment(cy_listing *listing, const char *comment);
void cy_show_quoted(cy_listing *listing, const char *string);
void cy_show_name(cy_listing *listing, const char *name);
void cy_show_pin_name(cy_listing *listing, const cy_pin *pin);
void cy_show_type(cy_listing *listing, const cy_type_ref *type);
void cy_show_literal(cy_listing *listing, const cy_type_ref *type, const char *literal);
const char *cy_show_enumerator(const cy_listing *listing, const cy_type_ref *type, const char *name);
// Writes `(` and a Math Expression's formula. Gives false, and writes nothing, if it could be misread.
bool cy_show_open_formula(cy_listing *listing, const char *formula);
cy_key cy_show_key(const char *name);
// Writes `*name`, which is first made from the prefix and the hint if it is NULL.
void cy_show_local(cy_listing *listing, const char **name, const char *prefix, const char *hint);

// survey.c

// Fills in `nodes` and `index`. False when out of memory.
bool cy_show_survey(cy_listing *listing);
// The pin at the far end of a wire, past reroutes and disabled nodes. NULL if there is none.
const cy_pin *cy_show_far_end(cy_listing *listing, const cy_pin *pin, uint32_t link);
const cy_function *cy_show_function(const cy_listing *listing, const cy_node *node);
bool cy_show_is_latent(const cy_listing *listing, const cy_node *node);
// Whether a pulse on this input acts on its node and goes no further, as on Reset.
bool cy_show_is_control(const cy_pin *input);
// A whole data pin other than `self`, which is visible or wired.
bool cy_show_is_value(const cy_pin *pin, cy_direction direction);

// structure.c

// Decides where each impure node is written.
void cy_show_structure(cy_listing *listing);
// The node that runs next, or NULL.
cy_shown *cy_show_target(const cy_listing *listing, cy_show_exit exit);
// The same, if it is written at this exit.
cy_shown *cy_show_owned(const cy_listing *listing, cy_show_exit exit);
// The condition that can follow this one as its `elif`, or NULL.
cy_shown *cy_show_next_rung(const cy_listing *listing, const cy_shown *condition);

// bindings.c

// Starts a statement that reads `only`, or else all the node's inputs. Fills in `schedule`, and gives whether
// any of it needs a binding.
bool cy_show_schedule(cy_listing *listing, const cy_node *node, const cy_pin *only);
// Whether reading the output works something out, as opposed to fetching what an impure node left.
bool cy_show_is_evaluated(cy_listing *listing, const cy_pin *output);
bool cy_show_is_element(const cy_pin *output);
// Whether a ForEach's array is a variable or part of one, so that its element can go by a name.
bool cy_show_names_element(cy_listing *listing, const cy_node *loop);

// expressions.c

typedef enum cy_precedence {
    CY_BINDS_LOOSELY,
    CY_BINDS_OR,
    CY_BINDS_AND,
    CY_BINDS_COMPARISON,
    CY_BINDS_JOIN,
    CY_BINDS_SUM,
    CY_BINDS_PRODUCT,
    CY_BINDS_NOT,
    CY_BINDS_MEMBER,
} cy_precedence;

// The value of an input, which may be NULL, in brackets if it binds less tightly than `least`.
void cy_show_input(cy_listing *listing, const cy_pin *input, cy_precedence least);
// The node as a call, whatever its kind.
void cy_show_call(cy_listing *listing, const cy_shown *it);
// With their brackets.
void cy_show_arguments(cy_listing *listing, const cy_shown *it);
// The variable of a Get or Set.
void cy_show_variable(cy_listing *listing, const cy_node *node);
// What an evaluated node gives.
void cy_show_pure(cy_listing *listing, cy_shown *it, cy_precedence least);
// The name of an impure node, of a bound one, and of a loop's index and element.
void cy_show_handle(cy_listing *listing, cy_shown *it);
void cy_show_binding(cy_listing *listing, cy_shown *it);
void cy_show_index(cy_listing *listing, cy_shown *loop);
void cy_show_element(cy_listing *listing, cy_shown *loop);

// statements.c

// The comments and bindings that go before a statement that reads all the node's inputs.
void cy_show_prepare(cy_listing *listing, cy_shown *it);
void cy_show_node_comment(cy_listing *listing, cy_shown *it);
// Gives false, and writes nothing, if the node is none.
bool cy_show_assignment(cy_listing *listing, const cy_node *node);
// Each of these writes one line, with what must go before it, and without a block's colon.
void cy_show_statement(cy_listing *listing, cy_shown *it);
void cy_show_condition(cy_listing *listing, cy_shown *it, bool is_first, bool is_negated);
void cy_show_loop(cy_listing *listing, cy_shown *it);
void cy_show_case(cy_listing *listing, const cy_pin *output);
// Gives whether the line itself says that the thread ends.
bool cy_show_control(cy_listing *listing, const cy_pin *input);

// blocks.c

// Everything from this node on, one level in.
void cy_show_body(cy_listing *listing, cy_shown *first);
// The same under a label of its own.
void cy_show_section(cy_listing *listing, cy_shown *first);

// graph.c

// Takes the text, arena and scope from `outer`, and adds to its work.
void cy_show_graph(cy_listing *outer, const cy_graph *graph);

// declarations.c

void cy_show_declarations(cy_listing *listing, const cy_blueprint *blueprint, uint32_t own_variables);
void cy_show_declaration(cy_listing *listing, const cy_declaration *declaration);
// `function Name(inputs) -> (outputs)` and the like, as a line.
void cy_show_signature(cy_listing *listing, const cy_graph *graph);

#endif
