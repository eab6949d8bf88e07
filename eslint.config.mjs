import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["dist/", "packages/", "target/"] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
  // Tests run in Node, and pass functions to the browser.
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
