// The editor of a struct or an enum.
import { useState, type ReactNode } from "react";
import type { Declaration, FileView, Found } from "../../core/protocol";
import { act } from "../../core/store";
import { Dialog } from "../controls/Dialog";
import { Hint } from "../controls/Section";
import { TextField } from "../controls/TextField";
import { FoundList } from "../Results";
import { counted } from "../words";
import { OrderTools, withFlag, type Scope } from "./Parameters";
import { TypeField } from "./TypeField";
import { ValueField } from "./ValueField";

interface Impact {
  uses: Found[];
  liveValues?: number;
}

interface Proposal extends Impact {
  title: string;
  answer: (isAccepted: boolean) => void;
}

function ImpactDialog({ proposal: { title, uses, liveValues, answer } }: { proposal: Proposal }): ReactNode {
  return (
    <Dialog title={title} accept="Apply" onAccept={() => answer(true)} onDecline={() => answer(false)}>
      <p>
        This touches {counted(uses.length, "use")}
        {liveValues ? ` and ${counted(liveValues, "live value")}` : ""}.
      </p>
      <div className="panel-body">
        <FoundList found={uses} />
      </div>
    </Dialog>
  );
}

interface RowProps {
  view: FileView;
  scope: Scope;
  member: Declaration;
  confirm: (id: string, title: string) => Promise<boolean>;
}

function MemberRow({ view, scope, member, confirm }: RowProps): ReactNode {
  const { id, name, type, colour, value, flags } = member;
  const change = (to: object): Promise<unknown> => act("declaration.change", { ...scope, id, ...to });

  async function propose(title: string, edit: () => Promise<unknown>): Promise<void> {
    if (await confirm(id, title)) await edit();
  }

  return (
    <tr>
      <td>
        <TextField
          label={`Name of ${name}`}
          value={name}
          onCommit={(to) => propose(`Rename ${name} to ${to}?`, () => change({ name: to }))}
        />
      </td>
      {view.kind === "enum" ? (
        <td>
          <TextField label={`Label of ${name}`} value={value ?? ""} onCommit={(to) => change({ value: to })} />
        </td>
      ) : (
        <>
          <td>
            <TypeField
              name={name}
              type={type}
              colour={colour}
              onChange={(to) => void propose(`Change the type of ${name} to ${to}?`, () => change({ type: to }))}
            />
          </td>
          <td>
            <ValueField
              label={`Default of ${name}`}
              type={type}
              value={value}
              onChange={(to) => change({ value: to })}
            />
          </td>
          <td>
            <input
              type="checkbox"
              aria-label={`${name} is read-only`}
              checked={flags.includes("readOnly")}
              onChange={(event) => void change(withFlag(member, "readOnly", event.target.checked))}
            />
          </td>
        </>
      )}
      <td>
        <OrderTools
          scope={scope}
          list={view.variables}
          declaration={member}
          onRemove={() => void propose(`Delete ${name}?`, () => act("declaration.remove", { ...scope, id }))}
        />
      </td>
    </tr>
  );
}

export function TypeEditor({ view }: { view: FileView }): ReactNode {
  const [proposal, setProposal] = useState<Proposal>();
  const scope = { file: view.file, section: "variables" };
  const isStruct = view.kind === "struct";

  async function confirm(id: string, title: string): Promise<boolean> {
    const impact = await act<Impact>("declaration.impact", { ...scope, id });
    if (!impact) return false;
    if (impact.uses.length === 0 && !impact.liveValues) return true;
    const isAccepted = await new Promise<boolean>((answer) => setProposal({ ...impact, title, answer }));
    setProposal(undefined);
    return isAccepted;
  }

  return (
    <section className="type-editor" aria-label={isStruct ? "Struct editor" : "Enum editor"}>
      {view.readOnly && (
        <Hint>Read-only: it is declared in {view.file.split("#")[0]}. Edit it there, and its nodes will follow.</Hint>
      )}
      <fieldset disabled={view.readOnly}>
        <table>
          <thead>
            <tr>
              {(isStruct ? ["Name", "Type", "Default", "Read only"] : ["Name", "Label"]).map((heading) => (
                <th key={heading}>{heading}</th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {view.variables.map((member) => (
              <MemberRow key={member.id} view={view} scope={scope} member={member} confirm={confirm} />
            ))}
          </tbody>
        </table>
        <button type="button" className="primary" onClick={() => void act("declaration.add", scope)}>
          {isStruct ? "Add member" : "Add enumerator"}
        </button>
      </fieldset>
      {proposal && <ImpactDialog proposal={proposal} />}
    </section>
  );
}
