import { writeFile } from "node:fs/promises";
import { buildArmedMannequin } from "./armed-mannequin.ts";
import { buildMannequin } from "./mannequin.ts";
import { buildTakes } from "./mannequin-takes.ts";
import { buildTailedMannequin } from "./tailed-mannequin.ts";

const BUILDS = {
  mannequin: buildMannequin,
  "mannequin-armed": buildArmedMannequin,
  "mannequin-tailed": buildTailedMannequin,
  "mannequin-takes": buildTakes,
};

for (const [name, build] of Object.entries(BUILDS)) {
  const bytes = await build();
  await writeFile(new URL(`../../public/samples/${name}.glb`, import.meta.url), bytes);
  console.log(`Wrote public/samples/${name}.glb (${Math.round(bytes.length / 1000)} kB)`);
}
