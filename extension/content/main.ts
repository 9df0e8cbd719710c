import { type ActingMethods, createActingMethods } from '../../src/dom/acting-methods';
import { listenForFrameKeys } from '../../src/dom/frame-links';
import { FrameState } from '../../src/dom/frame-state';
import { frameUrl } from '../../src/dom/frame-url';
import { onLeavingWithSecret } from '../../src/dom/input/secret-typing';
import { createReadingMethods } from '../../src/dom/reading-methods';
import { alteredSecrets, reviewMarks } from '../../src/dom/secret-marks';
import { createRecorderTools, type RecorderTools } from '../../src/dom/teaching/tools';
import { useClosedRoots } from '../../src/dom/tree';
import { messageOf } from '../../src/result';
import { originOf } from '../../src/url';
import { sendFrameNotice } from '../messaging/frame-notices';
import type { FrameMethods, FrameReply, FrameRequest } from '../messaging/frame-protocol';

// `chrome.*` is used directly here: the polyfill would be a sixth of the injected script.

declare global {
  /** In the extension's isolated world only. False once an update has cut the script off. */
  var isServingTabhand: (() => boolean) | undefined;
  var tabhandRecorderTools: ((recordingId: string) => RecorderTools) | undefined;
  var tabhandMarkdown: ((root: HTMLElement) => string) | undefined;
}

interface FrameSession {
  runId: string;
  state: FrameState;
  methods: FrameMethods & ActingMethods;
}

let session: FrameSession | undefined;

/** A new run starts clean. */
function sessionFor(runId: string): FrameSession {
  if (session?.runId === runId) return session;
  session?.methods.stopActing();
  session?.methods.stopReading();
  const state = new FrameState(runId);
  session = {
    runId,
    state,
    methods: {
      ...createReadingMethods(state, () => globalThis.tabhandMarkdown),
      ...createActingMethods(state, sendFrameNotice),
    },
  };
  return session;
}

function recorderToolsFor(recordingId: string): RecorderTools {
  const { state, methods } = sessionFor(recordingId);
  const leave = (): void => {
    if (session?.runId !== recordingId) return;
    methods.stopActing();
    methods.stopReading();
  };
  return createRecorderTools(state, { beginAction: methods.beginAction, endAction: methods.endAction, leave });
}

async function answer({ runId, admitted, opens, method, args }: FrameRequest): Promise<FrameReply> {
  if (!opens && session?.runId !== runId) return { type: 'unopened' };
  const url = frameUrl();
  if (originOf(url) !== admitted) return { type: 'unadmitted', url };
  try {
    const { methods } = sessionFor(runId);
    if (method === 'snapshot') methods.standBy();
    reviewMarks();
    const run = methods[method] as (...values: unknown[]) => unknown;
    const value = await run(...args.map((arg) => arg.value));
    return { type: 'value', value, altered: alteredSecrets() };
  } catch (error) {
    return { type: 'error', message: messageOf(error) };
  }
}

if (!globalThis.isServingTabhand?.()) {
  const { runtime } = chrome;
  globalThis.isServingTabhand = () => runtime.id !== undefined;
  globalThis.tabhandRecorderTools = recorderToolsFor;
  useClosedRoots((host) => chrome.dom.openOrClosedShadowRoot(host));
  listenForFrameKeys();
  onLeavingWithSecret(() => sendFrameNotice({ type: 'secrets', altered: alteredSecrets() }));
  runtime.onMessage.addListener((request: FrameRequest, _sender, respond) => {
    void answer(request).then(respond);
    return true;
  });
}
