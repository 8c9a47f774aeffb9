import { createHash } from "node:crypto";
import { once } from "node:events";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, truncateSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { Sandbox } from "../testing/edit-server.ts";
import { glb, graph } from "../testing/run.ts";

const SECRET = graph((_, document) => Object.assign(document, { character: "secret.glb" }));
const edited = graph((_, document) => Object.assign(document, { scale: 2 }));
const over = (contents) => ({ "If-Match": `"${createHash("sha256").update(contents).digest("hex")}"` });
const asNew = { "If-None-Match": "*" };

/** Unlike `fetch`, this sends the path and the Host as they are given. */
async function send({ port }, path, { method = "GET", headers = {}, body = "" } = {}) {
  const [response] = await once(
    request({ host: "127.0.0.1", port, path, method, headers, agent: false }).end(body),
    "response",
  );
  return { status: response.statusCode, body: await text(response) };
}

const fileAt = (address, path) => `${address.pathname}file?path=${encodeURIComponent(path)}`;
const get = (address, path, headers = {}) => send(address, fileAt(address, path), { headers });
const put = (address, path, body, headers) => send(address, fileAt(address, path), { method: "PUT", body, headers });

function sandbox(files = {}) {
  const box = new Sandbox();
  onTestFinished(() => box.dispose());
  box.write(files);
  return box;
}

describe("a running server", () => {
  const box = new Sandbox();
  const read = (name) => readFileSync(box.path(name), "utf8");
  let address;

  beforeAll(async () => {
    box.write({
      "game/package.json": '{ "name": "game" }',
      "game/.env": "KEY=secret",
      "game/graphs/g.json": graph(),
      "game/models/hero.glb": glb,
      "game-notes/secret.animgraph.json": SECRET,
    });
    const links = {
      "out.animgraph.json": "../../game-notes/secret.animgraph.json",
      out: "../../game-notes",
      "dangling.animgraph.json": "../../game-notes/new.animgraph.json",
      "env.glb": "../.env",
      "package.animgraph.json": "../package.json",
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, box.path(`game/graphs/${name}`));
    ({ address } = await box.edit("game/graphs/g.json --port 0"));
  });
  afterAll(() => box.dispose());

  test("serves the editor and the project's files on loopback", async () => {
    expect(address.hostname).toBe("127.0.0.1");
    const page = await (await fetch(address)).text();
    const script = await fetch(new URL(/<script type="module"[^>]* src="([^"]+)"/.exec(page)[1], address));
    expect([script.status, script.headers.get("Content-Type")]).toEqual([200, "text/javascript"]);
    expect(await get(address, "g.json", { Origin: address.origin })).toEqual({ status: 200, body: graph() });
    const model = await fetch(new URL(fileAt(address, "../models/hero.glb"), address));
    expect(new Uint8Array(await model.arrayBuffer())).toEqual(glb);
  });

  test("refuses every route without the token", async () => {
    const token = address.pathname.slice(1, -1);
    const routes = [
      "GET ",
      "GET favicon.svg",
      "GET changes",
      "POST versions",
      "POST nodes",
      "GET file?path=g.json",
      "PUT file?path=g.json",
    ];
    for (const start of ["/", "//", `/${"0".repeat(token.length)}/`, `/${token.slice(1)}/`, `/${token}0/`]) {
      for (const [method, path] of routes.map((route) => route.split(" "))) {
        const body = method === "PUT" ? edited : "";
        expect((await send(address, start + path, { method, body, headers: over(graph()) })).status).toBe(401);
      }
    }
    expect(read("game/graphs/g.json")).toBe(graph());
  });

  test.each([
    ["another site", () => ({ Origin: "https://example.com" })],
    ["another local port", () => ({ Origin: `http://127.0.0.1:${Number(address.port) + 1}` })],
    ["a sandboxed frame", () => ({ Origin: "null" })],
    ["another page's script tag", () => ({ "Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "script" })],
    ["another host name", () => ({ Host: `example.com:${address.port}` })],
    ["a rebound name", () => ({ Host: `example.com:${address.port}`, Origin: `http://example.com:${address.port}` })],
  ])("refuses a request from %s, token and all", async (_, headers) => {
    expect((await get(address, "g.json", headers())).status).toBe(403);
    expect((await put(address, "g.json", edited, { ...headers(), ...over(graph()) })).status).toBe(403);
    expect(read("game/graphs/g.json")).toBe(graph());
  });

  test.each([
    "../../game-notes/secret.animgraph.json",
    "..\\..\\game-notes\\secret.animgraph.json",
    "x/../../../game-notes/new.animgraph.json",
    box.path("game-notes/secret.animgraph.json"),
    "C:\\game-notes\\secret.animgraph.json",
    "g.json\0.glb",
    "out.animgraph.json",
    "out/secret.animgraph.json",
    "out/deeper/new.animgraph.json",
    "dangling.animgraph.json",
  ])("neither reads nor writes outside the folder by %j", async (path) => {
    const answers = [
      await get(address, path),
      await put(address, path, edited, over(SECRET)),
      await put(address, path, edited, asNew),
    ];
    expect(answers.map(({ status }) => status)).toEqual([403, 403, 403]);
    const versions = await send(address, `${address.pathname}versions`, {
      method: "POST",
      body: encodeURIComponent(path),
    });
    expect(JSON.parse(versions.body)).toEqual([{ path, version: null, refusal: answers[0].body }]);
    expect(readdirSync(box.path("game-notes"))).toEqual(["secret.animgraph.json"]);
    expect(read("game-notes/secret.animgraph.json")).toBe(SECRET);
  });

  test.each([
    ["file?path=%2e%2e%2f%2e%2e%2fgame-notes%2fsecret.animgraph.json", 403],
    ["file?path=%252e%252e%252f%252e%252e%252fgame-notes%252fsecret.animgraph.json", 404],
    ["../cli/main.js", 404],
    ["assets/%2e%2e/%2e%2e/cli/main.js", 404],
    ["nodes/../../package.json", 404],
  ])("finds nothing at %s", async (path, status) => {
    expect((await send(address, address.pathname + path)).status).toBe(status);
  });

  test.each(["../.env", "env.glb", "../package.json", "package.animgraph.json"])(
    "keeps away from %s, which is no part of a graph",
    async (path) => {
      const before = read(`game/graphs/${path}`);
      expect((await get(address, path)).status).toBe(403);
      expect((await put(address, path, edited, over(before))).status).toBe(403);
      expect(read(`game/graphs/${path}`)).toBe(before);
    },
  );

  test("creates neither code nor settings", async () => {
    expect((await put(address, "../vite.config.js", "", asNew)).status).toBe(403);
    expect((await put(address, "../tsconfig.json", "{}", asNew)).status).toBe(403);
    expect(readdirSync(box.path("game")).sort()).toEqual([".env", "graphs", "models", "package.json"]);
  });

  test("refuses files past the limits, by name", async () => {
    box.write({ "game/models/huge.glb": "" });
    truncateSync(box.path("game/models/huge.glb"), 512 * 2 ** 20 + 1);
    expect(await get(address, "../models/huge.glb")).toEqual({ status: 413, body: expect.stringContaining("512 MB") });
    const announced = { ...over(graph()), "Content-Length": 20 * 2 ** 20 + 1 };
    expect(await put(address, "g.json", "", announced)).toEqual({
      status: 413,
      body: expect.stringContaining("20 MB"),
    });
  });

  test("replaces a file by a rename, through a link, and keeps its permissions", async () => {
    box.write({ "game/models/real.animgraph.json": graph() });
    const [real, link] = [box.path("game/models/real.animgraph.json"), box.path("game/graphs/link.animgraph.json")];
    symlinkSync(real, link);
    chmodSync(real, 0o660);
    const before = statSync(real);
    expect((await put(address, "link.animgraph.json", edited, over(graph()))).status).toBe(204);
    expect([readFileSync(real, "utf8"), statSync(real).mode, lstatSync(link).isSymbolicLink()]).toEqual([
      edited,
      before.mode,
      true,
    ]);
    expect(statSync(real).ino).not.toBe(before.ino);
  });

  test("writes only over the version that the page names, and lets one of two rivals win", async () => {
    const statuses = [over(edited), asNew, {}].map(
      async (headers) => (await put(address, "g.json", edited, headers)).status,
    );
    expect(await Promise.all(statuses)).toEqual([412, 412, 428]);
    expect(read("game/graphs/g.json")).toBe(graph());
    const rivals = await Promise.all(["a", "b"].map((body) => put(address, "new/folder/keys.bin", body, asNew)));
    expect(rivals.map(({ status }) => status)).toEqual(
      read("game/graphs/new/folder/keys.bin") === "a" ? [204, 412] : [412, 204],
    );
  });
});

test("a write that fails midway leaves the old file whole, and nothing beside it", async () => {
  const box = sandbox({ "g.json": graph() });
  const { address } = await box.edit("g.json --port 0", { fullDisk: true });
  const answer = await put(address, "g.json", edited.padEnd(5000), over(graph()));
  expect(answer).toEqual({ status: 500, body: "The system does not allow a file of this size." });
  expect(readFileSync(box.path("g.json"), "utf8")).toBe(graph());
  expect(readdirSync(box.folder)).toEqual(["g.json"]);
});

test("of two servers that save over one version at once, one succeeds and the other gets the conflict", async () => {
  const box = sandbox({ "g.json": graph() });
  const servers = await Promise.all([box.edit("g.json --port 0"), box.edit("g.json --port 0")]);
  const read = (name) => readFileSync(box.path(name), "utf8");
  async function saveBoth(name, version, round) {
    const texts = servers.map((_, index) => `${graph()} // ${round} ${index}`);
    const answers = await Promise.all(servers.map(({ address }, index) => put(address, name, texts[index], version)));
    expect(answers.map(({ status }) => status)).toEqual(read(name) === texts[0] ? [204, 412] : [412, 204]);
    expect(texts).toContain(read(name));
  }
  for (let round = 0; round < 25; round++) {
    await saveBoth("g.json", over(read("g.json")), round);
    await saveBoth(`new/${round}/h.animgraph.json`, asNew, round);
  }
  expect(readdirSync(box.folder, { recursive: true }).filter((name) => name.endsWith(".tmp"))).toEqual([]);
});

test("a port in use is passed over, unless it was asked for", async () => {
  const box = sandbox({ "g.json": graph() });
  const first = (await box.edit("g.json")).address;
  const second = (await box.edit("g.json")).address;
  expect(second.port).not.toBe(first.port);
  expect((await get(second, "g.json")).status).toBe(200);
  expect((await send(second, first.pathname)).status).toBe(401);
  await expect(box.edit(`g.json --port ${first.port}`)).rejects.toThrow(
    `Status 1: error: Port ${first.port} is in use.`,
  );
});

test("BROWSER is started with the address", async () => {
  const box = sandbox({ browser: '#!/bin/sh\nprintf %s "$1" > opened' });
  chmodSync(box.path("browser"), 0o755);
  const { address } = await box.edit("new.json --port 0", { env: { BROWSER: box.path("browser") } });
  await expect.poll(() => readFileSync(box.path("opened"), "utf8"), { timeout: 20_000 }).toBe(address.href);
});

describe("the project folder", () => {
  const files = {
    "home/.git/HEAD": "",
    "home/game/package.json": "{}",
    "home/game/a/g.json": "",
    "home/art/a/b/g.json": "",
  };
  const start = (line, cwd) => {
    const box = sandbox(files);
    return { box, started: box.edit(`${line} --port 0`, { cwd, env: { HOME: box.path("home") } }) };
  };

  test.each([
    ["the nearest package", "g.json", "home/game/a", "home/game"],
    ["the working folder, with no package", "a/b/g.json", "home/art", "home/art"],
    ["the graph's own, and never home", "art/a/b/g.json", "home", "home/art/a/b"],
    ["what --root says", "g.json --root ..", "home/art/a/b", "home/art/a"],
  ])("is %s", async (_, line, cwd, root) => {
    const { box, started } = start(line, cwd);
    expect(/^Project folder: +(.*)$/m.exec((await started).stdout)[1]).toBe(box.path(root));
  });

  test.each([
    ["g.json", /Status 1: .* too wide .* --root/],
    ["game/a/g.json --root art", /Status 1: .* outside the project folder/],
    ["game/a/g.json --root nowhere", /Status 1: nowhere: error: There is no such folder/],
    ["game", /Status 1: game: error: This is a folder/],
    ["game/hero.glb", /Status 1: .* ends in \.json/],
    ["game/a/g.json --port http", /Status 2: .* whole number/],
  ])("cannot be had for `edit %s`", async (line, message) => {
    await expect(start(line, "home").started).rejects.toThrow(message);
  });
});
