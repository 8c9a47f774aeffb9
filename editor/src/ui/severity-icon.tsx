import { CircleAlert, Info, TriangleAlert } from "lucide-react";
import type { Notice } from "./notices.ts";

const icons = { error: CircleAlert, warning: TriangleAlert, info: Info };

export function SeverityIcon({ severity }: Pick<Notice, "severity">) {
  const Icon = icons[severity];
  // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- An inline SVG takes its colour from CSS.
  return <Icon className="severity-icon" data-severity={severity} size={14} role="img" aria-label={severity} />;
}
