import { useLayoutEffect, useRef, type ReactNode } from "react";
import { open } from "../core/store";
import { useDebug } from "./store";

const NEAR_END = 24;

export function Output(): ReactNode {
  const output = useDebug((state) => state.output);
  const log = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(true);
  useLayoutEffect(() => {
    if (isFollowing.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [output]);
  return (
    <div
      ref={log}
      className="output-log"
      role="log"
      aria-label="Output"
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        isFollowing.current = scrollHeight - scrollTop - clientHeight < NEAR_END;
      }}
    >
      {output.map(({ number, text, severity, file, graph, node }) => (
        <div key={number} className={severity && `is-${severity}`}>
          {file ? (
            <button type="button" title="Go to the node" onClick={() => void open({ file, graph, node })}>
              {text}
            </button>
          ) : (
            text
          )}
        </div>
      ))}
    </div>
  );
}
