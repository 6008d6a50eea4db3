import { useState, type ReactNode } from "react";
import type { FileEntry, FileKind } from "../core/protocol";
import { act, open, useEditor } from "../core/store";
import { Dialog } from "./controls/Dialog";
import { Icon } from "./controls/Icon";
import { Hint, Panel, Property } from "./controls/Section";
import { Tool } from "./controls/Tool";
import { Row } from "./Row";
import { actAndOpen, findReferences, showDiagnostics, usePanels } from "./state";

const KINDS: Record<FileKind, string> = {
  class: "Blueprint class",
  struct: "Struct",
  enum: "Enum",
  interface: "Interface",
  library: "Function library",
};

function NewFile(): ReactNode {
  const [name, setName] = useState("");
  const [kind, setKind] = useState("class");
  const close = (): void => usePanels.setState({ isCreatingFile: false });

  async function create(): Promise<void> {
    if (await actAndOpen("file.create", { name, kind })) close();
  }

  return (
    <Dialog title="New file" accept="Create" onAccept={() => void create()} onDecline={close}>
      <Property name="Name">
        <input aria-label="Name" required value={name} onChange={(event) => setName(event.target.value)} />
      </Property>
      <Property name="Kind">
        <select aria-label="Kind" value={kind} onChange={(event) => setKind(event.target.value)}>
          {Object.entries(KINDS).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </Property>
    </Dialog>
  );
}

function FileRow({ entry }: { entry: FileEntry }): ReactNode {
  const { file, name, kind, unsaved, readOnly } = entry;
  const isReadable = kind !== "unreadable";
  const isCurrent = useEditor((state) => state.file?.file === file);
  return (
    <Row
      id={`file ${file}`}
      name={name}
      hint={file}
      icon={<Icon name={isReadable ? kind : "error"} />}
      isCurrent={isCurrent}
      detail={
        <>
          {unsaved && <span className="unsaved-mark" title="Unsaved" />}
          <small className="clipped">
            {!isReadable ? kind : readOnly ? "read-only" : file.split("/").slice(0, -1).join("/")}
          </small>
        </>
      }
      onChoose={() => (isReadable ? void open({ file }) : showDiagnostics())}
      onFind={() => findReferences({ file })}
      onRename={readOnly ? undefined : (newName) => act("file.change", { file, name: newName })}
      onRemove={readOnly ? undefined : () => void act("file.remove", { file })}
    />
  );
}

export function Files(): ReactNode {
  const files = useEditor(({ project }) => project?.files);
  const isCreating = usePanels((state) => state.isCreatingFile);
  const removed = useEditor(({ project }) => project?.removed);
  return (
    <Panel
      title="Files"
      tools={<Tool icon="add" label="New file" onClick={() => usePanels.setState({ isCreatingFile: true })} />}
    >
      {files?.map((entry) => (
        <FileRow key={entry.file} entry={entry} />
      ))}
      {isCreating && <NewFile />}
      {removed && <Hint>Saving will delete {removed.join(", ")}.</Hint>}
    </Panel>
  );
}
