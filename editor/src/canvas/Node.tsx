// One node, at the size that the core gave it.
import type { Node as FlowNode, NodeProps } from "@xyflow/react";
import { memo, useLayoutEffect, useRef, type CSSProperties, type ReactNode } from "react";
import type { Diagnostic, NodeView } from "../core/protocol";
import { edit } from "./commands";
import { DebugMarks } from "./Debugging";
import { PIN_INSET } from "./geometry";
import { pinTag } from "./model";
import { Pin } from "./Pin";
import { useGesture } from "./state";

export type CanvasNode = FlowNode<{
  node: NodeView;
  problems?: Diagnostic[];
  isLifted: boolean;
  /** Too small to read, so drawn without its pins. */
  isDistant: boolean;
}>;

const SIDES = ["n", "s", "w", "e", "nw", "ne", "sw", "se"];

function Title({ node }: { node: NodeView }): ReactNode {
  if (node.style === "compact") {
    const edges = node.pins.map(({ editor, editorX = 0, editorWidth = 0 }) => (editor ? editorX + editorWidth : 0));
    const style = { left: Math.max(PIN_INSET, ...edges), bottom: node.canAddPin ? 24 : 0 };
    return (
      <div className={`bp-symbol ${node.title.length > 3 ? "long" : ""}`} style={style}>
        {node.title}
      </div>
    );
  }
  if (node.style === "comment")
    return (
      <>
        <div className="bp-title">{node.title}</div>
        {SIDES.map((sides) => (
          <div key={sides} data-sides={sides} style={{ cursor: `${sides}-resize` }} />
        ))}
      </>
    );
  return (
    node.style === "header" && (
      <div className="bp-title">
        <b>{node.title}</b>
        {node.subtitle && <i>{node.subtitle}</i>}
      </div>
    )
  );
}

function Banner({ problems }: { problems: Diagnostic[] }): ReactNode {
  const worst = problems.find(({ severity }) => severity === "error") ?? problems[0]!;
  return (
    <div className={`bp-banner ${worst.severity}`} title={problems.map(({ message }) => message).join("\n")}>
      <b>{worst.severity.toUpperCase()}</b> {worst.message}
    </div>
  );
}

function Expander({ node }: { node: NodeView }): ReactNode {
  const isShown = node.advanced === "shown";
  const settings = { AdvancedPinDisplay: isShown ? null : "Shown" };
  return (
    <button
      className="bp-expander"
      aria-label="Advanced pins"
      title="Advanced pins"
      aria-expanded={isShown}
      onClick={() => void edit("node.change", { node: node.id, settings })}
    />
  );
}

const Details = memo(function Details({ node }: { node: NodeView }): ReactNode {
  return (
    <>
      {node.pins.map((pin) => (
        <Pin key={pinTag(pin)} node={node} pin={pin} />
      ))}
      {node.canAddPin && (
        <button className="bp-add" aria-label="Add pin" onClick={() => void edit("node.addPin", { node: node.id })}>
          Add pin <span>+</span>
        </button>
      )}
      {node.advanced && <Expander node={node} />}
      {node.comment && <div className="bp-bubble">{node.comment}</div>}
    </>
  );
});

export function Node({ data: { node, problems, isLifted, isDistant }, selected }: NodeProps<CanvasNode>): ReactNode {
  const ref = useRef<HTMLDivElement>(null);

  // A dragged node is moved outside React.
  useLayoutEffect(() => {
    if (!isLifted) return;
    const { style } = ref.current!;
    const follow = (): void => {
      const { offset } = useGesture.getState();
      if (offset) style.translate = `${offset.x}px ${offset.y}px`;
    };
    follow();
    const stop = useGesture.subscribe(follow);
    return () => {
      stop();
      style.translate = "";
    };
  }, [isLifted]);

  const states = [selected && "selected", node.disabled && "disabled", isLifted && "lifted", isDistant && "distant"];
  return (
    <div
      ref={ref}
      className={["bp-node", `bp-${node.style}`, ...states.filter(Boolean)].join(" ")}
      style={{ "--colour": node.colour } as CSSProperties}
      role="group"
      aria-label={node.title}
      aria-current={selected}
      data-node={node.id}
      title={node.description}
    >
      <Title node={node} />
      {!isDistant && <Details node={node} />}
      {problems ? <Banner problems={problems} /> : node.disabled && <div className="bp-banner">Disabled</div>}
      <DebugMarks node={node.id} />
    </div>
  );
}
