// What comes and goes over the graph: outlines, the renaming box, menus and tips.
import { useEffect, useState, type ReactNode } from "react";
import { call } from "../core/rpc";
import { here } from "../core/store";
import { useDebug } from "../debug/store";
import { boxStyle, plus, type Point } from "./geometry";
import { Field } from "./Literal";
import { Menu } from "./Menu";
import { pinParams, type End } from "./model";
import { Palette } from "./Palette";
import { Floating } from "./Popup";
import { useCanvas, useGesture } from "./state";

const BESIDE_CURSOR = { x: 16, y: 18 };

export function Outline(): ReactNode {
  const box = useGesture(({ marquee, resized }) => marquee ?? resized);
  return box && <div className="bp-marquee" style={boxStyle(box)} />;
}

export function Renamer(): ReactNode {
  const renaming = useCanvas((canvas) => canvas.renaming);
  if (!renaming) return null;
  const { box, label, text, commit } = renaming;
  const finish = (typed?: string): void => {
    useCanvas.setState({ renaming: undefined });
    if (typed !== undefined) commit(typed);
  };
  return <Field autoFocus className="bp-renamer" style={boxStyle(box)} label={label} text={text} finish={finish} />;
}

function WireTip(): ReactNode {
  const client = useGesture(({ draft }) => draft?.client);
  const verdict = useGesture((gesture) => gesture.verdict);
  return (
    client &&
    verdict && (
      <Floating client={plus(client, BESIDE_CURSOR)} className="bp-tip" role="tooltip">
        {verdict.ok !== undefined && <b className={verdict.ok ? "yes" : "no"}>{verdict.ok ? "✓" : "✕"}</b>}
        {verdict.message}
      </Floating>
    )
  );
}

function PinTip({ end, client }: { end: End; client: Point }): ReactNode {
  const { play, frame } = useDebug();
  const [answer, setAnswer] = useState<{ end: End; value: string | null }>();
  const hasValue = play.state !== "stopped" && end.pin.shape !== "exec";
  useEffect(() => {
    if (!hasValue) return;
    const params = { ...here(), ...pinParams(end), frame: play.state === "paused" ? frame : undefined };
    call<{ value: string | null }>("play.value", params).then(
      ({ value }) => setAnswer({ end, value }),
      () => setAnswer({ end, value: null }),
    );
  }, [end, hasValue, play, frame]);
  return (
    <Floating client={plus(client, BESIDE_CURSOR)} className="bp-tip slow" role="tooltip">
      <b>{end.pin.label || end.pin.id}</b>
      <i>{end.pin.type}</i>
      {end.pin.orphaned && <div>The node no longer has this pin.</div>}
      {hasValue && answer?.end === end && <div>{answer.value === null ? "No value now" : `= ${answer.value}`}</div>}
    </Floating>
  );
}

export function Popups(): ReactNode {
  const { menu, palette, hovered } = useCanvas();
  return (
    <>
      {menu && <Menu {...menu} />}
      {palette && <Palette {...palette} />}
      {hovered && !menu && !palette && <PinTip {...hovered} />}
      <WireTip />
    </>
  );
}
