import type { ReactNode } from "react";
import type { FileView } from "../../core/protocol";
import { act } from "../../core/store";
import { Picker, type Choice } from "../controls/Picker";
import { Hint, Property, Section } from "../controls/Section";
import { TextField } from "../controls/TextField";
import { Tool } from "../controls/Tool";
import { useTypes } from "./TypeField";
import { ValueField } from "./ValueField";

const useClasses = (search: string): Choice[] | undefined => useTypes(search, "object");
const useInterfaces = (search: string): Choice[] | undefined => useTypes(search, "interface");

export function ClassSettings({ view: { file, name, kind, parent, interfaces } }: { view: FileView }): ReactNode {
  const change = (to: object): Promise<unknown> => act("file.change", { file, ...to });
  const adder = (
    <Picker
      label="Add interface"
      useChoices={useInterfaces}
      onPick={(added) => void change({ interfaces: [...interfaces, added] })}
    >
      Add
    </Picker>
  );
  return (
    <>
      <Section title={kind}>
        <Property name="Name">
          <TextField label="Name" value={name} onCommit={(text) => change({ name: text })} />
        </Property>
        {kind === "class" && (
          <Property name="Parent class">
            <Picker label="Parent class" useChoices={useClasses} onPick={(picked) => void change({ parent: picked })}>
              <span className="clipped">{parent}</span>
            </Picker>
          </Property>
        )}
        <Property name="File">
          <span className="clipped" title={file}>
            {file}
          </span>
        </Property>
      </Section>
      {kind === "class" && (
        <Section title="Interfaces" tools={adder}>
          {interfaces.map((each) => (
            <div key={each} className="list-row">
              <span className="list-name">{each}</span>
              <Tool
                icon="remove"
                label={`Remove ${each}`}
                onClick={() => void change({ interfaces: interfaces.filter((other) => other !== each) })}
              />
            </div>
          ))}
        </Section>
      )}
    </>
  );
}

export function ClassDefaults({ view: { file, variables, defaults } }: { view: FileView }): ReactNode {
  const override = (name: string, value: string | null): Promise<unknown> =>
    act("file.change", { file, defaults: { [name]: value } });
  return (
    <>
      <Section title="Defaults">
        {variables.map(({ id, name, type, value }) => (
          <Property key={id} name={name}>
            <ValueField
              label={`Default of ${name}`}
              type={type}
              value={value}
              onChange={(to) => act("declaration.change", { file, section: "variables", id, value: to })}
            />
          </Property>
        ))}
        {variables.length === 0 && <Hint>This class declares no variables.</Hint>}
      </Section>
      <Section title="Inherited">
        {defaults.map(({ name, type, value, isOverridden }) => (
          <Property key={name} name={name}>
            <ValueField label={`Default of ${name}`} type={type} value={value} onChange={(to) => override(name, to)} />
            {isOverridden && <Tool icon="undo" label={`Reset ${name}`} onClick={() => void override(name, null)} />}
          </Property>
        ))}
      </Section>
    </>
  );
}
