import { setGizmo, showsGizmo } from "@animgraph/pipeline/document/layout/gizmos.ts";
import type { Parameter } from "@animgraph/pipeline/document/parameters.ts";
import type { Literal, ValueType } from "@animgraph/runtime";
import { Move3d, Zap } from "lucide-react";
import { useSyncExternalStore } from "react";
import { currentPlayer, currentSource, edit, onFrame, useModel } from "../../state/workspace.ts";
import { Button, IconButton } from "../../ui/controls/button.tsx";
import { NumberField } from "../../ui/controls/number-field.tsx";
import { Slider } from "../../ui/controls/slider.tsx";
import { LiteralField } from "../../widgets/fields/value-fields.tsx";
import { VectorPad } from "./vector-pad.tsx";

const SLIDER_STEPS = 100;

/** Compared as text, so that a frame in which the value stays the same renders nothing. */
function useLiveValue(name: string): Literal | undefined {
  const text = useSyncExternalStore(onFrame, () => JSON.stringify(currentSource().getParameter(name) ?? null));
  return (JSON.parse(text) as Literal | null) ?? undefined;
}

interface LiveControlProps {
  readonly parameter: Parameter;
  readonly type: ValueType;
}

/** Sets the running character's value, as a game would. The document does not change. */
export function LiveControl({ parameter: { name, min, max }, type }: LiveControlProps) {
  const value = useLiveValue(name);
  const set = (next: Literal) => currentPlayer().setParameter(name, next);
  if (value === undefined) return null;
  if (type === "trigger") {
    return (
      <Button icon={Zap} aria-label={`Fire ${name}`} onClick={() => set(true)}>
        Fire
      </Button>
    );
  }
  const field = <LiteralField label={name} type={type} value={value} onChange={set} />;
  if (type === "vector2" && typeof value === "object") {
    const [low = -1, high = 1] = (min ?? -1) < (max ?? 1) ? [min, max] : [];
    return (
      <div className="parameter-vector">
        <VectorPad label={name} value={value} min={low} max={high} onChange={set} />
        {field}
      </div>
    );
  }
  if (type === "vector3") {
    return (
      <>
        {field}
        <GizmoToggle name={name} />
      </>
    );
  }
  if (typeof value !== "number" || min === undefined || max === undefined || min >= max) return field;
  const integer = type === "int";
  const step = integer ? 1 : 10 ** Math.floor(Math.log10((max - min) / SLIDER_STEPS));
  const slide = (next: number) => set(integer ? Math.round(next) : next);
  return (
    <>
      <NumberField label={name} value={value} step={step} integer={integer} onChange={set} />
      <Slider label={name} value={value} min={min} max={max} step={step} onChange={slide} />
    </>
  );
}

function GizmoToggle({ name }: { readonly name: string }) {
  const isShown = useModel((model) => showsGizmo(model, name));
  return (
    <IconButton
      icon={Move3d}
      label={`Show ${name} in the viewport`}
      pressed={isShown}
      onClick={() => edit(setGizmo(name, !isShown))}
    />
  );
}
