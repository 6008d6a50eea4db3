import type { ReactNode } from "react";

const SMALLEST = 80;

/** Drags the size of the area on one side of it. */
export function Splitter({ resizes }: { resizes: "left" | "right" | "above" | "below" }): ReactNode {
  const isUpright = resizes === "left" || resizes === "right";
  const isBefore = resizes === "left" || resizes === "above";
  return (
    <div
      className="splitter"
      role="separator"
      aria-label={`Resize the panel ${isUpright ? "on the " : ""}${resizes}`}
      aria-orientation={isUpright ? "vertical" : "horizontal"}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget: bar, pointerId, clientX: x, clientY: y }) => {
        if (!bar.hasPointerCapture(pointerId)) return;
        const area = (isBefore ? bar.previousElementSibling : bar.nextElementSibling) as HTMLElement;
        const box = area.getBoundingClientRect();
        const size = { left: x - box.left, right: box.right - x, above: y - box.top, below: box.bottom - y }[resizes];
        area.style.flex = `0 1 ${Math.max(size, SMALLEST)}px`;
      }}
    />
  );
}
