import type { Page } from "@playwright/test";

/** Drops files from disk on the page, as from a file manager. It does not wait for the editor to read them. */
export async function startDrop(page: Page, files: string[], point = middleOf(page)) {
  const session = await page.context().newCDPSession(page);
  const drag = { ...point, data: { items: [], files, dragOperationsMask: 1 } };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, ...drag });
  }
  await session.detach();
}

function middleOf(page: Page) {
  const { width, height } = page.viewportSize()!;
  return { x: width / 2, y: height / 2 };
}
