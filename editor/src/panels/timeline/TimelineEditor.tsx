import { useState, type ReactNode } from "react";
import "./timeline.css";
import { act, here, useEditor } from "../../core/store";
import { Hint } from "../controls/Section";
import { Tool } from "../controls/Tool";
import { useQuery } from "../controls/useQuery";
import { NumberField } from "./NumberField";
import { CURVES, type Timeline, type Track } from "./timeline";
import { TrackEditor } from "./TrackEditor";

function newTrack(kind: Track["kind"], others: Track[]): Track {
  let number = 0;
  while (others.some(({ name }) => name === `NewTrack_${number}`)) number++;
  return { name: `NewTrack_${number}`, kind, curves: CURVES[kind].map(() => []) };
}

export function TimelineEditor({ node }: { node: string }): ReactNode {
  const place = { ...here(), node };
  const title = useEditor(({ graph }) => graph?.nodes.find(({ id }) => id === node)?.title);
  const known = useQuery<Timeline>("timeline.get", place);
  // Each edit sends the whole timeline, so the next must build on it even before the core has answered.
  const [sent, setSent] = useState<{ over?: Timeline; timeline: Timeline }>();
  const timeline = sent && sent.over === known ? sent.timeline : known;
  if (!timeline) return null;
  const { length, loop, autoplay, tracks } = timeline;

  async function change(to: Partial<Timeline>): Promise<void> {
    const edited = { length, loop, autoplay, tracks, ...to };
    setSent({ over: known, timeline: edited });
    if ((await act("timeline.set", { ...place, timeline: edited })) === undefined) setSent(undefined);
  }

  return (
    <section className="timeline" aria-label="Timeline editor">
      <div className="timeline-bar">
        <strong>{title}</strong>
        <NumberField label="Length" value={length} onCommit={(to) => change({ length: to })} />
        <label>
          <input type="checkbox" checked={loop} onChange={() => void change({ loop: !loop })} />
          Loop
        </label>
        <label>
          <input type="checkbox" checked={autoplay} onChange={() => void change({ autoplay: !autoplay })} />
          Autoplay
        </label>
        {(Object.keys(CURVES) as Track["kind"][]).map((kind) => (
          <button key={kind} type="button" onClick={() => void change({ tracks: [...tracks, newTrack(kind, tracks)] })}>
            Add {kind} track
          </button>
        ))}
        <Tool icon="close" label="Close timeline" onClick={() => useEditor.setState({ timeline: undefined })} />
      </div>
      <div className="panel-body">
        {tracks.map((track, index) => (
          <TrackEditor
            key={track.name}
            track={track}
            length={length}
            onChange={(to) => change({ tracks: tracks.with(index, to) })}
            onRemove={() => void change({ tracks: tracks.toSpliced(index, 1) })}
          />
        ))}
        {tracks.length === 0 && <Hint>Each track that you add gives the node an output.</Hint>}
      </div>
    </section>
  );
}
