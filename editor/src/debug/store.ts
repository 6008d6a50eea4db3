// The running program, as the core last described it.
import { create } from "zustand";
import type { OutputLine, Play } from "../core/protocol";
import { call, listen } from "../core/rpc";
import { act, here, open } from "../core/store";

const KEPT_LINES = 1000;

export interface DebugState {
  play: Play;
  output: (OutputLine & { number: number })[];
  /** The frame of the call stack whose values are shown. */
  frame: number;
}

export const useDebug = create<DebugState>(() => ({
  play: { state: "stopped", time: 0, objects: [], variables: [], stack: [], waiting: [], breakpoints: [], watches: [] },
  output: [],
  frame: 0,
}));

export function toggleBreakpoint(node: string): void {
  const place = { ...here(), node };
  const isSet = useDebug
    .getState()
    .play.breakpoints.some((each) => each.file === place.file && each.graph === place.graph && each.node === node);
  void act(isSet ? "breakpoint.remove" : "breakpoint.set", place);
}

function takePlay(play: Play): void {
  const [before, now] = [useDebug.getState().play.stack[0], play.stack[0]];
  useDebug.setState({ play });
  if (now?.file === before?.file && now?.graph === before?.graph && now?.node === before?.node) return;
  useDebug.setState({ frame: 0 });
  if (now) void open(now);
}

let lineCount = 0;

listen("play.changed", takePlay);
listen("play.output", ({ lines }) => {
  const numbered = lines.map((line) => ({ ...line, number: ++lineCount }));
  useDebug.setState(({ output }) => ({ output: [...output, ...numbered].slice(-KEPT_LINES) }));
});
listen("connection", (isConnected) => {
  if (isConnected) void call<Play>("play.get").then(takePlay);
});
