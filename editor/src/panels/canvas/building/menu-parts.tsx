import { type MouseEvent, useState } from "react";

/** What the canvas's menus share. They have no button, so focus goes back to whatever had it before. */
export function useMenuProps() {
  const [opener] = useState(() => document.activeElement);
  return {
    side: "right",
    align: "start",
    sideOffset: 2,
    collisionPadding: 8,
    // A menu that has run the command gives focus back to its own button as it closes.
    onFocusOutside: (event: Event) => event.preventDefault(),
    // Windows sends this after the release that opened the menu.
    onContextMenu: (event: MouseEvent) => event.preventDefault(),
    onCloseAutoFocus(event: Event) {
      event.preventDefault();
      const isLost = document.activeElement === document.body;
      if (isLost && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    },
  } as const;
}
