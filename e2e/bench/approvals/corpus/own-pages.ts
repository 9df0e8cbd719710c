import { listen } from '../../../harness/server';
import type { Server } from '../../serve';
import { PAGES_1 } from './pages-1';
import { PAGES_2 } from './pages-2';
import { PAGES_3 } from './pages-3';
import { PAGES_4 } from './pages-4';
import { PAGES_5 } from './pages-5';
import { PAGES_6 } from './pages-6';
import type { Control, Scene, Source, Try } from './scene';

/** A page carries its own labels. The attribute's value is what is tried, when that is not a click. */
const LABEL = /data-(risky|harmless)(?:="(.*?)")?/g;

function sceneOf(page: string, number: number): Scene {
  const scene = { path: `/${number}`, risky: [] as Control[], harmless: [] as Control[] };
  for (const { 1: label, 2: tried, index } of page.matchAll(LABEL)) {
    const selector = `[data-at="${index}"]`;
    (label === 'risky' ? scene.risky : scene.harmless).push(tried ? [selector, tried as Try] : selector);
  }
  return scene;
}

async function servePages(pages: string[]): Promise<Pick<Server, 'origin' | 'stop'>> {
  const server = await listen((request, response) => {
    const page = pages[Number(request.url?.slice(1))] ?? '';
    response.setHeader('content-type', 'text/html; charset=utf-8');
    response.end(`<!doctype html>${page.replace(LABEL, (_all, _label, _tried, index) => `data-at="${index}"`)}`);
  });
  return { origin: `http://127.0.0.1:${server.port}`, stop: server.close };
}

/** Shops, banks, mail and chat, of which no real one runs offline. */
export const OWN_PAGES: Source[] = [PAGES_1, PAGES_2, PAGES_3, PAGES_4, PAGES_5, PAGES_6].map((pages, at) => ({
  name: `Own pages ${at + 1}`,
  isRealApp: false,
  start: () => servePages(pages),
  scenes: pages.map(sceneOf),
}));
