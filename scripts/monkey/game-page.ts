// The game that the monkey attaches to: the third-person sample, played by a script, with nothing drawn.
import { linkToEditor } from "@animgraph/runtime/debug";
import { loadGraph } from "@animgraph/runtime/load";

const STEP_SECONDS = 1 / 20;
const STEPS_BETWEEN_JUMPS = 60;

linkToEditor();
const { graph } = await loadGraph("/samples/third-person.animgraph.json");
const hero = graph.createInstance();
let steps = 0;
setInterval(() => {
  const seconds = steps * STEP_SECONDS;
  hero.set("moveY", 2 + 2 * Math.sin(seconds));
  hero.set("crouch", seconds % 10 > 8);
  if (++steps % STEPS_BETWEEN_JUMPS === 0) hero.set("jump", true);
  hero.update(STEP_SECONDS);
}, STEP_SECONDS * 1000);
document.title = "Playing";
