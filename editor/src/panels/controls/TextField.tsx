import { useRef, useState, type ReactNode } from "react";

interface Props {
  label: string;
  value: string;
  placeholder?: string;
  autoFocus?: boolean;
  isMultiline?: boolean;
  /** What was typed stays on show until this resolves. Then `value` does, so a refused edit is taken back. */
  onCommit: (text: string) => unknown;
  onDone?: () => void;
}

/** Enter or leaving the field makes one edit of what was typed, and Escape gives it up. */
export function TextField({ label, value, isMultiline, onCommit, onDone, ...rest }: Props): ReactNode {
  const [draft, setDraft] = useState<string>();
  const isEdited = useRef(false);
  const Field = isMultiline ? "textarea" : "input";

  async function finish(text: string): Promise<void> {
    const isChanged = isEdited.current && text !== value;
    isEdited.current = false;
    onDone?.();
    if (isChanged) await onCommit(text);
    if (!isEdited.current) setDraft(undefined);
  }

  return (
    <Field
      {...rest}
      aria-label={label}
      spellCheck={false}
      value={draft ?? value}
      onFocus={(event) => rest.autoFocus && event.currentTarget.select()}
      onChange={(event) => {
        isEdited.current = true;
        setDraft(event.currentTarget.value);
      }}
      onBlur={(event) => void finish(event.currentTarget.value)}
      onKeyDown={(event) => {
        if (event.key === "Escape") isEdited.current = false;
        else if (event.key !== "Enter" || event.nativeEvent.isComposing || (isMultiline && event.shiftKey)) return;
        // The key must not also press a button of a dialog that the edit opens.
        event.preventDefault();
        event.currentTarget.blur();
      }}
    />
  );
}
