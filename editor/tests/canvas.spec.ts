// The canvas's gestures, by mouse and keyboard.
import type { Locator, Page } from "@playwright/test";
import { type Editor, expect, test } from "./fixture";
import { canvas, corner, drag, moveTo, pointOf, titled, type Point } from "./gestures";

const HOSTILE = "<img src=x onerror=alert(1)>";

async function start(page: Page, editor: Editor): Promise<void> {
  const nodes = [
    { id: "start", node: "Event", target: "BeginPlay", next: { then: "say" } },
    { id: "say", node: "Call", target: "PrintString", comment: HOSTILE },
    { id: "branch", node: "Branch" },
    { id: "count", node: "Get", target: "Count" },
  ];
  editor.write("BP_Test.bp.json", {
    class: "BP_Test",
    variables: [{ name: "Count", type: "int", default: 7 }],
    graphs: [{ events: "EventGraph", nodes }],
    layout: { EventGraph: { start: [0, 0], say: [352, 0], branch: [352, 288], count: [0, 160] } },
  });
  await editor.start(page);
  await expect(node(page, "say")).toBeVisible();
}

const node = (page: Page, id: string): Locator => page.locator(`[data-node="${id}"]`);
const pin = (page: Page, id: string, tag: string): Locator => node(page, id).locator(`[data-pin="${tag}"]`);
const wire = (page: Page, from: string, to: string): Locator => page.locator(`[data-wire="${from} → ${to}"]`);
const selected = (page: Page): Locator => page.locator("[data-node][aria-current=true]");

async function holding(page: Page, key: string, action: () => Promise<void>): Promise<void> {
  await page.keyboard.down(key);
  await action();
  await page.keyboard.up(key);
}

async function choose(page: Page, on: Locator, name: string): Promise<void> {
  await on.click({ button: "right", position: { x: 12, y: 8 } });
  await page.getByRole("menuitem", { name, exact: true }).click();
}

test("wires are refused with a reason, converted, moved, rerouted and broken", async ({ page, editor }) => {
  await start(page, editor);
  await moveTo(page, pin(page, "count", "out:value"));
  await page.mouse.down();
  await moveTo(page, pin(page, "say", "in:execute"));
  await expect(page.getByRole("tooltip")).toHaveText(/✕.+/);
  await moveTo(page, pin(page, "say", "in:InString"));
  await expect(page.getByRole("tooltip")).toContainText("✓");
  await page.mouse.up();
  await expect(page.locator("[data-node]")).toHaveCount(5);
  await expect(page.locator("[data-wire]")).toHaveCount(3);

  await holding(page, "Control", () => drag(page, pin(page, "say", "in:execute"), pin(page, "branch", "in:execute")));
  await expect(wire(page, "start.then", "branch.execute")).toBeAttached();
  await pin(page, "branch", "in:execute").click({ modifiers: ["Alt"] });
  await expect(page.locator("[data-wire]")).toHaveCount(2);

  await drag(page, pin(page, "say", "in:execute"), pin(page, "start", "out:then"));
  await expect(wire(page, "start.then", "say.execute")).toBeAttached();
  const { x, y } = await pointOf(wire(page, "start.then", "say.execute"));
  await page.mouse.dblclick(x, y);
  await expect(titled(page, /Reroute/)).toBeVisible();
  await expect(page.locator("[data-wire]")).toHaveCount(4);
});

test("nodes come from the menu, held keys and the clipboard", async ({ page, editor }) => {
  await start(page, editor);
  await drag(page, pin(page, "branch", "out:then"), await corner(node(page, "branch"), 260, 0));
  await expect(page.getByLabel("Search nodes")).toBeFocused();
  await page.keyboard.type("sequence\n");
  await expect(page.locator('[data-wire^="branch.then"]')).toBeAttached();
  await titled(page, "Sequence").getByRole("button", { name: "Add pin" }).click();
  await expect(titled(page, "Sequence").locator('[data-pin^="out:"]')).toHaveCount(3);
  await choose(page, titled(page, "Sequence").locator('[data-pin^="out:"]').first(), "Remove Pin");
  await expect(titled(page, "Sequence").locator('[data-pin^="out:"]')).toHaveCount(2);

  const empty = await corner(node(page, "count"), 0, 128);
  for (const key of "bsdfgmno") {
    await holding(page, key, () => page.mouse.click(empty.x, empty.y));
    await expect(page.locator("[data-node]")).toHaveCount(6);
    await expect(selected(page)).toHaveCount(1);
    await page.keyboard.press("Delete");
    await expect(page.locator("[data-node]")).toHaveCount(5);
  }

  await node(page, "branch").click({ position: { x: 40, y: 10 } });
  await page.keyboard.press("Control+x");
  await expect(titled(page, "Branch")).toHaveCount(0);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("K2Node_IfThenElse");
  await moveTo(page, empty);
  await page.keyboard.press("Control+v");
  await expect(selected(page)).toHaveAccessibleName("Branch");
  expect(await corner(selected(page))).toEqual(empty);
  await page.keyboard.press("Control+d");
  await expect(titled(page, "Branch")).toHaveCount(2);
});

test("nodes are selected, moved, aligned and carried by a comment", async ({ page, editor }) => {
  await start(page, editor);
  const origin = await corner(node(page, "start"));
  const at = (x: number, y: number): Point => ({ x: origin.x + x, y: origin.y + y });
  await drag(page, at(-30, -30), at(60, 180));
  await expect(selected(page)).toHaveCount(2);
  await drag(page, at(40, 10), at(40 + 35, 10 + 30));
  await expect.poll(() => corner(node(page, "count"))).toEqual(at(32, 192));
  await node(page, "start").click({ position: { x: 40, y: 10 }, modifiers: ["Control"] });
  await page.keyboard.press("ArrowRight");
  await expect.poll(() => corner(node(page, "count"))).toEqual(at(48, 192));
  await node(page, "start").click({ position: { x: 40, y: 10 }, modifiers: ["Shift"] });
  await page.keyboard.press("Shift+A");
  await expect.poll(() => corner(node(page, "count"))).toEqual(at(32, 192));

  await page.keyboard.press("c");
  await expect(canvas(page).getByRole("textbox", { name: "Comment" })).toBeFocused();
  await page.keyboard.type("Setup\n");
  const comment = titled(page, "Setup");
  await drag(page, await corner(comment, 60, 16), await corner(comment, 60, 16 + 64));
  const moved = await corner(node(page, "count"));
  expect(Math.abs(moved.y - at(32, 256).y)).toBeLessThanOrEqual(8);
  const { width, height } = (await comment.boundingBox())!;
  await drag(page, await corner(comment, width, height), await corner(comment, width, height + 64));
  await expect.poll(async () => (await comment.boundingBox())!.height).toBeGreaterThan(height + 48);

  await drag(page, at(-60, -60), at(-10, -40), "right");
  await expect.poll(() => corner(node(page, "say"))).toEqual(at(352 + 50, 20));
  await expect(page.getByLabel("Search nodes")).toBeHidden();
  await page.keyboard.press("Control+s");
  await expect
    .poll(() => JSON.parse(editor.read("BP_Test.bp.json")).layout.EventGraph.count[1])
    .toBe(moved.y - origin.y);
});

test("literals commit or revert, and collapsed nodes open", async ({ page, editor }) => {
  await start(page, editor);
  await expect(node(page, "say").getByText(HOSTILE)).toBeVisible();
  const text = node(page, "say").getByLabel("In String");
  await text.fill("kept");
  await text.press("Enter");
  await text.fill("dropped");
  await text.press("Escape");
  await expect(text).toHaveValue("kept");
  await node(page, "branch").getByLabel("Condition").click();
  await expect(node(page, "branch").getByLabel("Condition")).not.toBeChecked();

  await node(page, "say").getByRole("button", { name: "Advanced pins" }).click();
  await expect(node(page, "say").getByLabel("Duration")).toBeVisible();

  await choose(page, node(page, "say"), "Collapse Nodes");
  await expect(node(page, "say")).toBeHidden();
  const before = await corner(node(page, "start"));
  await selected(page).dblclick({ position: { x: 40, y: 10 } });
  await expect(canvas(page).getByLabel("In String")).toHaveValue("kept");
  await page.keyboard.press("PageUp");
  await expect(node(page, "start")).toBeVisible();
  expect(await corner(node(page, "start"))).toEqual(before);
});

test("a dragged variable asks, obeys Ctrl and Alt, and fits the pin that it lands on", async ({ page, editor }) => {
  await start(page, editor);
  const variable = page.locator("[draggable=true]", { hasText: "Count" });
  const origin = await corner(node(page, "count"));
  const below = (dy: number): Point => ({ x: origin.x, y: origin.y + dy });
  await drag(page, variable, below(64));
  await page.getByRole("menuitem", { name: "Get Count" }).click();
  await expect(titled(page, "Get Count")).toHaveCount(2);
  await holding(page, "Control", () => drag(page, variable, below(128)));
  await expect(titled(page, "Get Count")).toHaveCount(3);
  await holding(page, "Alt", () => drag(page, variable, below(192)));
  await expect(titled(page, /^Set/i)).toHaveCount(1);
  await drag(page, variable, pin(page, "say", "out:then"));
  await expect(page.locator('[data-wire^="say.then"]')).toBeAttached();
});

test("a paused program shows its place, its path and its values", async ({ page, editor }) => {
  await start(page, editor);
  await choose(page, pin(page, "count", "out:value"), "Watch Value");
  await node(page, "say").click({ position: { x: 40, y: 10 } });
  await page.keyboard.press("F9");
  await expect(node(page, "say").getByRole("img", { name: "Breakpoint" })).toBeVisible();
  const pulse = page.locator('[data-pulse="start.then"]').waitFor({ state: "attached" });
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await pulse;
  await expect(node(page, "say").getByRole("img", { name: "Paused here" })).toBeVisible();
  await expect(node(page, "count").getByRole("status")).toHaveText("7");
  await pin(page, "count", "out:value").hover();
  await expect(page.getByRole("tooltip")).toContainText("= 7");
});
