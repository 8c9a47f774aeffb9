import { actions, condition } from "./condition-fields.ts";
import { field, type Values } from "./fields.ts";
import { eventFilterMode, extractionMode, syncMode } from "./sync-fields.ts";

const share = { min: 0, max: 1, step: 0.05 };

/** The keys of a transition, in the order they are written. */
export const transitionFields = {
  name: field.text("Name", "Lets other transitions refer to it."),
  from: field.reference("From", "The state that it leaves. Any state when left out.", "state"),
  to: field.required(field.reference("To", "The state that it enters.", "state")),
  disabled: field.boolean("Disabled", "It is ignored.", false),
  duration: field.number("Duration", "How long the fade takes, whatever the play speed.", 0.3, {
    min: 0,
    step: 0.05,
    unit: "s",
  }),
  offset: field.number(
    "Offset",
    "How many seconds of its target are skipped. A synced target starts in step instead.",
    0,
    {
      min: 0,
      step: 0.05,
      unit: "s",
    },
  ),
  exitTime: field.optionalNumber("Exit Time", "The part of its cycle that the source must have played.", share),
  carryTimeOver: field.boolean(
    "Carry Time Over",
    "When a clock starts it between two frames, its target plays the rest of that frame.",
    true,
  ),
  priority: field.number("Priority", "Of those that could start, the highest wins, and then the earliest listed.", 0, {
    min: 0,
    integer: true,
    step: 1,
  }),
  allowTransitionsFrom: field.list(
    "Allow Transitions From",
    "Limits an any-state transition to these states.",
    field.reference("State", "A state that it may leave.", "state"),
  ),
  canRestartState: field.boolean(
    "Can Restart State",
    "Lets it start its target again while that is already playing.",
    false,
  ),
  blend: field.choice(
    "Blend",
    "Inertialization stops the source at once, and lets its offset from the target die away.",
    "cross-fade",
    {
      "cross-fade": "Cross-fade",
      inertialization: "Inertialization",
    },
  ),
  interpolation: field.choice("Interpolation", "The shape of a cross-fade.", "linear", {
    linear: "Linear",
    "ease-curve": "Ease curve",
  }),
  easeInSmoothness: field.number("Ease-in Smoothness", "How gently the ease curve starts.", 0, share),
  easeOutSmoothness: field.number("Ease-out Smoothness", "How gently the ease curve ends.", 1, share),
  mask: field.mask("Mask", "Joints that take only their weight's part of the duration. The others take all of it."),
  syncMode: { ...syncMode, help: "Keeps the target in step with the source, so that it does not begin at its start." },
  eventFilterMode: field.choice(
    "Event Filter Mode",
    "Whose events reach the game. The source leads. Automatic silences a cancelled source once it is the lighter.",
    "automatic",
    { ...eventFilterMode.options, automatic: "Automatic" },
  ),
  extractionMode,
  fadeHeight: field.boolean(
    "Fade Height",
    "Scales a jump's height by the fade, like the rest of the root motion.",
    false,
  ),
  canInterruptOtherTransitions: field.optionalBoolean(
    "Can Interrupt Other Transitions",
    "It may start during a fade from its source. By default only a transition from any state may.",
  ),
  canBeInterruptedByOthers: field.optionalBoolean(
    "Can Be Interrupted By Others",
    "Those that can interrupt, from any state or from its source, may start during it. On by default.",
  ),
  canBeInterruptedBy: field.list(
    "Can Be Interrupted By",
    "Limits those to the ones named here.",
    field.reference("Transition", "A transition's name.", "transition"),
  ),
  canBeInterruptedByTarget: field.optionalBoolean(
    "Can Be Interrupted By Target",
    "Its target's own transitions may start during it. On by default.",
  ),
  allowSelfInterruption: field.boolean("Allow Self Interruption", "It may start again during itself.", false),
  interruptionMode: field.choice("Interruption Mode", "For how long it can be interrupted.", "always-allowed", {
    "always-allowed": "Always allowed",
    "allowed-until-blend-weight": "Allowed until blend weight",
  }),
  maxBlendWeight: field.number("Max Blend Weight", "The weight from which it can no longer be interrupted.", 1, share),
  interruptionBehavior: field.choice(
    "Interruption Behavior",
    "What its weight does once it is interrupted.",
    "continue-transitioning",
    {
      "continue-transitioning": "Continue transitioning",
      "stop-transitioning": "Stop transitioning",
    },
  ),
  conditions: field.list(
    "Conditions",
    "All must hold. With none and no exit time, it waits for its source to end.",
    condition,
  ),
  actions,
};

export type TransitionSettings = Values<typeof transitionFields>;

/** What a transition's flags for interrupting are, where it leaves them out. */
export function interruptionDefaults({
  from,
  allowTransitionsFrom,
}: TransitionSettings): Record<
  "canInterruptOtherTransitions" | "canBeInterruptedByOthers" | "canBeInterruptedByTarget",
  boolean
> {
  return {
    canInterruptOtherTransitions: from === "" && allowTransitionsFrom.length === 0,
    canBeInterruptedByOthers: true,
    canBeInterruptedByTarget: true,
  };
}
