// What each press, double click, hover and drop on the canvas means.
import type { NodeView } from "../core/protocol";
import { DRAGGED_DECLARATION, useEditor } from "../core/store";
import { addNode, addReroute, edit, hasDefinition, hasOwnName, openDefinition, rename, select } from "./commands";
import { combine, dragEdge, dragMarquee, dragNodes } from "./dragNodes";
import { dragNewWire, dragWiresOf } from "./dragWires";
import type { Point } from "./geometry";
import { heldNode } from "./keyboard";
import { nodeMenu, pinMenu, wireMenu } from "./menus";
import { hitOf, isField, pinParams, type End, type Hit } from "./model";
import { useCanvas, type MenuItem } from "./state";
import { track } from "./track";
import { clientOf, focusCanvas, mouse, toGraph, zoomByWheel } from "./view";

function showMenu(client: Point, label: string, items: MenuItem[]): void {
  useCanvas.setState({ menu: { client, label, items }, hovered: undefined });
}

function openMenu({ node, end, wire }: Hit, client: Point): void {
  if (node && !useEditor.getState().selection.includes(node.id)) select([node.id]);
  if (end && node?.style !== "reroute") showMenu(client, "Pin actions", pinMenu(end));
  else if (node) showMenu(client, "Node actions", nodeMenu(node));
  else if (wire) showMenu(client, "Wire actions", wireMenu(wire, toGraph(client)));
  else useCanvas.setState({ palette: { client, at: toGraph(client) } });
}

function pressPin(event: PointerEvent, end: End): void {
  if (event.altKey) return void (end.pin.wired && edit("pin.break", pinParams(end)));
  track(event, {
    click: () => select(combine(useEditor.getState().selection, [end.node.id], event)),
    begin: () => (event.ctrlKey || event.metaKey ? dragWiresOf(end) : dragNewWire(end)),
  });
}

function pressNode(event: PointerEvent, node: NodeView, at: Point): void {
  const sides = (event.target as Element).getAttribute("data-sides");
  const before = useEditor.getState().selection;
  const pick = (): void => select(combine(before, [node.id], event));
  // A selected node keeps its company until it is clear that this is no drag.
  if (!before.includes(node.id)) pick();
  track(event, { click: pick, begin: () => (sides ? dragEdge(node, sides) : dragNodes(node, at)) });
}

function press(event: PointerEvent): void {
  const [hit, client] = [hitOf(event.target), clientOf(event)];
  if (isField(event.target) || (event.target as Element).closest("button, a")) return;
  focusCanvas();
  getSelection()?.removeAllRanges();
  const [at, add] = [toGraph(client), heldNode()];
  if (event.button === 2) track(event, { click: () => openMenu(hit, client) });
  else if (event.button !== 0) return;
  else if (hit.end) pressPin(event, hit.end);
  else if (hit.node) pressNode(event, hit.node, at);
  else if (hit.wire && event.altKey) void edit("wire.disconnect", { from: hit.wire.from, to: hit.wire.to });
  else if (add) void addNode(add, at);
  else
    track(event, {
      click: () => select(combine(useEditor.getState().selection, [], event)),
      begin: () => dragMarquee(at, event),
    });
}

function doubleClick(event: MouseEvent): void {
  const { node, end, wire } = hitOf(event.target);
  if (end || isField(event.target) || (event.target as Element).closest("button")) return;
  if (wire) addReroute(wire, toGraph(clientOf(event)));
  else if (node && hasDefinition(node)) openDefinition(node);
  else if (node && (node.style === "comment" || hasOwnName(node))) rename(node);
}

function hover(event: PointerEvent): void {
  const end = event.type === "pointerover" && !event.buttons ? hitOf(event.target).end : undefined;
  if (end?.pin !== useCanvas.getState().hovered?.end.pin)
    useCanvas.setState({ hovered: end && { end, client: clientOf(event) } });
}

function dropDeclaration(event: DragEvent): void {
  const text = event.dataTransfer?.getData(DRAGGED_DECLARATION);
  if (!text) return;
  event.preventDefault();
  focusCanvas();
  const { kind, add } = JSON.parse(text) as { kind: "variable" | "call"; add: { target: string } };
  const [{ end }, client] = [hitOf(event.target), clientOf(event)];
  const place = (params: object): void => void addNode({ ...add, ...params }, toGraph(client), end);
  const choice = (kind: string): MenuItem => ({ label: `${kind} ${add.target}`, run: () => place({ kind }) });
  if (kind === "call") place({});
  else if (event.ctrlKey || event.metaKey) place({ kind: "Get" });
  else if (event.altKey) place({ kind: "Set" });
  else if (end) place({ kind: end.pin.output || end.pin.shape === "exec" ? "Set" : "Get" });
  else showMenu(client, add.target, [choice("Get"), choice("Set")]);
}

function dragOver(event: DragEvent): void {
  if (event.dataTransfer?.types.includes(DRAGGED_DECLARATION)) event.preventDefault();
}

function wheel(event: WheelEvent): void {
  event.preventDefault();
  event.stopPropagation();
  zoomByWheel(event);
}

export function listenToMouse(element: HTMLElement, signal: AbortSignal): void {
  const options = { signal, capture: true, passive: false };
  addEventListener("pointermove", (event) => Object.assign(mouse, clientOf(event)), options);
  element.addEventListener("pointerdown", press, options);
  element.addEventListener("dblclick", doubleClick, options);
  element.addEventListener("pointerover", hover, options);
  element.addEventListener("pointerleave", hover, { signal });
  element.addEventListener("wheel", wheel, options);
  element.addEventListener("dragover", dragOver, options);
  element.addEventListener("drop", dropDeclaration, options);
  element.addEventListener("contextmenu", (event) => isField(event.target) || event.preventDefault(), options);
}
