// Dragging a new wire from a pin, or a pin's wires to another.
import { call } from "../core/rpc";
import { here } from "../core/store";
import { edit } from "./commands";
import { ROW_HEIGHT, type Point } from "./geometry";
import { centreOf, hitOf, modelOf, pinName, pinParams, touches, type End, type Hit } from "./model";
import { useCanvas, useGesture, type Verdict } from "./state";
import type { Drag } from "./track";
import { useView } from "./view";

/** What the mouse is over, or nothing off the canvas. Anywhere along a pin's row stands for the pin. */
function aim(anchor: End, at: Point, client: Point): Hit | undefined {
  const element = document.elementFromPoint(client.x, client.y);
  if (!useView.getState().element?.contains(element)) return undefined;
  const { node, end } = hitOf(element);
  if (!node || node.style === "comment") return {};
  const isReroute = node.style === "reroute";
  if (end && !isReroute) return { node, end };
  const pin = node.pins.find(
    ({ output, y }) => !output !== !anchor.pin.output && (isReroute || Math.abs(node.y + y - at.y) <= ROW_HEIGHT / 2),
  );
  return { node, end: pin && node.id !== anchor.node.id ? { node, pin } : undefined };
}

function ends(a: End, b: End): { from: string; to: string } {
  return a.pin.output ? { from: pinName(a), to: pinName(b) } : { from: pinName(b), to: pinName(a) };
}

function faces(a: End, b: End): boolean {
  return !a.pin.output !== !b.pin.output;
}

async function check(anchor: End, end: End): Promise<Verdict> {
  // An input and an output may share a name, so the core could not tell which is meant.
  if (!faces(anchor, end)) return { ok: false, message: `Both are ${end.pin.output ? "outputs" : "inputs"}` };
  return call<Verdict>("wire.check", { ...here(), ...ends(anchor, end) }).catch((error: Error) => ({
    ok: false,
    message: error.message,
  }));
}

function dragFrom(
  anchors: [End, ...End[]],
  overNothing: Verdict | undefined,
  land: (hit: Hit, at: Point, client: Point) => void,
): Drag {
  let asked: End | undefined;
  useGesture.setState({ verdict: overNothing });
  return {
    move: (at, client) => {
      const hit = aim(anchors[0], at, client);
      const end = hit?.end;
      useGesture.setState({ draft: { anchors, to: end ? centreOf(end) : at, client } });
      if (end && end.pin === asked?.pin) return;
      asked = end;
      useGesture.setState({ verdict: hit && !hit.node ? overNothing : undefined });
      if (end) void check(anchors[0], end).then((verdict) => asked === end && useGesture.setState({ verdict }));
    },
    drop: (at, client) => {
      const hit = aim(anchors[0], at, client);
      if (hit) land(hit, at, client);
    },
    end: () => {
      asked = undefined;
      useGesture.setState({ draft: undefined, verdict: undefined });
    },
  };
}

export function dragNewWire(from: End): Drag {
  return dragFrom([from], { message: "Place a new node" }, ({ node, end }, at, client) => {
    if (!node) useCanvas.setState({ palette: { client, at, from } });
    else if (end && faces(from, end)) void edit("wire.connect", ends(from, end));
  });
}

export function dragWiresOf(from: End): Drag {
  const [first, ...rest] = [...modelOf().wires.values()]
    .filter((wire) => touches(wire, from))
    .map((wire) => (from.pin.output ? wire.target : wire.source));
  if (!first) return dragNewWire(from);
  return dragFrom([first, ...rest], undefined, ({ end }) => {
    if (end && faces(first, end) && pinName(end) !== pinName(from))
      void edit("pin.moveWires", { ...pinParams(from), onto: pinName(end) });
  });
}
