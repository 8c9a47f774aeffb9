// Runs the bindings' tests on the oldest engines that the peer ranges take.
import { execSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FOLDER, oldest } from "./oldest.ts";

mkdirSync(FOLDER, { recursive: true });
writeFileSync(join(FOLDER, "package.json"), JSON.stringify({ private: true, dependencies: oldest }));
execSync("npm install --no-audit --no-fund", { cwd: FOLDER, stdio: "inherit" });
execSync("npx vitest run --config scripts/engines/vitest.config.ts", { stdio: "inherit" });
