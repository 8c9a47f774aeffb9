import { linkLimits } from "./protocol.ts";

/** One side's open end of the live link. Messages are text, and may be lost. */
export interface LinkEnd {
  send(text: string): void;
  close(): void;
}

/** Opens an end. What it passes to `receive` is checked there. */
export type LinkTransport = (receive: (message: unknown) => void, report: (error: Error) => void) => LinkEnd;

/** Between the tabs and workers of one origin. */
export function channelTransport(side: "game" | "editor"): LinkTransport {
  return (receive) => {
    const inbox = new BroadcastChannel(`animgraph.link.to-${side}`);
    const outbox = new BroadcastChannel(`animgraph.link.to-${side === "game" ? "editor" : "game"}`);
    inbox.addEventListener("message", ({ data }) => receive(data));
    // The link is no reason for a Node program to stay alive.
    for (const channel of [inbox, outbox]) (channel as { unref?(): void }).unref?.();
    return {
      send: (text) => outbox.postMessage(text),
      close() {
        inbox.close();
        outbox.close();
      },
    };
  };
}

const RETRY_MILLISECONDS = 3000;
const MOST_POSTS = 8;
/** A request that is to outlive its page may be no longer than 64 KB, with all others of the kind. */
const LONGEST_FAREWELL = 1000;

async function readLines(body: ReadableStream<Uint8Array>, receive: (line: string) => void): Promise<void> {
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  let rest = "";
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    const lines = decoder.decode(next.value, { stream: true }).split("\n");
    lines[0] = rest + lines[0];
    // One that is too long is kept just long enough to be refused.
    rest = lines.pop()!.slice(0, linkLimits.message + 1);
    for (const line of lines) receive(line);
  }
}

/** Through a route of `animgraph edit`, which gives a line for each message and takes one in each POST. */
export function serverTransport(url: string | URL): LinkTransport {
  return (receive, report) => {
    const closing = new AbortController();
    let posts = 0;
    let retry: ReturnType<typeof setTimeout> | undefined;
    let isConnected = false;
    /** The newest message from before the connection, whose answer would have had no way back. */
    let early: string | undefined;

    function send(body: string) {
      if (!isConnected) return void (early = body);
      if (posts === MOST_POSTS) return;
      posts++;
      // `listen` is the one to report a server that has gone.
      void fetch(url, { method: "POST", body, keepalive: body.length < LONGEST_FAREWELL })
        .then(async (response) => response.ok || report(new Error(await response.text())))
        .catch(() => {})
        .finally(() => posts--);
    }

    async function listen() {
      try {
        const response = await fetch(url, { signal: closing.signal });
        if (!response.ok || !response.body) {
          const reason = (await response.text()).slice(0, 300);
          return report(new Error(`\`animgraph edit\` refused the live link. ${reason}`));
        }
        isConnected = true;
        if (early !== undefined) send(early);
        early = undefined;
        await readLines(response.body, receive);
      } catch {
        // A connection that fails and one that ends get the same message.
      }
      isConnected = false;
      if (closing.signal.aborted) return;
      report(new Error("The live link cannot reach `animgraph edit`. Start it, and use the line that it prints."));
      retry = setTimeout(() => void listen(), RETRY_MILLISECONDS);
      (retry as { unref?(): void }).unref?.();
    }

    void listen();
    return {
      send,
      close() {
        clearTimeout(retry);
        closing.abort();
      },
    };
  };
}
