import type { ReactNode } from "react";
import type { Location, NodeView } from "../../core/protocol";
import { act, useEditor } from "../../core/store";
import { Condition } from "../../debug/DebugPanel";
import { toggleBreakpoint, useDebug } from "../../debug/store";
import { Check } from "../controls/Check";
import { Hint, Property, Section } from "../controls/Section";
import { TextField } from "../controls/TextField";
import { useQuery } from "../controls/useQuery";
import { Parameters } from "./Parameters";

type NodePlace = Required<Location>;

function Members({ place }: { place: NodePlace }): ReactNode {
  const members = useQuery<{ name: string; shown: boolean }[]>("node.members", place) ?? [];
  const show = (name: string, isShown: boolean): Promise<unknown> =>
    act("node.showMembers", {
      ...place,
      shown: members.filter((each) => (each.name === name ? isShown : each.shown)).map((each) => each.name),
    });
  return (
    <Section title="Members to set">
      {members.map(({ name, shown }) => (
        <Check key={name} label={name} checked={shown} onChange={(isShown) => show(name, isShown)} />
      ))}
    </Section>
  );
}

function Breakpoint({ place }: { place: NodePlace }): ReactNode {
  const breakpoint = useDebug(({ play }) =>
    play.breakpoints.find(
      ({ file, graph, node }) => file === place.file && graph === place.graph && node === place.node,
    ),
  );
  return (
    <Section title="Debugging">
      <Check label="Breakpoint" checked={breakpoint !== undefined} onChange={() => toggleBreakpoint(place.node)} />
      {breakpoint && (
        <Property name="Condition">
          <Condition breakpoint={breakpoint} label="Breakpoint condition" />
        </Property>
      )}
    </Section>
  );
}

export function NodeDetails({ place, node }: { place: NodePlace; node: NodeView }): ReactNode {
  const set = (change: object): Promise<unknown> => act("node.change", { ...place, ...change });
  // A Timeline's settings are its tracks, which have their own editor.
  const settings = node.kind === "Timeline" ? [] : Object.entries(node.settings ?? {});
  return (
    <>
      <Section title={node.style === "comment" ? "Comment box" : node.title || node.kind}>
        {node.description && <Hint>{node.description.replaceAll("`", "")}</Hint>}
        {(node.kind === "CustomEvent" || node.kind === "Collapsed") && (
          <Property name="Name">
            <TextField label="Name" value={node.target ?? node.title} onCommit={(name) => set({ name })} />
          </Property>
        )}
        <Property name="Comment">
          <TextField
            label="Comment"
            isMultiline
            value={node.style === "comment" ? node.title : (node.comment ?? "")}
            onCommit={(comment) => set({ comment })}
          />
        </Property>
        {node.style !== "comment" && (
          <Check label="Disabled" checked={node.disabled} onChange={(disabled) => set({ disabled })} />
        )}
        {node.kind === "Timeline" && (
          <Property name="Tracks">
            <button type="button" onClick={() => useEditor.setState({ timeline: node.id })}>
              Edit timeline
            </button>
          </Property>
        )}
      </Section>
      {settings.length > 0 && (
        <Section title="Settings">
          {settings.map(([name, value]) => (
            <Property key={name} name={name}>
              <TextField label={name} value={value} onCommit={(text) => set({ settings: { [name]: text } })} />
            </Property>
          ))}
        </Section>
      )}
      {node.kind === "CustomEvent" && (
        <Parameters scope={{ ...place, section: "parameters" }} list={node.parameters ?? []} />
      )}
      {node.kind === "SetMembers" && <Members place={place} />}
      {node.pins.some(({ shape }) => shape === "exec") && <Breakpoint place={place} />}
    </>
  );
}
