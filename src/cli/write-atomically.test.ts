import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { project } from "./testing/run.ts";
import { writeAtomically } from "./write-atomically.ts";

/** Another process, which has checked the file and is about to replace it. */
async function pausedWrite() {
  const { path, read } = project({ "own/file": "old" });
  const file = path("own/file");
  const child = spawn(process.execPath, ["--import", "tsx", "src/cli/testing/paused-writer.ts", file, "theirs"]);
  onTestFinished(() => void child.kill("SIGKILL"));
  let output = "";
  child.stdout.on("data", (text) => (output += text));
  const closed = once(child, "close").then(([, signal]) => ({ signal, output }));
  await once(child.stdout, "data");
  expect(readdirSync(path("own"))).toHaveLength(2);
  const save = () => writeAtomically(file, Buffer.from("ours"), async () => expect(read("own/file")).toBe("old"));
  return { child, closed, save, folder: () => readdirSync(path("own")).map((name) => read(`own/${name}`)) };
}

test.each(["SIGINT", "SIGTERM"])(
  "%s during a write ends the process, and leaves the old file alone",
  async (signal) => {
    const { child, closed, folder } = await pausedWrite();
    child.kill(signal);
    expect((await closed).signal).toBe(signal);
    expect(folder()).toEqual(["old"]);
  },
);

test("a writer that was killed holds nobody up, and the next write clears up after it", async () => {
  const { child, closed, save, folder } = await pausedWrite();
  child.kill("SIGKILL");
  await closed;
  await save();
  expect(folder()).toEqual(["ours"]);
});

test("a writer that is overtaken after its last check gets the conflict", async () => {
  const { child, closed, save, folder } = await pausedWrite();
  await save();
  child.stdin.end();
  expect((await closed).output).toBe("paused\nconflict\n");
  expect(folder()).toEqual(["ours"]);
});
