import { SeverityIcon } from "../../ui/severity-icon.tsx";

const MOST_ITEMS = 5;

export function ErrorList({ items }: { readonly items: readonly string[] }) {
  return (
    <ul className="error-list">
      {items.slice(0, MOST_ITEMS).map((item, index) => (
        <li key={index}>
          <SeverityIcon severity="error" />
          {item}
        </li>
      ))}
      {items.length > MOST_ITEMS && <li>And {items.length - MOST_ITEMS} more, under Problems.</li>}
    </ul>
  );
}
