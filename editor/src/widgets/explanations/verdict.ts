import type { ConditionReport, Explanation } from "@animgraph/runtime/debug";
import { Check, Clock, type LucideIcon, Minus, X } from "lucide-react";

/** An explanation in a few words. */
interface Verdict {
  readonly tone: "passed" | "waiting" | "blocked" | "idle";
  readonly words: string;
}

export const toneIcons: Readonly<Record<Verdict["tone"], LucideIcon>> = {
  passed: Check,
  waiting: Clock,
  blocked: X,
  idle: Minus,
};

const isTrigger = ({ type, text }: ConditionReport) => type === "parameter" && text.startsWith("the trigger");

function describeFailure(report: ConditionReport): string {
  const { type, subject, valueText, text, trigger } = report;
  if (trigger) return `${subject} ${trigger.consumedBy ? "was used up" : "expired"}`;
  if (isTrigger(report)) return `${subject} is not set`;
  return type === "parameter" ? `${subject} is ${valueText}` : text;
}

export function verdictOf(explanation: Explanation): Verdict {
  switch (explanation.reason) {
    case "fired":
      return { tone: "passed", words: "fired" };
    case "running":
      return { tone: "passed", words: "fading" };
    case "conditions":
    case "trigger-expired": {
      const [first, ...others] = explanation.conditions.filter(({ holds }) => !holds).map(describeFailure);
      return { tone: "blocked", words: `${first ?? "blocked"}${others.length > 0 ? ` +${others.length}` : ""}` };
    }
    case "exit-time": {
      const reached = Math.floor(explanation.reached * 100 + 1e-6);
      const due = Number((explanation.exitTime * 100).toPrecision(4));
      return { tone: "waiting", words: `at ${reached}% of ${due}%` };
    }
    case "outranked":
      return { tone: "blocked", words: `outranked by → ${explanation.by.to}` };
    case "cannot-interrupt":
      return { tone: "blocked", words: "cannot interrupt" };
    case "already-there":
      return { tone: "blocked", words: "already there" };
    case "disabled":
      return { tone: "idle", words: "disabled" };
    case "source-inactive":
      return { tone: "idle", words: "source not active" };
    case "machine-inactive":
      return { tone: "idle", words: "machine not running" };
  }
}
