import { useStore } from "zustand";
import { useModel } from "../../../state/workspace.ts";
import { inputLabel, isGamepadInput } from "../../../ui/input-devices.ts";
import { boundParameters, controlsStore } from "./controls.ts";
import "./bindings.css";

/** Lists the bindings over the viewport, and lights those that are held. */
export function BindingLegend() {
  const settings = useModel(({ settings }) => settings);
  const layout = useModel(({ layout }) => layout);
  const { active, held, shift, device } = useStore(controlsStore);
  const bound = boundParameters({ settings, layout });
  if (bound.length === 0) return null;

  return (
    <section className="binding-legend" aria-label="Controls" data-active={active}>
      <ul>
        {bound.map(([{ name }, all]) => {
          const ofDevice = all.filter(({ input }) => isGamepadInput(input) === (device === "gamepad"));
          const shown = ofDevice.length > 0 ? ofDevice : all;
          return (
            <li key={name}>
              <span className="truncate">{name}</span>
              {shown.map(({ input }, index) => (
                <kbd key={index} data-held={held.has(input)}>
                  {inputLabel(input)}
                </kbd>
              ))}
              {shown.some(({ shiftValue }) => shiftValue !== undefined) && <kbd data-held={shift}>Shift</kbd>}
            </li>
          );
        })}
      </ul>
      <p>{active ? "Esc to let go" : "Click to control"}</p>
    </section>
  );
}
