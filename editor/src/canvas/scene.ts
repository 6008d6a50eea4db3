// Chooses what to draw. Of a large graph, React Flow is given only what is near the viewport.
import { useMemo } from "react";
import { shallow, useShallow } from "zustand/shallow";
import type { Diagnostic, GraphView, NodeView } from "../core/protocol";
import { useEditor } from "../core/store";
import { between, grow, overlaps, WIRE_SWING, type Rect } from "./geometry";
import { centreOf, isHere, modelOf, type Wire } from "./model";
import type { CanvasNode } from "./Node";
import { useView, visibleArea } from "./view";

/** Up to this size a graph is all in the page, where screen readers and the Tab key can reach it. */
const SMALL_GRAPH = 100;
const TILE_PIXELS = 256;
const DISTANT_ZOOM = 0.25;
const Z_INDEX = { comment: -2, still: 0, selected: 1 };

const drawn = new WeakMap<NodeView, CanvasNode>();

/** The visible area with a margin, in whole tiles, so that it seldom changes during a pan. */
function useNearArea(): Rect {
  return useView(
    useShallow((view) => {
      const tile = 2 ** Math.ceil(Math.log2(TILE_PIXELS / view.viewport.zoom));
      const { x, y, width, height } = grow(visibleArea(view), tile / 2);
      const down = (value: number): number => Math.floor(value / tile) * tile;
      return between({ x: down(x), y: down(y) }, { x: down(x + width) + tile, y: down(y + height) + tile });
    }),
  );
}

function problemsByNode(diagnostics: Diagnostic[] = []): Map<string | undefined, Diagnostic[]> {
  const problems = new Map<string | undefined, Diagnostic[]>();
  for (const each of diagnostics.filter((each) => each.severity !== "note" && isHere(each))) {
    if (!problems.has(each.node)) problems.set(each.node, []);
    problems.get(each.node)!.push(each);
  }
  return problems;
}

/** Gives the same object as last time if nothing has changed, which React Flow then skips. */
function flowNode(data: CanvasNode["data"], selected: boolean): CanvasNode {
  const { id, x, y, width, height, style } = data.node;
  const old = drawn.get(data.node);
  if (old?.selected === selected && shallow(old.data, data)) return old;
  const zIndex = Z_INDEX[style === "comment" ? "comment" : selected ? "selected" : "still"];
  const size = { width, height };
  const node = { id, type: "node", position: { x, y }, ...size, measured: size, handles: [], zIndex, selected, data };
  drawn.set(data.node, node);
  return node;
}

export function useScene(
  graph: GraphView,
  lifted?: Set<string>,
): { nodes: CanvasNode[]; sketches: CanvasNode[]; still: Wire[]; moving: Wire[] } {
  const near = useNearArea();
  const area = graph.nodes.length > SMALL_GRAPH ? near : undefined;
  const isDistant = useView(({ viewport }) => viewport.zoom < DISTANT_ZOOM) && !!area;
  const selection = useEditor((editor) => editor.selection);
  const diagnostics = useEditor((editor) => editor.project?.diagnostics);
  const problems = useMemo(() => problemsByNode(diagnostics), [diagnostics]);

  const nodes = useMemo(() => {
    const selected = new Set(selection);
    const shown = graph.nodes.flatMap((node) => {
      const isLifted = !!lifted?.has(node.id);
      if (area && !isLifted && !overlaps(area, node)) return [];
      return flowNode({ node, problems: problems.get(node.id), isLifted, isDistant }, selected.has(node.id));
    });
    // A lone selected node may be the paused one, which needs its arrow.
    const isSketch = ({ data, selected }: CanvasNode): boolean =>
      isDistant && !data.isLifted && data.node.style !== "comment" && !(selected && selection.length === 1);
    return { nodes: shown.filter((node) => !isSketch(node)), sketches: shown.filter(isSketch) };
  }, [graph, area, selection, problems, lifted, isDistant]);

  const wires = useMemo(() => {
    const [still, moving]: [Wire[], Wire[]] = [[], []];
    for (const wire of modelOf(graph).wires.values()) {
      const { source, target } = wire;
      if (lifted?.has(source.node.id) || lifted?.has(target.node.id)) moving.push(wire);
      else if (!area || overlaps(area, grow(between(centreOf(source), centreOf(target)), WIRE_SWING))) still.push(wire);
    }
    return { still, moving };
  }, [graph, area, lifted]);

  return { ...nodes, ...wires };
}
