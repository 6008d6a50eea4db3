// The open graph. React Flow pans and places the nodes; Unreal's gestures are in mouse.ts and keyboard.ts.
import { Background, BackgroundVariant, ReactFlow, ViewportPortal } from "@xyflow/react";
import "@xyflow/react/dist/base.css";
import { useLayoutEffect, useRef, type ReactNode } from "react";
import type { GraphView } from "../core/protocol";
import { useEditor, type EditorState } from "../core/store";
import "./canvas.css";
import { GRID } from "./geometry";
import { listenToKeyboard } from "./keyboard";
import { modelOf } from "./model";
import { listenToMouse } from "./mouse";
import { Node } from "./Node";
import "./node.css";
import { Outline, Popups, Renamer } from "./Overlays";
import { useScene } from "./scene";
import { Backdrop, Sketches } from "./Sketches";
import { useCanvas } from "./state";
import { MAX_ZOOM, MIN_ZOOM, reveal, setViewport, showGraph, useView } from "./view";
import { DraftWires, HoveredWires, LiftedWires, Pulses, StillWires } from "./Wires";

const NODE_TYPES = { node: Node };
const MIDDLE_AND_RIGHT = [1, 2];
const FINE_GRID_ZOOM = 0.4;

let obeyed: EditorState["focus"];

function Flow({ graph }: { graph: GraphView }): ReactNode {
  const viewport = useView((view) => view.viewport);
  const isSignature = useEditor(({ file }) => file?.readOnly || file?.kind === "interface");
  const lifted = useCanvas((canvas) => canvas.lifted);
  const { nodes, sketches, still, moving } = useScene(graph, lifted);
  return (
    <ReactFlow
      nodes={nodes}
      nodeTypes={NODE_TYPES}
      viewport={viewport}
      defaultViewport={viewport}
      onViewportChange={setViewport}
      minZoom={MIN_ZOOM}
      maxZoom={MAX_ZOOM}
      panOnDrag={MIDDLE_AND_RIGHT}
      zoomOnDoubleClick={false}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      elementsSelectable={false}
      disableKeyboardA11y
      deleteKeyCode={null}
      selectionKeyCode={null}
      multiSelectionKeyCode={null}
      panActivationKeyCode={null}
      zoomActivationKeyCode={null}
      zIndexMode="manual"
      forceColorMode="dark"
      attributionPosition="bottom-left"
    >
      {viewport.zoom > FINE_GRID_ZOOM && (
        <Background id="fine" variant={BackgroundVariant.Lines} gap={GRID} color="#2f2f2f" />
      )}
      <Background id="coarse" variant={BackgroundVariant.Lines} gap={8 * GRID} color="#161616" />
      <ViewportPortal>
        {lifted && sketches.length > 0 ? (
          <Backdrop nodes={sketches} wires={still} />
        ) : (
          <>
            <StillWires wires={still} />
            {sketches.length > 0 && <Sketches nodes={sketches} />}
          </>
        )}
        {lifted && <LiftedWires wires={moving} lifted={lifted} />}
        <HoveredWires wires={still} />
        <Pulses wires={still} />
        <DraftWires />
        <Outline />
        <Renamer />
      </ViewportPortal>
      <div className="bp-zoom">Zoom {viewport.zoom === 1 ? "1:1" : `${Math.round(viewport.zoom * 100)}%`}</div>
      {!graph.nodes.length && (
        <div className="bp-hint">
          {isSignature
            ? "This function has no nodes. Details has its inputs and outputs."
            : "Right-click to add a node, or paste nodes from Unreal."}
        </div>
      )}
    </ReactFlow>
  );
}

function attach(element: HTMLElement): () => void {
  const listening = new AbortController();
  const measure = (): void => useView.setState({ element, width: element.clientWidth, height: element.clientHeight });
  const observer = new ResizeObserver(measure);
  measure();
  observer.observe(element);
  listenToMouse(element, listening.signal);
  listenToKeyboard(listening.signal);
  return () => {
    observer.disconnect();
    listening.abort();
  };
}

export function Canvas(): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  const graph = useEditor((editor) => editor.graph);
  const key = useEditor(({ file, graph }) => graph && JSON.stringify([file?.file, graph.id]));
  const focus = useEditor((editor) => editor.focus);
  const shownKey = useView((view) => view.key);

  useLayoutEffect(() => attach(ref.current!), []);
  useLayoutEffect(() => {
    if (key) showGraph(key, [...modelOf().nodes.values()]);
    return () => useCanvas.setState({}, true);
  }, [key]);
  useLayoutEffect(() => {
    const node = focus && focus !== obeyed && modelOf().nodes.get(focus.node);
    obeyed = focus;
    if (node) reveal(node);
  }, [focus]);

  return (
    <>
      <div ref={ref} className="bp-canvas" role="region" aria-label="Graph" tabIndex={0}>
        {graph && key === shownKey && <Flow key={key} graph={graph} />}
      </div>
      <Popups />
    </>
  );
}
