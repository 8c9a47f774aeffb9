import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { commandLine } from "./run.ts";

/** A new folder outside the checkout, and the `animgraph edit` servers that a test starts in it. */
export class Sandbox {
  folder = realpathSync(mkdtempSync(join(tmpdir(), "animgraph-edit-")));
  stops = [];

  path(name) {
    return join(this.folder, name);
  }

  write(files) {
    for (const [name, contents] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      writeFileSync(this.path(name), contents);
    }
  }

  /** Resolves once the address is printed, and rejects with the status and the message if the command ends first. */
  edit(line, { cwd = "", env = {}, fullDisk = false } = {}) {
    const [program, ...rest] = commandLine(`edit ${line}`, fullDisk);
    const child = spawn(program, rest, { cwd: this.path(cwd), env: { ...process.env, BROWSER: "none", ...env } });
    const closed = once(child, "close");
    const stop = async () => {
      child.kill();
      await closed;
    };
    this.stops.push(stop);
    let [stdout, stderr] = ["", ""];
    return new Promise((started, failed) => {
      child.stderr.on("data", (text) => (stderr += text));
      child.stdout.on("data", (text) => {
        stdout += text;
        if (stdout.includes("Ctrl+C")) started({ address: new URL(/http:\S+/.exec(stdout)[0]), stdout, stop });
      });
      child.on("close", (status) => failed(new Error(`Status ${status}: ${stderr}`)));
    });
  }

  async dispose() {
    await Promise.all(this.stops.map((stop) => stop()));
    rmSync(this.folder, { recursive: true });
  }
}
