// Files dropped on the page. The core works out what their bytes are.
import { useEditor } from "../core/store";
import { actAndOpen } from "./state";

function importFile(file: File): void {
  const reader = new FileReader();
  reader.onload = () => {
    const address = reader.result as string;
    void actAndOpen("file.import", { name: file.name, base64: address.slice(address.indexOf(",") + 1) });
  };
  reader.onerror = () => useEditor.setState({ refusal: { message: `${file.name} cannot be read` } });
  reader.readAsDataURL(file);
}

/** Handles both `dragover` and `drop`. */
export function onFileDrag(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.type === "drop") for (const file of event.dataTransfer.files) importFile(file);
}
