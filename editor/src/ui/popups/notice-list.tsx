import { X } from "lucide-react";
import { useEffect } from "react";
import { useStore } from "zustand";
import { Button, IconButton } from "../controls/button.tsx";
import { dismissNotice, type NoticeAction, noticeStore, type ShownNotice } from "../notices.ts";
import { SeverityIcon } from "../severity-icon.tsx";

const MOST_SHOWN = 3;
const READING_MILLISECONDS = 8000;

export function NoticeList() {
  const notices = useStore(noticeStore, (state) => state.notices);
  return (
    <div className="notices">
      {notices.slice(-MOST_SHOWN).map((notice) => (
        <NoticeCard key={notice.id} notice={notice} />
      ))}
    </div>
  );
}

function NoticeCard({ notice }: { readonly notice: ShownNotice }) {
  const { id, severity, title, lines } = notice;
  const actions = [notice.action, notice.otherAction].filter((action) => action !== undefined);
  const stays = severity === "error" || actions.length > 0;
  useEffect(() => {
    const timer = stays ? undefined : setTimeout(() => dismissNotice(id), READING_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [id, stays]);

  function act(action: NoticeAction) {
    dismissNotice(id);
    action.run();
  }

  return (
    <div className="notice" role={severity === "info" ? "status" : "alert"}>
      <SeverityIcon severity={severity} />
      <div className="notice-text">
        <strong>{title}</strong>
        {lines?.map((line, index) => (
          <p key={index}>{line}</p>
        ))}
        {actions.length > 0 && (
          <div className="notice-actions">
            {actions.map((action) => (
              <Button key={action.label} onClick={() => act(action)}>
                {action.label}
              </Button>
            ))}
          </div>
        )}
      </div>
      <IconButton icon={X} label="Dismiss" onClick={() => dismissNotice(id)} />
    </div>
  );
}
