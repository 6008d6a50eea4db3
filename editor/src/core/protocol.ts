// The shapes of docs/protocol.md.

export type Severity = "note" | "warning" | "error";
export type FileKind = "class" | "struct" | "enum" | "interface" | "library";
export type GraphKind = "events" | "function" | "macro" | "dispatcher";

export interface Location {
  file: string;
  graph?: string;
  node?: string;
}

export interface Found extends Location {
  title: string;
}

export interface Diagnostic extends Partial<Location> {
  severity: Severity;
  code: string;
  message: string;
  pin?: string;
  line?: number;
}

export interface MergeConflict {
  number: number;
  what: string;
  ours: string;
  theirs: string;
  graph?: string;
  node?: string;
}

export interface FileEntry {
  file: string;
  name: string;
  kind: FileKind | "unreadable";
  revision: number;
  unsaved?: boolean;
  readOnly?: boolean;
  conflict?: boolean;
}

export interface Project {
  folder: string;
  revision: number;
  undo?: string;
  redo?: string;
  files: FileEntry[];
  removed?: string[];
  diagnostics: Diagnostic[];
}

export interface Declaration {
  id: string;
  name: string;
  type: string;
  colour: string;
  value?: string;
  flags: string[];
}

export interface Outline {
  id: string;
  name: string;
  kind: GraphKind;
  pure?: boolean;
  inputs: Declaration[];
  outputs: Declaration[];
  locals: Declaration[];
  events: { node: string; name: string }[];
}

export interface FileView {
  file: string;
  name: string;
  kind: FileKind;
  readOnly?: boolean;
  parent?: string;
  interfaces: string[];
  variables: Declaration[];
  graphs: Outline[];
  defaults: { name: string; type: string; value: string; isOverridden?: boolean }[];
  overridable: string[];
}

export interface PinView {
  id: string;
  output?: boolean;
  label: string;
  type: string;
  colour: string;
  shape: "exec" | "single" | "array" | "set" | "map" | "delegate";
  y: number;
  wired?: boolean;
  editor?: "bool" | "number" | "text" | "choice";
  editorX?: number;
  editorWidth?: number;
  choices?: string[];
  value?: string;
  isDefault?: boolean;
  orphaned?: boolean;
  actions: string[];
}

export interface NodeView {
  id: string;
  kind: string;
  title: string;
  subtitle?: string;
  description?: string;
  style: "header" | "compact" | "variable" | "reroute" | "comment";
  colour: string;
  x: number;
  y: number;
  width: number;
  height: number;
  pins: PinView[];
  comment?: string;
  disabled?: boolean;
  canAddPin?: boolean;
  advanced?: "hidden" | "shown";
  target?: string;
  definition?: Location;
  settings?: Record<string, string>;
  parameters?: Declaration[];
}

export interface WireView {
  from: string;
  to: string;
  colour: string;
  exec?: boolean;
}

export interface GraphView {
  nodes: NodeView[];
  wires: WireView[];
}

export interface PaletteEntry {
  title: string;
  category: string;
  description: string;
  add: Record<string, unknown>;
}

export type Place = Required<Found>;

export interface Value {
  name: string;
  type: string;
  value: string;
}

export interface Play {
  state: "stopped" | "running" | "paused";
  attached?: boolean;
  time: number;
  problem?: string;
  objects: { object: string; name: string; file?: string }[];
  chosen?: string;
  variables: Value[];
  stack: (Place & { object: string; function: string; pending: Place[]; locals: Value[] })[];
  waiting: (Place & { object: string; seconds?: number })[];
  breakpoints: (Place & { condition?: string; disabled: boolean })[];
  watches: (Place & { pin: string; output?: boolean; label?: string; value?: string })[];
}

export interface OutputLine extends Partial<Location> {
  text: string;
  severity?: Severity;
}

export interface Notifications {
  changed: Project;
  "play.changed": Play;
  "play.output": { lines: OutputLine[] };
  "play.fired": { wires: { file: string; graph: string; from: string }[] };
}
