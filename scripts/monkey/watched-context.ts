import type { Browser } from "@playwright/test";
import { refuseWebGl } from "../../e2e/support/fixtures.ts";

/** A browser profile that can reach the editor alone. `check` throws whatever has gone wrong since it was last called. */
export async function watchedContext(browser: Browser, address: string, webgl: boolean) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, colorScheme: "dark" });
  context.setDefaultTimeout(60_000);
  // tsx wraps named functions in this, those that are sent to the page too.
  await context.addInitScript("globalThis.__name = (named) => named");
  if (!webgl) await context.addInitScript(refuseWebGl);
  const faults: string[] = [];
  context.on("console", (message) => message.type() === "error" && faults.push(`Console error: ${message.text()}`));
  context.on("weberror", (error) => faults.push(`Uncaught: ${error.error().stack ?? error.error().message}`));
  await context.route(
    (url) => url.protocol.startsWith("http") && url.origin !== new URL(address).origin,
    (route) => {
      faults.push(`Outside request: ${route.request().url()}`);
      return route.abort();
    },
  );
  const check = () => {
    if (faults.length > 0) throw new Error([...new Set(faults.splice(0))].join("\n"));
  };
  return { context, check };
}
