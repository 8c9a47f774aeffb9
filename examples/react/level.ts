import { type Solid, YARD } from "../shared/scenery.ts";

const STAIRS = { steps: 6, rise: 0.2, tread: 0.45, width: 2.4, start: 3 };
const DECK_LENGTH = 3;

/** The last step is a deck, with a drop at its end. */
const steps = Array.from({ length: STAIRS.steps }, (_, index): Solid[] => {
  const { rise, tread, width, start } = STAIRS;
  const [height, length] = [rise * (index + 1), index === STAIRS.steps - 1 ? DECK_LENGTH : tread];
  const edge = start + tread * index;
  return [
    { shape: "box", size: [width, height, length], at: [0, height / 2, edge + length / 2], colour: "#6f7f9e" },
    {
      shape: "box",
      size: [width + 0.01, 0.02, 0.03],
      at: [0, height - 0.008, edge + 0.01],
      colour: "#8fb0ff",
      glows: true,
    },
  ];
});

export const LEVEL: readonly Solid[] = [...YARD, ...steps.flat()];
