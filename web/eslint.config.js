// `./dev test` runs this from the repository's root, so paths start there.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "max-len": ["error", { code: 120 }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["tests/**", "benches/**"], languageOptions: { globals: globals.node } },
  { files: ["editors/**"], languageOptions: { sourceType: "commonjs" } },
];
