// One pin: its shape, label, literal and watched value.
import type { ReactNode } from "react";
import type { PinView } from "../core/protocol";
import { WatchedValue } from "./Debugging";
import { Literal } from "./Literal";
import { pinTag, type End } from "./model";

const square = (x: number, y: number): string => `M${x} ${y}h3v3h-3z`;
const RING = [-5.5, -1.5, 2.5].flatMap((x) =>
  [-5.5, -1.5, 2.5].map((y) => (x === y && x === -1.5 ? "" : square(x, y))),
);

/** Each shape has a part that is always solid, and an outline that is filled once the pin is wired. */
const SHAPES: Record<PinView["shape"], { solid?: string; outline?: string }> = {
  exec: { outline: "M-5-6h4.5L5.5 0-.5 6H-5z" },
  single: { solid: "M6-3l3.5 3L6 3z", outline: "M-4.5 0a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0" },
  array: { solid: RING.join("") },
  set: {
    solid: "M-2-6v1.5h-1.5v3L-5 0l1.5 1.5v3H-2V6h-3V2l-2-2 2-2v-4zM2-6v1.5h1.5v3L5 0 3.5 1.5v3H2V6h3V2l2-2-2-2v-4z",
  },
  map: { solid: [-5.5, -1.5, 2.5].map((y) => `${square(-6, y)}M-2 ${y}h8v3h-8z`).join("") },
  delegate: { outline: "M-4.5-4.5h9v9h-9z" },
};

function Glyph({ shape, wired, colour, orphaned }: PinView): ReactNode {
  const { solid, outline } = SHAPES[shape];
  return (
    <svg className="bp-glyph" viewBox="-12 -12 24 24" color={orphaned ? "#ff3030" : colour} aria-hidden>
      <path d={solid} fill="currentColor" opacity={wired || outline ? 1 : 0.7} />
      {outline && <path d={outline} stroke="currentColor" fill={wired ? "currentColor" : "#0c0c0c"} />}
      {!outline && wired && <path d={square(-1.5, -1.5)} fill="currentColor" />}
    </svg>
  );
}

export function Pin(end: End): ReactNode {
  const { pin } = end;
  const isReroute = end.node.style === "reroute";
  return (
    <div className={`bp-row ${pin.output ? "out" : "in"} ${pin.orphaned ? "orphaned" : ""}`} style={{ top: pin.y }}>
      <div className="bp-pin" data-pin={pinTag(pin)} title="">
        {(!isReroute || pin.output) && <Glyph {...pin} wired={pin.wired || isReroute} />}
      </div>
      {pin.label && <span className="bp-label">{pin.label}</span>}
      {pin.editor && !pin.wired && <Literal {...end} />}
      <WatchedValue {...end} />
    </div>
  );
}
