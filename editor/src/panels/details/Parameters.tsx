import type { ReactNode } from "react";
import type { Declaration } from "../../core/protocol";
import { act } from "../../core/store";
import { Section } from "../controls/Section";
import { TextField } from "../controls/TextField";
import { Tool } from "../controls/Tool";
import { TypeField } from "./TypeField";
import { ValueField } from "./ValueField";

/** The parameters that say which list a `declaration.` method is about. */
export interface Scope {
  file: string;
  section: string;
  graph?: string;
  node?: string;
}

export function withFlag({ flags }: Declaration, flag: string, isSet: boolean): { flags: string[] } {
  return { flags: isSet ? [...flags, flag] : flags.filter((each) => each !== flag) };
}

interface OrderProps {
  scope: Scope;
  list: Declaration[];
  declaration: Declaration;
  onRemove: () => void;
}

export function OrderTools({ scope, list, declaration, onRemove }: OrderProps): ReactNode {
  const { id, name } = declaration;
  const index = list.indexOf(declaration);
  const move = (by: number): void => void act("declaration.move", { ...scope, id, index: index + by });
  return (
    <span className="order-tools">
      <Tool icon="up" label={`Move ${name} up`} disabled={index === 0} onClick={() => move(-1)} />
      <Tool icon="down" label={`Move ${name} down`} disabled={index === list.length - 1} onClick={() => move(1)} />
      <Tool icon="remove" label={`Delete ${name}`} onClick={onRemove} />
    </span>
  );
}

export function Parameters({
  scope,
  list,
  isOfMacro,
}: {
  scope: Scope;
  list: Declaration[];
  isOfMacro?: boolean;
}): ReactNode {
  const isOutput = scope.section === "outputs";
  return (
    <Section
      title={isOutput ? "Outputs" : "Inputs"}
      tools={
        <Tool
          icon="add"
          label={isOutput ? "Add output" : "Add input"}
          onClick={() => void act("declaration.add", scope)}
        />
      }
    >
      {list.map((each) => {
        const { id, name, type, colour, value, flags } = each;
        const change = (to: object): Promise<unknown> => act("declaration.change", { ...scope, id, ...to });
        return (
          <div key={id} className="parameter">
            <div>
              <TextField label={`Name of ${name}`} value={name} onCommit={(text) => change({ name: text })} />
              <OrderTools
                scope={scope}
                list={list}
                declaration={each}
                onRemove={() => void act("declaration.remove", { ...scope, id })}
              />
            </div>
            <TypeField
              isOfMacro={isOfMacro}
              name={name}
              type={type}
              colour={colour}
              onChange={(to) => void change({ type: to })}
            />
            {!isOutput && type !== "exec" && (
              <div>
                <small>Default</small>
                <ValueField
                  label={`Default of ${name}`}
                  type={type}
                  value={value}
                  onChange={(to) => change({ value: to })}
                />
                <label>
                  <small>By reference</small>
                  <input
                    type="checkbox"
                    aria-label={`Pass ${name} by reference`}
                    checked={flags.includes("reference")}
                    onChange={(event) => void change(withFlag(each, "reference", event.target.checked))}
                  />
                </label>
              </div>
            )}
          </div>
        );
      })}
    </Section>
  );
}
