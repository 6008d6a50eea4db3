import type { ReactNode } from "react";

/** Outlines on a grid of 16. */
const PATHS = {
  add: "M8 3v10M3 8h10",
  check: "M3 8.5l3.5 3.5L13 4.5",
  class: "M2 3h5v4H2zM9 9h5v4H9zM7 5c3 0-1 6 2 6",
  close: "M4 4l8 8M12 4l-8 8",
  collapsed: "M6 4l4 4-4 4",
  defaults: "M2 4.5h7M12 4.5h2M2 11.5h2M7 11.5h7M9 3h3v3H9zM4 10h3v3H4z",
  dispatcher: "M2 4h12v8H2zM2 4l6 5 6-5",
  down: "M4 6l4 4 4-4",
  enum: "M2.5 4h1M6 4h7.5M2.5 8h1M6 8h7.5M2.5 12h1M6 12h7.5",
  error: "M8 2a6 6 0 100 12A6 6 0 008 2zM6 6l4 4M10 6l-4 4",
  event: "M8 2l6 6-6 6-6-6zM7 6l2 2-2 2",
  events: "M2 2.5h4.5V6H2zM9.5 6.5H14V10H9.5zM2 10h4.5v3.5H2zM6.5 4.5l3 3M6.5 12l3-3",
  find: "M7 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9zM10.5 10.5L14 14",
  function: "M12 3c-3-1.5-3.5 1-4 5s-1 6.5-4 5M5 7h6",
  interface: "M11 5a3 3 0 100 6 3 3 0 000-6zM2 8h6M2 5v6",
  layout: "M1.5 6h4v4h-4zM10.5 2h4v4h-4zM10.5 10h4v4h-4zM5.5 8H8M10.5 4H8v8h2.5",
  library: "M3 3v10M6.5 3v10M9.5 3.5l3.5 9.5",
  macro: "M3 13V3l5 6 5-6v10",
  note: "M8 2a6 6 0 100 12A6 6 0 008 2zM8 7.5V11M8 5v.1",
  pause: "M4 3h2.5v10H4zM9.5 3H12v10H9.5z",
  play: "M4.5 2.5v11L13 8z",
  redo: "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 000 7h3",
  remove: "M3 4.5h10M6 4.5v-2h4v2M4.5 4.5l.5 9h6l.5-9",
  save: "M2.5 2.5h9l2 2v9h-11zM5 2.5V6h5V2.5M5 13.5v-4h6v4",
  settings:
    "M8 4a4 4 0 100 8 4 4 0 000-8zM8 7.9v.2M8 2v2M8 12v2M2 8h2M12 8h2M3.8 3.8l1.4 1.4M10.8 10.8l1.4 1.4M3.8 12.2l1.4-1.4M10.8 5.2l1.4-1.4",
  stepInto: "M8 2v7.5M5 6.5l3 3 3-3M7.5 13h1",
  stepOut: "M8 9.5V2M5 5l3-3 3 3M7.5 13h1",
  stepOver: "M2.5 9a5.7 5.7 0 0110.5-1M13.5 4.5v4h-4M7.5 12.5h1",
  stop: "M3.5 3.5h9v9h-9z",
  struct: "M2.5 3h11v10h-11zM2.5 6.3h11M2.5 9.7h11M6.5 3v10",
  undo: "M5.5 3l-3 3 3 3M2.5 6H10a3.5 3.5 0 010 7H7",
  up: "M4 10l4-4 4 4",
  warning: "M8 2.5l6 11H2zM8 7v3M8 11.7v.1",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg className={`glyph glyph-${name}`} viewBox="0 0 16 16" aria-hidden>
      <path d={PATHS[name]} />
    </svg>
  );
}
