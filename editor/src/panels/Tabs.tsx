// The graphs and types that have been opened, and the way down to the present one.
import { Fragment, type ReactNode } from "react";
import { create } from "zustand";
import type { FileView, Location } from "../core/protocol";
import { open, useEditor } from "../core/store";
import { Icon, type IconName } from "./controls/Icon";
import { Tool } from "./controls/Tool";

interface Tab extends Location {
  title: string;
  icon: IconName;
}

const useTabs = create<{ tabs: Tab[] }>(() => ({ tabs: [] }));

/** A collapsed graph shares the tab of the graph that it is in. */
function outlineOf(view?: FileView, graph?: string): FileView["graphs"][number] | undefined {
  return view?.graphs.find(({ id }) => id === graph) ?? view?.graphs.find(({ id }) => graph?.startsWith(`${id}.`));
}

function tabOf(view: FileView, graph?: string): Tab {
  const outline = outlineOf(view, graph);
  return { file: view.file, graph: outline?.id, title: outline?.name ?? view.name, icon: outline?.kind ?? view.kind };
}

function isSame(a: Location, b?: Location): boolean {
  return a.file === b?.file && a.graph === b.graph;
}

useEditor.subscribe(({ project, file, graph }, before) => {
  if (project === before.project && file === before.file) return;
  const current = file && tabOf(file, graph?.id);
  const known = useTabs.getState().tabs;
  const tabs = (!current || known.some((tab) => isSame(tab, current)) ? known : [...known, current])
    .filter((tab) => project?.files.some((entry) => entry.file === tab.file))
    .filter((tab) => tab.file !== file?.file || isSame(tab, current) || outlineOf(file, tab.graph))
    .map((tab) => (tab.file === file?.file ? tabOf(file, tab.graph) : tab));
  useTabs.setState({ tabs });
});

function close(tab: Tab, isCurrent: boolean): void {
  const { tabs } = useTabs.getState();
  const rest = tabs.filter((each) => !isSame(each, tab));
  const next = rest[Math.max(0, tabs.indexOf(tab) - 1)];
  const remove = (): void => useTabs.setState((state) => ({ tabs: state.tabs.filter((each) => !isSame(each, tab)) }));
  if (isCurrent && next) void open(next).then(remove);
  else remove();
}

function Breadcrumb({ view, graph }: { view: FileView; graph?: string }): ReactNode {
  const outline = outlineOf(view, graph);
  const names = outline && graph ? [outline.id, ...graph.slice(outline.id.length).split(".").slice(1)] : [];
  return (
    <nav className="breadcrumb" aria-label="Breadcrumb">
      <span>{view.name}</span>
      {names.map((name, depth) => (
        <Fragment key={depth}>
          <Icon name="collapsed" />
          <button
            type="button"
            onClick={() => void open({ file: view.file, graph: names.slice(0, depth + 1).join(".") })}
          >
            {depth === 0 ? outline?.name : name}
          </button>
        </Fragment>
      ))}
      <small className="clipped">{view.parent ? `Parent class: ${view.parent}` : view.file}</small>
    </nav>
  );
}

export function Tabs({ view }: { view: FileView }): ReactNode {
  const tabs = useTabs((state) => state.tabs);
  const files = useEditor(({ project }) => project?.files);
  const graph = useEditor((state) => state.graph?.id);
  const current = tabOf(view, graph);
  return (
    <>
      <div className="tab-strip" role="tablist" aria-label="Open graphs">
        {tabs.map((tab) => (
          <div key={`${tab.file} ${tab.graph}`} className="tab" role="presentation">
            <button type="button" role="tab" aria-selected={isSame(tab, current)} onClick={() => void open(tab)}>
              <Icon name={tab.icon} />
              {tab.title}
              {tab.graph && tab.file !== view.file && (
                <small>{files?.find(({ file }) => file === tab.file)?.name}</small>
              )}
            </button>
            {tabs.length > 1 && (
              <Tool icon="close" label={`Close ${tab.title}`} onClick={() => close(tab, isSame(tab, current))} />
            )}
          </div>
        ))}
      </div>
      <Breadcrumb view={view} graph={graph} />
    </>
  );
}
