import js from "@eslint/js";
import imports from "eslint-plugin-import";
import globals from "globals";

// The browser's globals with everyday names, which would hide a missing import.
const HIDING = ["close", "event", "length", "name", "open", "parent", "status", "top"];

export default [
  {
    files: ["grader/**/*.js"],
    languageOptions: { globals: globals.browser },
    plugins: { import: imports },
    rules: {
      ...js.configs.recommended.rules,
      "no-restricted-globals": ["error", ...HIDING],
      "import/named": "error",
      "import/no-unresolved": "error",
      // web/bundle.py joins the modules, and knows only plain named imports and exported declarations.
      "no-restricted-syntax": [
        "error",
        "ImportDefaultSpecifier",
        "ImportNamespaceSpecifier",
        "ExportDefaultDeclaration",
        "ExportSpecifier",
      ],
    },
  },
];
