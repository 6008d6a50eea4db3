// Dragging nodes, a marquee, or a comment's edge.
import type { NodeView } from "../core/protocol";
import { act, here, useEditor } from "../core/store";
import { moveNodes, select } from "./commands";
import { between, contains, GRID, minus, overlaps, plus, snap, type Point, type Rect } from "./geometry";
import { modelOf, selectedNodes } from "./model";
import { useCanvas, useGesture } from "./state";
import type { Drag } from "./track";

const SMALLEST_COMMENT = 4 * GRID;

/** The selection, and whatever its comments hold. */
function carried(): Set<string> {
  const comments = selectedNodes().filter(({ style }) => style === "comment");
  const inside = [...modelOf().nodes.values()].filter((node) => comments.some((comment) => contains(comment, node)));
  return new Set([...useEditor.getState().selection, ...inside.map(({ id }) => id)]);
}

/** The graph is left alone until the drop, so a frame costs the same however large it is. */
export function dragNodes(grabbed: NodeView, start: Point): Drag {
  const lifted = carried();
  const offsetAt = (at: Point): Point => minus(snap(plus(grabbed, minus(at, start))), grabbed);
  useCanvas.setState({ lifted });
  return {
    move: (at) => useGesture.setState({ offset: offsetAt(at) }),
    drop: (at) => void moveNodes(lifted, offsetAt(at)),
    end: () => {
      useCanvas.setState({ lifted: undefined });
      useGesture.setState({ offset: undefined });
    },
  };
}

/** Shift adds to the selection, and Ctrl toggles. */
export function combine(before: string[], picked: string[], keys: MouseEvent): string[] {
  if (keys.shiftKey) return [...new Set([...before, ...picked])];
  if (!keys.ctrlKey && !keys.metaKey) return picked;
  const result = new Set(before);
  for (const id of picked) if (!result.delete(id)) result.add(id);
  return [...result];
}

export function dragMarquee(start: Point, keys: MouseEvent): Drag {
  const before = useEditor.getState().selection;
  return {
    move: (at) => {
      const marquee = between(start, at);
      // A marquee inside a comment is after its contents, so only the title counts.
      const picked = [...modelOf().nodes.values()]
        .filter((node) => overlaps(marquee, node.style === "comment" ? { ...node, height: 2 * GRID } : node))
        .map(({ id }) => id);
      const selection = combine(before, picked, keys);
      if (selection.join() !== useEditor.getState().selection.join()) select(selection);
      useGesture.setState({ marquee });
    },
    end: () => useGesture.setState({ marquee: undefined }),
  };
}

/** `sides` holds the compass points of the edges that move. */
export function dragEdge(comment: NodeView, sides: string): Drag {
  function boxAt(at: Point): Rect {
    const { x, y } = snap(at);
    const [low, high] = [{ ...comment }, plus(comment, { x: comment.width, y: comment.height })];
    if (sides.includes("w")) low.x = Math.min(x, high.x - SMALLEST_COMMENT);
    if (sides.includes("n")) low.y = Math.min(y, high.y - SMALLEST_COMMENT);
    if (sides.includes("e")) high.x = Math.max(x, low.x + SMALLEST_COMMENT);
    if (sides.includes("s")) high.y = Math.max(y, low.y + SMALLEST_COMMENT);
    return between(low, high);
  }
  return {
    move: (at) => useGesture.setState({ resized: boxAt(at) }),
    drop: (at) => {
      const { x, y, width, height } = boxAt(at);
      const calls = [
        { method: "node.change", params: { ...here(), node: comment.id, size: [width, height] } },
        { method: "node.move", params: { ...here(), positions: { [comment.id]: [x, y] } } },
      ];
      void act("batch", { title: "Resize comment", calls });
    },
    end: () => useGesture.setState({ resized: undefined }),
  };
}
