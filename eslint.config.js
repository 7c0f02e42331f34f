import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".libtorch/", ".tools/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error", "no-implied-eval": "error" },
  },
];
