// How a node class turns its nodes into statements.
//
// Handlers see nodes of a working copy, in which split pins and reroutes are gone, wildcards are resolved and
// wires are checked. Nothing here returns NULL for a term or fails in a way that a handler must test: after
// an error, or out of memory, it gives a term that every function accepts and ignores. So one pass finds
// every error. Wherever a pin is taken, NULL stands for a missing one, which acts as if unwired.
#ifndef CY_COMPILER_LOWERING_H
#define CY_COMPILER_LOWERING_H

#include "compiler/statements.h"
#include "graph/node_class.h"

typedef struct cy_expander cy_expander;
typedef struct cy_lowerer cy_lowerer;

typedef struct cy_lowering {
    // Optional. Rewrites the node in the working copy, with graph/edit.h and the functions below. It runs
    // once, after wildcards are resolved and split pins have become nodes of their own.
    void (*expand)(cy_expander *expander, cy_node *node);
    // Optional. Runs before pruning, so on a node that nothing executes too. It may only report.
    void (*check)(cy_lowerer *lowerer, cy_node *node);
    // Optional, for an impure node. Runs before anything is lowered, to alias outputs that need no storage.
    void (*register_nets)(cy_lowerer *lowerer, cy_node *node);
    // A pure node is lowered once for each consumer, after the pure nodes that feed it. An impure one is
    // lowered once, and must end each of its paths with a jump. A missing input pin may be reported here.
    void (*lower)(cy_lowerer *lowerer, cy_node *node);
    // Optional, for a node that may give any number of statements. About how many.
    size_t (*count_statements)(const cy_node *node);
    // Normally all of an impure node's execution inputs lead to its first statement, with all of its data
    // inputs evaluated. If set, the handler does both itself, with cy_lower_enter and cy_lower_evaluate.
    bool schedules_itself;
    bool needs_no_pulse; // It is compiled even if nothing is wired to its execution inputs
    bool suspends;       // It takes the pending flow along when it waits
    // Of an event. Several nodes may handle it, and they run in turn.
    bool shares_event;
} cy_lowering;

// Expanding

const cy_scope *cy_expand_scope(const cy_expander *expander);
// A node with its pins, which messages call by the expanded node's name. `label` tells it from the others
// that this node adds. It is expanded in its turn, and its wildcards resolved. NULL when out of memory.
cy_node *cy_expand_add_node(cy_expander *expander, const cy_node_class *cls, cy_reference target,
                            const char *label);

// The surroundings

const cy_scope *cy_lower_scope(const cy_lowerer *lowerer);
// What has been reported so far.
const cy_diagnostics *cy_lower_diagnostics(const cy_lowerer *lowerer);
// Lasts until the handler returns.
cy_arena *cy_lower_arena(cy_lowerer *lowerer);
// What is being built, for data that the running program needs.
cy_class_code *cy_lower_code(cy_lowerer *lowerer);
bool cy_lower_is_debug(const cy_lowerer *lowerer);
// Whether a node that `suspends` is in the event graph being lowered. Its pushes must then be the same with
// and without debug sites, since a waiting stack outlives the compile.
bool cy_lower_can_suspend(const cy_lowerer *lowerer);
// The authored graph, and the function, being lowered. Both NULL in an event graph.
const cy_graph *cy_lower_graph(const cy_lowerer *lowerer);
const cy_function *cy_lower_function(const cy_lowerer *lowerer);
// The authored node whose expansion added the one being lowered, or NULL.
const cy_node *cy_lower_origin(const cy_lowerer *lowerer);
// The pin's type. NULL for a missing pin, or for one that has been reported as unknown or still a wildcard.
const cy_type *cy_lower_type(cy_lowerer *lowerer, const cy_pin *pin);

// About the node being lowered, and the pin if there is one.
void cy_lower_error(cy_lowerer *lowerer, const cy_pin *pin, const char *code, const char *format, ...)
    CY_PRINTF(4, 5);
void cy_lower_warning(cy_lowerer *lowerer, const cy_pin *pin, const char *code, const char *format, ...)
    CY_PRINTF(4, 5);

// Terms

// A place or a constant. It is read or written when a statement uses it, not when it is made.
typedef struct cy_term cy_term;

// NULL for the term that follows an error.
const cy_type *cy_term_type(const cy_term *term);
// False for a constant, for self, and for a read-only variable.
bool cy_term_is_writable(const cy_term *term);

// An evaluated input: what is wired to it, or else its literal, or else `otherwise` (which may be NULL) for a
// missing pin or one with no literal. Converted to `type`, with an error if it cannot be; NULL takes the
// pin's.
cy_term *cy_lower_input(cy_lowerer *lowerer, const cy_pin *pin, const cy_type *type, const char *otherwise);
// The same for a member's pin. A literal that a declared member has outgrown is a warning, and gives the
// default.
cy_term *cy_lower_member_input(cy_lowerer *lowerer, const cy_pin *pin, const cy_type *owner,
                               const cy_field *member);
// For a node that stores this input: reports each part of it that gives a read-only member a wire or a value.
void cy_check_written_parts(cy_lowerer *lowerer, const cy_pin *pin);
// Where an output is kept. For a missing pin, a temporary of `type`, which is otherwise unused.
cy_term *cy_lower_output(cy_lowerer *lowerer, const cy_pin *pin, const cy_type *type);
// The output is this term itself, with no copy.
void cy_lower_alias(cy_lowerer *lowerer, const cy_pin *pin, cy_term *term);

// NULL gives the zero value.
cy_term *cy_lower_literal(cy_lowerer *lowerer, const cy_type *type, const char *literal);
cy_term *cy_lower_int(cy_lowerer *lowerer, int32_t value);
cy_term *cy_lower_bool(cy_lowerer *lowerer, bool value);
// Copies the value.
cy_term *cy_lower_constant(cy_lowerer *lowerer, const cy_type *type, const void *value);
// Must be written before it is read, and does not outlast a jump to another node.
cy_term *cy_lower_temporary(cy_lowerer *lowerer, const cy_type *type);
// The node's own state, which starts as the zero value. It lasts for the object's life in an event graph, and
// for one call in a function. The same name gives the same place.
cy_term *cy_lower_state(cy_lowerer *lowerer, const char *name, const cy_type *type);

cy_term *cy_lower_self(cy_lowerer *lowerer);
// A local, input or output of cy_lower_graph. Locals have their defaults before the entry node runs.
cy_term *cy_lower_local(cy_lowerer *lowerer, const cy_declaration *declaration);
// One of the parameters that the entry or event being lowered receives, or that the function returns.
cy_term *cy_lower_parameter(cy_lowerer *lowerer, const cy_field *parameter);
// A variable of `owner`, in the object; NULL means self.
cy_term *cy_lower_variable(cy_lowerer *lowerer, cy_term *object, const cy_class *owner,
                           const cy_field *variable);
// The same place, writable even if it is read-only: for whatever makes the object.
cy_term *cy_lower_first_write(cy_lowerer *lowerer, cy_term *place);
// A read-only member is writable only for the node that makes the struct.
cy_term *cy_lower_member(cy_lowerer *lowerer, cy_term *structure, const cy_field *member);
cy_term *cy_lower_element(cy_lowerer *lowerer, cy_term *array, cy_term *index);

// Statements

// Converts if it must, with an error if it cannot or if `to` is not writable.
void cy_lower_assign(cy_lowerer *lowerer, cy_term *to, cy_term *from);
// For DynamicCast, MetaCast, ObjectToBool and CreateArray.
void cy_lower_statement(cy_lowerer *lowerer, cy_statement_kind kind, cy_term *const *operands,
                        uint32_t count);
void cy_lower_debug_site(cy_lowerer *lowerer, const char *comment);

// A place among the statements. 0 is none.
typedef uint32_t cy_label;

typedef struct cy_call_site {
    const cy_function *function; // Not generic
    // One for each parameter, converted where types differ. A NULL input is the parameter's default, and a
    // NULL output is dropped. A reference to something that is not writable gets a temporary copy. One into
    // an array is copied in and back out, unless the callee is contained.
    cy_term *const *arguments;
    cy_dispatch dispatch;
    cy_term *target;
    cy_label resume; // Where a latent function goes on
} cy_call_site;

void cy_lower_call(cy_lowerer *lowerer, const cy_call_site *call);
// Counts the function among those that may be called from here, as one that is bound or timed may be.
void cy_lower_mention(cy_lowerer *lowerer, const cy_function *function);
// Calls a library function with a term for each parameter, instantiating it if it is generic.
void cy_lower_call_named(cy_lowerer *lowerer, const char *function, cy_term *const *arguments,
                         uint32_t count);
// Calls a library function that has one or two inputs (`b` may be NULL), instantiating it if it is generic.
// Gives its first output in a new temporary.
cy_term *cy_lower_apply(cy_lowerer *lowerer, const char *function, cy_term *a, cy_term *b);
// The whole of a node that nobody supplies. docs/externals.md has its signature. Only one that schedules
// itself can tell which execution input fired.
void cy_lower_external(cy_lowerer *lowerer, cy_reference name);

// Flow

cy_label cy_lower_new_label(cy_lowerer *lowerer);
// The next statement has the label.
void cy_lower_place(cy_lowerer *lowerer, cy_label label);
// Where an execution output leads: the node that it is wired to, or else the end of the thread.
cy_label cy_lower_exit(cy_lowerer *lowerer, const cy_pin *output);

void cy_lower_goto(cy_lowerer *lowerer, cy_label label);
void cy_lower_goto_if_not(cy_lowerer *lowerer, cy_term *condition, cy_label label);
// `name` tells this push from the node's others, and must not change when the graph does: a pin's id will do.
void cy_lower_push(cy_lowerer *lowerer, cy_label label, const char *name);
void cy_lower_end_thread(cy_lowerer *lowerer);
void cy_lower_return(cy_lowerer *lowerer);
// Goes on from the node's output of that name. Unwired, it gives EndOfThread.
void cy_lower_fire(cy_lowerer *lowerer, const char *output);

// For a node that schedules itself. Wires into this execution input lead to the next statement.
void cy_lower_enter(cy_lowerer *lowerer, const cy_pin *input);
// Likewise. As one consumer, runs each pure node behind these inputs once.
void cy_lower_evaluate(cy_lowerer *lowerer, cy_pin *const *inputs, uint32_t count);

#endif
