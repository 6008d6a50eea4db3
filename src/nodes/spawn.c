// Making objects, and naming those of a level.
#include "nodes/families.h"
#include "nodes/picked_class.h"
#include "nodes/pins.h"

bool cy_is_spawn_setting(const char *name) {
    static const char *const names[] = {"Class",
                                        "SpawnTransform",
                                        "Owner",
                                        "Outer",
                                        "self",
                                        "WorldContextObject",
                                        "CollisionHandlingOverride",
                                        "SpawnEvenIfColliding",
                                        "TransformScaleMethod"};
    for (size_t i = 0; i < CY_COUNT(names); i++)
        if (cy_equal_folded(name, names[i]))
            return true;
    return false;
}

static const cy_class *class_made_by(const cy_scope *scope, const cy_node *node, const char *base) {
    const cy_class *picked = cy_picked_class(scope, cy_node_input(node, "Class"));
    const cy_class *named = cy_scope_find_class(scope, node->target.name);
    return picked ? picked : named ? named : cy_scope_find_class(scope, base);
}

static bool plan_class(cy_plan *plan, const cy_node *node, const char *base) {
    const cy_class *least = cy_scope_find_class(cy_plan_scope(plan), base);
    if (!least)
        return false;
    cy_plan_execution(plan);
    cy_plan_add(plan, (cy_pin_spec){.direction = CY_INPUT,
                                    .name = "Class",
                                    .type = &least->class_type.ref,
                                    .literal = node->target.name,
                                    .flags = CY_PIN_PICKS_CLASS});
    const cy_class *cls = class_made_by(cy_plan_scope(plan), node, base);
    cy_plan_add(plan,
                (cy_pin_spec){.direction = CY_OUTPUT, .name = "ReturnValue", .type = &cls->object_type.ref});
    return true;
}

static void plan_exposed(cy_plan *plan, const cy_node *node, const char *base) {
    const cy_shape *shape = &class_made_by(cy_plan_scope(plan), node, base)->shape;
    for (uint32_t i = 0; i < shape->variable_count; i++)
        if (shape->variables[i].flags & CY_FIELD_EXPOSED_ON_SPAWN &&
            !cy_is_spawn_setting(shape->variables[i].name))
            cy_plan_field(plan, CY_INPUT, &shape->variables[i]);
}

// A pin that only repeats its class's default is skipped, so that a child class keeps its own.
static bool gives_value(const cy_pin *pin, const cy_field *variable) {
    return cy_has_wire(pin) || (pin->literal && !cy_equal(pin->literal, variable->literal));
}

static void set_exposed(cy_lowerer *lowerer, const cy_node *node, cy_term *object) {
    const cy_class *cls = cy_term_type(object) ? cy_term_type(object)->cls : NULL;
    CY_EACH (cy_pin, pin, node->pins) {
        if (!cls || !cy_pin_is_data(pin, CY_INPUT) || cy_is_spawn_setting(pin->name))
            continue;
        const cy_field *variable = cy_class_find_variable(cls, pin->id, pin->name);
        if (!variable && cy_has_wire(pin) && !cy_equal(pin->name, "Instigator"))
            cy_lower_error(lowerer, pin, "unknown-variable", "%s has no variable called %s", cls->name,
                           pin->name);
        if (!variable || !gives_value(pin, variable))
            continue;
        cy_lower_evaluate(lowerer, &pin, 1);
        cy_term *place = cy_lower_variable(lowerer, object, cy_class_variable_owner(cls, variable), variable);
        cy_lower_assign(lowerer, cy_lower_first_write(lowerer, place),
                        cy_lower_input(lowerer, pin, variable->type, NULL));
    }
}

// Calls a function that takes these pins, after `object` if there is one. Its result goes to `result`.
static void call_with(cy_lowerer *lowerer, const char *name, cy_term *object, cy_pin *const *pins,
                      cy_term *result) {
    const cy_function *function =
        cy_registry_find_function(cy_lower_scope(lowerer)->registry, "GameplayStatics", name);
    if (!function)
        return;
    cy_term *arguments[4] = {object};
    uint32_t first = object != NULL;
    cy_lower_evaluate(lowerer, pins, function->input_count - first);
    for (uint32_t i = first; i < function->input_count; i++)
        arguments[i] = cy_lower_input(lowerer, pins[i - first], function->parameters[i].type, NULL);
    arguments[function->input_count] = result;
    cy_lower_call(lowerer, &(cy_call_site){.function = function, .arguments = arguments});
}

// `maker` takes `pins`. An Actor is then finished, which reads its transform again.
static void make(cy_lowerer *lowerer, const cy_node *node, const char *maker, cy_pin *const *pins,
                 bool is_actor) {
    const cy_class *cls = class_made_by(cy_lower_scope(lowerer), node, is_actor ? "Actor" : "Object");
    cy_term *object = cy_lower_temporary(lowerer, cls ? &cls->object_type : NULL);
    cy_label done = cy_lower_new_label(lowerer);
    cy_lower_enter(lowerer, cy_node_input(node, "execute"));
    if (!cy_has_wire(pins[0]) && !node->target.name && !(pins[0] && pins[0]->literal))
        cy_lower_error(lowerer, pins[0], "missing-class", "the node does not say which class it makes");
    call_with(lowerer, maker, NULL, pins, object);
    cy_lower_goto_if_not(lowerer, cy_test_reference(lowerer, object), done);
    set_exposed(lowerer, node, object);
    if (is_actor)
        call_with(lowerer, "FinishSpawningActor", object, &pins[1], NULL);
    cy_lower_place(lowerer, done);
    const cy_pin *result = cy_node_output(node, "ReturnValue");
    if (cy_has_wire(result))
        cy_lower_assign(lowerer, cy_lower_output(lowerer, result, NULL), object);
    cy_lower_fire(lowerer, "then");
}

static bool describe_spawn(cy_plan *plan, const cy_node *node) {
    if (!plan_class(plan, node, "Actor"))
        return false;
    cy_plan_input(plan, "SpawnTransform", "Transform", NULL);
    cy_plan_input(plan, "Owner", "Actor", NULL);
    plan_exposed(plan, node, "Actor");
    return true;
}

static void lower_spawn(cy_lowerer *lowerer, cy_node *node) {
    cy_pin *pins[] = {cy_node_input(node, "Class"), cy_node_input(node, "SpawnTransform"),
                      cy_node_input(node, "Owner")};
    make(lowerer, node, "BeginDeferredActorSpawnFromClass", pins, true);
}

static const cy_node_class spawn_node = {
    .name = "SpawnActor",
    .unreal_class = "K2Node_SpawnActorFromClass",
    .description = "Makes an Actor of `Class`, sets its exposed variables, then runs its construction script "
                   "and BeginPlay.",
    .describe = describe_spawn,
    .lowering = &(const cy_lowering){.lower = lower_spawn, .schedules_itself = true},
};

static bool describe_construct(cy_plan *plan, const cy_node *node) {
    if (!plan_class(plan, node, "Object"))
        return false;
    cy_plan_input(plan, "Outer", "Object<Object>", NULL);
    plan_exposed(plan, node, "Object");
    return true;
}

static void lower_construct(cy_lowerer *lowerer, cy_node *node) {
    cy_pin *pins[] = {cy_node_input(node, "Class"), cy_node_input(node, "Outer")};
    make(lowerer, node, "SpawnObject", pins, false);
}

static const cy_node_class construct_node = {
    .name = "ConstructObject",
    .unreal_class = "K2Node_GenericCreateObject",
    .description = "Makes an object of `Class`, which is no Actor, and sets its exposed variables. It lasts "
                   "while something refers to it.",
    .describe = describe_construct,
    .lowering = &(const cy_lowering){.lower = lower_construct, .schedules_itself = true},
};

static bool describe_literal(cy_plan *plan, const cy_node *node) {
    if (node->unreal_class) // Its pin is named after the Actor
        return false;
    cy_plan_output(plan, "Value", "Actor");
    return true;
}

static void lower_literal(cy_lowerer *lowerer, cy_node *node) {
    const cy_pin *pin = cy_first_data_pin(node, CY_OUTPUT);
    cy_lower_alias(lowerer, pin, cy_lower_literal(lowerer, cy_lower_type(lowerer, pin), NULL));
}

static const cy_node_class literal_node = {
    .name = "Literal",
    .unreal_class = "K2Node_Literal",
    .description =
        "Refers to an Actor that was placed in a level. There are no levels here, so it gives None.",
    .describe = describe_literal,
    .lowering = &(const cy_lowering){.lower = lower_literal},
};

const cy_node_class *const cy_spawn_nodes[] = {&spawn_node, &construct_node, &literal_node, NULL};
