// The lists whose lines lead to a node: diagnostics, and what a search has found.
import { useEffect, useRef, type ReactNode } from "react";
import type { Found, Location } from "../core/protocol";
import { here, open, useEditor } from "../core/store";
import { Icon } from "./controls/Icon";
import { Hint } from "./controls/Section";
import { useQuery } from "./controls/useQuery";
import { counted } from "./words";

/** More lines than anyone reads would only slow the page down. */
const MOST_SHOWN = 500;

export function Link({ place, children }: { place: Partial<Location>; children: ReactNode }): ReactNode {
  const { file, graph, node } = place;
  return (
    <button type="button" className="result" onClick={() => file && void open({ file, graph, node })}>
      {children}
    </button>
  );
}

function Where({ file, graph, line }: Partial<Location> & { line?: number }): ReactNode {
  return <small>{[file, graph ?? (line && `line ${line}`)].filter(Boolean).join(" › ")}</small>;
}

function Remainder({ count }: { count: number }): ReactNode {
  return count > MOST_SHOWN && <Hint>And {count - MOST_SHOWN} more.</Hint>;
}

export function FoundList({ found }: { found: Found[] }): ReactNode {
  return (
    <>
      {found.slice(0, MOST_SHOWN).map((each, index) => (
        <Link key={index} place={each}>
          <span>{each.title}</span> <Where {...each} />
        </Link>
      ))}
      <Remainder count={found.length} />
    </>
  );
}

export function Diagnostics(): ReactNode {
  const diagnostics = useEditor(({ project }) => project?.diagnostics) ?? [];
  if (diagnostics.length === 0) return <Hint>No errors or warnings.</Hint>;
  return (
    <div className="panel-body">
      {diagnostics.slice(0, MOST_SHOWN).map((each, index) => (
        <Link key={index} place={each}>
          <Icon name={each.severity} />
          <span>
            {each.message} <small>{each.code}</small>
          </span>
          <Where {...each} />
        </Link>
      ))}
      <Remainder count={diagnostics.length} />
    </div>
  );
}

export function Find(): ReactNode {
  const search = useEditor((state) => state.search);
  const words = search && "text" in search ? search : undefined;
  const references = search && "references" in search ? search.references : undefined;
  const found = useQuery<Found[]>(references ? "references" : "find", references ?? (words?.text ? words : undefined));
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (words) field.current?.focus();
  }, [words]);
  const { text = "", file } = words ?? {};
  return (
    <>
      <div className="find-bar">
        <input
          ref={field}
          type="search"
          aria-label="Find text"
          placeholder="Nodes, comments and values"
          value={text}
          onChange={(event) => useEditor.setState({ search: { text: event.target.value, file } })}
        />
        <label>
          <input
            type="checkbox"
            checked={!file}
            onChange={() => useEditor.setState({ search: { text, file: file ? undefined : here().file } })}
          />
          In every file
        </label>
        <small>{found && counted(found.length, references ? "reference" : "result")}</small>
      </div>
      <div className="panel-body">{found && <FoundList found={found} />}</div>
    </>
  );
}
