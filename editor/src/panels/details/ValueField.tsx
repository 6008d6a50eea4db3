import type { ReactNode } from "react";
import type { FileView } from "../../core/protocol";
import { useEditor } from "../../core/store";
import { TextField } from "../controls/TextField";
import { useQuery } from "../controls/useQuery";

interface Props {
  label: string;
  type: string;
  value?: string;
  onChange: (value: string) => unknown;
}

export function ValueField({ label, type, value = "", onChange }: Props): ReactNode {
  const file = useEditor(
    ({ project }) => project?.files.find(({ kind, name }) => kind === "enum" && name === type)?.file,
  );
  const enumerators = useQuery<FileView>("file.get", file ? { file } : undefined)?.variables;
  if (type === "bool") {
    return (
      <input
        type="checkbox"
        aria-label={label}
        checked={value.toLowerCase() === "true"}
        onChange={(event) => onChange(String(event.target.checked))}
      />
    );
  }
  if (!enumerators) return <TextField label={label} value={value} onCommit={onChange} />;
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.target.value)}>
      {enumerators.map(({ id, name }) => (
        <option key={id}>{name}</option>
      ))}
    </select>
  );
}
