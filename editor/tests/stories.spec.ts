// Whole pieces of work, from an empty folder to a running program, by mouse and keyboard alone.
import type { Locator, Page } from "@playwright/test";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { CYANO, expect, ROOT, test } from "./fixture";
import { canvas, corner, drag, moveTo, titled } from "./gestures";

const DOOR = readFileSync(resolve(ROOT, "examples/door.t3d"), "utf8");

const button = (page: Page, name: string): Locator => page.getByRole("button", { name, exact: true });
const printed = (page: Page): Locator => page.getByRole("log").locator("> div");
const outputs = (node: Locator): Locator => node.locator('[data-pin^="out:"]');

async function createBlueprint(page: Page, name: string): Promise<void> {
  await button(page, "New Blueprint").click();
  await page.getByRole("dialog").getByLabel("Name").pressSequentially(`${name}\n`);
  await expect(titled(page, "Event BeginPlay")).toBeVisible();
}

/** Drags a wire into empty space, and gives the node that the search puts there. */
async function dragOut(page: Page, from: Locator, dy: number, search: string, title: string): Promise<Locator> {
  const count = await titled(page, title).count();
  await drag(page, from, await corner(from, 130, dy));
  await expect(page.getByLabel("Search nodes")).toBeFocused();
  await page.keyboard.type(`${search}\n`);
  await expect(titled(page, title)).toHaveCount(count + 1);
  const added = titled(page, title).and(page.locator("[aria-current=true]"));
  return page.locator(`[data-node="${await added.getAttribute("data-node")}"]`);
}

test("a Sequence is built from nothing, run, stopped at a breakpoint and stepped", async ({ page, editor }) => {
  await editor.start(page);
  await createBlueprint(page, "BP_Steps");
  await drag(page, await corner(canvas(page), 900, 40), await corner(canvas(page), 560, 40), "right");
  const begin = titled(page, "Event BeginPlay").locator('[data-pin="out:then"]');
  const sequence = await dragOut(page, begin, 0, "sequence", "Sequence");
  await sequence.getByRole("button", { name: "Add pin" }).click();
  await expect(outputs(sequence)).toHaveCount(3);
  const words = ["one", "two", "three"];
  const prints: Locator[] = [];
  for (const [index, word] of words.entries()) {
    const print = await dragOut(page, outputs(sequence).nth(index), (index - 1) * 120, "print", "Print String");
    await print.getByLabel("In String").fill(word);
    await page.keyboard.press("Enter");
    prints.push(print);
  }
  await button(page, "Play").click();
  await expect(printed(page)).toHaveText(words);
  await button(page, "Stop").click();

  await prints[1].click({ position: { x: 60, y: 10 } });
  await page.keyboard.press("F9");
  await button(page, "Play").click();
  const top = page.getByRole("region", { name: "Call stack" }).getByRole("button").first();
  await expect(top).toContainText("Print String");
  await page.keyboard.press("F10");
  await expect(top).toContainText("Sequence");
  await page.getByRole("tab", { name: "Output" }).click();
  await expect(printed(page)).toHaveText(["one", "two"]);
  await button(page, "Resume").click();
  await expect(printed(page)).toHaveText(words);

  await page.keyboard.press("Control+s");
  await expect(page.getByTitle("Unsaved")).toHaveCount(0);
  expect(execFileSync(CYANO, ["run", editor.folder, "--seconds", "1"], { encoding: "utf8" })).toBe("one\ntwo\nthree\n");
});

test("Unreal's text is pasted and run", async ({ page, editor }) => {
  await editor.start(page);
  await createBlueprint(page, "BP_Door");
  await page.evaluate((text) => navigator.clipboard.writeText(text), DOOR);
  await moveTo(page, await corner(canvas(page), 60, 60));
  await page.mouse.down();
  await page.mouse.up();
  await page.keyboard.press("Control+v");
  await expect(titled(page, "Sequence")).toBeAttached();
  await button(page, "Play").click();
  await expect(printed(page)).toHaveText(["The door starts to open", "Its hinges creak", "The door is open"]);
});

for (const [name, path] of [
  ["door.t3d", "examples/door.t3d"],
  ["BP_Swing.bp.json", "examples/animation/BP_Swing.bp.json"],
]) {
  test(`undoing everything gives back the bytes of ${name}`, async ({ page, editor }) => {
    const original = readFileSync(resolve(ROOT, path), "utf8").replaceAll("\n", "\r\n");
    editor.write(name, original);
    await editor.start(page);
    const [event, print] = [titled(page, /^Event/).first(), titled(page, "Print String")];
    await drag(page, await corner(event, 40, 8), await corner(event, 40, -56));
    await page.keyboard.press("c");
    await page.keyboard.press("Escape");
    const prints = await print.count();
    await print.first().click({ position: { x: 40, y: 6 } });
    await page.keyboard.press("Delete");
    await expect(print).toHaveCount(prints - 1);
    await button(page, "Save").click();
    await expect.poll(() => editor.read(name)).not.toBe(original);

    await expect(async () => {
      await page.keyboard.press("Control+z");
      await expect(button(page, "Undo")).toBeDisabled({ timeout: 200 });
    }).toPass();
    await button(page, "Save").click();
    await expect.poll(() => editor.read(name)).toBe(original);
  });
}

test("the editor attaches to the demo game, and pauses it", async ({ page, editor }) => {
  editor.copy("examples/arcade");
  const game = [resolve(CYANO, "../examples/arcade/arcade"), editor.folder, join(editor.folder, "arcade.save")];
  await editor.start(page, ["env", "SDL_VIDEODRIVER=dummy", ...game]);
  await expect(page.getByText(/Attached, running/)).toBeVisible();
  await button(page, "Pause").click();
  await expect(page.getByRole("region", { name: "Call stack" }).getByRole("button").first()).toBeVisible();
  await button(page, "Resume").click();
  await expect(page.getByText(/Attached, running/)).toBeVisible();
});

test("a merge's conflict is settled with a click", async ({ page, editor }) => {
  for (const side of ["base", "ours", "theirs"]) {
    const start = { id: "start", node: "Event", target: "BeginPlay", next: { then: "say" } };
    const say = { id: "say", node: "Call", target: "PrintString", values: { InString: `from ${side}` } };
    editor.write(side, { class: "BP_Both", graphs: [{ events: "EventGraph", nodes: [start, say] }] });
  }
  const merge = spawnSync(CYANO, ["merge", "base", "ours", "theirs", "-o", "BP_Both.bp.json"], { cwd: editor.folder });
  expect(merge.status).toBe(1);
  await editor.start(page);
  await page.getByRole("button", { name: /Keep theirs.*from theirs/ }).click();
  await expect(page.getByRole("region", { name: "Merge conflicts" })).toBeHidden();
  await button(page, "Play").click();
  await expect(printed(page)).toHaveText(["from theirs"]);
  await button(page, "Save").click();
  await expect.poll(() => editor.read("BP_Both.bp.json")).not.toContain("from ours");
});
