import type { ReactNode } from "react";
import { useEditor } from "../../core/store";
import { TextField } from "../controls/TextField";

interface Props {
  label: string;
  value: number;
  onCommit: (value: number) => unknown;
}

/** The digits that a float holds. */
const PRECISION = 7;

export function NumberField({ label, value, onCommit }: Props): ReactNode {
  function commit(text: string): unknown {
    if (text.trim() && Number.isFinite(Number(text))) return onCommit(Number(text));
    useEditor.setState({ refusal: { message: `${label} must be a number` } });
  }

  return (
    <label>
      {label}
      <TextField label={label} value={String(Number(value.toPrecision(PRECISION)))} onCommit={commit} />
    </label>
  );
}
