// The box in which an unwired input's value is typed.
import { useState, type CSSProperties, type KeyboardEvent, type ReactNode } from "react";
import { flushSync } from "react-dom";
import { edit } from "./commands";
import { pinName, type End } from "./model";
import { focusCanvas } from "./view";

interface FieldProps {
  label: string;
  text: string;
  className: string;
  style: CSSProperties;
  autoFocus?: boolean;
  /** Given the new text, or nothing if it is unchanged or given up. */
  finish: (text?: string) => unknown;
}

/** Commits on Enter or on losing the focus, and Escape reverts. Shift+Enter starts a new line. */
export function Field({ label, text, finish, ...rest }: FieldProps): ReactNode {
  const [draft, setDraft] = useState<string>();

  async function leave(typed: string): Promise<void> {
    await finish(draft === undefined || typed === text ? undefined : typed);
    setDraft((now) => (now === draft ? undefined : now));
  }

  function pressKey(event: KeyboardEvent<HTMLTextAreaElement>): void {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Escape") flushSync(() => setDraft(undefined));
    else if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    focusCanvas();
  }

  return (
    <textarea
      aria-label={label}
      spellCheck={false}
      value={draft ?? text}
      onChange={(event) => setDraft(event.target.value)}
      onFocus={(event) => event.target.select()}
      onBlur={(event) => void leave(event.target.value)}
      onKeyDown={pressKey}
      {...rest}
    />
  );
}

export function Literal(end: End): ReactNode {
  const { id, editor, editorX: left, editorWidth: width, value = "", choices = [] } = end.pin;
  const label = end.pin.label || id;
  const set = async (value?: string): Promise<unknown> =>
    value !== undefined && edit("pin.set", { pin: pinName(end), value });
  const common = { "aria-label": label, className: "bp-literal", style: { left, width } };
  if (editor === "bool") {
    const isOn = value.toLowerCase() === "true";
    return <input {...common} type="checkbox" checked={isOn} onChange={() => void set(String(!isOn))} />;
  }
  if (editor === "choice")
    return (
      <select {...common} value={value} onChange={(event) => void set(event.target.value)}>
        {(choices.includes(value) ? choices : [value, ...choices]).map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  return <Field {...common} label={label} text={value} finish={set} />;
}
