import { Fragment, type ReactNode } from "react";
import type { Declaration, FileView, GraphKind, Outline } from "../core/protocol";
import { act, open, useEditor } from "../core/store";
import { Icon } from "./controls/Icon";
import { Picker, Swatch } from "./controls/Picker";
import { Panel, Section } from "./controls/Section";
import { Tool } from "./controls/Tool";
import { Row } from "./Row";
import { describe, findReferences, usePanels } from "./state";

const GRAPHS: Record<GraphKind, { title: string; noun: string; caller?: string }> = {
  events: { title: "Graphs", noun: "graph" },
  function: { title: "Functions", noun: "function", caller: "Call" },
  macro: { title: "Macros", noun: "macro", caller: "Macro" },
  dispatcher: { title: "Event Dispatchers", noun: "dispatcher", caller: "CallDispatcher" },
};

async function showGraph(file: string, graph: string, kind: GraphKind): Promise<void> {
  if (kind !== "dispatcher") await open({ file, graph });
  describe({ kind: "graph", graph });
}

async function addGraph(file: string, kind: GraphKind, name?: string): Promise<void> {
  const added = await act<{ graph: string }>("graph.add", { file, kind, name });
  if (!added) return;
  await showGraph(file, added.graph, kind);
  if (!name) usePanels.setState({ renaming: `graph ${added.graph}` });
}

function GraphRow({ file, outline: { id, name, kind, pure } }: { file: string; outline: Outline }): ReactNode {
  const isCurrent = useEditor(({ graph, subject }) =>
    kind === "dispatcher" ? subject?.kind === "graph" && subject.graph === id : graph?.id === id,
  );
  const { caller } = GRAPHS[kind];
  return (
    <Row
      id={`graph ${id}`}
      name={name}
      icon={<Icon name={kind} />}
      detail={pure && <small>pure</small>}
      isCurrent={isCurrent}
      dragged={caller ? { kind: "call", add: { kind: caller, target: name } } : undefined}
      onChoose={() => void showGraph(file, id, kind)}
      onRename={(newName) => act("graph.change", { file, graph: id, name: newName })}
      onRemove={() => void act("graph.remove", { file, graph: id })}
      onFind={caller ? () => findReferences({ file, name }) : undefined}
    />
  );
}

function Graphs({ view: { file, graphs, overridable }, kind }: { view: FileView; kind: GraphKind }): ReactNode {
  const { title, noun } = GRAPHS[kind];
  const tools = (
    <>
      {kind === "function" && overridable.length > 0 && (
        <Picker
          label="Override"
          useChoices={(search) =>
            overridable.filter((name) => name.toLowerCase().includes(search.toLowerCase())).map((name) => ({ name }))
          }
          onPick={(name) => void addGraph(file, kind, name)}
        >
          Override
        </Picker>
      )}
      <Tool icon="add" label={`Add ${noun}`} onClick={() => void addGraph(file, kind)} />
    </>
  );
  return (
    <Section title={title} tools={tools}>
      {graphs
        .filter((outline) => outline.kind === kind)
        .map((outline) => (
          <Fragment key={outline.id}>
            <GraphRow file={file} outline={outline} />
            {outline.events.map(({ node, name }) => (
              <Row
                key={node}
                id="event"
                name={name}
                icon={<Icon name="event" />}
                isNested
                onChoose={() => void open({ file, graph: outline.id, node })}
              />
            ))}
          </Fragment>
        ))}
    </Section>
  );
}

/** A class's variables, or with `graph` a function's locals. */
function Variables({ file, graph, list }: { file: string; graph?: string; list: Declaration[] }): ReactNode {
  const section = graph ? "locals" : "variables";
  const subject = useEditor((state) => (state.selection.length === 0 ? state.subject : undefined));
  const chosen = subject?.kind === "declaration" && subject.graph === graph ? subject.id : undefined;

  async function add(): Promise<void> {
    const added = await act<{ id: string }>("declaration.add", { file, graph, section });
    if (!added) return;
    describe({ kind: "declaration", section, graph, id: added.id });
    usePanels.setState({ renaming: `${section} ${added.id}` });
  }

  return (
    <Section
      title={graph ? "Local Variables" : "Variables"}
      tools={<Tool icon="add" label={graph ? "Add local variable" : "Add variable"} onClick={() => void add()} />}
    >
      {list.map(({ id, name, type, colour }) => (
        <Row
          key={id}
          id={`${section} ${id}`}
          name={name}
          icon={<Swatch colour={colour} />}
          detail={<small className="clipped">{type}</small>}
          isCurrent={id === chosen}
          dragged={{ kind: "variable", add: { target: name } }}
          onChoose={() => describe({ kind: "declaration", section, graph, id })}
          onRename={(newName) => act("declaration.change", { file, graph, section, id, name: newName })}
          onRemove={() => void act("declaration.remove", { file, graph, section, id })}
          onFind={() => findReferences({ file, graph, name })}
        />
      ))}
    </Section>
  );
}

export function MyBlueprint({ view }: { view: FileView }): ReactNode {
  const graph = useEditor((state) => state.graph?.id);
  const openFunction = view.graphs.find(({ id, kind }) => id === graph && kind === "function");
  const isClass = view.kind === "class";
  const hasBodies = view.kind !== "interface";
  return (
    <Panel title="My Blueprint">
      {isClass && <Graphs view={view} kind="events" />}
      <Graphs view={view} kind="function" />
      {hasBodies && <Graphs view={view} kind="macro" />}
      {isClass && <Variables file={view.file} list={view.variables} />}
      {hasBodies && openFunction && <Variables file={view.file} graph={graph} list={openFunction.locals} />}
      {isClass && <Graphs view={view} kind="dispatcher" />}
    </Panel>
  );
}
