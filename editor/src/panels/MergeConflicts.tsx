// What a merge has left undecided in the open file, with both sides to choose from.
import type { ReactNode } from "react";
import type { MergeConflict } from "../core/protocol";
import { act } from "../core/store";
import { useQuery } from "./controls/useQuery";
import { Link } from "./Results";

export function MergeConflicts({ file }: { file: string }): ReactNode {
  const conflicts = useQuery<MergeConflict[]>("conflict.list", { file });
  if (!conflicts?.length) return null;
  return (
    <section className="merge-conflicts" aria-label="Merge conflicts">
      {conflicts.map(({ number, graph, node, what, ...sides }) => (
        <div key={number}>
          <Link place={{ file, graph, node }}>
            <span>{node ? `${node}: ${what}` : what}</span>
          </Link>
          {(["ours", "theirs"] as const).map((keep) => (
            <button
              key={keep}
              type="button"
              className="clipped"
              title={sides[keep]}
              onClick={() => void act("conflict.settle", { file, number, keep })}
            >
              Keep {keep}: {sides[keep]}
            </button>
          ))}
        </div>
      ))}
    </section>
  );
}
