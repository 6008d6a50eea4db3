import type { ReactNode } from "react";
import { Picker, Swatch, type Choice } from "../controls/Picker";
import { useQuery } from "../controls/useQuery";

export function useTypes(search: string, onlyKind?: string): Choice[] | undefined {
  const isExact = (type: string): boolean => type.toLowerCase() === search.toLowerCase();
  return useQuery<{ type: string; kind: string; colour: string }[]>("types", { search })
    ?.filter(({ kind }) => !onlyKind || kind === onlyKind)
    .sort((a, b) => Number(isExact(b.type)) - Number(isExact(a.type)))
    .map(({ type, kind, colour }) => ({ name: type, detail: kind, colour }));
}

const MACRO_TYPES = [
  { name: "exec", detail: "execution", colour: "#f0f0f0" },
  { name: "?", detail: "wildcard", colour: "#807878" },
];

function useMacroTypes(search: string): Choice[] | undefined {
  const types = useTypes(search);
  return (
    types && [...MACRO_TYPES.filter(({ name, detail }) => `${name} ${detail}`.includes(search.toLowerCase())), ...types]
  );
}

interface Props {
  /** Whose type it is. */
  name: string;
  type: string;
  colour: string;
  isOfMacro?: boolean;
  onChange: (type: string) => void;
}

function spell(container: string, first: string, second: string): string {
  if (container === "Single") return first;
  return container === "Map" ? `Map<${first}, ${second}>` : `${container}<${first}>`;
}

export function TypeField({ name, type, colour, isOfMacro, onChange }: Props): ReactNode {
  const [, container = "Single", first = type, second = "int"] =
    /^(Array|Set|Map)<([^,]+)(?:, *(.+))?>$/.exec(type) ?? [];
  return (
    <div className="type-field">
      <Picker
        label={`Type of ${name}`}
        useChoices={isOfMacro ? useMacroTypes : useTypes}
        onPick={(picked) => onChange(spell(container, picked, second))}
      >
        <Swatch colour={colour} />
        <span className="clipped">{first}</span>
      </Picker>
      <select
        aria-label={`Container of ${name}`}
        value={container}
        onChange={(event) => onChange(spell(event.target.value, first, second))}
      >
        {["Single", "Array", "Set", "Map"].map((each) => (
          <option key={each}>{each}</option>
        ))}
      </select>
      {container === "Map" && (
        <Picker
          label={`Value type of ${name}`}
          useChoices={useTypes}
          onPick={(picked) => onChange(spell(container, first, picked))}
        >
          <span className="clipped">to {second}</span>
        </Picker>
      )}
    </div>
  );
}
