import { attachToGame, reloadGame } from "./game.ts";
import type { Hands } from "./hands.ts";
import { dropNamesake } from "./namesakes.ts";
import { shortcuts } from "./typing.ts";

export interface Action {
  readonly name: string;
  readonly weight: number;
  readonly run: (hands: Hands) => Promise<unknown>;
}

export const OVERLAY = ":is([role=dialog], [role=menu], [role=listbox])";
const BUTTON = ":is(button, summary, [role=button], [role=checkbox], [role=tab]):not(:disabled, .palette-entry)";
const CHOICE = ":is([role=option], [role^=menuitem]):not([aria-disabled=true], [role=menubar] *)";
const FIELD = ":is(input:not([type=color], [type=file]), textarea)";
const CANVAS = ".react-flow__pane";
const NODE = ".react-flow__node :is(.node-name, .node-type, .any-state, .node-block, .note-text)";
const WIRE = ".react-flow__edge path";
const [INSPECTOR, LEFT, BOTTOM] = ["#inspector", "#parameters", "#problems"];

/** Most things that open a list, a menu or a name's field are followed through, or few actions would reach an edit. */
async function followThrough(hands: Hands) {
  if (hands.dice.chance(0.75) && (await hands.click(CHOICE))) return;
  await hands.type();
}

const clickOn = (selector: string, options?: Parameters<Hands["click"]>[1]) => async (hands: Hands) => {
  if (await hands.click(selector, options)) await followThrough(hands);
};

const typeIn = (within: string) => async (hands: Hands) => {
  if (await hands.click(`${within} ${FIELD}`)) await hands.type();
};

async function addFromPalette(hands: Hands) {
  if (hands.dice.chance(0.5)) await hands.click(".palette-tabs [role=tab]");
  await hands.drag(".palette-entry[draggable=true]", hands.dice.chance(0.2) ? `${WIRE}, ${NODE}` : CANVAS);
}

async function wire(hands: Hands) {
  const toCanvas = hands.dice.chance(0.2);
  // Pins show whether they fit only during the drag, so it aims at those of one kind.
  const kind = hands.dice.pick(["", '[aria-label*="Pose"]']);
  await hands.drag(`.pin.source${kind}, .state-rim`, toCanvas ? CANVAS : `.pin.target${kind}, .node.state`);
  if (toCanvas) await followThrough(hands);
}

async function pressShortcut(hands: Hands) {
  if (hands.dice.chance(0.6)) await hands.click(NODE);
  await hands.press(hands.dice.pick(shortcuts));
  await hands.type();
}

async function rename(hands: Hands) {
  if (!(await hands.click(NODE))) return;
  await hands.press("F2");
  await hands.type();
}

async function editClip(hands: Hands) {
  await hands.click(`${LEFT} [role=tab]:last-of-type`);
  await hands.click(`${LEFT} [draggable=true]`);
  await hands.click(".timeline-track", { clickCount: 2 });
  await hands.type();
}

async function drawCurve(hands: Hands) {
  await editClip(hands);
  if (hands.dice.chance(0.5)) await clickOn('[aria-label="Add curve"]')(hands);
  await hands.click(".curve-lane .timeline-track", { clickCount: 2 });
  await hands.drag(".curve-key", 60);
  await hands.press(hands.dice.pick(["ArrowUp", "ArrowLeft", "Delete"]));
}

async function editSections(hands: Hands) {
  await clickOn('[aria-label^="Open the timeline"]')(hands);
  await hands.click("[data-kind=section] .timeline-track", { clickCount: 2 });
  await hands.type();
}

async function steer(hands: Hands) {
  if (!(await hands.click(".matching-steer button"))) {
    await hands.click(".palette-tabs [role=tab]:first-of-type");
    await hands.drag('.palette-entry[aria-label="Motion Matching"]', CANVAS);
    await hands.click(".matching-steer button");
  }
  await hands.click(".viewport-view");
  const key = hands.dice.pick(["w", "a", "s", "d"]);
  hands.log.push(`hold ${key}`);
  await hands.page.keyboard.down(key);
  await passTime(hands);
  await hands.page.keyboard.up(key);
}

async function editClipSets(hands: Hands) {
  await hands.click(`${BOTTOM} [role=tab][id$=Sets]`);
  if (hands.dice.chance(0.3)) await clickOn('[aria-label="Add clip set"]')(hands);
  await clickOn(".set-cell .select")(hands);
  await clickOn(`.clip-sets ${BUTTON}, .viewport-clip-set`)(hands);
}

async function scrubTimeline(hands: Hands) {
  await hands.click(`${BOTTOM} [role=tab][id$=Timeline]`);
  await hands.drag(".recording canvas", 200);
}

async function replay(hands: Hands) {
  await passTime(hands);
  await scrubTimeline(hands);
  await hands.click(`${BOTTOM} button:enabled:is([aria-label^="Play on"], [aria-label^=Replay])`);
}

async function passTime(hands: Hands) {
  const frames = hands.dice.between(1, 40);
  hands.log.push(`step ${frames} frames`);
  await hands.page.evaluate((count) => window.animgraph!.step(count), frames);
}

async function findNodes(hands: Hands) {
  await hands.click(".breadcrumbs button");
  await hands.click(CANVAS);
  await hands.press("f");
}

const action = (name: string, weight: number, run: Action["run"]): Action => ({ name, weight, run });

export const pageActions = [
  action("drag from the palette", 7, addFromPalette),
  action("drag a wire or a transition", 8, wire),
  action("drag a node", 3, (hands) => hands.drag(NODE, 150)),
  action("drag a grip", 2, (hands) => hands.drag(".arrow-grip, .note-grip, .react-flow__resize-control", NODE)),
  action("drag on the canvas", 2, (hands) => hands.drag(CANVAS, 250, hands.dice.pick(["left", "left", "middle"]))),
  action("drag a parameter or a clip", 2, (hands) => hands.drag(`${LEFT} [draggable=true]`, `${CANVAS}, ${NODE}`)),
  action("drag a slider or a number", 5, (hands) => hands.drag("[role=slider], [role=spinbutton], .vector-pad", 120)),
  action("drag in a blend space", 2, (hands) => hands.drag(".plot-sample, .plot-surface", 100)),
  action("drag a splitter", 1, (hands) => hands.drag("main [role=separator]", 90)),
  action("drag in the viewport", 2, (hands) => hands.drag(".viewport-view, .gizmo-grip", 100)),
  action("drag on the timeline", 2, scrubTimeline),
  action("scrub, then play on or replay", 3, replay),
  action("drop a model", 4, dropNamesake),
  action("attach to the game", 1, attachToGame),
  action("reload the game", 3, reloadGame),
  action("detach", 0.5, (hands) => hands.click('[aria-label="Live link"] button:last-of-type')),
  action("select", 6, (hands) => hands.click(NODE, { holding: hands.dice.pick(["", "", "", "Shift"]) })),
  action("click a wire or a transition", 4, (hands) =>
    hands.click(WIRE, { holding: hands.dice.pick(["", "", "Alt"]) }),
  ),
  action("double-click", 3, clickOn(`${NODE}, .plot-surface, .palette-entry, .parameter-name`, { clickCount: 2 })),
  action("context menu", 4, clickOn(`${CANVAS}, ${NODE}, ${WIRE}`, { button: "right" })),
  action("menu bar", 2, clickOn("[role=menubar] [role=menuitem]")),
  action("click in the inspector", 16, clickOn(`${INSPECTOR} ${BUTTON}`)),
  action("click in parameters and clips", 6, clickOn(`${LEFT} ${BUTTON}`)),
  action("click in the bottom panels", 4, clickOn(`${BOTTOM} ${BUTTON}`)),
  action("click any button", 3, clickOn(BUTTON)),
  action("type in the inspector", 12, typeIn(INSPECTOR)),
  action("type in any field", 5, typeIn("main")),
  action("rename", 3, rename),
  action("edit a clip", 2, editClip),
  action("draw a curve", 2, drawCurve),
  action("edit a Slot's sections", 1, editSections),
  action("steer a Motion Matching node", 1, steer),
  action("edit the clip sets", 3, editClipSets),
  action("shortcut", 10, pressShortcut),
  action("scroll", 2, (hands) => hands.scroll(`${CANVAS}, .panel-scroll, .viewport-view, .recording, .timeline`)),
  action("go back and frame", 1, findNodes),
  action("let time pass", 6, passTime),
];

/** While a menu, a list or a dialog is open. */
export const overlayActions = [
  action("click in a menu or a dialog", 5, clickOn(`${CHOICE}, ${OVERLAY} ${BUTTON}`)),
  action("type in a menu or a dialog", 2, typeIn(OVERLAY)),
  action("shortcut", 1, (hands) => hands.press(hands.dice.pick(shortcuts))),
  action("close a menu or a dialog", 3, (hands) => hands.press("Escape")),
];
