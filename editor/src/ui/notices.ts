import { createStore } from "zustand/vanilla";

export interface NoticeAction {
  readonly label: string;
  readonly run: () => void;
}

export interface Notice {
  readonly severity: "error" | "warning" | "info";
  readonly title: string;
  /** The details, as plain text: the place and the fix. */
  readonly lines?: readonly string[];
  readonly action?: NoticeAction | undefined;
  readonly otherAction?: NoticeAction | undefined;
  /** It stays when another graph is opened: it is about the page, or about work that would otherwise be lost. */
  readonly outlivesGraph?: boolean;
}

export interface ShownNotice extends Notice {
  readonly id: number;
}

export const noticeStore = createStore<{ readonly notices: readonly ShownNotice[] }>()(() => ({ notices: [] }));

let noticesMade = 0;

/** Shows a message, in place of any with the same title. Errors and offers stay until dismissed, or their graph closes. */
export function notify(notice: Notice): void {
  noticeStore.setState(({ notices }) => ({
    notices: [...notices.filter(({ title }) => title !== notice.title), { ...notice, id: ++noticesMade }],
  }));
}

/** Takes back the message of this title, if it is showing. */
export function withdrawNotice(title: string): void {
  const shown = noticeStore.getState().notices.find((notice) => notice.title === title);
  if (shown) dismissNotice(shown.id);
}

export function dismissNotice(id: number): void {
  noticeStore.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.id !== id) }));
}

export function dismissGraphNotices(): void {
  noticeStore.setState(({ notices }) => ({ notices: notices.filter(({ outlivesGraph }) => outlivesGraph) }));
}
