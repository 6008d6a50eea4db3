// What the menus of pins, nodes and wires offer.
import type { NodeView } from "../core/protocol";
import { here, useEditor } from "../core/store";
import { toggleBreakpoint, useDebug } from "../debug/store";
import { copy, cut, duplicate } from "./clipboard";
import {
  addComment,
  addReroute,
  edit,
  editComment,
  editSelection,
  hasDefinition,
  hasOwnName,
  make,
  openDefinition,
  rename,
} from "./commands";
import { breakpointOn, watchOn } from "./Debugging";
import { ROW_HEIGHT, type Point } from "./geometry";
import { pinParams, type End, type Wire } from "./model";
import { useCanvas, type MenuItem } from "./state";

const PIN_ACTIONS: Record<string, string> = {
  break: "Break Links",
  reset: "Reset to Default",
  split: "Split Struct Pin",
  recombine: "Recombine Struct Pin",
  insertBefore: "Insert Pin Before",
  insertAfter: "Insert Pin After",
  remove: "Remove Pin",
  rename: "Rename Pin",
};

function only(condition: unknown, ...items: MenuItem[]): MenuItem[] {
  return condition ? items : [];
}

function renamePin(end: End): void {
  const { node, pin } = end;
  const box = { ...node, y: node.y + pin.y - ROW_HEIGHT / 2, height: ROW_HEIGHT };
  const commit = (name: string): unknown => edit("pin.rename", { ...pinParams(end), name });
  useCanvas.setState({ renaming: { box, label: "Name", text: pin.label, commit } });
}

function isInFunction(): boolean {
  const { file, graph } = useEditor.getState();
  return !!file?.graphs.some(({ id, kind }) => id === graph?.id && kind === "function");
}

export function pinMenu(end: End): MenuItem[] {
  const params = pinParams(end);
  const canPromote = end.pin.actions.includes("promote");
  const isWatched = watchOn(useDebug.getState().play, end);
  const items = [
    ...Object.entries(PIN_ACTIONS)
      .filter(([action]) => end.pin.actions.includes(action))
      .map(([action, label]) => ({
        label,
        run: () => (action === "rename" ? renamePin(end) : edit(`pin.${action}`, params)),
      })),
    ...only(canPromote, { label: "Promote to Variable", run: () => make("pin.promote", params) }),
    ...only(canPromote && isInFunction(), {
      label: "Promote to Local Variable",
      run: () => make("pin.promote", { ...params, local: true }),
    }),
    ...only(end.pin.shape !== "exec", {
      label: isWatched ? "Stop Watching Value" : "Watch Value",
      run: () => edit(isWatched ? "watch.remove" : "watch.add", params),
    }),
  ];
  return items.length ? items : nodeMenu(end.node);
}

export function wireMenu(wire: Wire, at: Point): MenuItem[] {
  return [
    { label: "Add Reroute Node", run: () => addReroute(wire, at) },
    { label: "Break Link", keys: "Alt+Click", run: () => edit("wire.disconnect", { from: wire.from, to: wire.to }) },
  ];
}

function organisation(): MenuItem[] {
  const nodes = useEditor.getState().selection;
  const collapse = (label: string, into: string): MenuItem => ({
    label,
    run: () => make("node.collapse", { nodes, into }),
  });
  const align = (label: string, how: string, keys: string): MenuItem => ({
    label,
    keys,
    run: () => editSelection("node.align", { how }),
  });
  return [
    collapse("Collapse Nodes", "graph"),
    collapse("Collapse to Function", "function"),
    collapse("Collapse to Macro", "macro"),
    { label: "Comment Selection", keys: "C", run: () => addComment() },
    { label: "Automatic Layout", run: () => edit("graph.layout", nodes.length > 1 ? { nodes } : {}) },
    ...only(
      nodes.length > 1,
      align("Align Top", "top", "Shift+W"),
      align("Align Left", "left", "Shift+A"),
      align("Align Bottom", "bottom", "Shift+S"),
      align("Align Right", "right", "Shift+D"),
      align("Straighten Wires", "straighten", "Q"),
    ),
  ];
}

function debugging({ id, disabled }: NodeView): MenuItem[] {
  const breakpoint = breakpointOn(useDebug.getState().play, id);
  return [
    { label: breakpoint ? "Remove Breakpoint" : "Add Breakpoint", keys: "F9", run: () => toggleBreakpoint(id) },
    ...only(breakpoint, {
      label: breakpoint?.disabled ? "Enable Breakpoint" : "Disable Breakpoint",
      run: () =>
        edit("breakpoint.set", { node: id, condition: breakpoint?.condition, disabled: !breakpoint?.disabled }),
    }),
    {
      label: disabled ? "Enable Node" : "Disable Node",
      run: () => edit("node.change", { node: id, disabled: !disabled }),
    },
  ];
}

export function nodeMenu(node: NodeView): MenuItem[] {
  const isComment = node.style === "comment";
  const findReferences = (): void => useEditor.setState({ search: { references: { ...here(), node: node.id } } });
  const actions = [
    { label: "Delete", keys: "Delete", run: () => editSelection("node.remove") },
    { label: "Cut", keys: "Ctrl+X", run: cut },
    { label: "Copy", keys: "Ctrl+C", run: copy },
    { label: "Duplicate", keys: "Ctrl+D", run: duplicate },
    ...only(isComment || hasOwnName(node), { label: "Rename", keys: "F2", run: () => rename(node) }),
    ...only(
      !isComment,
      { label: "Edit Comment", run: () => editComment(node) },
      { label: "Refresh Nodes", run: () => editSelection("node.refresh") },
    ),
    ...only(node.canAddPin, { label: "Add Pin", run: () => edit("node.addPin", { node: node.id }) }),
    ...only(node.target, { label: "Find References", run: findReferences }),
    ...only(hasDefinition(node), { label: "Go to Definition", run: () => openDefinition(node) }),
  ];
  const canRun = node.style !== "reroute" && node.pins.some(({ shape }) => shape === "exec");
  return [
    { label: "Node", items: actions },
    { label: "Organisation", items: organisation() },
    ...only(canRun, { label: "Debugging", items: debugging(node) }),
  ];
}
