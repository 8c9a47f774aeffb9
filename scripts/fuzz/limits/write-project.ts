// Writes a trial's files. It is a process of its own, so that the memory which this takes is not counted.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { characterModel } from "../inputs/model.ts";
import { CHARACTER } from "./files.ts";
import { trials } from "./trials.ts";

const [folder = "", name = "", size] = process.argv.slice(2);
const files = { [CHARACTER]: characterModel().glb(), ...(await trials[name]!.make(Number(size))) };
for (const [path, content] of Object.entries(files)) writeFileSync(join(folder, path), content);
