// Copy and paste, as Unreal's clipboard text.
import { useEditor } from "../core/store";
import { edit, editSelection, select } from "./commands";
import { snap } from "./geometry";
import { cursor } from "./view";

/** A copy that has not reached the system's clipboard yet, which a quick paste must not miss. */
let pending: Promise<string | undefined> | undefined;

async function selectionText(): Promise<string | undefined> {
  return (await editSelection<{ text: string }>("clipboard.copy"))?.text;
}

/** True once the text is on the clipboard. */
export async function copy(): Promise<boolean> {
  const mine = (pending = selectionText());
  try {
    const text = await mine;
    if (text) await navigator.clipboard.writeText(text);
    return !!text;
  } catch (error) {
    useEditor.setState({ refusal: { message: `cannot copy: ${(error as Error).message}` } });
    return false;
  } finally {
    if (pending === mine) pending = undefined;
  }
}

export async function cut(): Promise<void> {
  const nodes = useEditor.getState().selection;
  if (await copy()) await edit("node.remove", { nodes });
}

async function place(coming: Promise<string | undefined> | string): Promise<void> {
  const at = snap(cursor());
  const text = await coming;
  const pasted = text && (await edit<{ nodes: string[] }>("clipboard.paste", { text, ...at }));
  if (pasted) select(pasted.nodes);
}

export function paste(text: string): Promise<void> {
  return place(pending ?? text);
}

export function duplicate(): Promise<void> {
  return place(selectionText());
}
