// The keys that work anywhere in the page. The canvas has its own.
import { act } from "../core/store";
import { step } from "../debug/PlayControls";
import { findText, save, showDiagnostics, travel } from "./state";

const COMMANDS: Record<string, () => unknown> = {
  "Ctrl+Z": () => travel("undo"),
  "Ctrl+Y": () => travel("redo"),
  "Ctrl+Shift+Z": () => travel("redo"),
  "Ctrl+S": save,
  "Ctrl+F": () => findText(false),
  "Ctrl+Shift+F": () => findText(true),
  "Ctrl+Shift+F9": () => act("breakpoint.remove"),
  F7: showDiagnostics,
  F10: () => step("over"),
  F11: () => step("into"),
  "Shift+F11": () => step("out"),
};

const KEPT_BY_TEXT_FIELDS = ["Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z"];

export function onShortcut(event: KeyboardEvent): void {
  const { ctrlKey, metaKey, shiftKey, altKey, key, target } = event;
  const chord = `${ctrlKey || metaKey ? "Ctrl+" : ""}${shiftKey ? "Shift+" : ""}${key.toUpperCase()}`;
  const command = COMMANDS[chord];
  if (!command || altKey) return;
  if (target instanceof HTMLElement && target.matches("textarea, input:not([type=checkbox])")) {
    if (KEPT_BY_TEXT_FIELDS.includes(chord)) return;
    // Leaving the field sends what was typed, ahead of the save.
    if (chord === "Ctrl+S") target.blur();
  }
  event.preventDefault();
  command();
}
