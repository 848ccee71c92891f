import { fileURLToPath } from "node:url";
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"];

export default defineConfig(js.configs.recommended, typescript.configs.strictTypeChecked, {
  languageOptions: {
    parserOptions: {
      project: ["page.tsconfig.json", "tsconfig.json"],
      tsconfigRootDir: fileURLToPath(new URL(".", import.meta.url)),
    },
  },
  rules: {
    // The type checker knows the globals.
    "no-undef": "off",
    "no-restricted-properties": [
      "error",
      ...markup.map((property) => ({ property, message: "Names must stay text." })),
    ],
    "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
    "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    "@typescript-eslint/no-floating-promises": [
      "error",
      { allowForKnownSafeCalls: [{ from: "package", package: "node:test", name: "test" }] },
    ],
  },
});
