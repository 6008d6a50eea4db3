// The Timeline of docs/protocol.md.

export interface Key {
  time: number;
  value: number;
  interp: string;
  arrive: number;
  leave: number;
}

export interface Track {
  name: string;
  kind: keyof typeof CURVES;
  curves: Key[][];
  samples?: number[][];
}

export interface Timeline {
  length: number;
  loop: boolean;
  autoplay: boolean;
  tracks: Track[];
}

/** The names and colours of the curves in each kind of track. */
export const CURVES = {
  float: [["Value", "#7bd84a"]],
  vector: [
    ["X", "#f0605a"],
    ["Y", "#62c462"],
    ["Z", "#3c9ee8"],
  ],
  colour: [
    ["R", "#f0605a"],
    ["G", "#62c462"],
    ["B", "#3c9ee8"],
    ["A", "#dcdee2"],
  ],
  event: [["Event", "#f0f0f0"]],
} as const;
