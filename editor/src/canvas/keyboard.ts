// The canvas's shortcuts and clipboard events.
import { useEditor } from "../core/store";
import { toggleBreakpoint } from "../debug/store";
import { copy, cut, duplicate, paste } from "./clipboard";
import { addComment, editSelection, moveNodes, openDefinition, openParent, rename, select } from "./commands";
import { GRID } from "./geometry";
import { isField, modelOf, selectedNodes } from "./model";
import { fit, useView } from "./view";

/** What a click adds while a key is held. */
const HELD_KEYS: Record<string, object> = {
  b: { kind: "Branch" },
  s: { kind: "Sequence" },
  d: { kind: "Call", target: "Delay" },
  f: { kind: "ForEachLoop" },
  g: { kind: "Gate" },
  m: { kind: "MultiGate" },
  n: { kind: "DoN" },
  o: { kind: "DoOnce" },
  p: { kind: "Event", target: "BeginPlay" },
};

const nudge = (x: number, y: number) => () =>
  moveNodes(new Set(useEditor.getState().selection), { x: x * GRID, y: y * GRID });
const align = (how: string) => () => editSelection("node.align", { how });

const SHORTCUTS: Record<string, () => unknown> = {
  delete: () => editSelection("node.remove"),
  backspace: () => editSelection("node.remove"),
  escape: () => select([]),
  c: () => addComment(),
  q: align("straighten"),
  "shift+w": align("top"),
  "shift+a": align("left"),
  "shift+s": align("bottom"),
  "shift+d": align("right"),
  arrowleft: nudge(-1, 0),
  arrowright: nudge(1, 0),
  arrowup: nudge(0, -1),
  arrowdown: nudge(0, 1),
  home: () => fit(selectedNodes().length ? selectedNodes() : [...modelOf().nodes.values()]),
  pageup: openParent,
  pagedown: () => selectedNodes().slice(0, 1).forEach(openDefinition),
  f2: () => selectedNodes().slice(0, 1).forEach(rename),
  f9: () => useEditor.getState().selection.forEach(toggleBreakpoint),
  "ctrl+a": () => select([...modelOf().nodes.keys()]),
  "ctrl+d": duplicate,
};

let held: string | undefined;

export function heldNode(): object | undefined {
  return HELD_KEYS[held ?? ""];
}

function chordOf(event: KeyboardEvent): string {
  const modifiers = [(event.ctrlKey || event.metaKey) && "ctrl", event.altKey && "alt", event.shiftKey && "shift"];
  return [...modifiers.filter(Boolean), event.key.toLowerCase()].join("+");
}

function isTyping(): boolean {
  return isField(document.activeElement) || !!document.activeElement?.closest("dialog, [role=menu]");
}

function hasFocus(): boolean {
  const focused = document.activeElement;
  return !isTyping() && (focused === document.body || !!useView.getState().element?.contains(focused));
}

function pressKey(event: KeyboardEvent): void {
  const chord = chordOf(event);
  held = isTyping() ? undefined : chord;
  const shortcut = hasFocus() && !event.defaultPrevented && SHORTCUTS[chord];
  if (!shortcut) return;
  event.preventDefault();
  if (!event.repeat || chord.startsWith("arrow")) shortcut();
}

function takeSelection(event: ClipboardEvent): void {
  if (isTyping() || getSelection()?.toString() || !useEditor.getState().selection.length) return;
  event.preventDefault();
  void (event.type === "cut" ? cut() : copy());
}

function pasteText(event: ClipboardEvent): void {
  if (isTyping()) return;
  event.preventDefault();
  void paste(event.clipboardData?.getData("text/plain") ?? "");
}

export function listenToKeyboard(signal: AbortSignal): void {
  addEventListener("keydown", pressKey, { signal });
  for (const name of ["keyup", "blur"]) addEventListener(name, () => (held = undefined), { signal });
  for (const name of ["copy", "cut"] as const) document.addEventListener(name, takeSelection, { signal });
  document.addEventListener("paste", pasteText, { signal });
}
