// Runs the real `cyano edit` on a folder of the test's own, and opens its page.
// CYANO names the command, from the project's root.
import { test as base, expect, type Page } from "@playwright/test";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { createInterface } from "node:readline";

export const ROOT = resolve(import.meta.dirname, "../..");
export const CYANO = resolve(ROOT, process.env.CYANO ?? "build/cyano");

export class Editor {
  readonly folder = mkdtempSync(join(tmpdir(), "cyano-"));
  address = "";
  private server?: ChildProcess;

  /** An object is written as a .bp.json document. */
  write(name: string, content: string | object): void {
    const text = typeof content === "string" ? content : JSON.stringify({ cyanotype: 1, ...content }, null, 1);
    writeFileSync(join(this.folder, name), text);
  }

  read(name: string): string {
    return readFileSync(join(this.folder, name), "utf8");
  }

  /** Copies a file of the project, or all that is in one of its folders. */
  copy(path: string): void {
    const to = basename(path).includes(".") ? join(this.folder, basename(path)) : this.folder;
    cpSync(resolve(ROOT, path), to, { recursive: true });
  }

  async start(page: Page, command = [CYANO, "edit", this.folder, "--port", "0", "--no-open"]): Promise<void> {
    this.server = spawn(command[0], command.slice(1), { stdio: ["ignore", "pipe", "inherit"] });
    for await (const line of createInterface(this.server.stdout!)) {
      this.address = /http:\S+/.exec(line)![0];
      break;
    }
    await page.goto(this.address);
  }

  /** Gives the exit code. */
  async stop(signal: NodeJS.Signals = "SIGINT"): Promise<number | null> {
    const server = this.server;
    this.server = undefined;
    if (!server) return 0;
    if (server.exitCode === null && server.kill(signal)) await once(server, "exit");
    return server.exitCode;
  }
}

export const test = base.extend<{ editor: Editor }>({
  editor: async ({ page }, use) => {
    const editor = new Editor();
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()));
    await use(editor);
    const exitCode = await editor.stop();
    rmSync(editor.folder, { recursive: true });
    expect({ errors, exitCode }).toEqual({ errors: [], exitCode: 0 });
  },
});

export { expect };
