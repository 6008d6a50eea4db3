import type { ReactNode } from "react";
import "./details.css";
import type { Declaration, FileView, Outline } from "../../core/protocol";
import { act, useEditor } from "../../core/store";
import { Check } from "../controls/Check";
import { Hint, Panel, Property, Section } from "../controls/Section";
import { TextField } from "../controls/TextField";
import { ClassDefaults, ClassSettings } from "./ClassDetails";
import { NodeDetails } from "./NodeDetails";
import { Parameters, withFlag, type Scope } from "./Parameters";
import { TypeField } from "./TypeField";
import { ValueField } from "./ValueField";

const VARIABLE_FLAGS = {
  editable: "Editable",
  readOnly: "Read only",
  exposeOnSpawn: "Expose on spawn",
  private: "Private",
};

function VariableDetails({ scope, variable }: { scope: Scope; variable: Declaration }): ReactNode {
  const { id, name, type, colour, value, flags } = variable;
  const change = (to: object): Promise<unknown> => act("declaration.change", { ...scope, id, ...to });
  return (
    <Section title={scope.graph ? "Local variable" : "Variable"}>
      <Property name="Name">
        <TextField label="Name" value={name} onCommit={(text) => change({ name: text })} />
      </Property>
      <Property name="Type">
        <TypeField name={name} type={type} colour={colour} onChange={(to) => void change({ type: to })} />
      </Property>
      <Property name="Default">
        <ValueField label={`Default of ${name}`} type={type} value={value} onChange={(to) => change({ value: to })} />
      </Property>
      {!scope.graph &&
        Object.entries(VARIABLE_FLAGS).map(([flag, label]) => (
          <Check
            key={flag}
            label={label}
            checked={flags.includes(flag)}
            onChange={(isSet) => change(withFlag(variable, flag, isSet))}
          />
        ))}
    </Section>
  );
}

function GraphDetails({ file, outline }: { file: string; outline: Outline }): ReactNode {
  const { id: graph, name, kind, pure, inputs, outputs } = outline;
  const change = (to: object): Promise<unknown> => act("graph.change", { file, graph, ...to });
  return (
    <>
      <Section title={kind === "events" ? "Graph" : kind}>
        <Property name="Name">
          <TextField label="Name" value={name} onCommit={(text) => change({ name: text })} />
        </Property>
        {kind === "function" && <Check label="Pure" checked={pure} onChange={(isPure) => change({ pure: isPure })} />}
      </Section>
      {kind !== "events" && (
        <Parameters isOfMacro={kind === "macro"} scope={{ file, graph, section: "inputs" }} list={inputs} />
      )}
      {(kind === "function" || kind === "macro") && (
        <Parameters isOfMacro={kind === "macro"} scope={{ file, graph, section: "outputs" }} list={outputs} />
      )}
    </>
  );
}

/** The keys keep what is being typed about one thing from being taken for another's. */
function Described({ view }: { view: FileView }): ReactNode {
  const { graph, selection, subject } = useEditor();
  const { file } = view;
  const outline = (id?: string): Outline | undefined => view.graphs.find((each) => each.id === id);
  const opened = outline(graph?.id);
  const node = graph?.nodes.find(({ id }) => id === selection[0]);
  if (selection.length > 1) return <Hint>{selection.length} nodes are selected.</Hint>;
  if (graph && node) {
    return (
      <>
        <NodeDetails key={node.id} place={{ file, graph: graph.id, node: node.id }} node={node} />
        {opened && (node.kind === "Entry" || node.kind === "Return") && <GraphDetails file={file} outline={opened} />}
      </>
    );
  }
  if (subject?.kind === "declaration") {
    const { section, graph: owner, id } = subject;
    const variable = (owner ? outline(owner)?.locals : view.variables)?.find((each) => each.id === id);
    if (variable) return <VariableDetails key={id} scope={{ file, section, graph: owner }} variable={variable} />;
  }
  if (subject?.kind === "class") return <ClassSettings view={view} />;
  if (subject?.kind === "defaults") return <ClassDefaults view={view} />;
  const chosen = subject?.kind === "graph" ? outline(subject.graph) : undefined;
  if (chosen && (chosen === opened || chosen.kind === "dispatcher"))
    return <GraphDetails key={chosen.id} file={file} outline={chosen} />;
  if (opened && opened.kind !== "events") return <GraphDetails key={opened.id} file={file} outline={opened} />;
  return view.kind === "class" ? <ClassDefaults view={view} /> : <ClassSettings view={view} />;
}

export function Details({ view }: { view?: FileView }): ReactNode {
  return (
    <Panel title="Details">
      {view && (
        <fieldset key={view.file} disabled={view.readOnly}>
          <Described view={view} />
        </fieldset>
      )}
    </Panel>
  );
}
