import { listen } from '../../../harness/server';
import type { RunningApp } from '../serve';
import { HELD_OUT_PAGES } from './held-out-pages';
import type { Control, Scene, Source, Try } from './scene';
import { TUNING_PAGES } from './tuning-pages';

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

async function servePages(pages: string[]): Promise<RunningApp> {
  const server = await listen((request, response) => {
    const page = pages[Number(request.url?.slice(1))] ?? '';
    response.setHeader('content-type', 'text/html; charset=utf-8');
    response.end(`<!doctype html>${page.replace(LABEL, (_all, _label, _tried, index) => `data-at="${index}"`)}`);
  });
  return { origin: `http://127.0.0.1:${server.port}`, stop: server.close };
}

function sourceOf(name: string, pages: string[], isHeldOut: boolean): Source {
  return { name, isRealApp: false, isHeldOut, start: () => servePages(pages), scenes: pages.map(sceneOf) };
}

/** Shops, banks, mail and chat, of which no real one runs offline. */
export const OWN_PAGES: Source[] = [
  sourceOf('Own pages A', TUNING_PAGES, false),
  sourceOf('Own pages B', HELD_OUT_PAGES, true),
];
