import { Fragment, type ReactNode } from "react";
import type { Location, Value } from "../core/protocol";
import { act, open } from "../core/store";
import { Icon } from "../panels/controls/Icon";
import { Hint, Panel, Property } from "../panels/controls/Section";
import { TextField } from "../panels/controls/TextField";
import { Tool } from "../panels/controls/Tool";
import { Link } from "../panels/Results";
import { useDebug, type DebugState } from "./store";

type Breakpoint = DebugState["play"]["breakpoints"][number];

function Values({ values }: { values: Value[] }): ReactNode {
  return values.map(({ name, type, value }, index) => (
    <Property key={index} name={name}>
      <code title={type}>
        {value.split(/(?<=,)/).map((part, place) => (
          <Fragment key={place}>
            {part}
            <wbr />
          </Fragment>
        ))}
      </code>
    </Property>
  ));
}

/** Stays beside whatever is being edited, for as long as the program runs. */
export function LiveVariables(): ReactNode {
  const { state, variables, objects, chosen, stack } = useDebug(({ play }) => play);
  if (state === "stopped") return null;
  const shown = objects.find(({ object }) => object === (chosen ?? stack[0]?.object)) ?? objects[0];
  return (
    <Panel title="Live variables" tools={<small className="clipped">{shown?.name}</small>}>
      <Values values={variables} />
      {variables.length === 0 && <Hint>This object has no variables.</Hint>}
    </Panel>
  );
}

function CallStack(): ReactNode {
  const { play, frame } = useDebug();

  function choose(index: number, place: Location): void {
    useDebug.setState({ frame: index });
    void open(place);
  }

  return (
    <Panel title="Call stack">
      {play.stack.map((each, index) => (
        <Fragment key={index}>
          <button type="button" className="result" aria-current={index === frame} onClick={() => choose(index, each)}>
            <Icon name="function" />
            <span>{each.title}</span> <small>{each.function}</small>
          </button>
          {each.pending.map((place, depth) => (
            <div key={depth} className="pending-flow">
              <Link place={place}>
                <span>{place.title}</span> <small>pending</small>
              </Link>
            </div>
          ))}
        </Fragment>
      ))}
      {play.stack.length === 0 && <Hint>Not paused in a graph.</Hint>}
    </Panel>
  );
}

function changeBreakpoint({ file, graph, node, condition, disabled }: Breakpoint, change: object): Promise<unknown> {
  return act("breakpoint.set", { file, graph, node, condition, disabled, ...change });
}

export function Condition({ breakpoint, label }: { breakpoint: Breakpoint; label: string }): ReactNode {
  return (
    <TextField
      label={label}
      placeholder="Always"
      value={breakpoint.condition ?? ""}
      onCommit={(condition) => changeBreakpoint(breakpoint, { condition })}
    />
  );
}

function Breakpoints({ list }: { list: Breakpoint[] }): ReactNode {
  return (
    <Panel
      title="Breakpoints"
      tools={
        <Tool
          icon="remove"
          label="Remove all breakpoints"
          disabled={list.length === 0}
          onClick={() => void act("breakpoint.remove")}
        />
      }
    >
      {list.map((each) => {
        const { file, graph, node, title, disabled } = each;
        return (
          <div key={`${file} ${graph} ${node}`} className="debug-line">
            <input
              type="checkbox"
              aria-label={`Stop at ${title}`}
              checked={!disabled}
              onChange={() => void changeBreakpoint(each, { disabled: !disabled })}
            />
            <Link place={each}>
              <span className="clipped">{title}</span>
            </Link>
            <Condition breakpoint={each} label={`Condition at ${title}`} />
            <Tool
              icon="close"
              label={`Remove breakpoint at ${title}`}
              onClick={() => void act("breakpoint.remove", { file, graph, node })}
            />
          </div>
        );
      })}
      {list.length === 0 && <Hint>F9 sets one on the selected node.</Hint>}
    </Panel>
  );
}

export function DebugPanel(): ReactNode {
  const { play, frame } = useDebug();
  return (
    <div className="debug-columns">
      <CallStack />
      <Panel title="Locals and variables">
        <Values values={[...(play.stack[frame]?.locals ?? []), ...play.variables]} />
      </Panel>
      <div className="stacked">
        <Panel title="Watches">
          {play.watches.map(({ file, graph, node, pin, output, title, label, value }, index) => (
            <div key={index} className="debug-line">
              <Link place={{ file, graph, node }}>
                <span className="clipped" title={label ? `${title}: ${label}` : title}>
                  {label ?? title}
                </span>
              </Link>
              <code>{value ?? "no value"}</code>
              <Tool
                icon="close"
                label={`Stop watching ${title}`}
                onClick={() => void act("watch.remove", { file, graph, pin, output })}
              />
            </div>
          ))}
        </Panel>
        <Panel title="Waiting">
          {play.waiting.map((each, index) => (
            <Link key={index} place={each}>
              <span>{each.title}</span>
              <small>
                {play.objects.find(({ object }) => object === each.object)?.name}
                {each.seconds !== undefined && ` ${each.seconds.toFixed(1)} s`}
              </small>
            </Link>
          ))}
        </Panel>
      </div>
      <Breakpoints list={play.breakpoints} />
    </div>
  );
}
