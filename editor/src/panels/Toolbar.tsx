import type { ReactNode } from "react";
import { act, here, useEditor } from "../core/store";
import { PlayControls, PlayStatus } from "../debug/PlayControls";
import { Tool } from "./controls/Tool";
import { describe, findText, save, showDiagnostics, travel } from "./state";
import { counted } from "./words";

function Compile(): ReactNode {
  const diagnostics = useEditor(({ project }) => project?.diagnostics) ?? [];
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const warnings = diagnostics.filter(({ severity }) => severity === "warning").length;
  return (
    <Tool
      icon={errors ? "error" : warnings ? "warning" : "check"}
      label="Compile"
      hint={`${counted(errors, "error")}, ${counted(warnings, "warning")} (F7)`}
      showsLabel
      onClick={showDiagnostics}
    />
  );
}

export function Toolbar(): ReactNode {
  const undo = useEditor(({ project }) => project?.undo);
  const redo = useEditor(({ project }) => project?.redo);
  const kind = useEditor(({ file }) => file?.kind);
  const hasGraph = useEditor(({ graph }) => graph !== undefined);
  return (
    <div className="main-toolbar" role="toolbar" aria-label="Commands">
      <h1>Cyanotype</h1>
      <Tool icon="save" label="Save" hint="Save every file (Ctrl+S)" showsLabel onClick={() => void save()} />
      <Tool
        icon="undo"
        label="Undo"
        hint={undo && `Undo: ${undo} (Ctrl+Z)`}
        disabled={undo === undefined}
        onClick={() => void travel("undo")}
      />
      <Tool
        icon="redo"
        label="Redo"
        hint={redo && `Redo: ${redo} (Ctrl+Y)`}
        disabled={redo === undefined}
        onClick={() => void travel("redo")}
      />
      <hr />
      <Compile />
      <Tool icon="find" label="Find" hint="Find (Ctrl+F)" showsLabel onClick={() => findText(false)} />
      <Tool
        icon="layout"
        label="Layout"
        hint="Lay out this graph"
        showsLabel
        disabled={!hasGraph}
        onClick={() => void act("graph.layout", here())}
      />
      <hr />
      <Tool
        icon="settings"
        label="Class Settings"
        showsLabel
        disabled={!kind}
        onClick={() => describe({ kind: "class" })}
      />
      <Tool
        icon="defaults"
        label="Class Defaults"
        showsLabel
        disabled={kind !== "class"}
        onClick={() => describe({ kind: "defaults" })}
      />
      <hr />
      <PlayControls />
      <PlayStatus />
    </div>
  );
}
