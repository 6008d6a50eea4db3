// The open graph, indexed, and what a part of the page stands for in it.
import type { GraphView, NodeView, PinView, WireView } from "../core/protocol";
import { here, useEditor } from "../core/store";
import { pinCentre, type Point } from "./geometry";

export interface End {
  node: NodeView;
  pin: PinView;
}

export interface Wire extends WireView {
  key: string;
  source: End;
  target: End;
  /** As for `wirePath`. */
  leaves: number;
  arrives: number;
}

export interface Model {
  nodes: Map<string, NodeView>;
  wires: Map<string, Wire>;
}

export interface Hit {
  node?: NodeView;
  end?: End;
  wire?: Wire;
}

const NO_GRAPH: GraphView = { nodes: [], wires: [] };
const models = new WeakMap<GraphView, Model>();

export function pinName({ node, pin }: End): string {
  return `${node.id}.${pin.id}`;
}

/** The `pin` and `output` parameters. */
export function pinParams(end: End): { pin: string; output: boolean } {
  return { pin: pinName(end), output: !!end.pin.output };
}

export function pinTag(pin: PinView): string {
  return `${pin.output ? "out" : "in"}:${pin.id}`;
}

export function centreOf({ node, pin }: End): Point {
  return pinCentre(node, pin);
}

/** Wires pass leftwards through a reroute if that is the way that they run on the whole. */
function turnReroutes(wires: Wire[]): void {
  const runs = new Map<NodeView, number>();
  for (const { source, target } of wires)
    for (const { node } of [source, target])
      if (node.style === "reroute") runs.set(node, (runs.get(node) ?? 0) + centreOf(target).x - centreOf(source).x);
  const heading = ({ node }: End): number => ((runs.get(node) ?? 0) < 0 ? -1 : 1);
  for (const wire of wires) [wire.leaves, wire.arrives] = [heading(wire.source), heading(wire.target)];
}

function build(graph: GraphView): Model {
  const [outputs, inputs] = [new Map<string, End>(), new Map<string, End>()];
  for (const node of graph.nodes)
    for (const pin of node.pins) (pin.output ? outputs : inputs).set(pinName({ node, pin }), { node, pin });
  const wires = new Map<string, Wire>();
  for (const wire of graph.wires) {
    const [source, target, key] = [outputs.get(wire.from), inputs.get(wire.to), `${wire.from} → ${wire.to}`];
    if (source && target) wires.set(key, { ...wire, key, source, target, leaves: 1, arrives: 1 });
  }
  turnReroutes([...wires.values()]);
  return { nodes: new Map(graph.nodes.map((node) => [node.id, node])), wires };
}

export function modelOf(graph: GraphView = useEditor.getState().graph ?? NO_GRAPH): Model {
  const model = models.get(graph) ?? build(graph);
  models.set(graph, model);
  return model;
}

export function touches(wire: Wire, end: End): boolean {
  return (end.pin.output ? wire.from : wire.to) === pinName(end);
}

export function selectedNodes(): NodeView[] {
  const { nodes } = modelOf();
  return useEditor.getState().selection.flatMap((id) => nodes.get(id) ?? []);
}

export function isHere(place: { file?: string; graph?: string }): boolean {
  const { file, graph } = here();
  return place.file === file && place.graph === graph;
}

export function hitOf(target: EventTarget | null): Hit {
  const read = (name: string): string =>
    (target instanceof Element && target.closest(`[${name}]`)?.getAttribute(name)) || "";
  const { nodes, wires } = modelOf();
  const [node, tag] = [nodes.get(read("data-node")), read("data-pin")];
  const pin = node?.pins.find((each) => pinTag(each) === tag);
  return { node, end: node && pin && { node, pin }, wire: wires.get(read("data-wire")) };
}

export function isField(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches("input, textarea, select");
}
