// Points, rectangles and curves, in the graph's own pixels.
import type { Rect, XYPosition as Point } from "@xyflow/react";
import type { NodeView, PinView } from "../core/protocol";

export type { Point, Rect };

// As in src/review/appearance.h and .c.
export const GRID = 16;
export const ROW_HEIGHT = 26;
export const PIN_INSET = 14;
export const REROUTE_CENTRE = { x: 21, y: 8 };

export function snap({ x, y }: Point): Point {
  return { x: Math.round(x / GRID) * GRID, y: Math.round(y / GRID) * GRID };
}

export function plus(a: Point, b: Point): Point {
  return { x: a.x + b.x, y: a.y + b.y };
}

export function minus(a: Point, b: Point): Point {
  return { x: a.x - b.x, y: a.y - b.y };
}

export function between(a: Point, b: Point): Rect {
  return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
}

export function grow({ x, y, width, height }: Rect, by: number): Rect {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

export function overlaps(a: Rect, b: Rect): boolean {
  return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;
}

export function contains(outer: Rect, { x, y, width, height }: Rect): boolean {
  return outer.x <= x && outer.y <= y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height;
}

export function boundsOf(rects: Rect[]): Rect {
  const [low, high] = [
    { x: Infinity, y: Infinity },
    { x: -Infinity, y: -Infinity },
  ];
  for (const { x, y, width, height } of rects) {
    [low.x, low.y] = [Math.min(low.x, x), Math.min(low.y, y)];
    [high.x, high.y] = [Math.max(high.x, x + width), Math.max(high.y, y + height)];
  }
  return between(low, high);
}

export function boxStyle({ x, y, width, height }: Rect): Record<string, number> {
  return { left: x, top: y, width, height };
}

export function pinCentre(node: NodeView, pin: PinView): Point {
  const x = node.style === "reroute" ? node.width / 2 : pin.output ? node.width - PIN_INSET : PIN_INSET;
  return plus(node, { x, y: pin.y });
}

/** How far a wire can swing out beyond its ends. */
export const WIRE_SWING = 200;

/** A wire `leaves` and `arrives` heading right (1) or left (-1), and swings wider when it has to turn back. */
export function wirePath(from: Point, to: Point, { leaves, arrives } = { leaves: 1, arrives: 1 }): string {
  const { width, height } = between(from, to);
  const turnsBack = leaves === arrives && (to.x - from.x) * leaves < 0;
  const pull = !turnsBack ? (width + Math.min(height, width * 2 + 60)) / 2.6 : 60 + (width + height) / 4;
  const reach = Math.min(pull, WIRE_SWING);
  return `M${from.x} ${from.y}C${from.x + reach * leaves} ${from.y} ${to.x - reach * arrives} ${to.y} ${to.x} ${to.y}`;
}
