// Listing everything that the palette offers.
#include "graph/macros.h"
#include "nodes/catalog.h"
#include "project/editing/adding.h"
#include "review/appearance.h"
#include "review/words.h"
#include "server/view/palette.h"
#include "types/named_types.h"
#include "types/offers.h"

typedef struct lister {
    cy_request *request;
    cy_arena *arena;
    const cy_scope *scope;
    const cy_graph *outermost;
    cy_offerings list;
    cy_offering spare; // Stands for one that is not kept

    // For those that are added next
    const char *category;
    cy_standing standing;
} lister;

static void begin(lister *self, const char *category, cy_standing standing) {
    self->category = category;
    self->standing = standing;
}

static cy_offering *keep(lister *self, cy_node *node, const char *title) {
    cy_offering *made = cy_node_suits_place(self->scope, node, self->outermost->kind, NULL)
                            ? CY_NEW(self->arena, cy_offering)
                            : NULL;
    if (!made || !CY_PUSH(&self->arena->heap, self->list, made))
        return &self->spare;
    *made = (cy_offering){
        *node,          node->target.owner,     title ? title : cy_node_title(self->arena, self->scope, node),
        self->category, node->cls->description, .standing = self->standing};
    return made;
}

static cy_node node_of(const lister *self, const char *kind, cy_reference target) {
    return (cy_node){.graph = self->request->graph,
                     .cls = cy_node_class_named(kind),
                     .id = kind,
                     .name = kind,
                     .target = target};
}

// With no title, it has that of its node.
static cy_offering *offer(lister *self, const char *kind, const char *owner, const char *name,
                          const char *title) {
    cy_node node = node_of(self, kind, (cy_reference){owner, name});
    return keep(self, &node, title);
}

// The language

// The kinds that need no target.
static const struct {
    const char *category, *kind, *title;
} PLAIN[] = {
    {"Flow control", "Branch"},
    {"Flow control", "Sequence"},
    {"Flow control", "ForLoop"},
    {"Flow control", "ForLoopWithBreak"},
    {"Flow control", "ForEachLoop"},
    {"Flow control", "ForEachLoopWithBreak"},
    {"Flow control", "ReverseForEachLoop"},
    {"Flow control", "WhileLoop"},
    {"Flow control", "DoOnce"},
    {"Flow control", "DoN"},
    {"Flow control", "DoOnceMultiInput"},
    {"Flow control", "FlipFlop"},
    {"Flow control", "Gate"},
    {"Flow control", "MultiGate"},
    {"Flow control", "IsValid"},
    {"Flow control", "Wait"},
    {"Flow control", "SwitchInt"},
    {"Flow control", "SwitchString"},
    {"Flow control", "SwitchName"},
    {"Events", "CustomEvent", "Add Custom Event"},
    {"Events", "CreateEvent"},
    {"Utilities", "Timeline", "Add Timeline"},
    {"Utilities", "Comment", "Add Comment"},
    {"Utilities", "Reroute", "Add Reroute Node"},
    {"Utilities", "Select"},
    {"Utilities", "SetByRef"},
    {"Utilities", "Collapsed", "Add Collapsed Graph"},
    {"Arrays", "MakeArray"},
    {"Arrays", "ArrayGet"},
    {"Sets", "MakeSet"},
    {"Maps", "MakeMap"},
    {"Texts", "FormatText"},
    {"Spawning and finding", "SpawnActor"},
    {"Spawning and finding", "ConstructObject"},
    {"Maths|Integers", "IncrementInt"},
    {"Maths|Integers", "DecrementInt"},
    {"Maths|Integers", "NegateInt"},
    {"Maths|Floats", "IncrementFloat"},
    {"Maths|Floats", "DecrementFloat"},
    {"Maths|Floats", "NegateFloat"},
    {"Maths|Blending and easing", "Ease"},

    {"Enums", "EnumEqual"},
    {"Enums", "EnumNotEqual"},
    {"Enums", "EnumToString"},
    {"Enums", "EnumToName"},
};

static void list_operators(lister *self) {
    static const char *const names[] = {"Add",       "Subtract",   "Multiply",    "Divide",
                                        "Percent",   "EqualEqual", "NotEqual",    "Less",
                                        "LessEqual", "Greater",    "GreaterEqual"};
    begin(self, "Operators", CY_OF_LANGUAGE);
    offer(self, "MathExpression", NULL, NULL, "Add Math Expression")->setting =
        (cy_property){"Expression", "x + 1"};
    for (size_t i = 0; i < CY_COUNT(names); i++) {
        cy_wording wording = cy_operator_wording(names[i]);
        const char *title = cy_phrase(self->arena, "%s (%s)", wording.title, wording.symbol);
        offer(self, "Operator", NULL, names[i], title)->alias = wording.symbol;
    }
}

static void list_language(lister *self) {
    list_operators(self);
    for (size_t i = 0; i < CY_COUNT(PLAIN); i++) {
        begin(self, PLAIN[i].category, CY_OF_LANGUAGE);
        offer(self, PLAIN[i].kind, NULL, NULL, PLAIN[i].title);
    }
    begin(self, "Utilities", CY_OF_LANGUAGE);
    if (self->request->blueprint->kind == CY_BLUEPRINT_CLASS)
        offer(self, "Self", NULL, NULL, "Get a reference to self");
    if (self->request->graph->kind == CY_FUNCTION_GRAPH)
        offer(self, "Return", NULL, NULL, "Add Return Node");
    if (self->outermost->kind != CY_MACRO_GRAPH)
        return;
    offer(self, "AssignmentStatement", NULL, NULL, NULL);
    for (cy_kind kind = CY_KIND_BOOL; kind <= CY_KIND_TEXT; kind++)
        offer(self, "TemporaryVariable", NULL, cy_type_of_kind(kind)->name, NULL);
}

// Libraries

// Unreal's editor lets these take any number of inputs.
static bool takes_added_pins(const char *name) {
    static const char *const names[] = {"BooleanAND", "BooleanOR", "Concat_StrStr", "Min",
                                        "Max",        "FMin",      "FMax"};
    for (size_t i = 0; i < CY_COUNT(names); i++)
        if (cy_equal(names[i], name))
            return true;
    return false;
}

static void list_table(lister *self, const cy_function_table *table) {
    bool is_maths = cy_equal(table->owner, "KismetMathLibrary");
    begin(self, is_maths ? cy_phrase(self->arena, "Maths|%s", table->title) : table->title, CY_OF_LIBRARY);
    for (const cy_function_def *row = table->rows; row < table->rows + table->count; row++) {
        const cy_function *function =
            cy_registry_find_function(self->scope->registry, table->owner, row->name);
        if (!function || !cy_is_for_users(function))
            continue;
        cy_wording wording = cy_library_wording(self->arena, row->name, function);
        // The owner is written down only where the name alone would mean something else.
        bool is_plain = cy_scope_find_function(self->scope, &(cy_reference){.name = row->name}) == function;
        cy_offering *made = offer(self, takes_added_pins(row->name) ? "CommutativeOperator" : "Call",
                                  is_plain ? NULL : table->owner, row->name, wording.title);
        made->description = row->description;
        made->alias = wording.symbol;
    }
}

static void list_libraries(lister *self) {
    const cy_function_table *table = NULL;
    for (size_t i = 0; (table = cy_registry_function_table(self->scope->registry, i)); i++)
        if (!cy_equal(table->owner, "KismetNodeHelperLibrary"))
            list_table(self, table);
    CY_EACH (const cy_offer, hosts, cy_registry_offers(self->scope->registry)->functions) {
        begin(self, hosts->owner ? cy_phrase(self->arena, "Host|%s", hosts->owner) : "Host", CY_OF_LANGUAGE);
        if (self->outermost->kind != CY_FUNCTION_GRAPH || !(hosts->flags & CY_FUNCTION_LATENT))
            offer(self, "Call", hosts->owner, hosts->name, NULL)->description = hosts->declaration;
    }
}

// Classes

static void list_variable(lister *self, cy_reference target, const cy_type_ref *type, bool is_writable) {
    const char *name = cy_friendly_variable(self->arena, target.name, type);
    bool is_hidden = !target.owner && !target.is_local && cy_graph_find_local(self->request->graph, &target);
    for (int sets = 0; sets <= is_writable; sets++) {
        const char *kind = sets ? "Set" : "Get";
        cy_node node = node_of(self, kind, target);
        cy_offering *made = keep(self, &node, cy_phrase(self->arena, "%s %s", kind, name));
        made->alias = name;
        made->description = cy_type_spelling(self->request, type);
        if (is_hidden)
            made->owner = "self";
    }
}

static void list_locals(lister *self) {
    const cy_declarations *lists[] = {&self->outermost->locals, &self->outermost->inputs};
    begin(self, "Local variables", CY_OF_BLUEPRINT);
    for (size_t i = 0; i < CY_COUNT(lists); i++)
        CY_EACH (const cy_declaration, local, *lists[i])
            list_variable(self, (cy_reference){.name = local->name, .id = local->id, .is_local = true},
                          local->type, !(local->flags & CY_FIELD_READ_ONLY));
}

// `owner` is NULL for members that are reached through self.
static void begin_members(lister *self, const char *owner, const char *category) {
    begin(self, owner ? cy_phrase(self->arena, "Classes|%s", owner) : category,
          owner ? CY_OF_OTHER_CLASS : CY_OF_BLUEPRINT);
}

// Those that the class itself declares.
static void list_variables(lister *self, const cy_class *cls, const char *owner) {
    static const char *const dispatching[] = {"CallDispatcher", "Bind", "Unbind", "UnbindAll"};
    const cy_shape *shape = &cls->shape;
    for (uint32_t i = shape->parent ? shape->parent->shape.variable_count : 0; i < shape->variable_count;
         i++) {
        const cy_field *variable = &shape->variables[i];
        bool is_dispatcher = variable->flags & CY_FIELD_DISPATCHER;
        begin_members(self, owner, is_dispatcher ? "Event dispatchers" : "Variables");
        for (size_t j = 0; is_dispatcher && j < CY_COUNT(dispatching); j++)
            offer(self, dispatching[j], owner, variable->name, NULL);
        if (!is_dispatcher && !(variable->flags & CY_FIELD_HIDDEN) &&
            (!(variable->flags & CY_FIELD_PRIVATE) || cls == self->scope->self))
            list_variable(self, (cy_reference){owner, variable->name}, &variable->type->ref,
                          !(variable->flags & CY_FIELD_READ_ONLY));
    }
}

static void list_functions(lister *self, const cy_class *cls, const char *owner) {
    const cy_class *parent = cls->shape.parent;
    begin_members(self, owner, "Functions");
    for (uint32_t i = 0; i < cls->shape.function_count; i++) {
        const cy_function *function = cls->shape.functions[i];
        bool is_override = parent && cy_class_find_function(parent, NULL, function->name);
        bool is_raised = cls->shape.origin == CY_ORIGIN_NATIVE && function->flags & CY_FUNCTION_EVENT;
        if (!cy_is_for_users(function) || is_raised)
            continue;
        if (!is_override)
            offer(self, cls->shape.kind == CY_CLASS_INTERFACE ? "Message" : "Call", owner, function->name,
                  NULL);
        else if (cls == self->scope->self)
            offer(self, "CallParent", NULL, function->name, NULL);
    }
}

static void list_casts(lister *self, const cy_class *cls) {
    begin(self, "Casting", CY_OF_OTHER_CLASS);
    offer(self, "Cast", NULL, cls->name, NULL);
    offer(self, "Cast", NULL, cls->name, cy_phrase(self->arena, "Cast To %s (pure)", cls->name))->setting =
        (cy_property){"bIsPureCast", "True"};
    if (cls->shape.kind == CY_CLASS_OBJECT)
        offer(self, "ClassCast", NULL, cls->name, NULL);
}

static void list_classes(lister *self, const cy_pin *dragged) {
    const cy_class *own = self->scope->self, *cls = NULL;
    const cy_type *given =
        dragged && dragged->direction == CY_OUTPUT ? cy_scope_resolve(self->scope, dragged->type) : NULL;
    for (size_t i = 0; (cls = cy_registry_class(self->scope->registry, i)); i++) {
        bool is_own = own && cy_class_extends(own, cls);
        list_variables(self, cls, is_own ? NULL : cls->name);
        // Another object of the same class has the same variables, on nodes that show their target.
        if (is_own && given && given->kind == CY_KIND_OBJECT && cy_class_extends(given->cls, cls))
            list_variables(self, cls, cls->name);
        list_functions(self, cls, is_own ? NULL : cls->name);
        if (cls->shape.kind != CY_CLASS_LIBRARY && cls->shape.depth)
            list_casts(self, cls);
    }
}

static void list_events(lister *self) {
    cy_function_list functions = cy_overridable(self->request);
    begin(self, "Events", CY_OF_LANGUAGE);
    CY_EACH (const cy_function, function, functions)
        if (function->parameter_count == function->input_count &&
            (function->flags & CY_FUNCTION_EVENT ||
             (function->cls && function->cls->shape.kind == CY_CLASS_INTERFACE)))
            offer(self, "Event", NULL, function->name, NULL);
    // As in Unreal, choosing one that is there already goes to it.
    CY_EACH (const cy_graph, graph, self->request->blueprint->graphs)
        CY_EACH (const cy_node, node, graph->nodes)
            if (cy_equal(node->cls->name, "Event") && node->target.name)
                offer(self, "Event", NULL, node->target.name, NULL);
}

static void list_macros(lister *self) {
    CY_EACH (const cy_blueprint, document, *self->scope->documents) {
        const cy_class *cls = cy_scope_find_class(self->scope, document->name);
        bool is_own = cls && self->scope->self && cy_class_extends(self->scope->self, cls);
        begin(self, "Macros", is_own ? CY_OF_BLUEPRINT : CY_OF_OTHER_CLASS);
        CY_EACH (const cy_graph, graph, document->graphs)
            if (graph->kind == CY_MACRO_GRAPH && (is_own || document->kind == CY_BLUEPRINT_LIBRARY))
                offer(self, "Macro", is_own ? NULL : document->name, graph->name, NULL);
    }
}

// Structs and enums

// The library has its own for most built-in structs.
static bool library_has(lister *self, const cy_type *type, const char *verb) {
    return type->origin == CY_ORIGIN_NATIVE &&
           cy_registry_find_function(self->scope->registry, NULL,
                                     cy_phrase(self->arena, "%s%s", verb, type->name));
}

static void list_type(lister *self, const cy_type *type) {
    static const char *const of_enum[] = {"SwitchEnum", "EnumLiteral", "ForEachEnum", "EnumCount",
                                          "ByteToEnum"};
    bool is_enum = type->kind == CY_KIND_ENUM;
    begin(self, cy_phrase(self->arena, "%s|%s", is_enum ? "Enums" : "Structs", type->name),
          type->origin == CY_ORIGIN_NATIVE ? CY_OF_LIBRARY : CY_OF_LANGUAGE);
    if (is_enum) {
        for (size_t i = 0; i < CY_COUNT(of_enum); i++)
            offer(self, of_enum[i], NULL, type->name, NULL);
        offer(self, "Select", NULL, type->name, cy_phrase(self->arena, "Select by %s", type->name));
        return;
    }
    if (!library_has(self, type, "Make"))
        offer(self, "MakeStruct", NULL, type->name, NULL);
    if (!library_has(self, type, "Break"))
        offer(self, "BreakStruct", NULL, type->name, NULL);
    offer(self, "SetMembers", NULL, type->name, NULL);
}

cy_offerings cy_list_offerings(cy_request *request, const cy_pin *dragged) {
    lister self = {request, request->arena, &request->scope, cy_graph_outermost(request->graph)};
    if (request->graph->kind == CY_DISPATCHER_GRAPH || request->blueprint->kind == CY_BLUEPRINT_INTERFACE)
        return self.list;
    list_locals(&self);
    list_classes(&self, dragged);
    list_macros(&self);
    list_events(&self);
    list_language(&self);
    list_libraries(&self);
    cy_type_list types = cy_registry_named_types(request->scope.registry, &request->arena->heap);
    CY_EACH (const cy_type, type, types)
        list_type(&self, type);
    return self.list;
}
