import { useEffect, type ReactNode } from "react";
import "./layout.css";
import "./controls/controls.css";
import "./lists.css";
import { Canvas } from "../canvas/Canvas";
import { useEditor } from "../core/store";
import { LiveVariables } from "../debug/DebugPanel";
import { Bottom } from "./Bottom";
import { Splitter } from "./controls/Splitter";
import { Details } from "./details/Details";
import { TypeEditor } from "./details/TypeEditor";
import { Files } from "./Files";
import { onFileDrag } from "./importing";
import { MergeConflicts } from "./MergeConflicts";
import { MyBlueprint } from "./MyBlueprint";
import { Conflict, Conversion, Disconnected, Refusal } from "./Notices";
import { onShortcut } from "./shortcuts";
import { Tabs } from "./Tabs";
import { TimelineEditor } from "./timeline/TimelineEditor";
import { Toolbar } from "./Toolbar";
import { Welcome } from "./Welcome";

function usePageEvents(): void {
  useEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    addEventListener("keydown", onShortcut, options);
    addEventListener("dragover", onFileDrag, options);
    addEventListener("drop", onFileDrag, options);
    return () => listening.abort();
  }, []);
}

export function App(): ReactNode {
  usePageEvents();
  const view = useEditor(({ file }) => file);
  const hasGraph = useEditor(({ graph }) => graph !== undefined);
  const isEmpty = useEditor(({ project }) => project?.files.length === 0);
  const timeline = useEditor((state) => state.timeline);
  const isType = view?.kind === "struct" || view?.kind === "enum";
  return (
    <div className="window">
      <Disconnected />
      <Toolbar />
      <div className="workbench">
        <div className="left-area stacked">
          <Files />
          {view && !isType && (
            <>
              <Splitter resizes="above" />
              <MyBlueprint view={view} />
            </>
          )}
        </div>
        <Splitter resizes="left" />
        <main className="stacked">
          {view && <Tabs view={view} />}
          {view && <MergeConflicts file={view.file} />}
          <div className="stage">
            {isEmpty && <Welcome />}
            {isType && <TypeEditor key={view.file} view={view} />}
            {timeline ? <TimelineEditor key={timeline} node={timeline} /> : hasGraph && <Canvas />}
          </div>
          <Splitter resizes="below" />
          <Bottom />
        </main>
        <Splitter resizes="right" />
        <div className="right-area stacked">
          <Details view={view} />
          <LiveVariables />
        </div>
      </div>
      <Conflict />
      <Conversion />
      <Refusal />
    </div>
  );
}
