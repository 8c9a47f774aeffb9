import { channelTransport, findGames, type FoundGame, serverTransport } from "@animgraph/runtime/debug";
import { PersonStanding } from "lucide-react";
import { useEffect, useState } from "react";
import { type Choice, reportLinkFault } from "../../io/live-link/link-status.ts";
import { attach } from "../../io/live-link/live-link.ts";
import { session } from "../../io/served/session.ts";
import { useDialog } from "../../state/page/dialogs.ts";
import { SearchField } from "../../ui/controls/text-field.tsx";
import { Dialog } from "../../ui/popups/dialog.tsx";
import "./link.css";

const transports = [channelTransport("editor"), ...(session ? [serverTransport("editor-link")] : [])];

/** Lists the characters of the games that are running. The link is open only while it shows. Mount it once. */
export function LinkDialog() {
  return (
    <Dialog
      {...useDialog("games")}
      title="Attach to a Game"
      description="Watch a character's graph as it plays, and edit it there. Your project comes back when you detach."
    >
      <Games />
    </Dialog>
  );
}

function Games() {
  const [search, setSearch] = useState("");
  const [found, setFound] = useState<(readonly FoundGame[])[]>(() => transports.map(() => []));
  useEffect(() => {
    const stops = transports.map((transport, index) =>
      findGames(transport, search, (games) => setFound((all) => all.with(index, games)), reportLinkFault),
    );
    return () => stops.forEach((stop) => stop());
  }, [search]);

  if (found.flat().length === 0) return <HowToLink />;
  return (
    <div className="link-games">
      <SearchField label="Find a character" value={search} onChange={setSearch} />
      {transports.map((transport, index) =>
        found[index]?.map((game) => <Game key={game.from} transport={transport} game={game} />),
      )}
    </div>
  );
}

function Game({ transport, game }: { readonly transport: Choice["transport"]; readonly game: FoundGame }) {
  const { characters, total } = game;
  return (
    <section aria-label={game.game}>
      <h3 className="truncate">{game.game}</h3>
      {characters.length > 0 && (
        <ul className="recent-list">
          {characters.map((character, index) => (
            <li key={index} className="recent-row">
              <button type="button" className="recent-open" onClick={() => attach({ transport, game, character })}>
                <PersonStanding size={16} aria-hidden />
                <span className="recent-text">
                  <strong className="truncate">{character.name}</strong>
                  <span className="truncate">
                    {[character.graph, character.state, !character.hasPast && "recorded once you attach"]
                      .filter(Boolean)
                      .join(" · ")}
                  </span>
                </span>
                <span className="recent-badge">Attach</span>
              </button>
            </li>
          ))}
        </ul>
      )}
      {total === 0 && <p>No character found. The game must call linkToEditor before it loads its graphs.</p>}
      {total > characters.length && <p>And {(total - characters.length).toLocaleString()} more. Search for them.</p>}
    </section>
  );
}

function HowToLink() {
  const options = session ? `{ url: "${new URL("link", location.href).href}" }` : "";
  return (
    <div className="link-games">
      <h3>Looking for games…</h3>
      <p>Add this to yours, before it loads its graphs:</p>
      <pre>{`import { linkToEditor } from "@animgraph/runtime/debug";\n\nlinkToEditor(${options});`}</pre>
      {!session && (
        <p>
          Then open it in another window, from {location.origin}. For a game on another port, start the editor with{" "}
          <code>animgraph edit</code>.
        </p>
      )}
    </div>
  );
}
