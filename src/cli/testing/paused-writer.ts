// Writes TEXT over FILE if that holds "old". At the last moment it prints a line, and waits for its input to end.
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { writeAtomically } from "../write-atomically.ts";

const [file, contents] = process.argv.slice(2);
let confirmations = 0;
await writeAtomically(file, Buffer.from(contents), async () => {
  if (readFileSync(file, "utf8") !== "old") throw new Error("conflict");
  if (++confirmations !== 2) return;
  console.log("paused");
  await text(process.stdin);
}).catch(({ message }) => console.log(message));
