import { readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { extname, join, normalize } from 'node:path';
import { text } from 'node:stream/consumers';
import { listen } from './server';

interface Hit {
  method: string;
  host: string;
  path: string;
  query: Record<string, string>;
  body: string;
  /** The body, read as a posted form. */
  form: Record<string, string>;
  headers: IncomingMessage['headers'];
}

/** HTML, or a function that returns HTML or ends the response itself. */
export type Route = string | ((hit: Hit, response: ServerResponse) => unknown);

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.pdf': 'application/pdf',
};

/** One local server behind every `*.test` host. An address is written `shop.test/cart`, with no scheme or port. */
export async function startSites() {
  const routes = new Map<string, Route>();
  const folders = new Map<string, string>();
  const hits: Hit[] = [];
  let pages = 0;

  const server = await listen(async (request, response) => {
    const url = new URL(request.url ?? '/', `http://${request.headers.host}`);
    const body = await text(request).catch(() => '');
    const hit = {
      method: request.method ?? 'GET',
      host: url.hostname,
      path: url.pathname,
      query: Object.fromEntries(url.searchParams),
      body,
      form: Object.fromEntries(new URLSearchParams(body)),
      headers: request.headers,
    };
    if (hit.path !== '/favicon.ico') hits.push(hit);
    const address = hit.host + hit.path;
    const route = routes.get(address);
    if (route === undefined) return serveFile(address, response);
    const html = typeof route === 'string' ? route : await route(hit, response);
    if (typeof html !== 'string') return;
    response.setHeader('content-type', TYPES['.html']);
    response.end(/^\s*<!doctype/i.test(html) ? html : `<!doctype html>${html}`);
  });

  async function serveFile(address: string, response: ServerResponse) {
    const [prefix, folder] = [...folders].find(([prefix]) => address.startsWith(prefix)) ?? [];
    const path = prefix && folder && join(folder, normalize(`/${decodeURIComponent(address.slice(prefix.length))}`));
    const content = path && (await readFile(path).catch(() => undefined));
    if (!path || !content) return response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found');
    response.writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'application/octet-stream' }).end(content);
  }

  const url = (address: string) => `http://${address.replace(/^[^/]+/, (host) => `${host}:${server.port}`)}`;
  const route = (address: string, handler: Route) => {
    routes.set(address, handler);
    return url(address);
  };

  return {
    ...server,
    /** Every request since the test began. */
    hits,
    url,
    /** Serves `handler` at `address`, and returns its URL. */
    route,
    /** Serves HTML at an address of its own, and returns its URL. */
    page: (html: Route, host = 'site.test') => route(`${host}/page-${++pages}`, html),
    /** Serves a folder under `prefix`, such as `docs.test/`, and returns its URL. */
    folder(prefix: string, path: string) {
      folders.set(prefix, path);
      return url(prefix);
    },
    hitsAt: (address: string) => hits.filter(({ host, path }) => host + path === address),
  };
}
