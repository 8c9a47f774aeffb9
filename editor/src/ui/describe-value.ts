import type { Literal } from "@animgraph/runtime";

export function describeValue(value: Literal): string {
  if (typeof value === "object") return value.map(describeValue).join(", ");
  return typeof value === "number" ? String(Number(value.toFixed(2))) : String(value);
}
