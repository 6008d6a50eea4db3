// What only the canvas knows. What changes at every frame has a store of its own, which few parts listen to.
import { create } from "zustand";
import type { Point, Rect } from "./geometry";
import type { End } from "./model";

/** An item with `items` is a heading over them. */
export interface MenuItem {
  label: string;
  keys?: string;
  run?: () => unknown;
  items?: MenuItem[];
}

interface CanvasState {
  /** The nodes that are being dragged. */
  lifted?: Set<string>;
  hovered?: { end: End; client: Point };
  menu?: { client: Point; label: string; items: MenuItem[] };
  palette?: { client: Point; at: Point; from?: End };
  renaming?: { box: Rect; label: string; text: string; commit: (text: string) => unknown };
}

export interface Verdict {
  ok?: boolean;
  message: string;
}

interface GestureState {
  /** How far the lifted nodes have gone. */
  offset?: Point;
  marquee?: Rect;
  resized?: Rect;
  draft?: { anchors: End[]; to: Point; client: Point };
  verdict?: Verdict;
}

export const useCanvas = create<CanvasState>(() => ({}));
export const useGesture = create<GestureState>(() => ({}));
