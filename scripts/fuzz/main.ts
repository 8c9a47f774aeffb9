// Looks for inputs that crash, hang, leak or turn a pose NaN. `npm run fuzz -- --help` lists the flags.
import { Command, InvalidArgumentError, Option } from "commander";
import { sharedHeap } from "../../runtime/src/pose/heap.ts";
import { tryLimits } from "./limits/try-limits.ts";
import { repeatCommand, runsByType, runTarget } from "./run.ts";
import { targets } from "./targets.ts";
import { liveBytes } from "./testing/helpers.js";
import { startWatchdog } from "./watchdog.ts";

const CAPS = { seconds: 20, megabytes: 3000 };
/** V8's notes on hot functions take a few megabytes. A leak of 1 kB in each case passes this in a long run. */
const MOST_HEAP_GROWTH = 6e6;
/** With fewer random graphs, a rare type of node may be missed by chance. */
const GRAPHS_FOR_EVERY_TYPE = 300;

function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError("Pass a whole number.");
  return Number(text);
}

const names = [...Object.keys(targets), "limits"];
const { target, seed, amount, only } = new Command("npm run fuzz --")
  .addOption(
    new Option("--target <names...>", "what to fuzz").choices(names).default(Object.keys(targets), "all but limits"),
  )
  .option("--seed <number>", "the first case's seed; new in each run by default", wholeNumber, Date.now() % 1e9)
  .option("--amount <cases>", "cases for each target; one of play is 1,000 updates", wholeNumber, 500)
  .option("--only <text>", "for limits: the trials with this in their names", "")
  .parse()
  .opts<{ target: string[]; seed: number; amount: number; only: string }>();

const megabytes = (bytes: number) => `${(bytes / 2 ** 20).toFixed(1)} MB`;
const watch = startWatchdog();

/** Prints a target's figures, and returns its faults. */
async function fuzz(name: string): Promise<string[]> {
  const start = process.cpuUsage();
  let warmHeap = 0;
  const { tally, faults } = await runTarget(name, seed, amount, (each) => {
    watch({ ...CAPS, repeat: repeatCommand(name, each) });
    if (each === seed + Math.floor(amount / 5)) warmHeap = liveBytes();
  });
  const heap = liveBytes();
  const counts = Object.entries(tally).filter(([key]) => !key.startsWith("ran "));
  console.log(
    `${name}: ${counts
      .sort(([a], [b]) => a.localeCompare(b))
      .map(([key, sum]) => `${sum.toLocaleString("en")} ${key}`)
      .join("; ")}`,
  );
  const kernels = megabytes(sharedHeap().kernels.memory.buffer.byteLength);
  const seconds = (process.cpuUsage(start).user / 1e6).toFixed(0);
  console.log(
    `  ${seconds} s of CPU; heap ${megabytes(warmHeap)} once warm, then ${megabytes(heap)}; kernels ${kernels}`,
  );
  const whole = `Repeat it with: npm run fuzz -- --target ${name} --seed ${seed} --amount ${amount}`;
  if (amount > 0 && heap - warmHeap > MOST_HEAP_GROWTH) faults.push(`The heap keeps growing.\n${whole}`);
  if (name !== "play" || amount < GRAPHS_FOR_EVERY_TYPE) return faults;
  const runs = runsByType(tally);
  const [rarest, graphs] = runs[0]!;
  console.log(`  Of ${runs.length} types of node the rarest, ${rarest}, ran in ${graphs} graphs`);
  return graphs > 0 ? faults : [...faults, `No ${rarest} node ran.\n${whole}`];
}

console.log(`Seed ${seed}`);
for (const name of target) {
  if (name === "limits") watch({ seconds: Infinity, megabytes: Infinity, repeat: "" });
  for (const fault of name === "limits" ? tryLimits(only) : await fuzz(name)) {
    console.error(`FAULT: ${fault}\n`);
    process.exitCode = 1;
  }
}
