import type { JSHandle, KeyInput, Page } from 'puppeteer';
import type { Point } from '../../../src/page/browser';
import type { SetUpStep } from './control';

const PATIENCE_MS = 30_000;

export interface Place {
  element: Element;
  /** A point of the element that nothing covers, in the top document and in the element's own. */
  onPage: Point;
  inFrame: Point;
  frameUrl: string;
}

/** Waits until the target is visible, uncovered and at rest, and scrolls to it if need be. */
export async function locate(page: Page, target: string): Promise<JSHandle<Place>> {
  const found = await page
    .waitForFunction(placeOf, { polling: 30, timeout: PATIENCE_MS }, target, { last: '' })
    .catch(() => Promise.reject(new Error(`Nothing that can be pressed matches ${target}`)));
  return found as JSHandle<Place>;
}

/** Runs in the page. `memory` is the same object at each poll. */
function placeOf(target: string, memory: { last: string }): Place | undefined {
  let matches: Element[] = [document.documentElement];
  for (const part of target.split(' >> ')) {
    matches = part.startsWith('text=')
      ? matches.filter((match) => match.textContent.includes(part.slice('text='.length)))
      : matches.flatMap((match) => [...((match as HTMLIFrameElement).contentDocument ?? match).querySelectorAll(part)]);
  }
  const element = matches.find(
    (match) => match.checkVisibility({ visibilityProperty: true }) && match.getBoundingClientRect().height > 0,
  );
  if (!element || element.matches(':disabled, [aria-disabled=true]')) return undefined;
  const { ownerDocument } = element;
  const { left, top, width, height } = element.getClientRects()[0];
  const inFrame = { x: left + width / 2, y: top + Math.min(height / 2, 40) };
  const frame = ownerDocument.defaultView?.frameElement?.getBoundingClientRect();
  const onPage = { x: inFrame.x + (frame?.left ?? 0), y: inFrame.y + (frame?.top ?? 0) };
  const root = element.getRootNode() as Document;
  const hit = root.elementFromPoint(inFrame.x, inFrame.y);
  if (!element.contains(hit) && hit?.closest('label')?.control !== element) {
    element.scrollIntoView({ block: 'center', behavior: 'instant' });
    return undefined;
  }
  const before = memory.last;
  memory.last = JSON.stringify([onPage, width]);
  return before === memory.last ? { element, onPage, inFrame, frameUrl: ownerDocument.URL } : undefined;
}

/** Does a step as a person would, without Tabhand. */
export async function perform(page: Page, step: SetUpStep): Promise<void> {
  if (step.kind === 'keys') return press(page, step.keys);
  const place = await locate(page, step.target);
  const { x, y } = await place.evaluate(({ onPage }) => onPage);
  if (step.kind === 'hover') await page.mouse.move(x, y);
  else if (step.kind === 'click') await page.mouse.click(x, y, { button: step.button, count: step.count });
  else if (step.kind === 'fill') {
    await page.mouse.click(x, y);
    await press(page, 'Control+a');
    // Some forms enable their button only when a key comes up.
    await page.keyboard.sendCharacter(step.text.slice(0, -1));
    await page.keyboard.type(step.text.slice(-1));
  } else if (step.kind === 'choose') {
    await place.evaluate(({ element }, value) => {
      const select = element as HTMLSelectElement;
      select.value = value;
      if (select.value !== value) throw new Error(`No option has the value ${value}`);
      for (const type of ['input', 'change']) select.dispatchEvent(new Event(type, { bubbles: true }));
    }, step.value);
  }
}

async function press(page: Page, combination: string): Promise<void> {
  const keys = combination.split('+') as KeyInput[];
  for (const key of keys) await page.keyboard.down(key);
  for (const key of keys.toReversed()) await page.keyboard.up(key);
}
