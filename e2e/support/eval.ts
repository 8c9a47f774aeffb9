import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const CLI = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** As both the command line and `window.animgraph` give it. */
interface PosedJoint {
  name: string;
  node: number;
  t: number[];
  r: number[];
  s: number[];
}

export interface EvalOptions {
  frames: number;
  dt?: number;
  /** The character's file, when it does not lie beside the graph. */
  character?: string;
  /** Parameter values, set before the first frame. */
  set?: Record<string, number | boolean>;
}

/** The joints that `animgraph eval` prints for the last frame. */
export function evalJoints(graphPath: string, { frames, dt, character, set = {} }: EvalOptions): PosedJoint[] {
  const args = [CLI, "eval", graphPath, "--last", "--frames", String(frames)];
  if (dt !== undefined) args.push("--dt", String(dt));
  if (character !== undefined) args.push("--character", character);
  for (const [name, value] of Object.entries(set)) args.push("--set", `${name}=${value}`);
  return JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" })).joints;
}

interface EvalFrame {
  states: string[];
  joints: PosedJoint[];
  rootMotion: { t: number[]; r: number[] };
}

/** What `animgraph eval` prints for each frame. `inputs` are as for its `--set`: `jump=true@20`. */
export function evalFrames(graphPath: string, frames: number, inputs: string[], character?: string): EvalFrame[] {
  const args = [CLI, "eval", graphPath, "--frames", String(frames)];
  if (character !== undefined) args.push("--character", character);
  args.push(...inputs.flatMap((input) => ["--set", input]));
  const lines = execFileSync(process.execPath, args, { encoding: "utf8", maxBuffer: Infinity }).trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

export function evalStates(graphPath: string, character: string, frames: number, inputs: string[]): string[][] {
  return evalFrames(graphPath, frames, inputs, character).map(({ states }) => states);
}

/** One line for each place where two poses differ by more than the rounding of printed numbers. */
export function poseDifferences(actual: PosedJoint[], expected: PosedJoint[]): string[] {
  if (actual.length !== expected.length) return [`${actual.length} joints, expected ${expected.length}`];
  return expected.flatMap((want, index) => {
    const got = actual[index];
    if (got?.name !== want.name || got.node !== want.node) return [`joint ${index} is not ${want.name}`];
    const isClose = (key: "t" | "r" | "s") =>
      want[key].every((value, axis) => Math.abs(value - Number(got[key][axis])) <= 1e-5 * Math.max(1, Math.abs(value)));
    return (["t", "r", "s"] as const)
      .filter((key) => !isClose(key))
      .map((key) => `${want.name}.${key} is ${got[key].join(" ")}, expected ${want[key].join(" ")}`);
  });
}
