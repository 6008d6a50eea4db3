// Which part of the graph is on the screen.
import { getViewportForBounds, type Viewport } from "@xyflow/react";
import { create } from "zustand";
import { boundsOf, contains, grow, type Point, type Rect } from "./geometry";

export const MIN_ZOOM = 0.1;
export const MAX_ZOOM = 2;
const FIT_MARGIN = 48;

interface ViewState {
  /** The graph that the viewport belongs to. */
  key?: string;
  element?: HTMLElement;
  viewport: Viewport;
  width: number;
  height: number;
}

export const useView = create<ViewState>(() => ({ viewport: { x: 0, y: 0, zoom: 1 }, width: 0, height: 0 }));

const remembered = new Map<string | undefined, Viewport>();

/** Where the mouse last was, in the window. */
export const mouse: Point = { x: -1, y: -1 };

export function clientOf(event: { clientX: number; clientY: number }): Point {
  return { x: event.clientX, y: event.clientY };
}

export function screenBox(): Rect {
  return useView.getState().element?.getBoundingClientRect() ?? new DOMRect();
}

export function focusCanvas(): void {
  useView.getState().element?.focus({ preventScroll: true });
}

export function setViewport(viewport: Viewport): void {
  useView.setState({ viewport });
}

export function toGraph(client: Point): Point {
  const [box, { x, y, zoom }] = [screenBox(), useView.getState().viewport];
  return { x: (client.x - box.x - x) / zoom, y: (client.y - box.y - y) / zoom };
}

/** The point under the mouse, or the middle if the mouse is elsewhere. */
export function cursor(): Point {
  const box = screenBox();
  const isOver = contains(box, { ...mouse, width: 0, height: 0 });
  return toGraph(isOver ? mouse : { x: box.x + box.width / 2, y: box.y + box.height / 2 });
}

export function visibleArea({ viewport: { x, y, zoom }, width, height }: ViewState): Rect {
  return { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
}

function frame(area: Rect, minZoom: number, maxZoom: number): void {
  const { width, height } = useView.getState();
  const { x, y, zoom } = getViewportForBounds(area, width, height, minZoom, maxZoom, 0);
  setViewport({ x: Math.round(x), y: Math.round(y), zoom });
}

export function fit(nodes: Rect[]): void {
  if (nodes.length) frame(grow(boundsOf(nodes), FIT_MARGIN), MIN_ZOOM, 1);
  else setViewport({ x: 0, y: 0, zoom: 1 });
}

export function reveal(node: Rect): void {
  const view = useView.getState();
  if (!contains(visibleArea(view), node)) frame(node, view.viewport.zoom, view.viewport.zoom);
}

export function showGraph(key: string, nodes: Rect[]): void {
  remembered.set(useView.getState().key, useView.getState().viewport);
  const viewport = remembered.get(key);
  if (viewport) setViewport(viewport);
  else fit(nodes);
  useView.setState({ key });
}

export function panBy(by: Point): void {
  const { x, y, zoom } = useView.getState().viewport;
  setViewport({ x: x + by.x, y: y + by.y, zoom });
}

/** Zooms about the mouse, and stops at 1:1 unless Ctrl is held. */
export function zoomByWheel(event: WheelEvent): void {
  const [box, at, before] = [screenBox(), toGraph(clientOf(event)), useView.getState().viewport.zoom];
  const wanted = before * 2 ** (-event.deltaY * (event.deltaMode ? 0.05 : 0.002));
  const zoom = Math.max(MIN_ZOOM, Math.min(wanted, event.ctrlKey ? MAX_ZOOM : Math.max(1, before)));
  setViewport({ x: event.clientX - box.x - at.x * zoom, y: event.clientY - box.y - at.y * zoom, zoom });
}
