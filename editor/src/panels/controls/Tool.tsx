import type { ReactNode } from "react";
import { Icon, type IconName } from "./Icon";

interface Props {
  icon: IconName;
  label: string;
  hint?: string;
  showsLabel?: boolean;
  disabled?: boolean;
  onClick: () => void;
}

/** A flat button with an icon. */
export function Tool({ icon, label, hint = label, showsLabel, disabled, onClick }: Props): ReactNode {
  return (
    <button type="button" className="tool" aria-label={label} title={hint} disabled={disabled} onClick={onClick}>
      <Icon name={icon} />
      {showsLabel && <span>{label}</span>}
    </button>
  );
}
