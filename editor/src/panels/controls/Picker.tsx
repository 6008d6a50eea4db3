import { useId, useState, type KeyboardEvent, type ReactNode } from "react";
import { Icon } from "./Icon";

export interface Choice {
  name: string;
  detail?: string;
  colour?: string;
}

interface Props {
  label: string;
  /** A hook, which runs only while the list is open. */
  useChoices: (search: string) => Choice[] | undefined;
  onPick: (name: string) => void;
}

export function Swatch({ colour }: { colour: string }): ReactNode {
  return <span className="swatch" style={{ background: colour }} />;
}

function reveal(option: HTMLElement | null): void {
  option?.scrollIntoView({ block: "nearest" });
}

function Choices({ label, useChoices, onPick }: Props): ReactNode {
  const [search, setSearch] = useState("");
  const [index, setIndex] = useState(0);
  const choices = useChoices(search);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "ArrowDown") setIndex(Math.max(0, Math.min(index + 1, (choices?.length ?? 0) - 1)));
    else if (event.key === "ArrowUp") setIndex(Math.max(index - 1, 0));
    else if (event.key !== "Enter") return;
    // Typing may be ahead of the list, and then the core is given the words as they are.
    else if (search || choices?.[index]) onPick(choices?.[index]?.name ?? search);
    event.preventDefault();
  }

  return (
    <>
      <input
        ref={(input) => input?.focus()}
        aria-label="Search"
        placeholder="Search"
        value={search}
        onKeyDown={onKeyDown}
        onChange={(event) => {
          setSearch(event.target.value);
          setIndex(0);
        }}
      />
      <div role="listbox" aria-label={`${label} choices`}>
        {choices?.map(({ name, detail, colour }, each) => (
          <div
            key={name}
            ref={each === index ? reveal : undefined}
            role="option"
            aria-label={name}
            aria-selected={each === index}
            onClick={() => onPick(name)}
          >
            {colour && <Swatch colour={colour} />}
            <span className="clipped">{name}</span>
            <small>{detail}</small>
          </div>
        ))}
      </div>
    </>
  );
}

/** A button that drops a searchable list. */
export function Picker({ children, ...props }: Props & { children: ReactNode }): ReactNode {
  const id = useId();
  const [isOpen, setOpen] = useState(false);

  function onPick(name: string): void {
    document.getElementById(id)?.hidePopover();
    props.onPick(name);
  }

  return (
    <>
      <button type="button" className="picker" aria-label={props.label} aria-haspopup="listbox" popoverTarget={id}>
        {children}
        <Icon name="down" />
      </button>
      <div id={id} popover="auto" className="picker-list" onToggle={(event) => setOpen(event.newState === "open")}>
        {isOpen && <Choices {...props} onPick={onPick} />}
      </div>
    </>
  );
}
