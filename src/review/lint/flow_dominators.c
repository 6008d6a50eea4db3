// Lengauer and Tarjan's dominators, with path compression and no recursion.
#include "review/lint/flow.h"

// They are numbered depth first from 1, and 0 stands for none.
typedef struct vertex {
    cy_point *point;
    const cy_flow_edge *unexplored;
    uint32_t parent, semi, dominator;
    uint32_t ancestor, best;         // In the forest that has been linked so far
    uint32_t bucket, next_in_bucket; // Those whose semidominator it is
    uint32_t unassigned;             // The next free place in its subtree
} vertex;

// Leaves each point's number in its `first`, and gives how many there are.
static uint32_t number(cy_point *root, vertex *all) {
    uint32_t count = 0, at = 0;
    for (cy_point *point = root; point || at;) {
        if (point && !point->first) {
            point->first = ++count;
            all[count] =
                (vertex){point, point->edges[CY_WAY_NEXT], .parent = at, .semi = count, .best = count};
            at = count;
        }
        const cy_flow_edge *edge = all[at].unexplored;
        point = edge ? edge->to : NULL;
        if (edge)
            all[at].unexplored = edge->next;
        else
            at = all[at].parent;
    }
    return count;
}

// The vertex with the least semidominator between this one and the root of its tree.
static uint32_t evaluate(vertex *all, uint32_t *path, uint32_t start) {
    uint32_t length = 0;
    for (uint32_t at = start; all[all[at].ancestor].ancestor; at = all[at].ancestor)
        path[length++] = at;
    while (length) {
        vertex *below = &all[path[--length]];
        const vertex *above = &all[below->ancestor];
        if (all[above->best].semi < all[below->best].semi)
            below->best = above->best;
        below->ancestor = above->ancestor;
    }
    return all[start].best;
}

static void find_dominators(vertex *all, uint32_t *path, uint32_t count) {
    for (uint32_t i = count; i > 1; i--) {
        vertex *v = &all[i];
        for (const cy_flow_edge *edge = v->point->edges[CY_WAY_PREVIOUS]; edge; edge = edge->next) {
            uint32_t semi = edge->to->first ? all[evaluate(all, path, edge->to->first)].semi : i;
            if (semi < v->semi)
                v->semi = semi;
        }
        v->next_in_bucket = all[v->semi].bucket;
        all[v->semi].bucket = i;
        v->ancestor = v->parent;
        for (uint32_t j = all[v->parent].bucket; j; j = all[j].next_in_bucket) {
            uint32_t best = evaluate(all, path, j);
            all[j].dominator = all[best].semi < all[j].semi ? best : v->parent;
        }
        all[v->parent].bucket = 0;
    }
    for (uint32_t i = 2; i <= count; i++)
        if (all[i].dominator != all[i].semi)
            all[i].dominator = all[all[i].dominator].dominator;
}

// A dominator's number is less than those of its subtree.
static void place_subtrees(vertex *all, uint32_t count) {
    for (uint32_t i = count; i > 0; i--) {
        all[i].point->size++;
        if (i > 1)
            all[all[i].dominator].point->size += all[i].point->size;
    }
    for (uint32_t i = 1; i <= count; i++) {
        vertex *dominator = &all[all[i].dominator];
        all[i].point->first = dominator->unassigned;
        all[i].unassigned = dominator->unassigned + 1;
        dominator->unassigned += all[i].point->size;
    }
}

bool cy_flow_find_dominators(cy_flow *flow) {
    vertex *all = CY_NEW_ARRAY(flow->lint->arena, vertex, flow->point_count + 1);
    uint32_t *path = CY_NEW_ARRAY(flow->lint->arena, uint32_t, flow->point_count);
    if (!all || !path)
        return false;
    uint32_t count = number(&flow->root, all);
    find_dominators(all, path, count);
    place_subtrees(all, count);
    return true;
}
