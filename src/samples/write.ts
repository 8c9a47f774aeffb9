import { writeFile } from "node:fs/promises";
import { buildMannequin } from "./mannequin.ts";

const bytes = await buildMannequin();
await writeFile(new URL("../../public/samples/mannequin.glb", import.meta.url), bytes);
console.log(`Wrote public/samples/mannequin.glb (${Math.round(bytes.length / 1000)} kB)`);
