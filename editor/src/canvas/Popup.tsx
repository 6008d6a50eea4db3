// A box beside the mouse that stays inside the window.
import { useEffect, useLayoutEffect, useRef, type HTMLAttributes, type ReactNode } from "react";
import { createPortal } from "react-dom";
import type { Point } from "./geometry";
import { useCanvas } from "./state";
import { focusCanvas } from "./view";

type Props = HTMLAttributes<HTMLDivElement> & { client: Point };

export function Floating({ client, className, ...rest }: Props): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { style, offsetWidth, offsetHeight } = ref.current!;
    style.left = `${Math.max(0, Math.min(client.x, innerWidth - offsetWidth))}px`;
    style.top = `${Math.max(0, Math.min(client.y, innerHeight - offsetHeight))}px`;
  });
  return createPortal(<div ref={ref} className={`bp-floating ${className}`} {...rest} />, document.body);
}

export function closePopup(): void {
  useCanvas.setState({ menu: undefined, palette: undefined });
  focusCanvas();
}

/** Closes on Escape, or on a press elsewhere. */
export function Popup({ className, ...rest }: Props): ReactNode {
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const escape = (event: KeyboardEvent): void => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      closePopup();
    };
    addEventListener("keydown", escape, options);
    addEventListener("pointerdown", ({ target }) => (target as Element).closest(".bp-popup") ?? closePopup(), options);
    return () => listening.abort();
  }, []);
  return <Floating className={`bp-popup ${className}`} onContextMenu={(event) => event.preventDefault()} {...rest} />;
}
