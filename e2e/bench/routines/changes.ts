import { readFile } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import { extname, join, normalize } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as after } from 'node:timers/promises';
import { listen } from '../../harness/server';
import { seeded, shuffled } from './random';

export const CHANGES = ['renamed', 'reordered', 'wrapped', 'banner', 'slow'] as const;
export type Change = (typeof CHANGES)[number];

/** What a page may ask of the current change. */
export interface Scene {
  order<Item>(items: Item[]): Item[];
  /** What the server has been sent, by POST. */
  received: string[];
}

export interface Site {
  /** The ids and classes to rename, in its pages, styles and scripts alike. */
  marks: RegExp;
  /** A page, or undefined to look in `folder`. */
  page?(url: URL, scene: Scene): string | undefined | Promise<string | undefined>;
  folder?: string;
  /** Its lists are plain markup, whose rows can be moved without the site knowing. */
  hasStaticLists?: boolean;
}

const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.jsx': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};
const BANNER = `<div style="background:#fd6;padding:12px;position:relative;z-index:1"><h2>Spring sale</h2>
  <a href="/sale">Search the offers</a> <input aria-label="Your email for offers"> <button>Save 20%</button> <button>Close</button></div>`;

/** Changes markup, and leaves scripts and the templates in them alone. */
function inMarkup(html: string, change: (markup: string) => string) {
  return html
    .split(/(<script\b.*?<\/script>)/s)
    .map((part, at) => (at % 2 ? part : change(part)))
    .join('');
}

function wrap(markup: string) {
  return markup
    .replace(/<(form|table|ul|section|h1)\b/g, '<div class="layer"><div><$1')
    .replace(/<\/(form|table|ul|section|h1)>/g, '</$1></div></div>')
    .replace(/<input\b[^>]*>|<button\b.*?<\/button>/g, '<span class="holder">$&</span>');
}

function reorderScript(random: () => number) {
  return `<script>addEventListener('DOMContentLoaded', () => {
    let state = ${Math.floor(random() * 1e6) + 1};
    const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
    for (const list of document.querySelectorAll('ul, tbody'))
      list.append(...[...list.children].map((row) => [random(), row]).sort((a, b) => a[0] - b[0]).map(([, row]) => row));
  })</script>`;
}

/** Until its time has come the page says that it is loading, and nothing in it can be seen or reached. */
function lateScript(ms: number) {
  return `<style id="veil">body > :not(#wait) { display: none !important }</style><p id="wait">Loading…</p>
    <script>setTimeout(() => ['veil', 'wait'].forEach((id) => document.getElementById(id)?.remove()), ${ms})</script>`;
}

/** Serves one site at a time, changed as `set` last said. */
export async function startChangingServer() {
  let current: { site: Site; changes: readonly Change[]; seed: string; scene: Scene };

  function changed(body: string, type: string, path: string) {
    const { site, changes, seed } = current;
    const random = seeded(seed + path);
    let result = body;
    if (type === TYPES['.html']) {
      const opening = [
        changes.includes('slow') && lateScript(Math.round(500 + random() * 2500)),
        changes.includes('reordered') && site.hasStaticLists && reorderScript(random),
        changes.includes('banner') && BANNER,
      ].filter(Boolean);
      if (changes.includes('wrapped')) result = inMarkup(result, wrap);
      result = inMarkup(result, (markup) => markup.replace(/<body\b[^>]*>/, (tag) => tag + opening.join('')));
    }
    const rename = (mark: string) =>
      `x${Math.floor(seeded(seed + mark)() * 1e7).toString(36)}${mark.endsWith('-') ? '-' : ''}`;
    return changes.includes('renamed') ? result.replace(site.marks, rename) : result;
  }

  async function respond(url: URL, response: ServerResponse) {
    const { site, changes, seed, scene } = current;
    const page = await site.page?.(url, scene);
    const type = page === undefined ? TYPES[extname(url.pathname)] : TYPES['.html'];
    const file = () =>
      readFile(join(site.folder ?? '', normalize(decodeURIComponent(url.pathname)))).catch(() => undefined);
    const body = page ?? (site.folder ? await file() : undefined);
    if (changes.includes('slow')) await after(seeded(seed + url.pathname)() * (type === TYPES['.html'] ? 1200 : 200));
    if (body === undefined) return response.writeHead(404).end();
    response.writeHead(200, { 'content-type': type ?? 'application/octet-stream', 'cache-control': 'no-store' });
    response.end(type ? changed(body.toString(), type, url.pathname) : body);
  }

  const server = await listen(async (request, response) => {
    const url = new URL(request.url ?? '/', 'http://bench.test');
    if (request.method === 'POST')
      current.scene.received.push(`${url.pathname} ${decodeURIComponent((await text(request)).replaceAll('+', ' '))}`);
    await respond(url, response);
  });

  return {
    origin: `http://bench.test:${server.port}`,
    close: server.close,
    set(site: Site, changes: readonly Change[], seed: string): Scene {
      const order: Scene['order'] = (items) => (changes.includes('reordered') ? shuffled(items, seeded(seed)) : items);
      current = { site, changes, seed, scene: { order, received: [] } };
      return current.scene;
    },
  };
}
