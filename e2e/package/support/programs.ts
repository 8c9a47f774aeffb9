import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { delimiter } from "node:path";

// `npm run` would lend a game the checkout's programs and settings, but for where packages come from.
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache)$)/.test(name)),
  ),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(delimiter),
  BROWSER: "none",
  NO_COLOR: "1",
  FORCE_COLOR: undefined,
};

export function attempt(cwd, program, ...args) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd, env, encoding: "utf8" });
  if (error) throw error;
  return { status, stdout, stderr };
}

export function run(cwd, program, ...args) {
  const result = attempt(cwd, program, ...args);
  if (result.status !== 0) throw new Error(`${program} ${args.join(" ")} failed:\n${result.stdout}${result.stderr}`);
  return result;
}

/** Starts a server, and gives the address that it prints. */
export async function start(cwd, program, ...args) {
  const server = spawn(program, args, { cwd, env, stdio: ["pipe", "pipe", "pipe"] });
  const ended = once(server, "exit");
  let output = "";
  const address = await new Promise((resolve, reject) => {
    for (const stream of [server.stdout, server.stderr]) {
      stream.on("data", (text) => {
        const found = /(http:\/\/\S+)\s/.exec((output += text));
        if (found) resolve(found[1]);
      });
    }
    ended.then(() => reject(new Error(`${program} ended before it served anything:\n${output}`)), reject);
  });
  return { address, output: () => output, stop: () => (server.kill(), ended) };
}
