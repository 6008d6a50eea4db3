// What only the panels need to know, and the commands that both buttons and keys give.
import { create } from "zustand";
import type { Location } from "../core/protocol";
import { act, open, useEditor, type Subject } from "../core/store";
import { useDebug } from "../debug/store";

export const BOTTOM_TABS = ["Output", "Diagnostics", "Find", "Debug"] as const;

interface PanelState {
  bottom: (typeof BOTTOM_TABS)[number];
  /** The row of My Blueprint whose name is being typed. */
  renaming?: string;
  isCreatingFile?: boolean;
  /** Unreal text that could not be saved as it is, and why. */
  unsavable?: { file: string; reason: string };
  /** What Play starts: the class that was open last. */
  lastClass?: string;
}

export const usePanels = create<PanelState>(() => ({ bottom: "Output" }));

export function describe(subject: Subject): void {
  useEditor.setState({ subject, selection: [] });
}

export function findReferences(references: object): void {
  useEditor.setState({ search: { references } });
}

export function findText(isEverywhere: boolean): void {
  const { search, file } = useEditor.getState();
  const text = search && "text" in search ? search.text : "";
  useEditor.setState({ search: { text, file: isEverywhere ? undefined : file?.file } });
}

export function showDiagnostics(): void {
  usePanels.setState({ bottom: "Diagnostics" });
}

/** For the methods that answer with a file. Gives whether the request was accepted. */
export async function actAndOpen(method: string, params: object): Promise<boolean> {
  const place = await act<Location>(method, params);
  if (place) await open(place);
  return place !== undefined;
}

/** Undoes or redoes, and shows where, since an edit that changes out of sight is easily lost. */
export async function travel(method: "undo" | "redo"): Promise<void> {
  const place = await act<Location | null>(method);
  const { file, graph, project } = useEditor.getState();
  if (!place || !project?.files.some((each) => each.file === place.file)) return;
  if (place.file !== file?.file || (place.graph && place.graph !== graph?.id)) await open(place);
}

export async function save(): Promise<void> {
  if ((await act("save")) !== undefined) return;
  const { project, refusal } = useEditor.getState();
  const reason = refusal?.message ?? "";
  const unreal = project?.files.find(({ file }) => reason.includes(`${file} cannot be saved as Unreal text`));
  if (!unreal) return;
  useEditor.setState({ refusal: undefined });
  usePanels.setState({ unsavable: { file: unreal.file, reason } });
}

useEditor.subscribe(({ search, file }, before) => {
  if (search && search !== before.search) usePanels.setState({ bottom: "Find" });
  if (file !== before.file && file?.kind === "class") usePanels.setState({ lastClass: file.file });
});

useDebug.subscribe(({ play }, before) => {
  if (play.state === "paused" && before.play.state !== "paused") usePanels.setState({ bottom: "Debug" });
});
