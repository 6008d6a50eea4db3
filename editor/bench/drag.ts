// What one frame of dragging a node costs in a graph of 200 nodes and in one of 2,000.
// Both are open on the real server at once, and take turns. The figures are medians of the main thread's CPU time.
import type { Browser, CDPSession, Page } from "@playwright/test";
import { rmSync } from "node:fs";
import { Editor, expect, test } from "../tests/fixture";

const SIZES = [200, 2000];
const ROUNDS = 5;
const FRAMES = 24;
const ALLOWED_RATIO = 2;

interface Subject {
  editor: Editor;
  page: Page;
  devtools: CDPSession;
}

/** In milliseconds a frame. `all` adds hit testing, painting and the rest to script, style and layout. */
interface Cost {
  work: number;
  all: number;
}

/** Rows of Print String nodes, each fed by a conversion, in a block about as wide as the window is. */
function blueprint(size: number): object {
  const columns = Math.round(Math.sqrt(size / 2));
  const nodes = [];
  const layout: Record<string, number[]> = {};
  for (let i = 0; i < size / 2; i++) {
    const [x, y] = [(i % columns) * 448, Math.floor(i / columns) * 288];
    const next = (i + 1) % columns && i + 1 < size / 2 ? { then: `print${i + 1}` } : {};
    nodes.push({ id: `text${i}`, node: "Call", target: "Conv_IntToString", values: { InInt: i } });
    nodes.push({ id: `print${i}`, node: "Call", target: "PrintString", from: { InString: `text${i}` }, next });
    layout[`text${i}`] = [x, y + 80];
    layout[`print${i}`] = [x + 176, y];
  }
  return { class: "BP_Drag", graphs: [{ events: "EventGraph", nodes }], layout: { EventGraph: layout } };
}

async function openGraph(browser: Browser, size: number): Promise<Subject> {
  const [editor, page] = [new Editor(), await browser.newPage()];
  editor.write("BP_Drag.bp.json", blueprint(size));
  await editor.start(page);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  return { editor, page, devtools };
}

async function spent({ devtools }: Subject): Promise<Cost> {
  const { metrics } = await devtools.send("Performance.getMetrics");
  const read = (name: string): number => metrics.find((metric) => metric.name === name)!.value * 1000;
  return {
    work: read("ScriptDuration") + read("RecalcStyleDuration") + read("LayoutDuration"),
    all: read("TaskDuration"),
  };
}

function nextFrame(page: Page): Promise<unknown> {
  return page.evaluate(() => new Promise(requestAnimationFrame));
}

/** Drags a node in the middle of the graph and gives up, so that every round starts alike. */
async function drag(subject: Subject, id: string): Promise<Cost> {
  const { page } = subject;
  const node = page.locator(`[data-node="${id}"]`);
  const box = (await node.boundingBox())!;
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 16];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 20, y + 20, { steps: 4 });
  await nextFrame(page);
  const before = await spent(subject);
  for (let frame = 0; frame < FRAMES; frame++) {
    // Each step is more than the grid that nodes snap to.
    await page.mouse.move(x + 20 * (2 + (frame % 8)), y + 20 * (1 + (frame % 5)));
    await nextFrame(page);
  }
  const after = await spent(subject);
  expect((await node.boundingBox())!.x).toBeGreaterThan(box.x + 100);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  return { work: (after.work - before.work) / FRAMES, all: (after.all - before.all) / FRAMES };
}

function middleNode(size: number): string {
  const columns = Math.round(Math.sqrt(size / 2));
  return `print${Math.floor(columns / 2) * (columns + 1)}`;
}

function median(values: number[]): number {
  return values.sort((a, b) => a - b)[values.length >> 1];
}

/** Prints the costs, and gives the worse ratio. */
async function compare(view: string, subjects: Subject[]): Promise<number> {
  const costs: Cost[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++)
    for (const [i, subject] of subjects.entries()) costs[i].push(await drag(subject, middleNode(SIZES[i])));
  const drawn = await Promise.all(subjects.map(({ page }) => page.locator("[data-node]").count()));
  console.log(`${view}, with ${drawn.join(" and ")} of ${SIZES.join(" and ")} nodes in the page`);
  const report = (label: string, part: keyof Cost): number => {
    const [small, large] = costs.map((rounds) => median(rounds.map((cost) => cost[part])));
    console.log(
      `  ${label}: ${small.toFixed(2)} and ${large.toFixed(2)} ms a frame, ratio ${(large / small).toFixed(2)}`,
    );
    return large / small;
  };
  return Math.max(report("script, style and layout", "work"), report("the whole main thread", "all"));
}

async function zoom({ page }: Subject, wheel: number, shown: string): Promise<void> {
  await page.getByRole("region", { name: "Graph", exact: true }).hover();
  await page.mouse.wheel(0, wheel);
  await expect(page.getByText(`Zoom ${shown}`)).toBeVisible();
}

test("dragging a node costs about the same in a graph ten times the size", async ({ browser }) => {
  const subjects: Subject[] = [];
  try {
    for (const size of SIZES) subjects.push(await openGraph(browser, size));
    for (const subject of subjects) await zoom(subject, 5000, "10%");
    const far = await compare("Zoomed out to 10%", subjects);
    for (const subject of subjects) {
      await subject.page.keyboard.press("Home");
      await zoom(subject, 0, "1:1");
    }
    const near = await compare("At 1:1", subjects);
    expect(Math.max(near, far)).toBeLessThanOrEqual(ALLOWED_RATIO);
  } finally {
    for (const { editor } of subjects) {
      await editor.stop();
      rmSync(editor.folder, { recursive: true });
    }
  }
});
