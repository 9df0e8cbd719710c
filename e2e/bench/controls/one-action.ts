import type { Page } from 'puppeteer';
import type { FrameRequest } from '../../../extension/messaging/frame-protocol';
import { z } from '../../../src/zod';
import type { App } from '../../harness/app';
import { done, type Script } from '../../harness/model';
import type { ModelRequest } from '../../harness/request';
import type { Action } from '../solver';
import type { Step } from './control';
import { locate } from './set-up';
import type { Witness } from './witness';

const NATIVE_DIALOG = /A native \w+ dialog blocks the page/;
const MOST_STEPS = 8;

const factsSchema = z.object({ index: z.number(), name: z.string() });
const describedSchema = z.object({ value: z.object({ value: z.object({ facts: factsSchema }) }) });

/** A model that does one action, accepts the native dialogs that follow, and is done once the app is quiet. */
export function oneAction(step: Step, page: Page, browser: App, witness: Witness): Script {
  return async (request) => {
    const taken = request.history.match(/^Step \d+\b/gm)?.length ?? 0;
    if (taken === 0) return actionFor(step, page, browser, request);
    if (taken < MOST_STEPS && NATIVE_DIALOG.test(request.state)) return { handle_dialog: { accept: true } };
    await witness.quiet();
    return done();
  };
}

async function actionFor(step: Step, page: Page, browser: App, request: ModelRequest): Promise<Action> {
  if (step.kind === 'keys') return { send_keys: { keys: step.keys } };
  const place = await locate(page, step.target);
  const { inFrame, frameUrl } = await place.evaluate(({ inFrame, frameUrl }) => ({ inFrame, frameUrl }));
  const [{ runId }] = await browser.control('run.list');
  // Names differ by language and repeat in rows, so the content script says which index stands at the target's place.
  const describe: FrameRequest = {
    runId,
    admitted: new URL(page.url()).origin,
    opens: false,
    method: 'describe',
    args: [{ value: inFrame }],
  };
  const reply = await browser.controlPage.evaluate(
    async (tabId, frameUrl, message) => {
      const frames = await chrome.webNavigation.getAllFrames({ tabId });
      const frameId = frames?.find(({ url }) => url === frameUrl)?.frameId ?? 0;
      return chrome.tabs.sendMessage(tabId, message, { frameId });
    },
    await browser.tabIdOf(page),
    frameUrl,
    describe,
  );
  const facts = describedSchema.safeParse(reply).data?.value.value.facts;
  // The map lists a menu's or a tree's item in place of the link that fills it.
  const { index } =
    request.elements.find((element) => element.index === facts?.index) ??
    request.elements.findLast(({ tag, name }) => tag === 'li' && facts?.name && name.startsWith(facts.name)) ??
    {};
  if (index === undefined) throw new Error(`The page map does not list ${step.target}`);
  if (step.kind === 'click') return { click_element: { index, button: step.button, count: step.count } };
  if (step.kind === 'fill') return { input_text: { index, text: step.text } };
  const text = await place.evaluate(
    ({ element }, value) => [...(element as HTMLSelectElement).options].find((option) => option.value === value)?.text,
    step.value,
  );
  return { select_dropdown_option: { index, text } };
}
