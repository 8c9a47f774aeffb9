import { compile } from "../../index.ts";

/** Plays a clip once through a Motion node. The result gives the character at any time of the clip. */
export function play(rig, animation = 0) {
  const nodes = {
    motion: { type: "motion", attributes: { clips: [{ clip: "played" }], loop: false } },
    output: { type: "final-output", inputs: { pose: "motion.pose" } },
  };
  const document = {
    format: "animgraph",
    version: 1,
    clips: { played: { animation } },
    root: { type: "blend-tree", nodes },
  };
  const instance = compile(document, rig).createInstance();
  const start = instance.snapshot();
  return (time) => {
    instance.restore(start);
    instance.update(time);
    return instance;
  };
}
