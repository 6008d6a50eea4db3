import type { ReactNode } from "react";
import { useEditor } from "../core/store";
import { DebugPanel } from "../debug/DebugPanel";
import { Output } from "../debug/Output";
import { Diagnostics, Find } from "./Results";
import { BOTTOM_TABS, usePanels } from "./state";

const CONTENTS = { Output, Diagnostics, Find, Debug: DebugPanel };

export function Bottom(): ReactNode {
  const shown = usePanels(({ bottom }) => bottom);
  const problems = useEditor(({ project }) => project?.diagnostics.length ?? 0);
  const Content = CONTENTS[shown];
  return (
    <div className="bottom-area stacked">
      <div className="tab-strip" role="tablist" aria-label="Results">
        {BOTTOM_TABS.map((bottom) => (
          <div key={bottom} className="tab" role="presentation">
            <button
              type="button"
              role="tab"
              aria-label={bottom}
              aria-selected={bottom === shown}
              onClick={() => usePanels.setState({ bottom })}
            >
              {bottom}
              {bottom === "Diagnostics" && problems > 0 && <span className="tally">{problems}</span>}
            </button>
          </div>
        ))}
      </div>
      <div className="stacked" role="tabpanel" aria-label={shown}>
        <Content />
      </div>
    </div>
  );
}
