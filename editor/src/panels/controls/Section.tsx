import { useState, type ReactNode } from "react";
import { Icon } from "./Icon";

interface Props {
  title: string;
  tools?: ReactNode;
  children?: ReactNode;
}

/** One of the window's areas, with a title bar. */
export function Panel({ title, tools, children }: Props): ReactNode {
  return (
    <section className="panel" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {tools}
      </header>
      <div className="panel-body">{children}</div>
    </section>
  );
}

/** A part of a panel that folds away. */
export function Section({ title, tools, children }: Props): ReactNode {
  const [isOpen, setOpen] = useState(true);
  return (
    <div className="fold" role="group" aria-label={title}>
      <header>
        <button type="button" className="fold-title" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <Icon name={isOpen ? "down" : "collapsed"} />
          {title}
        </button>
        <span onClick={() => setOpen(true)}>{tools}</span>
      </header>
      {isOpen && children}
    </div>
  );
}

export function Property({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <div className="property">
      <span title={name}>{name}</span>
      <div>{children}</div>
    </div>
  );
}

export function Hint({ children }: { children: ReactNode }): ReactNode {
  return <p className="aside">{children}</p>;
}
