// Times crowds through the built package's public API. docs/performance.md has the method.
import { readFile, writeFile } from "node:fs/promises";
import { cpus } from "node:os";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { type Comparison, comparisonsFor } from "./comparisons.ts";
import { measure, ratioOf } from "./measure.ts";
import { measureGarbage, measureMemory } from "./memory.ts";
import { openNode } from "./node-host.ts";
import { type Options, readOptions } from "./options.ts";
import { describeFindings, describeTiming, figure } from "./report.ts";
import type { HostResults, Results } from "./results.ts";
import type { Entry, Host, HostName } from "./stage.ts";
import { loadAssets } from "./workload.ts";

const keyOf = ({ contender, count }: Entry) => `${count} ${contender}`;

async function checkPoses(host: Host, ratios: Comparison): Promise<void> {
  const pairs = ratios
    .filter(({ samePose }) => samePose)
    .map(({ above, below }) => [below.contender, above.contender] as const);
  for (const [ours, theirs] of new Map(pairs.map((pair) => [pair.join(), pair])).values()) {
    const { distance, degrees } = await host.compare(ours, theirs);
    console.log(`  "${ours}" and "${theirs}" agree within ${figure(1000 * distance)} mm and ${figure(degrees)}°.`);
  }
}

async function timeIn(name: HostName, host: Host, { only, counts, rounds }: Options): Promise<HostResults> {
  const results: HostResults = { host: name, version: host.version, timings: [], findings: [] };
  const comparisons = comparisonsFor(name, only, counts);
  console.log(`\n${name} ${host.version}: per character and frame, the median of ${rounds} rounds (least to most)`);
  await checkPoses(
    host,
    comparisons.flatMap(({ ratios }) => ratios),
  );
  for (const { part, ratios } of comparisons) {
    const entries = new Map(ratios.flatMap(({ above, below }) => [below, above]).map((entry) => [keyOf(entry), entry]));
    const timings = await measure(host, [...entries.values()], rounds);
    const timingOf = (entry: Entry) => timings.find((timing) => keyOf(timing) === keyOf(entry))!;
    console.log(`\n${timings.map(describeTiming).join("\n")}`);
    results.timings.push(...timings.map((timing) => ({ part, ...timing })));
    for (const { work, above, below, target } of ratios) {
      const { median, least, most } = ratioOf(timingOf(above), timingOf(below));
      results.findings.push({ work, value: median, range: [least, most], unit: "times", target });
    }
  }
  return results;
}

async function main(options: Options): Promise<void> {
  const { sources, only } = options;
  const assets = await loadAssets(sources, (url) => readFile(url));
  const { rig, walk, run, layer } = assets.given;
  const results: Results = {
    character: basename(fileURLToPath(sources.character)),
    joints: rig.joints.length,
    clips: [walk.name, run.name, layer.name],
    processor: cpus()[0]?.model ?? "an unknown processor",
    hosts: [],
  };
  console.log(`${results.character}, ${results.joints} joints, on ${results.processor}`);
  console.log(`W blends ${walk.name} and ${run.name}, and adds ${layer.name}.`);

  // First, while the heap holds nothing else that could be freed meanwhile.
  const memory = options.hosts.includes("Node") && only.includes("memory") ? [await measureMemory(assets)] : [];
  for (const name of options.hosts) {
    if (name === "Chromium" && comparisonsFor(name, only, options.counts).length === 0) continue;
    const host = name === "Node" ? openNode(assets) : await (await import("./chromium-host.ts")).openChromium(sources);
    const measured = await timeIn(name, host, options).finally(() => host.close());
    if (name === "Node")
      measured.findings.push(...(only.includes("garbage") ? await measureGarbage(assets) : []), ...memory);
    results.hosts.push(measured);
  }
  console.log(describeFindings(results));
  if (options.json) await writeFile(options.json, `${JSON.stringify(results, undefined, 2)}\n`);
}

await main(readOptions()).catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
