import { loadGraph } from "@animgraph/runtime/load";

// The worker's script is in assets/.
loadGraph("../locomotion.animgraph.json").then(({ graph }) => {
  const hero = graph.createInstance();
  hero.set("speed", 4);
  for (let frame = 0; frame < 300; frame++) hero.update(1 / 60);
  postMessage({ speed: hero.rootMotion.t[2] * 60, pose: [...hero.localPose()] });
}, reportError);
