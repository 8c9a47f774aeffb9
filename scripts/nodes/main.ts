import { writeFileSync } from "node:fs";
import { catalog } from "@animgraph/runtime/authoring";
import { controllers } from "@animgraph/runtime/controllers";
import { writePage } from "./write-page.ts";
import { writeTypes } from "./write-types.ts";

writeFileSync("docs/nodes.md", writePage([...catalog.values()]));
writeFileSync("runtime/src/format/built-in-nodes.ts", writeTypes([...catalog.values()]));

writeFileSync(
  "runtime/src/format/controller-types.ts",
  `// Written by \`npm run docs:nodes\` from nodes/lists/, so that the core knows them without their code.
export const controllerTypes: readonly unknown[] = [
${controllers.map(({ type }) => `  "${type}",\n`).join("")}];
`,
);
