// Nodes that are too small to read, as plain boxes in one picture: thousands of elements would slow every frame.
import { memo, type ReactNode } from "react";
import { ROW_HEIGHT } from "./geometry";
import type { CanvasNode } from "./Node";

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
