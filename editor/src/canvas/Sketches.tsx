// Nodes that are too small to read, as plain boxes in one picture: thousands of elements would slow every frame.
import { memo, type ReactNode } from "react";
import { ROW_HEIGHT } from "./geometry";
import type { Wire } from "./model";
import type { CanvasNode } from "./Node";
import { pathOf } from "./Wires";

export const Sketches = memo(function Sketches({ nodes }: { nodes: CanvasNode[] }): ReactNode {
  return (
    <svg className="bp-sketches">
      {nodes.map(({ selected, data: { node, problems } }) => {
        const { id, x, y, width, height } = node;
        const state = selected ? "selected" : problems?.some(({ severity }) => severity === "error") ? "error" : "";
        return (
          <g key={id} data-node={id} role="group" aria-label={node.title} aria-current={selected}>
            <rect {...{ x, y, width, height }} className={state} fill="#101210" />
            {node.style !== "compact" && (
              <rect {...{ x, y, width }} height={Math.min(height, ROW_HEIGHT)} fill={node.colour} />
            )}
          </g>
        );
      })}
    </svg>
  );
});

/** One path for each colour. */
function joined(shapes: [colour: string, path: string][]): [string, string][] {
  const paths = new Map<string, string>();
  for (const [colour, path] of shapes) paths.set(colour, (paths.get(colour) ?? "") + path);
  return [...paths];
}

/** The sketches and their wires during a drag, when nothing can be pointed at. Each shape costs time in every frame. */
export const Backdrop = memo(function Backdrop({ nodes, wires }: { nodes: CanvasNode[]; wires: Wire[] }): ReactNode {
  const boxes = nodes.flatMap(({ data: { node } }): [string, string][] => {
    const box = (height: number): string => `M${node.x} ${node.y}h${node.width}v${height}h${-node.width}z`;
    const header = node.style === "compact" ? "" : box(Math.min(node.height, ROW_HEIGHT));
    return [
      ["#101210", box(node.height)],
      [node.colour, header],
    ];
  });
  return (
    <svg className="bp-wires" aria-hidden>
      {joined(wires.map((wire) => [wire.colour, pathOf(wire)])).map(([colour, path]) => (
        <path key={`wires ${colour}`} className="bp-wire" d={path} stroke={colour} />
      ))}
      {joined(boxes).map(([colour, path]) => (
        <path key={colour} d={path} fill={colour} />
      ))}
    </svg>
  );
});
