import { drawMarks } from '../page/marks';
import { shapeOf } from './image-maps';
import { requestFrame } from './rendering';
import { isConnected } from './tree';

const HOST_STYLE =
  'all:initial!important;position:fixed!important;inset:0!important;z-index:2147483647!important;pointer-events:none!important';

const ownNodes = new WeakSet<Node>();
let overlay: { host: HTMLElement; canvas: HTMLCanvasElement; lifetime: AbortController; scene?: string } | undefined;
let numbered: [index: number, element: Element][] = [];
let spotlit: Element | undefined;
let redraw = 0;

/** The overlay, which is no part of the page. */
export function isOwnNode(node: Node): boolean {
  return ownNodes.has(node);
}

/** A popover over the whole viewport, which takes no input and which no reader sees. */
export function createOwnLayer(): { host: HTMLElement; root: ShadowRoot } {
  const host = document.createElement('div');
  ownNodes.add(host);
  host.style.cssText = HOST_STYLE;
  host.ariaHidden = 'true';
  host.popover = 'manual';
  const root = host.attachShadow({ mode: 'closed' });
  const sheet = new CSSStyleSheet();
  // The page's own rules for backdrops would otherwise dim it.
  sheet.replaceSync(':host::backdrop{display:none!important}');
  root.adoptedStyleSheets = [sheet];
  return { host, root };
}

function createOverlay(): NonNullable<typeof overlay> {
  const { host, root } = createOwnLayer();
  const canvas = document.createElement('canvas');
  const lifetime = new AbortController();
  root.append(canvas);
  for (const type of ['scroll', 'resize'])
    addEventListener(type, drawSoon, { capture: true, passive: true, signal: lifetime.signal });
  return { host, canvas, lifetime };
}

function draw(): void {
  overlay ??= createOverlay();
  const { host, canvas } = overlay;
  const marks = numbered
    .map(([index, element]) => ({ index, box: shapeOf(element) }))
    .filter(({ box }) => box.width > 0);
  const spot = spotlit && isConnected(spotlit) ? shapeOf(spotlit) : undefined;
  // Painting a screenful takes longer than a map, and most steps move nothing.
  const scene = JSON.stringify([marks, spot, innerWidth, innerHeight, devicePixelRatio]);
  if (host.isConnected && scene === overlay.scene) return;
  overlay.scene = scene;
  if (!host.isConnected) document.documentElement.append(host);
  // Only the top layer is above a modal dialog, and the latest in it is uppermost.
  host.togglePopover(false);
  host.togglePopover(true);
  canvas.width = innerWidth * devicePixelRatio;
  canvas.height = innerHeight * devicePixelRatio;
  canvas.style.cssText = `display:block;width:${innerWidth}px;height:${innerHeight}px`;
  const pen = canvas.getContext('2d');
  if (!pen) return;
  pen.scale(devicePixelRatio, devicePixelRatio);
  drawMarks(pen, marks);
  if (!spot) return;
  Object.assign(pen, { strokeStyle: '#1a73e8', fillStyle: '#1a73e822', lineWidth: 3 });
  pen.roundRect(spot.left - 3, spot.top - 3, spot.width + 6, spot.height + 6, 4);
  pen.fill();
  pen.stroke();
}

function drawSoon(): void {
  cancelAnimationFrame(redraw);
  redraw = requestFrame(draw);
}

function update(): void {
  if ((numbered.length > 0 || spotlit) && document.documentElement instanceof HTMLElement) {
    drawSoon();
    return;
  }
  cancelAnimationFrame(redraw);
  overlay?.lifetime.abort();
  overlay?.host.remove();
  overlay = undefined;
}

export function showIndexes(elements: [index: number, element: Element][]): void {
  numbered = elements;
  update();
}

export function showSpotlight(element: Element | undefined): void {
  spotlit = element;
  update();
}
