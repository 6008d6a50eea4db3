import type { ReactNode } from "react";
import { act, useEditor } from "../core/store";
import { Tool } from "../panels/controls/Tool";
import { usePanels } from "../panels/state";
import { useDebug } from "./store";

const STEPS = [
  { how: "over", icon: "stepOver", label: "Step Over", key: "F10" },
  { how: "into", icon: "stepInto", label: "Step Into", key: "F11" },
  { how: "out", icon: "stepOut", label: "Step Out", key: "Shift+F11" },
] as const;

export function step(how: "over" | "into" | "out"): void {
  if (useDebug.getState().play.state === "paused") void act("play.step", { how });
}

function start(file?: string): void {
  useDebug.setState({ output: [] });
  usePanels.setState({ bottom: "Output" });
  void act("play.start", { file });
}

function ObjectChoice(): ReactNode {
  const { objects, chosen } = useDebug((state) => state.play);
  return (
    <select
      aria-label="Object to debug"
      disabled={objects.length === 0}
      value={chosen ?? ""}
      onChange={(event) => void act("play.choose", { object: event.target.value || null })}
    >
      <option value="">All objects</option>
      {objects.map(({ object, name }) => (
        <option key={object} value={object}>
          {name}
        </option>
      ))}
    </select>
  );
}

export function PlayControls(): ReactNode {
  const state = useDebug(({ play }) => play.state);
  const isAttached = useDebug(({ play }) => play.attached);
  const lastClass = usePanels((panels) => panels.lastClass);
  const classes = useEditor(({ project }) => project)?.files.filter(({ kind }) => kind === "class");
  const played = classes?.find(({ file }) => file === lastClass) ?? classes?.[0];
  return (
    <div className="play-controls">
      {state === "stopped" && (
        <Tool
          icon="play"
          label="Play"
          hint={played && `Play ${played.name}`}
          showsLabel
          disabled={!played}
          onClick={() => start(played?.file)}
        />
      )}
      {state === "running" && <Tool icon="pause" label="Pause" showsLabel onClick={() => void act("play.pause")} />}
      {state === "paused" && <Tool icon="play" label="Resume" showsLabel onClick={() => void act("play.resume")} />}
      <Tool
        icon="stop"
        label="Stop"
        disabled={state === "stopped" || isAttached}
        onClick={() => void act("play.stop")}
      />
      {STEPS.map(({ how, key, ...tool }) => (
        <Tool
          key={how}
          {...tool}
          hint={`${tool.label} (${key})`}
          disabled={state !== "paused"}
          onClick={() => step(how)}
        />
      ))}
      <ObjectChoice />
    </div>
  );
}

export function PlayStatus(): ReactNode {
  const { state, time, problem, attached } = useDebug(({ play }) => play);
  if (state === "stopped") return null;
  return (
    <>
      {problem && (
        <span className="clipped is-warning" role="status" aria-label="Reload problem" title={problem}>
          {problem}
        </span>
      )}
      <span className={`play-state is-${state}`}>
        {attached ? "Attached, " : ""}
        {state} {time.toFixed(1)} s
      </span>
    </>
  );
}
