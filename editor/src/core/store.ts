// What the page shows: copies of the core's views, and what is open and selected.
import { create } from "zustand";
import type { FileView, GraphView, Location, Project } from "./protocol";
import { call, listen } from "./rpc";

/** What the Details panel describes while no node is selected. */
export type Subject =
  | { kind: "declaration"; section: string; graph?: string; id: string }
  | { kind: "graph"; graph: string }
  | { kind: "class" }
  | { kind: "defaults" };

export interface EditorState {
  isConnected: boolean;
  project?: Project;
  /** These two are what is open, and change together. A struct or enum has no graph. */
  file?: FileView;
  graph?: GraphView & { id: string };
  selection: string[];
  subject?: Subject;
  /** The canvas brings this node into view. Each request is a new object. */
  focus?: { node: string };
  /** The Timeline node whose curves are being edited. */
  timeline?: string;
  /** The Find panel's request: words to look for, or the parameters of `references`. */
  search?: { text: string; file?: string } | { references: object };
  /** Why the last request was refused. */
  refusal?: { message: string };
}

/** The type of data that the panels give a drag, as JSON: `{ kind: "variable" | "call", add }`, for `node.add`. */
export const DRAGGED_DECLARATION = "application/x-cyanotype";

export const useEditor = create<EditorState>(() => ({ isConnected: false, selection: [] }));

let wanted: Location | undefined = JSON.parse(sessionStorage.getItem("location") ?? "null") ?? undefined;
let shownRevision: number | undefined;
let latestLoad = 0;

/** Keeps the old object for each node that has not changed, so that React skips it. */
function shareNodes(graph: GraphView, former?: GraphView): GraphView {
  const known = new Map(former?.nodes.map((node) => [node.id, node]));
  const nodes = graph.nodes.map((node) => {
    const old = known.get(node.id);
    return old && JSON.stringify(old) === JSON.stringify(node) ? old : node;
  });
  return { nodes, wires: graph.wires };
}

/** The graph that is wanted may have been removed or undone, and then the file's first takes its place. */
async function loadGraph(file: FileView, id?: string): Promise<EditorState["graph"]> {
  const first = file.graphs.find((graph) => graph.kind !== "dispatcher")?.id;
  for (const graph of [id, first]) {
    const view = graph && (await call<GraphView>("graph.get", { file: file.file, graph }).catch(() => undefined));
    if (graph && view) return { id: graph, ...shareNodes(view, useEditor.getState().graph) };
  }
}

async function load(): Promise<void> {
  const turn = ++latestLoad;
  const files = useEditor.getState().project?.files.filter(({ kind }) => kind !== "unreadable") ?? [];
  const entry =
    files.find(({ file }) => file === wanted?.file) ?? files.find(({ kind }) => kind === "class") ?? files[0];
  const file = entry && (await call<FileView>("file.get", { file: entry.file }).catch(() => undefined));
  const graph = file && (await loadGraph(file, file.file === wanted?.file ? wanted.graph : undefined));
  if (turn !== latestLoad || !useEditor.getState().isConnected) return;
  shownRevision = entry?.revision;
  useEditor.setState((state) => {
    const isSameFile = state.file?.file === file?.file;
    const isSameGraph = isSameFile && state.graph?.id === graph?.id;
    const present = new Set(isSameGraph ? graph?.nodes.map(({ id }) => id) : []);
    return {
      file,
      graph,
      selection: state.selection.filter((id) => present.has(id)),
      subject: isSameFile ? state.subject : undefined,
      timeline: present.has(state.timeline ?? "") ? state.timeline : undefined,
    };
  });
}

async function takeProject(project: Project): Promise<void> {
  useEditor.setState({ project });
  const shown = project.files.find(({ file }) => file === useEditor.getState().file?.file);
  if (!shown || shown.revision !== shownRevision) await load();
}

export async function open({ file, graph, node }: Location): Promise<void> {
  wanted = { file, graph };
  sessionStorage.setItem("location", JSON.stringify(wanted));
  useEditor.setState({ timeline: undefined });
  await load();
  if (node) useEditor.setState({ selection: [node], focus: { node } });
}

/** Sends a request, and shows the reason if it is refused. The views are up to date once it has resolved. */
export async function act<Result = null>(method: string, params: object = {}): Promise<Result | undefined> {
  const { refusal } = useEditor.getState();
  try {
    const result = await call<Result>(method, params);
    // An earlier refusal would now seem to be about this request.
    if (refusal && refusal === useEditor.getState().refusal) useEditor.setState({ refusal: undefined });
    await takeProject(await call<Project>("project.get"));
    return result;
  } catch (error) {
    useEditor.setState({ refusal: { message: (error as Error).message } });
  }
}

/** The `file` and `graph` parameters for what is open. */
export function here(): { file?: string; graph?: string } {
  const { file, graph } = useEditor.getState();
  return { file: file?.file, graph: graph?.id };
}

listen("changed", (project) => void takeProject(project));
listen("connection", (isConnected) => {
  useEditor.setState({ isConnected });
  shownRevision = undefined;
  if (isConnected) void act("project.get");
});
