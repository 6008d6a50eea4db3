// The edits that keys, menus and gestures share.
import type { NodeView } from "../core/protocol";
import { act, here, open, useEditor } from "../core/store";
import { minus, plus, REROUTE_CENTRE, ROW_HEIGHT, snap, type Point } from "./geometry";
import { modelOf, pinParams, type End, type Wire } from "./model";
import { useCanvas } from "./state";
import { cursor } from "./view";

export function edit<Result = null>(method: string, params: object = {}): Promise<Result | undefined> {
  return act<Result>(method, { ...here(), ...params });
}

export function editSelection<Result = null>(method: string, params: object = {}): Promise<Result | undefined> {
  const nodes = useEditor.getState().selection;
  return nodes.length ? edit<Result>(method, { nodes, ...params }) : Promise.resolve(undefined);
}

export function select(selection: string[]): void {
  useEditor.setState({ selection });
}

/** Sends an edit that makes a node, and selects it. */
export async function make(method: string, params: object): Promise<string | undefined> {
  const made = await edit<{ node: string }>(method, params);
  if (made) select([made.node]);
  return made?.node;
}

export async function addNode(add: object, at: Point, from?: End): Promise<void> {
  const [{ file, graph }, { nodes }] = [here(), modelOf()];
  const params = { ...add, ...snap(at), ...(from && pinParams(from)) };
  const made = await edit<{ node: string; graph: string }>("node.add", params);
  if (!made || !file) return;
  // An event that the class already has is shown, and not added again.
  if (made.graph !== graph || nodes.has(made.node)) await open({ file, ...made });
  else select([made.node]);
}

export function addReroute({ from, to }: Wire, at: Point): void {
  const { x, y } = minus(at, REROUTE_CENTRE);
  void make("wire.reroute", { from, to, x: Math.round(x), y: Math.round(y) });
}

/** The nodes move on the screen at once, and go back if the core refuses. */
export async function moveNodes(ids: Set<string>, by: Point): Promise<void> {
  const before = useEditor.getState().graph;
  if (!before || (!by.x && !by.y)) return;
  const nodes = before.nodes.map((node) => (ids.has(node.id) ? { ...node, ...plus(node, by) } : node));
  const graph = { ...before, nodes };
  useEditor.setState({ graph });
  const positions = Object.fromEntries(nodes.filter(({ id }) => ids.has(id)).map(({ id, x, y }) => [id, [x, y]]));
  const isRefused = (await edit("node.move", { positions })) === undefined;
  if (isRefused && useEditor.getState().graph === graph) useEditor.setState({ graph: before });
}

export function editComment(node: NodeView): void {
  const isBox = node.style === "comment";
  const box = { x: node.x, y: node.y - (isBox ? 0 : 40), width: Math.max(node.width, 160), height: 32 };
  const commit = (comment: string): unknown => edit("node.change", { node: node.id, comment });
  useCanvas.setState({ renaming: { box, label: "Comment", text: isBox ? node.title : (node.comment ?? ""), commit } });
}

export function hasOwnName(node: NodeView): boolean {
  return ["CustomEvent", "Collapsed"].includes(node.kind);
}

export function rename(node: NodeView): void {
  if (!hasOwnName(node)) return editComment(node);
  const commit = (name: string): unknown => edit("node.change", { node: node.id, name });
  const box = { ...node, height: ROW_HEIGHT };
  useCanvas.setState({ renaming: { box, label: "Name", text: node.target ?? node.title, commit } });
}

export async function addComment(at: Point = cursor()): Promise<void> {
  const nodes = useEditor.getState().selection;
  const id = await make("node.comment", { nodes, ...(nodes.length ? {} : snap(at)) });
  const comment = modelOf().nodes.get(id ?? "");
  if (comment) editComment(comment);
}

export function hasDefinition(node: NodeView): boolean {
  return node.kind === "Timeline" || !!node.definition;
}

export function openDefinition(node: NodeView): void {
  if (node.kind === "Timeline") useEditor.setState({ timeline: node.id });
  else if (node.definition) void open(node.definition);
}

/** Leaves the inside of a collapsed node, whose id is `Graph.node`. */
export function openParent(): void {
  const { file, graph = "" } = here();
  const stop = graph.lastIndexOf(".");
  if (file && stop > 0) void open({ file, graph: graph.slice(0, stop), node: graph.slice(stop + 1) });
}
