// Finding things on the canvas, and moving the mouse between them.
import type { Locator, Page } from "@playwright/test";

export type Point = { x: number; y: number };

export const canvas = (page: Page): Locator => page.getByRole("region", { name: "Graph", exact: true });

export const titled = (page: Page, name: string | RegExp): Locator => canvas(page).getByRole("group", { name });

export async function corner(element: Locator, dx = 0, dy = 0): Promise<Point> {
  const { x, y } = (await element.boundingBox())!;
  return { x: x + dx, y: y + dy };
}

export async function pointOf(place: Locator | Point): Promise<Point> {
  if ("x" in place) return place;
  const { x, y, width, height } = (await place.boundingBox())!;
  return { x: x + width / 2, y: y + height / 2 };
}

export async function moveTo(page: Page, place: Locator | Point): Promise<void> {
  const { x, y } = await pointOf(place);
  await page.mouse.move(x, y, { steps: 2 });
}

export async function drag(
  page: Page,
  from: Locator | Point,
  to: Locator | Point,
  button: "left" | "right" = "left",
): Promise<void> {
  await moveTo(page, from);
  await page.mouse.down({ button });
  await moveTo(page, to);
  await page.mouse.up({ button });
}
