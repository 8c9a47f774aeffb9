import type { PortType, Tab } from "@animgraph/runtime/authoring";
import { Atom, Blend, Bone, Clapperboard, type LucideIcon, Route, Shapes, Sigma, Split } from "lucide-react";
import type { CSSProperties } from "react";

export const tabIcons: Readonly<Record<Tab, LucideIcon>> = {
  Sources: Clapperboard,
  Blending: Blend,
  Controllers: Bone,
  Physics: Atom,
  Logic: Split,
  Math: Sigma,
  Misc: Shapes,
};

/** The types that do not take their tab's icon. */
export const nodeIcons: Readonly<Record<string, LucideIcon>> = { "motion-matching": Route };

export function tabColor(tab: Tab | undefined): string {
  return tab ? `var(--tab-${tab.toLowerCase()})` : "var(--color-error)";
}

/** Gives an element and its contents `--tab`. */
export function tabStyle(tab: Tab | undefined): CSSProperties {
  return { "--tab": tabColor(tab) } as CSSProperties;
}

/** An undefined type is that of a port which a file names and its node lacks. */
export function portColor(type: PortType | undefined): string {
  return type ? `var(--port-${type})` : "var(--color-error)";
}

const portShapes: Readonly<Record<PortType, string>> = {
  pose: "M1.5 1.5h5l4.5 4.5-4.5 4.5h-5z",
  motion: "M1 3.5h10v5H1z",
  float: "M2 6a4 4 0 1 0 8 0 4 4 0 1 0-8 0z",
  int: "M3.7 2h4.6l2.3 4-2.3 4H3.7L1.4 6z",
  bool: "M2.3 2.3h7.4v7.4H2.3z",
  trigger: "M2.5 1.5 10.5 6l-8 4.5z",
  vector2: "M6 1.2 10.8 6 6 10.8 1.2 6z",
  vector3: "M6 1.5 11 10H1z",
  vector4: "M4.2 1.5h3.6v2.7h2.7v3.6H7.8v2.7H4.2V7.8H1.5V4.2h2.7z",
  rotation: "M6 2a4 4 0 1 0 4 4V2z",
  color: "M6 1.2 9.2 6a3.6 3.6 0 1 1-6.4 0z",
  string: "M2 2h8v2.6H7.3V10H4.7V4.6H2z",
};
const UNKNOWN_SHAPE = "m2.5 2.5 7 7m0-7-7 7";

/** A type's colour and shape. Hollow while nothing is wired to it. */
export function PortGlyph({ type, filled = true }: { readonly type: PortType | undefined; readonly filled?: boolean }) {
  const color = portColor(type);
  return (
    <svg width={12} height={12} viewBox="0 0 12 12" aria-hidden>
      <path
        d={type ? portShapes[type] : UNKNOWN_SHAPE}
        strokeWidth={1.5}
        strokeLinejoin="round"
        style={{ stroke: color, fill: filled ? color : "var(--color-canvas)" }}
      />
    </svg>
  );
}
