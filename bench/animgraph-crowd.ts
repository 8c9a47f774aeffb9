import { compile, type GraphDocument } from "@animgraph/runtime";
import { type Contender, FRAME_SECONDS, headStart, LAYER_WEIGHT, type Workload } from "./workload.ts";

function documentOf({ walk, run, layer }: Workload): GraphDocument {
  const motion = (clip: string) => ({ type: "motion", attributes: { clips: [{ clip }] } });
  return {
    format: "animgraph",
    version: 1,
    clips: { [layer.name]: { additive: { clip: layer.name } } },
    root: {
      type: "blend-tree",
      nodes: {
        walk: motion(walk.name),
        run: motion(run.name),
        layer: motion(layer.name),
        gait: { type: "blend-two", inputs: { pose1: "walk.pose", pose2: "run.pose", weight: 0.5 } },
        sum: { type: "blend-two-additive", inputs: { pose1: "gait.pose", pose2: "layer.pose", weight: LAYER_WEIGHT } },
        output: { type: "final-output", inputs: { pose: "sum.pose" } },
      },
    },
  };
}

export function animGraphCrowd(workload: Workload, count: number): Contender {
  const graph = compile(documentOf(workload), workload.rig);
  const crowd = Array.from({ length: count }, (_, character) => {
    const instance = graph.createInstance();
    instance.update(headStart(character));
    return instance;
  });
  const step = FRAME_SECONDS;
  return {
    name: "AnimGraph",
    frame() {
      for (let character = 0; character < count; character++) {
        const instance = crowd[character]!;
        instance.update(step);
        instance.modelMatrices();
      }
    },
    positions: (character) => [...crowd[character]!.modelMatrices()].filter((_, at) => at % 16 >= 12 && at % 16 < 15),
  };
}
