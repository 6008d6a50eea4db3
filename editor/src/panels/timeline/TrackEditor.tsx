import { useState, type ReactNode } from "react";
import { TextField } from "../controls/TextField";
import { Tool } from "../controls/Tool";
import { NumberField } from "./NumberField";
import { Plot } from "./Plot";
import { CURVES, type Key, type Track } from "./timeline";

interface Props {
  track: Track;
  length: number;
  onChange: (track: Track) => Promise<unknown>;
  onRemove: () => void;
}

function KeyFields({
  of,
  hasValue,
  onChange,
}: {
  of: Key;
  hasValue: boolean;
  onChange: (to: Partial<Key>) => unknown;
}): ReactNode {
  return (
    <>
      <NumberField label="Time" value={of.time} onCommit={(time) => onChange({ time })} />
      {hasValue && (
        <>
          <NumberField label="Value" value={of.value} onCommit={(value) => onChange({ value })} />
          <select
            aria-label="Interpolation"
            value={of.interp}
            onChange={(event) => onChange({ interp: event.target.value })}
          >
            {["Linear", "Constant", "Cubic"].map((each) => (
              <option key={each}>{each}</option>
            ))}
          </select>
        </>
      )}
      {hasValue && of.interp === "Cubic" && (
        <>
          <NumberField label="Arrive" value={of.arrive} onCommit={(arrive) => onChange({ arrive })} />
          <NumberField label="Leave" value={of.leave} onCommit={(leave) => onChange({ leave })} />
        </>
      )}
    </>
  );
}

export function TrackEditor({ track, length, onChange, onRemove }: Props): ReactNode {
  const [curve, setCurve] = useState(0);
  const [chosen, setChosen] = useState<number>();
  const keys = track.curves[curve] ?? [];
  const key = keys[chosen ?? -1];

  /** Puts one key in the place of another. Either may be missing. */
  async function replace(old?: Key, replacement?: Key): Promise<void> {
    const edited = (old ? keys.map((each) => (each === old ? replacement : each)) : [...keys, replacement])
      .filter((each) => each !== undefined)
      .sort((a, b) => a.time - b.time);
    setChosen(replacement && edited.indexOf(replacement));
    await onChange({ ...track, curves: track.curves.with(curve, edited) });
  }

  const add = (point: Partial<Key>): void =>
    void replace(undefined, { time: 0, value: 0, interp: "Linear", arrive: 0, leave: 0, ...point });

  return (
    <div className={`timeline-track is-${track.kind}`} role="group" aria-label={`Track ${track.name}`}>
      <div className="timeline-bar">
        <TextField label="Track name" value={track.name} onCommit={(name) => onChange({ ...track, name })} />
        {track.curves.length > 1 && (
          <select
            aria-label="Curve"
            value={curve}
            onChange={(event) => {
              setCurve(Number(event.target.value));
              setChosen(undefined);
            }}
          >
            {CURVES[track.kind].map(([name], index) => (
              <option key={name} value={index}>
                {name}
              </option>
            ))}
          </select>
        )}
        <Tool
          icon="add"
          label="Add key"
          hint="Add a key, or double-click the curve"
          showsLabel
          onClick={() => add({ time: keys.length > 0 ? length : 0 })}
        />
        {key && (
          <>
            <KeyFields
              key={chosen}
              of={key}
              hasValue={track.kind !== "event"}
              onChange={(to) => replace(key, { ...key, ...to })}
            />
            <Tool icon="close" label="Delete key" onClick={() => void replace(key)} />
          </>
        )}
        <Tool icon="remove" label="Delete track" onClick={onRemove} />
      </div>
      <Plot
        track={track}
        length={length}
        curve={curve}
        chosen={chosen}
        onChoose={setChosen}
        onAdd={add}
        onMove={(index, point) => replace(keys[index], { ...keys[index]!, ...point })}
        onRemove={(index) => void replace(keys[index])}
      />
    </div>
  );
}
