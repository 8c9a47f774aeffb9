import { jsonSchema } from "@animgraph/runtime/authoring";
import type { Command } from "commander";

export function addSchema(program: Command): void {
  program
    .command("schema")
    .description("Print the JSON Schema of a graph file, for a text editor's completion")
    .action(() => console.log(JSON.stringify(jsonSchema(), null, 2)));
}
