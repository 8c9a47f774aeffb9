import { useAnimGraph } from "@animgraph/runtime/react";

export function Guard({ index }) {
  const beforeUpdate = () => instance.set("speed", 4);
  const { instance, model } = useAnimGraph("locomotion.animgraph.json", { seed: index, beforeUpdate });
  return <primitive object={model.root} name="guard" userData={{ instance }} position-x={(index - 50) / 5} />;
}
