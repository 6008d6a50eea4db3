import type { ReactNode } from "react";

interface Props {
  label: string;
  checked?: boolean;
  onChange: (checked: boolean) => unknown;
}

export function Check({ label, checked = false, onChange }: Props): ReactNode {
  return (
    <label className="property">
      <span title={label}>{label}</span>
      <div>
        <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      </div>
    </label>
  );
}
