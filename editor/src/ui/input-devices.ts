/** How far each input is held, from above 0 to 1. Those at rest are left out. */
export type Held = ReadonlyMap<string, number>;

/** The buttons of the W3C standard gamepad, in its order, with their labels. */
const BUTTONS = Object.entries({
  ButtonA: "Ⓐ",
  ButtonB: "Ⓑ",
  ButtonX: "Ⓧ",
  ButtonY: "Ⓨ",
  LeftBumper: "LB",
  RightBumper: "RB",
  LeftTrigger: "LT",
  RightTrigger: "RT",
  Back: "Back",
  Start: "Start",
  LeftStickPress: "L3",
  RightStickPress: "R3",
  PadUp: "Pad ↑",
  PadDown: "Pad ↓",
  PadLeft: "Pad ←",
  PadRight: "Pad →",
});

/** Each axis in order, its negative half first. */
const HALF_AXES = Object.entries({
  LeftStickLeft: "LS ←",
  LeftStickRight: "LS →",
  LeftStickUp: "LS ↑",
  LeftStickDown: "LS ↓",
  RightStickLeft: "RS ←",
  RightStickRight: "RS →",
  RightStickUp: "RS ↑",
  RightStickDown: "RS ↓",
});

const GAMEPAD_LABELS = new Map([...BUTTONS, ...HALF_AXES]);
const ARROWS = new Map(Object.entries({ ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" }));
/** A stick at rest seldom reads 0. */
const DEAD_ZONE = 0.15;

/** From here on, a stick or an analogue trigger counts as a pressed button. */
export const PRESSED = 0.5;

export function isGamepadInput(input: string): boolean {
  return GAMEPAD_LABELS.has(input);
}

export function inputLabel(input: string): string {
  const key = input.replace(/^(Key|Digit)(?=.$)/, "").replace(/^Shift(Left|Right)$/, "$1 Shift");
  return GAMEPAD_LABELS.get(input) ?? ARROWS.get(input) ?? (key || "None");
}

/** Escape and Tab lead out of the viewport, and chords stay shortcuts. */
export function isBindableKey({ code, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return !ctrlKey && !metaKey && !altKey && !["", "Escape", "Tab"].includes(code);
}

export function readGamepads(pads: readonly (Pick<Gamepad, "buttons" | "axes"> | null)[]): Held {
  const held = new Map<string, number>();
  const add = (input: string, reading = 0) => {
    const strength = Math.min((reading - DEAD_ZONE) / (1 - DEAD_ZONE), 1);
    if (strength > (held.get(input) ?? 0)) held.set(input, strength);
  };
  for (const pad of pads) {
    for (const [index, [input]] of BUTTONS.entries()) add(input, pad?.buttons[index]?.value);
    for (const [half, [input]] of HALF_AXES.entries()) add(input, (pad?.axes[half >> 1] ?? 0) * (half % 2 ? 1 : -1));
  }
  return held;
}

/** Reports what the gamepads hold on every frame, since they send no events. Returns the function that stops it. */
export function watchGamepads(report: (held: Held) => void): () => void {
  let request = requestAnimationFrame(function poll() {
    request = requestAnimationFrame(poll);
    report(readGamepads(connectedGamepads()));
  });
  return () => cancelAnimationFrame(request);
}

function connectedGamepads(): (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    // An insecure page or a frame's policy can forbid them, and the keys must still work.
    return [];
  }
}
