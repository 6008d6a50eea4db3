// The menu of a pin, a node or a wire.
import type { KeyboardEvent, ReactNode } from "react";
import type { Point } from "./geometry";
import { closePopup, Popup } from "./Popup";
import type { MenuItem } from "./state";

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  const index = buttons.findIndex((button) => button === document.activeElement);
  buttons.at(index < 0 ? Math.min(step, 0) : (index + step) % buttons.length)?.focus();
}

function takeFocus(element: HTMLElement | null): void {
  element?.focus({ preventScroll: true });
}

function Item({ label, keys, run, items }: MenuItem): ReactNode {
  if (items)
    return (
      <div role="group" aria-label={label}>
        <h4 aria-hidden>{label}</h4>
        {items.map((item) => (
          <Item key={item.label} {...item} />
        ))}
      </div>
    );
  const choose = (): void => {
    closePopup();
    run?.();
  };
  return (
    <button role="menuitem" onClick={choose} onPointerMove={(event) => takeFocus(event.currentTarget)}>
      {label}
      {keys && <kbd aria-hidden>{keys}</kbd>}
    </button>
  );
}

export function Menu({ client, label, items }: { client: Point; label: string; items: MenuItem[] }): ReactNode {
  return (
    <Popup client={client} className="bp-menu">
      <div role="menu" aria-label={label} tabIndex={-1} ref={takeFocus} onKeyDown={moveFocus}>
        {items.map((item) => (
          <Item key={item.label} {...item} />
        ))}
      </div>
    </Popup>
  );
}
