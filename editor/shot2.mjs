import { chromium } from "@playwright/test";
import { spawn } from "node:child_process";
const [d, name, node] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
const page = await browser.newPage({ viewport: { width: 1700, height: 960 } });
page.on("pageerror", (e) => console.log("ERR", e.message));
const s = spawn("../build/cyano", ["edit", d, "--no-open"]);
const url = await new Promise((r) => s.stdout.once("data", (b) => r(/http\S+/.exec(b)[0])));
await page.goto(url); await page.getByText(name,{exact:true}).first().click(); await page.waitForTimeout(1500);
await page.mouse.move(660,640); for(let i=0;i<+process.argv[5];i++){await page.mouse.wheel(0,-100); await page.waitForTimeout(200);}
if (node) { await page.locator(`[data-node="${node}"]`).click({position:{x:30,y:6}}); await page.keyboard.press("F9"); await page.getByRole("button",{name:"Play",exact:true}).click(); await page.waitForTimeout(3500);}
await page.mouse.move(0,0); await page.screenshot({ path: `/tmp/shots/main.png` }); s.kill();
await browser.close();
