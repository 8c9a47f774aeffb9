// Runs beside the fuzzer, whose own thread cannot notice that it hangs.
import { writeSync } from "node:fs";
import { parentPort } from "node:worker_threads";

const cpuSeconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;

/** @type {(import("./watchdog.ts").Caps & { since: number }) | undefined} */
let caps;
parentPort?.on("message", (given) => (caps = { ...given, since: cpuSeconds() }));

setInterval(() => {
  if (!caps) return;
  const isSlow = cpuSeconds() - caps.since > caps.seconds;
  if (!isSlow && process.memoryUsage.rss() < caps.megabytes * 2 ** 20) return;
  writeSync(
    2,
    `FAULT: It took more than ${isSlow ? `${caps.seconds} s of CPU` : `${caps.megabytes} MB`}.\n${caps.repeat}\n`,
  );
  process.kill(process.pid, "SIGKILL");
}, 50);
