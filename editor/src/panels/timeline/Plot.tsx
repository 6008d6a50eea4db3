// A track's curves, drawn from the core's samples, with keys to drag. Its parts are placed in percentages.
import { useRef, useState, type MouseEvent, type ReactNode } from "react";
import { CURVES, type Key, type Track } from "./timeline";

type Point = Pick<Key, "time" | "value">;

interface Props {
  track: Track;
  length: number;
  /** The curve whose keys can be edited, and the chosen one of them. */
  curve: number;
  chosen?: number;
  onChoose: (index: number) => void;
  onAdd: (point: Point) => void;
  onMove: (index: number, point: Point) => Promise<void>;
  onRemove: (index: number) => void;
}

const DRAG_THRESHOLD = 3;

function roundStep(span: number): number {
  const power = 10 ** Math.floor(Math.log10(span / 4));
  return power * ([5, 2].find((factor) => span / (power * factor) >= 4) ?? 1);
}

function ticks(low: number, high: number): number[] {
  const step = roundStep(high - low);
  const first = Math.ceil(low / step);
  const count = Math.floor(high / step + 1e-6) - first + 1;
  return Array.from({ length: count }, (_, index) => Number(((first + index) * step).toPrecision(6)));
}

/** Rounds to what a pointer can mean. */
function snap(value: number, span: number): number {
  const step = 10 ** Math.floor(Math.log10(span / 100));
  return Number((Math.round(value / step) * step).toPrecision(7));
}

export function Plot({ track, length, curve, chosen, onChoose, onAdd, onMove, onRemove }: Props): ReactNode {
  const svg = useRef<SVGSVGElement>(null);
  const pressed = useRef<{ x: number; y: number }>(undefined);
  const [dragged, setDragged] = useState<Point & { index: number }>();
  const isEvent = track.kind === "event";
  const keys = track.curves.flat();
  const values = [...keys.map(({ value }) => value), ...(track.samples?.flat() ?? [])];
  const [least, most] = [values.reduce((a, b) => Math.min(a, b), 0), values.reduce((a, b) => Math.max(a, b), 1)];
  const [low, high] = [least - (most - least) / 8, most + (most - least) / 8];
  const end = keys.reduce((latest, { time }) => Math.max(latest, time), length) || 1;
  const x = (time: number): number => (100 * time) / end;
  const y = (value: number): number => (isEvent ? 50 : (100 * (high - value)) / (high - low));

  function pointAt({ clientX, clientY }: MouseEvent): Point {
    const box = svg.current!.getBoundingClientRect();
    return {
      time: snap(Math.max(0, ((clientX - box.left) / box.width) * end), end),
      value: isEvent ? 0 : snap(high - ((clientY - box.top) / box.height) * (high - low), high - low),
    };
  }

  return (
    <svg ref={svg} className="plot" role="group" aria-label={`Curve of ${track.name}`}>
      <rect
        width="100%"
        height="100%"
        onDoubleClick={(event) => onAdd(pointAt(event))}
        onClick={(event) => event.shiftKey && event.detail === 1 && onAdd(pointAt(event))}
      />
      <g aria-hidden>
        {ticks(0, end).map((time) => (
          <g key={time}>
            <line x1={`${x(time)}%`} x2={`${x(time)}%`} y2="100%" />
            <text x={`${x(time)}%`} y="100%" dy="16" textAnchor="middle">
              {time}
            </text>
          </g>
        ))}
        {!isEvent &&
          ticks(low, high).map((value) => (
            <g key={value}>
              <line y1={`${y(value)}%`} y2={`${y(value)}%`} x2="100%" />
              <text x="-10" y={`${y(value)}%`} dy="4" textAnchor="end">
                {value}
              </text>
            </g>
          ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          {!isEvent &&
            track.samples?.map((samples, index) => (
              <polyline
                key={index}
                stroke={CURVES[track.kind][index]?.[1]}
                opacity={index === curve ? 1 : 0.4}
                points={samples
                  .map((value, step) => `${x((length * step) / Math.max(1, samples.length - 1))},${y(value)}`)
                  .join(" ")}
              />
            ))}
        </svg>
      </g>
      {track.curves[curve]?.map((key, index) => {
        const { time, value } = dragged?.index === index ? dragged : key;
        return (
          <circle
            key={index}
            role="button"
            tabIndex={0}
            aria-label={`Key ${index + 1}`}
            aria-pressed={index === chosen}
            cx={`${x(time)}%`}
            cy={`${y(value)}%`}
            r="6"
            fill={CURVES[track.kind][curve]?.[1]}
            onFocus={() => onChoose(index)}
            onKeyDown={(event) => event.key === "Delete" && onRemove(index)}
            onPointerDown={(event) => {
              event.currentTarget.setPointerCapture(event.pointerId);
              pressed.current = { x: event.clientX, y: event.clientY };
              onChoose(index);
            }}
            onPointerMove={(event) => {
              const from = pressed.current;
              if (!from || (!dragged && Math.hypot(event.clientX - from.x, event.clientY - from.y) < DRAG_THRESHOLD))
                return;
              setDragged({ index, ...pointAt(event) });
            }}
            onPointerUp={(event) => {
              pressed.current = undefined;
              if (dragged) void onMove(index, pointAt(event));
              setDragged(undefined);
            }}
          />
        );
      })}
    </svg>
  );
}
