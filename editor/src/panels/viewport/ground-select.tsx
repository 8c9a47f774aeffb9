import { type GroundKind, groundKinds, groundOf, setGround } from "@animgraph/pipeline/document/layout/ground.ts";
import { edit, useModel } from "../../state/workspace.ts";
import { Select } from "../../ui/controls/select.tsx";

const LABELS: Readonly<Record<GroundKind, string>> = { flat: "Flat", slope: "Slope", stairs: "Stairs" };
const OPTIONS = groundKinds.map((value) => ({ value, label: LABELS[value] }));

export function GroundSelect() {
  const ground = useModel((model) => groundOf(model));
  return <Select label="Ground" value={ground} options={OPTIONS} onChange={(kind) => edit(setGround(kind))} />;
}
