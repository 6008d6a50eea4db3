import type { ReactNode } from "react";

interface Props {
  title: string;
  /** The label of the button that Enter presses. */
  accept: string;
  decline?: string;
  onAccept: () => void;
  onDecline: () => void;
  /** Escape must not choose between two answers that each lose something. */
  needsAnswer?: boolean;
  children: ReactNode;
}

function show(dialog: HTMLDialogElement | null): void {
  if (!dialog || dialog.open) return;
  dialog.showModal();
  dialog.querySelector<HTMLElement>("input, .primary")?.focus();
}

export function Dialog(props: Props): ReactNode {
  const { title, accept, decline = "Cancel", onAccept, onDecline, needsAnswer, children } = props;
  return (
    <dialog
      ref={show}
      className="question"
      aria-label={title}
      onKeyDown={(event) => event.stopPropagation()}
      onClose={(event) => (needsAnswer ? show(event.currentTarget) : onDecline())}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onAccept();
        }}
      >
        <h2>{title}</h2>
        {children}
        <footer>
          <button className="primary">{accept}</button>
          <button type="button" onClick={onDecline}>
            {decline}
          </button>
        </footer>
      </form>
    </dialog>
  );
}
