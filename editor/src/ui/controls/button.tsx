import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { Tooltip } from "./tooltip.tsx";

interface ButtonProps extends Omit<ComponentProps<"button">, "className"> {
  readonly variant?: "plain" | "primary" | "quiet";
  readonly icon?: LucideIcon;
}

export function Button({ variant = "plain", icon: Icon, children, ...rest }: ButtonProps) {
  return (
    <button type="button" className="button" data-variant={variant} {...rest}>
      {Icon && <Icon size={14} aria-hidden />}
      {children}
    </button>
  );
}

interface IconButtonProps extends Omit<ComponentProps<"button">, "className" | "children"> {
  readonly icon: LucideIcon;
  /** Its accessible name and its tooltip. */
  readonly label: string;
  /** Shown after the label in the tooltip, such as its keys. */
  readonly hint?: string | undefined;
  /** Makes it a toggle. */
  readonly pressed?: boolean;
}

export function IconButton({ icon: Icon, label, hint, pressed, ...rest }: IconButtonProps) {
  return (
    <Tooltip content={hint ? `${label} (${hint})` : label}>
      <button type="button" className="icon-button" aria-label={label} aria-pressed={pressed} {...rest}>
        <Icon size={14} aria-hidden />
      </button>
    </Tooltip>
  );
}
