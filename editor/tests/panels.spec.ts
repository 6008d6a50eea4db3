// What surrounds the canvas, by mouse and keyboard against the real server.
import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./fixture";

const ITEM = { struct: "Item", members: [{ name: "Count", type: "int", default: 1 }] };

/** Changes its item and then says "ready", so the value that it holds is no default. */
const BAG = {
  class: "BP_Bag",
  variables: [{ name: "Held", type: "Item" }],
  graphs: [
    {
      events: "EventGraph",
      nodes: [
        { id: "start", node: "Event", target: "BeginPlay", next: { then: "both" } },
        { id: "both", node: "Sequence", next: { then_0: "fill", then_1: "say" } },
        { id: "held", node: "Get", target: "Held" },
        { id: "fill", node: "SetMembers", target: "Item", from: { StructRef: "held" }, values: { Count: 41 } },
        { id: "say", node: "Call", target: "PrintString", values: { InString: "ready" }, next: { then: "wait" } },
        { id: "wait", node: "Call", target: "Delay", values: { Duration: 600 } },
      ],
    },
  ],
};

const PLAIN = {
  class: "BP_Plain",
  variables: [{ name: "Score", type: "int" }],
  graphs: [{ events: "EventGraph", nodes: [] }],
};

type Within = Page | Locator;
const button = (within: Within, name: string): Locator => within.getByRole("button", { name, exact: true });
const region = (page: Page, name: string): Locator => page.getByRole("region", { name, exact: true });
const field = (within: Within, name: string): Locator => within.getByRole("textbox", { name, exact: true });
const row = (page: Page, name: string): Locator => button(region(page, "My Blueprint"), name);
const file = (page: Page, name: string): Locator => button(region(page, "Files"), name);
const node = (page: Page, id: string): Locator => page.locator(`[data-node="${id}"]`);
const select = (page: Page, id: string): Promise<void> => node(page, id).click({ position: { x: 30, y: 8 } });

async function enter(input: Locator, text: string): Promise<void> {
  await input.fill(text);
  await input.press("Enter");
}

async function rename(page: Page, from: string, to: string): Promise<void> {
  await row(page, from).press("F2");
  await enter(field(page, "New name"), to);
}

async function pick(page: Page, picker: string, choice: string): Promise<void> {
  await button(page, picker).click();
  await field(page, "Search").fill(choice);
  await page.getByRole("listbox").getByRole("option", { name: choice, exact: true }).click();
}

test("a struct member renamed during play keeps its value", async ({ page, editor }) => {
  editor.write("Item.bp.json", ITEM);
  editor.write("BP_Bag.bp.json", BAG);
  await editor.start(page);
  await button(page, "Play").click();
  await expect(page.getByRole("log")).toHaveText("ready");
  await file(page, "Item").click();
  const live = region(page, "Live variables");
  await expect(live).toContainText("Count=41");

  await button(page, "Delete Count").click();
  await button(page.getByRole("dialog"), "Cancel").click();
  await enter(field(page, "Name of Count"), "Amount");
  await expect(page.getByRole("dialog")).toContainText("1 live value");
  await button(page.getByRole("dialog"), "Apply").click();
  await expect(live).toContainText("Amount=41");
  await expect(page.getByRole("log")).toHaveText("ready");

  await button(page, "Stop").click();
  await expect(live).toBeHidden();
});

test("a pause shows the stack, what is pending and what waits", async ({ page, editor }) => {
  editor.write("Item.bp.json", ITEM);
  editor.write("BP_Bag.bp.json", BAG);
  await editor.start(page);
  await select(page, "fill");
  await region(page, "Details").getByRole("checkbox", { name: "Breakpoint" }).click();
  await expect(region(page, "Details").getByRole("checkbox", { name: "Count" })).toBeChecked();
  await expect(button(page, "Undo"), "looking at a node is no edit").toBeDisabled();
  await button(page, "Play").click();
  await expect(region(page, "Call stack")).toContainText(/Set members.*Sequence.*pending/i);
  await expect(region(page, "Locals and variables")).toContainText("Count=1");
  await page.keyboard.press("F10");
  await expect(region(page, "Locals and variables")).toContainText("Count=41");
  await page.keyboard.press("Control+Shift+F9");
  await expect(region(page, "Breakpoints").getByRole("checkbox")).toHaveCount(0);
  await button(page, "Resume").click();
  await expect(region(page, "Waiting")).toContainText("Delay");
});

test("two tabs stay in step, and unsaved edits survive a reload", async ({ page, context, editor }) => {
  editor.write("BP_Plain.bp.json", PLAIN);
  await editor.start(page);
  const other = await context.newPage();
  await other.goto(editor.address);
  await expect(row(other, "Score")).toBeVisible();
  await rename(page, "Score", "Points");
  await expect(row(other, "Points")).toBeVisible();

  await page.reload();
  await expect(row(page, "Points")).toBeVisible();
  await expect(page.getByTitle("Unsaved")).toBeVisible();
  expect(editor.read("BP_Plain.bp.json")).not.toContain("Points");
  await button(other, "Undo").click();
  await expect(row(page, "Score")).toBeVisible();

  await editor.stop();
  await expect(page.getByRole("status", { name: "Disconnected" })).toContainText("cyano edit");
});

test("a file that changes on disk under unsaved edits raises a question", async ({ page, editor }) => {
  const writeWith = (name: string): void =>
    editor.write("BP_Plain.bp.json", { ...PLAIN, variables: [{ name, type: "int" }] });
  writeWith("Score");
  await editor.start(page);
  await rename(page, "Score", "Mine");
  await expect(row(page, "Mine")).toBeVisible();
  writeWith("Theirs");
  await button(page, "Take the disk's").click();
  await rename(page, "Theirs", "Kept");
  await expect(row(page, "Kept")).toBeVisible();
  writeWith("Overwritten");
  await button(page, "Keep mine").click();
  await button(page, "Save").click();
  await expect.poll(() => editor.read("BP_Plain.bp.json")).toContain("Kept");
});

test("names, comments and output that hold HTML are shown as text", async ({ page, editor }) => {
  const html = "<img src=x><b>bold</b>";
  const nodes = [
    { id: "start", node: "Event", target: "BeginPlay", next: { then: "say" } },
    { id: "say", node: "Call", target: "PrintString", values: { InString: html }, comment: html },
  ];
  editor.write("BP_Plain.bp.json", { ...PLAIN, graphs: [{ events: "EventGraph", nodes }] });
  await editor.start(page);
  await rename(page, "Score", html);
  await expect(row(page, html)).toContainText(html);
  await button(page, "Play").click();
  await expect(page.getByRole("log")).toHaveText(html);
  await page.keyboard.press("Control+f");
  await page.getByRole("searchbox", { name: "Find text" }).fill("<b>bold");
  await page
    .getByRole("tabpanel")
    .getByRole("button", { name: /Print String/ })
    .first()
    .click();
  await expect(field(region(page, "Details"), "Comment")).toHaveValue(html);
  await expect(region(page, "Graph")).toContainText(html);
  await expect(page.locator("img")).toHaveCount(0);
});

test("a class is declared from an empty folder", async ({ page, editor }) => {
  await editor.start(page);
  await expect(page.getByRole("group", { name: "Examples" })).toContainText("Door");
  await button(page, "New Blueprint").click();
  await enter(field(page, "Name"), "BP_New");

  await button(page, "Add variable").click();
  await enter(field(page, "New name"), "Words");
  await pick(page, "Type of Words", "string");
  await expect(row(page, "Words")).toContainText("string");
  await page.getByRole("combobox", { name: "Container of Words" }).selectOption("Array");
  await expect(row(page, "Words")).toContainText("Array<string>");
  await enter(field(page, "Default of Words"), '("a","b")');

  await button(page, "Add function").click();
  await enter(field(page, "New name"), "EventGraph");
  await expect(page.getByRole("alert")).toContainText("EventGraph");
  await enter(field(region(page, "Details"), "Name"), "Greet");
  await expect(page.getByRole("alert")).toBeHidden({ timeout: 4000 }); // Sooner than it would fade
  await button(page, "Add input").click();
  await enter(page.getByRole("textbox", { name: /^Name of/ }), "Whom");
  await page.getByRole("tab", { name: "EventGraph" }).click();
  await expect(page.getByRole("navigation", { name: "Breadcrumb" })).toContainText("EventGraph");
  await row(page, "Greet").dragTo(region(page, "Graph"), { targetPosition: { x: 60, y: 60 } });
  await expect(region(page, "Graph").getByRole("group", { name: "Greet" })).toContainText("Whom");

  await page.keyboard.press("Control+s");
  await expect(page.getByTitle("Unsaved")).toBeHidden();
  expect(JSON.parse(editor.read("BP_New.bp.json"))).toMatchObject({
    variables: [{ name: "Words", type: "Array<string>", default: '("a","b")' }],
    graphs: [{ events: "EventGraph" }, { function: "Greet", inputs: [{ name: "Whom" }] }],
  });
});

test("a Timeline's keys are dragged, added and deleted", async ({ page, editor }) => {
  editor.copy("examples/animation");
  await editor.start(page);
  await select(page, "swing");
  await button(page, "Edit timeline").click();
  const track = page.getByRole("group", { name: "Track Angle" });
  const keys = track.getByRole("button", { name: /^Key/ });
  const curve = track.getByRole("group", { name: "Curve of Angle" });
  const { width } = (await curve.locator("rect").boundingBox())!;
  await keys.nth(1).dragTo(curve.locator("rect"), { targetPosition: { x: width / 4, y: 60 } });
  await expect(field(track, "Time")).toHaveValue("0.25");
  await track.getByRole("combobox", { name: "Interpolation" }).selectOption("Cubic");
  await expect(field(track, "Leave")).toBeVisible();
  await curve.locator("rect").dblclick({ position: { x: width * 0.75, y: 100 } });
  await expect(keys).toHaveCount(4);
  await keys.first().press("Delete");
  await expect(keys).toHaveCount(3);
  await button(page, "Save").click();
  await expect.poll(() => editor.read("BP_Swing.bp.json")).toMatch(/Angle": "\(\(Time=0.25,[^)]*Cubic.*Time=0.75/);
});

test("a dropped file is imported, and its diagnostic leads to the node", async ({ page, editor }) => {
  editor.write("BP_Plain.bp.json", PLAIN);
  await editor.start(page);
  await expect(row(page, "Score")).toBeVisible();
  const nodes = [
    { id: "start", node: "Event", target: "BeginPlay", next: { then: "lost" } },
    { id: "lost", node: "Set", target: "Nowhere", comment: "héllo" },
  ];
  const text = JSON.stringify({ cyanotype: 1, class: "BP_Dropped", graphs: [{ events: "EventGraph", nodes }] });
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([content], "BP_Dropped.bp.json"));
    return transfer;
  }, text);
  await region(page, "Graph").dispatchEvent("drop", { dataTransfer });
  await expect(file(page, "BP_Dropped")).toHaveAttribute("aria-current", "true");
  await file(page, "BP_Plain").click();
  await page.keyboard.press("F7");
  await page
    .getByRole("tabpanel")
    .getByRole("button", { name: /Nowhere/ })
    .first()
    .click();
  await expect(field(region(page, "Details"), "Comment")).toHaveValue("héllo");
});
