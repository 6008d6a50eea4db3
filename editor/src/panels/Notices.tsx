// What interrupts: a lost connection, a refusal, and questions about files.
import { useEffect, useState, type ReactNode } from "react";
import { listen } from "../core/rpc";
import { act, useEditor } from "../core/store";
import { Dialog } from "./controls/Dialog";
import { Icon } from "./controls/Icon";
import { actAndOpen, save, usePanels } from "./state";

const TOAST_MILLISECONDS = 7000;

export function Disconnected(): ReactNode {
  // The first attempt to connect is no failure yet.
  const [hasFailed, setFailed] = useState(false);
  useEffect(() => listen("connection", (isConnected) => setFailed(!isConnected)), []);
  if (!hasFailed) return null;
  return (
    <div className="disconnected" role="status" aria-label="Disconnected">
      Not connected. Check that <code>cyano edit</code> is running, and open the address that it printed.
    </div>
  );
}

export function Refusal(): ReactNode {
  const refusal = useEditor((state) => state.refusal);
  useEffect(() => {
    const timer = refusal && setTimeout(() => useEditor.setState({ refusal: undefined }), TOAST_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [refusal]);
  if (!refusal) return null;
  // As a popover it shows above an open dialog, whose request may be the one refused.
  return (
    <div className="toast" role="alert" popover="manual" ref={(toast) => void toast?.togglePopover(true)}>
      <Icon name="error" />
      <span>{refusal.message}</span>
    </div>
  );
}

export function Conflict(): ReactNode {
  const file = useEditor(({ project }) => project?.files.find(({ conflict }) => conflict)?.file);
  if (!file) return null;
  return (
    <Dialog
      key={file}
      title="Changed on disk"
      accept="Keep mine"
      decline="Take the disk's"
      needsAnswer
      onAccept={() => void act("file.resolve", { file, keep: "mine" })}
      onDecline={() => void act("file.resolve", { file, keep: "disk" })}
    >
      <p>
        <strong>{file}</strong> has changed on disk, and you have unsaved edits to it. If you keep yours, the next save
        overwrites the disk's.
      </p>
    </Dialog>
  );
}

export function Conversion(): ReactNode {
  const unsavable = usePanels((state) => state.unsavable);
  if (!unsavable) return null;
  const close = (): void => usePanels.setState({ unsavable: undefined });

  async function convert(file: string): Promise<void> {
    close();
    if (await actAndOpen("file.convert", { file })) await save();
  }

  return (
    <Dialog
      title="Convert to .bp.json?"
      accept="Convert and save"
      onAccept={() => void convert(unsavable.file)}
      onDecline={close}
    >
      <p>{unsavable.reason}</p>
    </Dialog>
  );
}
