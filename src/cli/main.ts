import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { addAdd } from "./add.ts";
import { addClips } from "./clips.ts";
import { addEdit } from "./edit/command.ts";
import { addEval } from "./eval.ts";
import { Failure } from "./failure.ts";
import { addImport } from "./import.ts";
import { addInit } from "./init.ts";
import { addNodes } from "./nodes.ts";
import { addPack } from "./pack.ts";
import { addTest } from "./run-tests.ts";
import { addSchema } from "./schema.ts";
import { addTypes } from "./types.ts";
import { addValidate } from "./validate.ts";

const BAD_INPUT = 1;
const BAD_COMMAND_LINE = 2;

// A reader such as `head` may stop listening before the output ends.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : BAD_INPUT));

const program = new Command("animgraph")
  .description("Check and run AnimGraph character-animation graphs")
  .version(version)
  .showHelpAfterError("Add --help to see the options.")
  .exitOverride();
const commands = [
  addInit,
  addAdd,
  addClips,
  addEdit,
  addValidate,
  addEval,
  addTest,
  addTypes,
  addPack,
  addImport,
  addNodes,
  addSchema,
];
for (const addCommand of commands) addCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_COMMAND_LINE;
  else {
    console.error(error instanceof Failure ? error.message : `error: ${(error as Error).message}`);
    process.exitCode = BAD_INPUT;
  }
}
