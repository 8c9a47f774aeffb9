import { Check, ChevronDown, Minus, TriangleAlert, WandSparkles } from "lucide-react";
import { Combobox, type ComboboxGroup } from "../../ui/controls/combobox.tsx";

const ICONS = { chosen: Check, suggested: WandSparkles, open: TriangleAlert, skipped: Minus };

interface ChoiceRow {
  readonly name: string;
  /** Undefined while nothing is chosen. */
  readonly choice: string | undefined;
  readonly state: keyof typeof ICONS;
}

const STATE_LABELS = { chosen: "Assigned", suggested: "Suggested", open: "Not assigned", skipped: "Left out" };

interface ChoiceTableProps {
  readonly label: string;
  /** The headings over the names and over the choices. */
  readonly columns: readonly [string, string];
  readonly rows: readonly ChoiceRow[];
  readonly groups: readonly ComboboxGroup[];
  /** The value is empty for None. */
  readonly onChoose: (name: string, value: string) => void;
}

export function ChoiceTable({ label, columns, rows, groups, onChoose }: ChoiceTableProps) {
  const offered = [{ heading: "", options: [{ value: "", label: "None" }] }, ...groups];
  return (
    <div className="match-rows">
      <table aria-label={label}>
        <thead>
          <tr>
            <th>{columns[0]}</th>
            <th>{columns[1]}</th>
            <th>State</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, choice, state }) => {
            const Icon = ICONS[state];
            return (
              <tr key={name} data-state={state}>
                <th scope="row" className="truncate" title={name}>
                  {name}
                </th>
                <td>
                  <Combobox searchLabel="Search" groups={offered} onChoose={(value) => onChoose(name, value)}>
                    <button
                      type="button"
                      className="select"
                      aria-label={`${columns[1]} for ${name}`}
                      data-empty={!choice}
                    >
                      <span className="truncate">{choice ?? "None"}</span>
                      <ChevronDown size={12} aria-hidden />
                    </button>
                  </Combobox>
                </td>
                <td className="match-state">
                  <Icon size={12} aria-hidden /> {STATE_LABELS[state]}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
