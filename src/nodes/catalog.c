#include "nodes/catalog.h"

#include "nodes/families.h"

static const cy_node_class *const *const families[] = {
#define CY_ROW(family) cy_##family##_nodes,
    CY_NODE_FAMILIES(CY_ROW)
#undef CY_ROW
};

// Unreal classes that differ from another only in how its editor shows them.
static const struct {
    const char *variant, *usual;
} variants[] = {
    {"K2Node_CallArrayFunction", "K2Node_CallFunction"},
};

const cy_node_class *cy_node_class_at(size_t index) {
    for (size_t i = 0; i < CY_COUNT(families); i++)
        for (const cy_node_class *const *cls = families[i]; *cls; cls++)
            if (index-- == 0)
                return *cls;
    return NULL;
}

const cy_node_class *cy_node_class_named(const char *name) {
    for (size_t i = 0; i < CY_COUNT(families); i++)
        for (const cy_node_class *const *cls = families[i]; *cls; cls++)
            if (cy_equal_folded((*cls)->name, name))
                return *cls;
    return NULL;
}

const cy_node_class *cy_node_class_of_unreal(const char *unreal_class, const char *standard_macro) {
    for (size_t i = 0; i < CY_COUNT(variants); i++)
        if (cy_equal(variants[i].variant, unreal_class))
            unreal_class = variants[i].usual;
    for (size_t i = 0; i < CY_COUNT(families); i++)
        for (const cy_node_class *const *cls = families[i]; *cls; cls++)
            if (cy_equal((*cls)->unreal_class, unreal_class) &&
                cy_equal_folded((*cls)->unreal_macro, standard_macro))
                return *cls;
    return &cy_external_node;
}
