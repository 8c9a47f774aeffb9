import { median, type Tab } from "./tab.ts";

const ROUNDS = 7;
const MOVES = 12;
const STRIDE = 6;
/** Pixels below the top of a card, clear of its fields. */
const HEADER_DEPTH = 6;

export type Gesture = "drag" | "pan";

/** Milliseconds for each move, with a frame drawn after each, of a gesture that goes out and comes back. */
async function timeGesture(tab: Tab, gesture: Gesture, name: string): Promise<number> {
  const { mouse } = tab.page;
  const box = await tab.node(name).boundingBox();
  if (!box) throw new Error(`The node ${name} is not on the screen.`);
  const [x, y] = [box.x + box.width / 2, box.y + Math.min(box.height / 2, HEADER_DEPTH)];
  const button = gesture === "drag" ? "left" : "middle";
  const travel = async (direction: 1 | -1) => {
    for (let move = 1; move <= MOVES / 2; move++) {
      await mouse.move(x + STRIDE * (direction > 0 ? move + 1 : MOVES / 2 + 1 - move), y);
      await tab.frames(1);
    }
  };

  await mouse.move(x, y);
  await tab.frames(2);
  const viewBefore = await tab.viewport();
  const out = await tab.time(async () => {
    await mouse.down({ button });
    await mouse.move(x + STRIDE, y);
    await travel(1);
  });
  const hasMoved = ((await tab.node(name).boundingBox())?.x ?? 0) > box.x + STRIDE;
  const hasPanned = (await tab.viewport()).x !== viewBefore.x;
  if (!hasMoved || hasPanned !== (gesture === "pan"))
    throw new Error(`The ${gesture} missed ${name} on ${tab.page.url()}.`);
  const back = await tab.time(async () => {
    await travel(-1);
    await mouse.up({ button });
    await tab.frames(2);
  });
  return (out + back) / MOVES;
}

/** Times a gesture on both pages in turns, so that a change in the machine's load falls on both alike. */
export async function compareGesture(editor: Tab, bare: Tab, gesture: Gesture, name: string) {
  const rounds = [];
  for (let round = 0; round <= ROUNDS; round++) {
    rounds.push({ ours: await timeGesture(editor, gesture, name), theirs: await timeGesture(bare, gesture, name) });
  }
  const warm = rounds.slice(1);
  return {
    ours: median(warm.map(({ ours }) => ours)),
    theirs: median(warm.map(({ theirs }) => theirs)),
    ratio: median(warm.map(({ ours, theirs }) => ours / theirs)),
  };
}
