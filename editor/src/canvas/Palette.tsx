// The searchable menu of nodes to add.
import { useEffect, useMemo, useState, type KeyboardEvent, type ReactNode } from "react";
import { create } from "zustand";
import type { PaletteEntry } from "../core/protocol";
import { call } from "../core/rpc";
import { here, useEditor } from "../core/store";
import { addNode } from "./commands";
import type { Point } from "./geometry";
import { pinParams, type End } from "./model";
import { closePopup, Popup } from "./Popup";

/** A category's heading, or an entry under it. */
interface Row {
  category: string;
  isOpen: boolean;
  entry?: PaletteEntry;
}

const SEARCH_LIMIT = 100;
const BROWSE_LIMIT = 10000;
const useContextual = create<boolean>(() => true);

function ask(search: string, contextual: boolean, from?: End): Promise<PaletteEntry[]> {
  const params = { search, contextual, limit: search ? SEARCH_LIMIT : BROWSE_LIMIT, ...(from && pinParams(from)) };
  return call<PaletteEntry[]>("palette", { ...here(), ...params }).catch(({ message }: Error) => {
    useEditor.setState({ refusal: { message } });
    return [];
  });
}

/** A search keeps the core's order, with its categories open. Browsing starts with them closed, by name. */
function rowsOf(entries: PaletteEntry[], isSearch: boolean, toggled: string[]): Row[] {
  const groups = new Map<string, PaletteEntry[]>();
  for (const entry of entries) groups.set(entry.category, [...(groups.get(entry.category) ?? []), entry]);
  const categories = isSearch ? [...groups.keys()] : [...groups.keys()].sort();
  return categories.flatMap((category) => {
    const heading = { category, isOpen: isSearch !== toggled.includes(category) };
    return [heading, ...(heading.isOpen ? groups.get(category)! : []).map((entry) => ({ ...heading, entry }))];
  });
}

function scrollTo(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

export function Palette({ client, at, from }: { client: Point; at: Point; from?: End }): ReactNode {
  const contextual = useContextual();
  const [search, setSearch] = useState("");
  const [found, setFound] = useState<{ search: string; entries: PaletteEntry[] }>();
  const [toggled, setToggled] = useState<string[]>([]);
  const [chosen, setChosen] = useState<number>();
  const rows = useMemo(() => rowsOf(found?.entries ?? [], !!found?.search, toggled), [found, toggled]);
  const active = chosen ?? (found?.search ? 1 : -1);

  useEffect(() => {
    let isWanted = true;
    void ask(search, contextual, from).then((entries) => {
      if (!isWanted) return;
      setFound({ search, entries });
      setToggled([]);
    });
    return () => void (isWanted = false);
  }, [search, contextual, from]);

  function choose(index: number): void {
    const row = rows[index];
    if (row?.entry) {
      closePopup();
      void addNode(row.entry.add, at, from);
    } else if (row) {
      const others = toggled.filter((category) => category !== row.category);
      setToggled(others.length < toggled.length ? others : [...toggled, row.category]);
      setChosen(index);
    }
  }

  /** The list may be behind the typing, so this asks again. */
  async function placeBest(): Promise<void> {
    if (found?.search === search && !found.entries.length) return;
    closePopup();
    const [best] = await ask(search, contextual, from);
    if (best) await addNode(best.add, at, from);
  }

  function pressKey(event: KeyboardEvent): void {
    if (event.key === "ArrowDown") setChosen(Math.min(active + 1, rows.length - 1));
    else if (event.key === "ArrowUp") setChosen(Math.max(active - 1, 0));
    else if (event.key !== "Enter") return;
    else if (chosen !== undefined) choose(chosen);
    else if (search) void placeBest();
    event.preventDefault();
  }

  return (
    <Popup client={client} className="bp-palette" role="dialog" aria-label="Add a node" onKeyDown={pressKey}>
      <header>
        <b>
          {from && contextual ? `Actions ${from.pin.output ? "taking" : "giving"} ${from.pin.type}` : "All actions"}
        </b>
        <label>
          <input type="checkbox" checked={contextual} onChange={() => useContextual.setState(!contextual, true)} />
          Context Sensitive
        </label>
      </header>
      <input
        autoFocus
        aria-label="Search nodes"
        aria-controls="bp-entries"
        aria-activedescendant={rows[active] && `bp-entry-${active}`}
        placeholder="Search"
        spellCheck={false}
        value={search}
        onChange={(event) => {
          setSearch(event.target.value);
          setChosen(undefined);
        }}
      />
      <div id="bp-entries" role="menu" aria-label="Nodes" onMouseDown={(event) => event.preventDefault()}>
        {rows.map(({ category, isOpen, entry }, index) => (
          <div
            key={index}
            id={`bp-entry-${index}`}
            role="menuitem"
            aria-expanded={entry ? undefined : isOpen}
            className={index === active ? "active" : undefined}
            ref={index === active ? scrollTo : undefined}
            title={entry?.description}
            onClick={() => choose(index)}
          >
            {entry?.title ?? category.replaceAll("|", " › ")}
          </div>
        ))}
        {found && !rows.length && <p>Nothing matches.</p>}
      </div>
    </Popup>
  );
}
