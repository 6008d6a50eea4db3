import type { KeyboardEvent, ReactNode } from "react";
import { DRAGGED_DECLARATION } from "../core/store";
import { TextField } from "./controls/TextField";
import { Tool } from "./controls/Tool";
import { usePanels } from "./state";

interface Props {
  /** Unique among the rows, for `renaming`. */
  id: string;
  name: string;
  icon: ReactNode;
  hint?: string;
  detail?: ReactNode;
  isCurrent?: boolean;
  isNested?: boolean;
  dragged?: { kind: "variable" | "call"; add: object };
  onChoose: () => void;
  onRename?: (name: string) => unknown;
  onRemove?: () => void;
  onFind?: () => void;
}

/** A line of the Files or My Blueprint list. */
export function Row(props: Props): ReactNode {
  const { id, name, icon, hint, detail, isCurrent, isNested, dragged, onChoose, onRename, onRemove, onFind } = props;
  const isRenaming = usePanels(({ renaming }) => renaming === id);
  const rename = (): void => onRename && usePanels.setState({ renaming: id });

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "F2") rename();
    else if (event.key === "Delete") onRemove?.();
    else return;
    event.stopPropagation();
  }

  if (isRenaming && onRename) {
    return (
      <div className="list-row is-renaming">
        {icon}
        <TextField
          label="New name"
          value={name}
          autoFocus
          onCommit={onRename}
          onDone={() => usePanels.setState({ renaming: undefined })}
        />
      </div>
    );
  }
  return (
    <div className={`list-row${isNested ? " is-nested" : ""}${isCurrent ? " is-current" : ""}`}>
      <button
        type="button"
        className="list-name"
        aria-label={name}
        aria-current={isCurrent}
        title={hint}
        draggable={dragged !== undefined}
        onDragStart={(event) => event.dataTransfer.setData(DRAGGED_DECLARATION, JSON.stringify(dragged))}
        onClick={onChoose}
        onDoubleClick={rename}
        onKeyDown={onKeyDown}
      >
        {icon}
        <span className="clipped">{name}</span>
        {detail}
      </button>
      <span className="list-tools">
        {onFind && <Tool icon="find" label={`Find references to ${name}`} onClick={onFind} />}
        {onRemove && <Tool icon="remove" label={`Delete ${name}`} onClick={onRemove} />}
      </span>
    </div>
  );
}
