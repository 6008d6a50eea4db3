// What the debugger draws on nodes.
import type { ReactNode } from "react";
import type { Play } from "../core/protocol";
import { useDebug } from "../debug/store";
import { isHere, type End } from "./model";

export function breakpointOn(play: Play, node: string): Play["breakpoints"][number] | undefined {
  return play.breakpoints.find((each) => each.node === node && isHere(each));
}

export function watchOn(play: Play, { node, pin }: End): Play["watches"][number] | undefined {
  return play.watches.find(
    (each) =>
      each.node === node.id &&
      [pin.id, `${node.id}.${pin.id}`].includes(each.pin) &&
      !each.output === !pin.output &&
      isHere(each),
  );
}

export function DebugMarks({ node }: { node: string }): ReactNode {
  const isDisabled = useDebug(({ play }) => breakpointOn(play, node)?.disabled);
  const isPaused = useDebug(({ play, frame }) => play.stack[frame]?.node === node && isHere(play.stack[frame]));
  return (
    <>
      {isDisabled !== undefined && (
        <svg
          className={`bp-breakpoint ${isDisabled ? "off" : ""}`}
          role="img"
          aria-label={isDisabled ? "Disabled breakpoint" : "Breakpoint"}
          viewBox="0 0 22 22"
        >
          <path d="M7 1.5h8L20.5 7v8L15 20.5H7L1.5 15V7z" />
        </svg>
      )}
      {isPaused && (
        <svg className="bp-paused" role="img" aria-label="Paused here" viewBox="0 0 48 52">
          <path d="M14 2h20v22h12L24 50 2 24h12z" />
        </svg>
      )}
    </>
  );
}

export function WatchedValue(end: End): ReactNode {
  const text = useDebug(({ play }) => {
    const watch = watchOn(play, end);
    return watch && (watch.value ?? "no value");
  });
  return (
    text !== undefined && (
      <output className="bp-watch" aria-label={`Value of ${end.pin.label || end.pin.id}`}>
        {text}
      </output>
    )
  );
}
