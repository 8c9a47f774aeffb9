import { useAnimGraph } from "@animgraph/runtime/react";
import { useEffect } from "react";

export function Guard({ index }) {
  const { instance, model } = useAnimGraph("locomotion.animgraph.json", { seed: index });
  useEffect(() => instance.set("speed", 4), [instance]);
  return <primitive object={model.root} name="guard" userData={{ instance }} position-x={(index - 50) / 5} />;
}
