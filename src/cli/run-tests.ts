import { readFile } from "node:fs/promises";
import { dirname, isAbsolute, join } from "node:path";
import { AnimGraphError, type NodeDefinition } from "@animgraph/runtime";
import { decodeText } from "@animgraph/runtime/authoring";
import { compareTest, type RecordedTest, readTest, updateTest } from "@animgraph/runtime/debug";
import type { Command } from "commander";
import { loadNodes, type NodesOption, nodesOption } from "./custom-nodes/load-nodes.ts";
import { Failure, listDiagnostics } from "./failure.ts";
import { loadGraph } from "./project.ts";
import { replaceExpected } from "./replace-expected.ts";
import { writeOut } from "./write-out.ts";

async function rewrite(file: string, bytes: Buffer, test: RecordedTest, updated: RecordedTest): Promise<void> {
  const text = replaceExpected(decodeText(bytes), test, updated);
  try {
    readTest(text);
  } catch (error) {
    const reason = (error as Error).message;
    throw new Failure(
      `${file}: error: The graph's results make no valid test, so the file is left as it is.\n${reason}`,
    );
  }
  await writeOut(file, text, {
    objection: (former) => (former.equals(bytes) ? undefined : "The file changed while it was played. Run it again."),
    advice: "It is left as it is. Check its permissions, its folder's, and the room on the disk.",
  });
}

/** Returns the line for a test that passes or was updated. */
async function runTest(file: string, nodes: readonly NodeDefinition[], updates: boolean): Promise<string> {
  const bytes = await readFile(file).catch(({ code }: NodeJS.ErrnoException) => {
    throw new Failure(`${file}: error: The file cannot be read (${code}). Name a *.animgraph-test.json file.`);
  });
  const test = readTest(bytes);
  const path = isAbsolute(test.graph) ? test.graph : join(dirname(file), test.graph);
  const graph = await loadGraph(path, undefined, nodes).catch((error: unknown) => {
    throw new Failure(`${file}: error: graph: Its graph does not load.\n${(error as Error).message}`);
  });
  if (!graph) throw new Failure(`${file}: error: graph: ${path} names no character. Add "character" to it.`);
  try {
    if (updates) {
      const updated = updateTest(test, graph);
      // Within the tolerances, a rewrite would only be noise in a diff.
      const hasChanged = test.expect.length === 0 || !passes(() => compareTest(test, graph));
      if (hasChanged) await rewrite(file, bytes, test, updated);
      return `${file}: ${hasChanged ? "updated" : "unchanged"}`;
    }
    const difference = compareTest(test, graph);
    if (difference) throw new Failure(`${file}: failed: ${difference.message} If that is intended, pass --update.`);
    return `${file}: passed, ${test.frames} frames`;
  } finally {
    graph.dispose();
  }
}

/** A character that has lost a joint makes the comparison throw, and is a change like any other. */
function passes(compare: () => unknown): boolean {
  try {
    return compare() === undefined;
  } catch {
    return false;
  }
}

async function runTests(files: readonly string[], options: NodesOption & { update?: boolean }): Promise<void> {
  const nodes = await loadNodes(options.nodes);
  let failures = 0;
  for (const file of files) {
    try {
      console.log(await runTest(file, nodes, options.update === true));
    } catch (error) {
      failures++;
      if (error instanceof AnimGraphError) console.error(listDiagnostics(file, error.diagnostics));
      else console.error(error instanceof Failure ? error.message : `${file}: error: ${(error as Error).message}`);
    }
  }
  if (failures > 0) throw new Failure(`${failures} of ${files.length} failed.`);
}

export function addTest(program: Command): void {
  program
    .command("test")
    .description("Replay recorded tests, and name the first frame that differs")
    .argument("<files...>", "*.animgraph-test.json files")
    .option("--update", "accept the graphs' present behaviour, and rewrite the tests that differ")
    .addOption(nodesOption())
    .action(runTests);
}
