import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { build } from "rolldown";

const GAME = "http://game.test/";

/** Loads a sample in a page with this policy, and gives the joints that it has or else the error. */
async function outcomeUnder(page, policy) {
  const { output } = await build({
    input: "runtime/dist/load/index.js",
    write: false,
    output: { entryFileNames: "load.js" },
  });
  const main = `import { loadGraph } from "./load.js";
    loadGraph("locomotion.animgraph.json")
      .then(({ graph }) => graph.createInstance().modelMatrices().length / 16 + " joints", (error) => error.message)
      .then((text) => (document.body.textContent = text));`;
  const scripts = new Map([...output.map(({ fileName, code }) => [fileName, code]), ["main.js", main]]);
  await page.route(`${GAME}**`, (route) => {
    const name = route.request().url().slice(GAME.length);
    if (scripts.has(name)) return route.fulfill({ contentType: "text/javascript", body: scripts.get(name) });
    if (name !== "") return route.fulfill({ body: readFileSync(`public/samples/${name}`) });
    const headers = { "content-type": "text/html", "content-security-policy": policy };
    return route.fulfill({ headers, body: '<body><script type="module" src="main.js"></script>' });
  });
  await page.goto(GAME);
  return page.locator("body");
}

test("a policy that forbids WebAssembly gets an error with the fix", async ({ page }) => {
  await expect(await outcomeUnder(page, "default-src 'self'")).toContainText(
    "A Content Security Policy must have 'wasm-unsafe-eval' in its script-src.",
  );
});

test("that fix is all that the runtime needs", async ({ page }) => {
  const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
  await expect(await outcomeUnder(page, policy)).toHaveText("28 joints");
});
