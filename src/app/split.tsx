import type { ReactNode } from "react";
import { Group, useDefaultLayout } from "react-resizable-panels";

/** A browser may refuse storage. The panels then only forget their sizes. */
const storage = {
  getItem(key: string) {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  },
  setItem(key: string, value: string) {
    try {
      localStorage.setItem(key, value);
    } catch {}
  },
};

interface SplitProps {
  readonly id: string;
  readonly orientation: "horizontal" | "vertical";
  readonly children: ReactNode;
}

/** Panels side by side, which remember the sizes that the user gives them. */
export function Split({ id, orientation, children }: SplitProps) {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({ id, storage, onlySaveAfterUserInteractions: true });
  return (
    <Group id={id} orientation={orientation} defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged}>
      {children}
    </Group>
  );
}
