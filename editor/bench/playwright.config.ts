import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

export default defineConfig(tests, { testDir: ".", testMatch: "drag.ts", workers: 1, timeout: 600_000 });
