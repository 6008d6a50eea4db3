// A pure node is copied to each consumer, so a Break with many pins becomes one small node for each member.
#include "compiler/front.h"

enum { MOST_PINS_UNDIVIDED = 32 };

// It is in no graph, and its input's wire is listed at this end alone: only lowering is still to come.
typedef struct member_node {
    cy_node node;
    cy_node_facts facts;
    cy_pin whole;
    cy_pin *pins[2];
    const cy_type *type;
    const cy_field *member;
} member_node;

static void lower_member(cy_lowerer *lowerer, cy_node *node) {
    const member_node *one = (const member_node *)node;
    cy_term *whole = cy_lower_input(lowerer, &one->whole, one->type, NULL);
    cy_lower_alias(lowerer, one->pins[1], cy_lower_member(lowerer, whole, one->member));
}

static const cy_node_class member_class = {
    .name = "Member", .role = CY_ROLE_BREAK, .lowering = &(const cy_lowering){.lower = lower_member}};

// An output that is no member stays, for the Break to report.
static void detach_member(cy_lowerer *lowerer, const cy_pin *whole, const cy_type *type, cy_pin *output) {
    const cy_node *node = whole->node;
    const cy_field *member = cy_member_of_output(type, output);
    member_node *one = member ? CY_NEW(&lowerer->arena, member_node) : NULL;
    if (!one)
        return;
    *one = (member_node){*node, *cy_facts(node), *whole, {&one->whole, output}, type, member};
    one->node.cls = &member_class;
    one->node.scratch = &one->facts;
    one->node.pins = (cy_pins){one->pins, CY_COUNT(one->pins), CY_COUNT(one->pins)};
    one->whole.node = output->node = &one->node;
}

static void divide(cy_lowerer *lowerer, cy_node *node) {
    const cy_pin *whole = NULL;
    CY_EACH (const cy_pin, pin, node->pins)
        if (!whole && cy_pin_is_data_input(pin))
            whole = pin;
    const cy_type *type = whole && whole->links.count ? cy_front_resolve(lowerer, whole->type) : NULL;
    if (!type || type->breaker)
        return;
    CY_EACH (cy_pin, pin, node->pins)
        if (pin->direction == CY_OUTPUT && pin->links.count)
            detach_member(lowerer, whole, type, pin);
    uint32_t kept = 0;
    CY_EACH (cy_pin, pin, node->pins)
        if (pin->node == node)
            node->pins.items[kept++] = pin;
    node->pins.count = kept;
}

// A debugger shows every member, wherever one is read.
void cy_divide_breaks(cy_lowerer *lowerer) {
    CY_EACH (cy_node, node, lowerer->body->live)
        if (node->cls->role == CY_ROLE_BREAK && node->pins.count > MOST_PINS_UNDIVIDED && !lowerer->drawn)
            divide(lowerer, node);
}
