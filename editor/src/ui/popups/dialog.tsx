import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useRef } from "react";
import "./dialog.css";

interface DialogProps {
  readonly open: boolean;
  readonly onOpenChange: (open: boolean) => void;
  readonly title: string;
  readonly description?: ReactNode;
  readonly size?: "normal" | "wide";
  readonly children?: ReactNode;
}

/** A modal window. Its body scrolls; put its buttons last, in `DialogActions`. */
export function Dialog({ open, onOpenChange, title, description, size = "normal", children }: DialogProps) {
  // Radix gives the focus back to its own trigger only, and commands open dialogs without one.
  const opener = useRef<Element | null>(null);
  return (
    <Radix.Root open={open} onOpenChange={onOpenChange}>
      <Radix.Portal>
        <Radix.Overlay className="dialog-overlay" />
        <Radix.Content
          className="dialog"
          data-size={size}
          {...(description ? {} : { "aria-describedby": undefined })}
          onOpenAutoFocus={() => {
            opener.current = document.activeElement;
          }}
          onCloseAutoFocus={() => {
            if (document.activeElement === document.body && opener.current instanceof HTMLElement)
              opener.current.focus();
            // Kept, it would hold its whole panel in memory once that has left the page.
            opener.current = null;
          }}
        >
          <Radix.Title className="dialog-title">{title}</Radix.Title>
          {description && <Radix.Description className="dialog-description">{description}</Radix.Description>}
          <div className="dialog-body">{children}</div>
          <Radix.Close className="icon-button dialog-close" aria-label="Close">
            <X size={14} aria-hidden />
          </Radix.Close>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

export function DialogActions({ children }: { readonly children: ReactNode }) {
  return <div className="dialog-actions">{children}</div>;
}
