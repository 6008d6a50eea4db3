// Follows the mouse from a press to its release.
import { minus, type Point } from "./geometry";
import { clientOf, mouse, panBy, screenBox, toGraph, useView } from "./view";

export interface Drag {
  /** `at` is in the graph, and `client` in the window. */
  move: (at: Point, client: Point) => void;
  drop?: (at: Point, client: Point) => void;
  /** Comes last, whether it was dropped or given up. */
  end: () => void;
}

const CLICK_DISTANCE = 4;
const FASTEST_PAN = 24;

/** How far to pan in a frame, when the mouse has left the canvas. */
function overshoot(position: number, start: number, length: number): number {
  const beyond = Math.max(0, start - position) + Math.min(0, start + length - position);
  return Math.max(-FASTEST_PAN, Math.min(beyond / 2, FASTEST_PAN));
}

/** Calls `click` if the mouse is released where it was pressed, and `begin` once it leaves. Escape gives up. */
export function track(press: PointerEvent, { click, begin }: { click?: () => void; begin?: () => Drag }): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let drag: Drag | undefined;
  let nextFrame = 0;

  function follow(): void {
    const box = screenBox();
    const pan = { x: overshoot(mouse.x, box.x, box.width), y: overshoot(mouse.y, box.y, box.height) };
    cancelAnimationFrame(nextFrame);
    if (pan.x || pan.y) {
      panBy(pan);
      nextFrame = requestAnimationFrame(follow);
    }
    drag?.move(toGraph(mouse), { ...mouse });
  }

  function finish(): void {
    listening.abort();
    cancelAnimationFrame(nextFrame);
    drag?.end();
  }

  function move(event: PointerEvent): void {
    if (!drag) {
      const { x, y } = minus(clientOf(event), clientOf(press));
      if (Math.hypot(x, y) < CLICK_DISTANCE) return;
      if (!begin) return finish();
      // This also spares the browser from searching the nodes for the one under the mouse.
      useView.getState().element?.setPointerCapture(press.pointerId);
      drag = begin();
    }
    follow();
  }

  function release(event: PointerEvent): void {
    if (drag) drag.drop?.(toGraph(clientOf(event)), clientOf(event));
    else click?.();
    finish();
  }

  function escape(event: KeyboardEvent): void {
    if (event.key !== "Escape") return;
    event.preventDefault();
    finish();
  }

  addEventListener("pointermove", move, options);
  addEventListener("pointerup", release, options);
  addEventListener("pointercancel", finish, options);
  addEventListener("keydown", escape, options);
}
