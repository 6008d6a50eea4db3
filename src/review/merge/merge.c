#include "review/merge/merge.h"

#include "review/merge/form.h"

static json_t *merge_forms(cy_merger *m) {
    cy_merge_identify(m);
    cy_merge_name_nodes_apart(m);
    cy_merge_contest_splits(m);
    cy_merge_contest_deletions(m);
    json_t *merged = cy_merge_items(m), *conflicts = cy_form_array(m);
    cy_merge_contest_names(m, merged);
    cy_conflicts_label(m, merged);
    const json_t *lists[] = {json_object_get(merged, "*conflicts"), m->conflicts};
    for (size_t list = 0; list < CY_COUNT(lists); list++)
        for (size_t i = 0; i < json_array_size(lists[list]); i++)
            cy_form_append(m, conflicts, json_array_get(lists[list], i));
    cy_form_put_filled(m, merged, "*conflicts", conflicts);
    return merged;
}

bool cy_merge(const cy_scope *base, const cy_scope *ours, const cy_scope *theirs, cy_text *json,
              cy_diagnostics *diagnostics) {
    cy_merger m;
    cy_merger_init(&m, ours->blueprint->arena.parent, diagnostics);
    m.base = base ? cy_form_of(&m, base) : cy_form_object(&m);
    m.sides[CY_OURS] = cy_form_of(&m, ours);
    m.sides[CY_THEIRS] = cy_form_of(&m, theirs);
    bool is_read = m.base && m.sides[CY_OURS] && m.sides[CY_THEIRS];
    const char *kind = cy_form_string(m.sides[CY_OURS], "kind"),
               *other = cy_form_string(m.sides[CY_THEIRS], "kind");
    bool can_merge = is_read && cy_equal(kind, other);
    if (can_merge)
        cy_form_write(&m, merge_forms(&m), json);
    else if (is_read)
        cy_report(diagnostics, CY_ERROR, "unmergeable", (cy_place){.file = ours->blueprint->file},
                  "the sides are different kinds of file; ours: %s; theirs: %s", kind, other);
    return cy_merger_finish(&m, ours->blueprint->file) && can_merge;
}
