import { importsUnder } from "./imports.ts";
import { faultsOf, layouts } from "./rules.ts";

for (const [folder, layout] of Object.entries(layouts)) {
  for (const fault of faultsOf(importsUnder(folder), layout)) {
    console.error(`${folder}: ${fault}`);
    process.exitCode = 1;
  }
}
