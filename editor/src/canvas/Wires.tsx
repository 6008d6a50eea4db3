// Wires, in layers, so that those that move or flash never make the rest draw again.
import { memo, useEffect, useState, type ReactNode } from "react";
import { listen } from "../core/rpc";
import { plus, wirePath, type Point } from "./geometry";
import { centreOf, isHere, pinName, touches, type End, type Wire } from "./model";
import { useCanvas, useGesture } from "./state";

const PULSE_MILLISECONDS = 1000;

export function pathOf(wire: Wire, place = centreOf): string {
  return wirePath(place(wire.source), place(wire.target), wire);
}

function Stroke({ wire, path = pathOf(wire) }: { wire: Wire; path?: string }): ReactNode {
  const isOrphaned = wire.source.pin.orphaned || wire.target.pin.orphaned;
  return (
    <path className={`bp-wire ${wire.exec ? "exec" : ""}`} d={path} stroke={isOrphaned ? "#ff3030" : wire.colour} />
  );
}

export const StillWires = memo(function StillWires({ wires }: { wires: Wire[] }): ReactNode {
  return (
    <svg className="bp-wires" aria-hidden>
      {wires.map((wire) => (
        <g key={wire.key} data-wire={wire.key}>
          <path className="bp-reach" d={pathOf(wire)} />
          <Stroke wire={wire} />
        </g>
      ))}
    </svg>
  );
});

export function LiftedWires({ wires, lifted }: { wires: Wire[]; lifted: Set<string> }): ReactNode {
  const offset = useGesture((gesture) => gesture.offset);
  const place = (end: End): Point => (offset && lifted.has(end.node.id) ? plus(centreOf(end), offset) : centreOf(end));
  return (
    <svg className="bp-wires lifted" aria-hidden>
      {wires.map((wire) => (
        <Stroke key={wire.key} wire={wire} path={pathOf(wire, place)} />
      ))}
    </svg>
  );
}

/** The wire that is being drawn, which stays while the menu asks what it leads to. */
export function DraftWires(): ReactNode {
  const dragged = useGesture((gesture) => gesture.draft);
  const palette = useCanvas((canvas) => canvas.palette);
  const draft = dragged ?? (palette?.from && { anchors: [palette.from], to: palette.at });
  return (
    draft && (
      <svg className="bp-wires lifted draft" aria-hidden>
        {draft.anchors.map((end) => (
          <path
            key={pinName(end)}
            className={`bp-wire ${end.pin.shape}`}
            stroke={end.pin.colour}
            d={end.pin.output ? wirePath(centreOf(end), draft.to) : wirePath(draft.to, centreOf(end))}
          />
        ))}
      </svg>
    )
  );
}

export function HoveredWires({ wires }: { wires: Wire[] }): ReactNode {
  const end = useCanvas((canvas) => canvas.hovered?.end);
  return (
    end && (
      <svg className="bp-wires hovered" aria-hidden>
        {wires.map((wire) => touches(wire, end) && <Stroke key={wire.key} wire={wire} />)}
      </svg>
    )
  );
}

/** The outputs that have fired in the last second. */
function useFired(): Set<string> {
  const [fired, setFired] = useState(new Set<string>());
  useEffect(() => {
    const timers = new Map<string, number>();
    const show = (): void => setFired(new Set(timers.keys()));
    const stop = listen("play.fired", ({ wires }) => {
      const count = timers.size;
      for (const { from } of wires.filter(isHere)) {
        clearTimeout(timers.get(from));
        timers.set(
          from,
          window.setTimeout(() => timers.delete(from) && show(), PULSE_MILLISECONDS),
        );
      }
      if (timers.size !== count) show();
    });
    return () => {
      stop();
      timers.forEach((timer) => clearTimeout(timer));
    };
  }, []);
  return fired;
}

export function Pulses({ wires }: { wires: Wire[] }): ReactNode {
  const fired = useFired();
  if (!fired.size) return null;
  const onward = new Map(wires.map((wire) => [wire.source.node.id, wire]));
  const lit = new Set(wires.filter(({ from }) => fired.has(from)));
  // A reroute does not run, so its wire fires with the one that feeds it.
  for (const { target } of lit) {
    const next = target.node.style === "reroute" && onward.get(target.node.id);
    if (next) lit.add(next);
  }
  return (
    <svg className="bp-wires lifted" aria-hidden>
      {[...lit].map((wire) => (
        <g key={wire.key} data-pulse={wire.from}>
          <path className="bp-glow" d={pathOf(wire)} />
          <path className="bp-beads" d={pathOf(wire)} />
        </g>
      ))}
    </svg>
  );
}
