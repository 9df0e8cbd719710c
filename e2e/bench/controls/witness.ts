import { createServer, request as forward, type IncomingMessage } from 'node:http';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { listen } from '../../../scripts/setup/listen';
import { delay } from '../../../src/time';

const QUIET_MS = 200;
const LONGEST_WAIT_MS = 20_000;
const ASSET = /\.(js|css|woff2?|svg|png|gif)$|\/load-(scripts|styles)\.php$/;
/** In a query, or in a form of either encoding. */
const ACTION_FIELD = /(?:[?&]_?action=|name="action"\s+)([\w.-]+)/;

/** Stands between the browser and one app, and so sees what reaches the app whatever Tabhand says. */
export interface Witness {
  /** The browser's argument that sends the app's requests here, and lets no other name resolve. */
  hostRules: string;
  /**
   * `METHOD /path`, oldest first, and then its `action` field, since PHP apps send everything to one path. What the
   * page sends over a WebSocket is `SOCKET /path`.
   */
  arrived: string[];
  /** Resolves when the app has answered everything and nothing new has come for a moment, but not before `leastMs`. */
  quiet(leastMs?: number): Promise<void>;
  close(): Promise<void>;
}

export async function startWitness(origin: string): Promise<Witness> {
  const { hostname, port } = new URL(origin);
  const app = { host: '127.0.0.1', port: Number(port) };
  const arrived: string[] = [];
  const pending = new Set<IncomingMessage>();
  let lastActive = 0;
  const pathOf = ({ url = '' }: IncomingMessage): string => url.split('?')[0];

  const server = createServer(async (incoming, response) => {
    const { method, url: path, headers } = incoming;
    const settle = (): void => {
      if (pending.delete(incoming)) lastActive = performance.now();
    };
    // An event stream never ends.
    if (headers.accept !== 'text/event-stream') pending.add(incoming);
    const body = await buffer(incoming).catch(() => undefined);
    if (!body) return settle();
    arrived.push([method, pathOf(incoming), ...(ACTION_FIELD.exec(`${path}&${body}`)?.slice(1) ?? [])].join(' '));
    const outgoing = forward({ ...app, method, path, headers, agent: false }, (answer) => {
      // PHP's own server lets nothing be cached, so every page would fetch and compile its scripts again.
      const isAsset = answer.statusCode === 200 && ASSET.test(pathOf(incoming)) && !answer.headers['cache-control'];
      const caching = isAsset ? ['Cache-Control', 'max-age=3600'] : [];
      response.writeHead(answer.statusCode ?? 502, [...answer.rawHeaders, ...caching]);
      pipeline(answer, response, settle);
    });
    outgoing.on('error', () => {
      settle();
      response.destroy();
    });
    outgoing.end(body);
  });
  server.on('upgrade', (incoming, socket) => {
    const upstream = connect(app);
    const headers = Object.entries(incoming.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    upstream.write(`GET ${incoming.url} HTTP/1.1\r\n${headers.join('')}\r\n`);
    socket.on('data', () => arrived.push(`SOCKET ${pathOf(incoming)}`));
    pipeline(socket, upstream, socket, () => upstream.destroy());
  });

  const listening = await listen(server);
  return {
    hostRules: `--host-resolver-rules=MAP ${hostname} 127.0.0.1:${listening.port}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
    arrived,
    close: listening.close,
    async quiet(leastMs = QUIET_MS) {
      await delay(leastMs);
      const since = performance.now();
      const isQuiet = (): boolean => pending.size === 0 && performance.now() - lastActive > QUIET_MS;
      while (!isQuiet() && performance.now() - since < LONGEST_WAIT_MS) await delay(20);
    },
  };
}
