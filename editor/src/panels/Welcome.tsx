import type { ReactNode } from "react";
import { useQuery } from "./controls/useQuery";
import { actAndOpen, usePanels } from "./state";

export function Welcome(): ReactNode {
  const examples = useQuery<{ name: string; description: string }[]>("project.examples", {});
  return (
    <section className="welcome" aria-label="Welcome">
      <h2>This folder has no Blueprints yet</h2>
      <p>Start a new one, drop a .t3d file on this page, or copy in an example.</p>
      <button type="button" className="primary" onClick={() => usePanels.setState({ isCreatingFile: true })}>
        New Blueprint
      </button>
      <div role="group" aria-label="Examples">
        {examples?.map(({ name, description }) => (
          <button key={name} type="button" onClick={() => void actAndOpen("project.addExample", { name })}>
            <strong>{name}</strong> <span>{description}</span>
          </button>
        ))}
      </div>
    </section>
  );
}
