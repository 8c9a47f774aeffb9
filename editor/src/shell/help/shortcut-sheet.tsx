import { useDialog } from "../../state/page/dialogs.ts";
import { Dialog } from "../../ui/popups/dialog.tsx";
import { commandSections } from "./command-sections.ts";
import { gestures } from "./gestures.ts";
import { Keys } from "./keys.tsx";

export function ShortcutSheet() {
  const dialog = useDialog("shortcuts");
  const keyed = commandSections().map(({ title, listed }) => ({
    title,
    rows: listed.filter(({ keys }) => keys?.length),
  }));
  const mouse = Object.entries(gestures).map(([title, rows]) => ({
    title,
    rows: rows.map(([label, ...keys]) => ({ label, keys })),
  }));
  return (
    <Dialog {...dialog} title="Keys and gestures" size="wide">
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It may scroll, and the keyboard must reach it. */}
      <div className="shortcut-sheet" tabIndex={0}>
        {[...keyed, ...mouse]
          .filter(({ rows }) => rows.length > 0)
          .map(({ title, rows }) => (
            <section key={title}>
              <h3>{title}</h3>
              <dl>
                {rows.map(({ label, keys }) => (
                  <div key={label}>
                    <dt>{label}</dt>
                    <dd>
                      <Keys keys={keys} />
                    </dd>
                  </div>
                ))}
              </dl>
            </section>
          ))}
      </div>
    </Dialog>
  );
}
