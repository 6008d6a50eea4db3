import { defineConfig } from "vite";

// The binary embeds the page's three files by name.
export default defineConfig({
  build: {
    chunkSizeWarningLimit: 1000,
    modulePreload: false,
    rolldownOptions: {
      checks: { moduleLevelDirective: false },
      output: { entryFileNames: "editor.js", assetFileNames: "editor[extname]" },
    },
  },
});
