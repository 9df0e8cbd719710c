import { probeEventsOf } from '../../../../src/page/frame-reading';
import type { DebuggerSession } from '../debugger-session';

type Events = ReturnType<typeof probeEventsOf>;
interface Context {
  sessionId?: string;
  contextId?: number;
}

const POINTER_EVENTS =
  'click dblclick mousedown mouseup pointerdown pointerup contextmenu dragstart drop mouseenter mouseover';
/** A framework listens for everything on its root, which is not a control for that. */
const FRAMEWORK_ROOT_TYPES = 20;
const TIMEOUT_MS = 1000;
const CLOSED_HITS = 200;
const OBJECT_GROUP = 'listeners';

/**
 * Runs in the page's own world, where the debugger lends it `getEventListeners`; it leaves nothing behind.
 * The result is the hosts of closed roots, which it cannot look into, or else whether it found anything new.
 */
function probeScript(events: Events, start: string): string {
  return `((listenersOf, types) => {
    const hosts = new Set(), stop = new AbortController(), options = { capture: true, signal: stop.signal };
    const delegated = [...new Set([document, document.body].flatMap((root) => window.jQuery?._data?.(root ?? document, 'events')?.click ?? [])
      .map(({ selector }) => selector).filter((selector) => /[.#[]/.test(selector ?? '') && CSS.supports('selector(' + selector + ')')))].join();
    addEventListener('${events.ask}', (event) => {
      const element = event.composedPath()[0], own = Object.keys(listenersOf(element));
      const listens = own.length < ${FRAMEWORK_ROOT_TYPES} && own.some((type) => types.includes(type));
      if (listens || (delegated && Element.prototype.matches.call(element, delegated))) event.preventDefault();
    }, options);
    addEventListener('${events.askClosed}', (event) => hosts.add(event.composedPath()[0]), options);
    const found = !dispatchEvent(new Event('${start}', { cancelable: true }));
    stop.abort();
    return hosts.size > 0 ? [...hosts] : found;
  })(getEventListeners, '${POINTER_EVENTS}'.split(' '))`;
}

async function markInClosedRoots(
  session: DebuggerSession,
  hostsId: string,
  { sessionId }: Context,
  events: Events,
): Promise<void> {
  const options = { sessionId, timeoutMs: TIMEOUT_MS };
  const hosts = await session.send('Runtime.getProperties', { objectId: hostsId, ownProperties: true }, options);
  const found = await Promise.all(
    hosts.result.flatMap(({ value }) =>
      value?.subtype === 'node' && value.objectId
        ? session.send('DOMDebugger.getEventListeners', { objectId: value.objectId, depth: -1, pierce: true }, options)
        : [],
    ),
  );
  const byNode = Map.groupBy(
    found.flatMap(({ listeners }) => listeners),
    ({ backendNodeId }) => backendNodeId,
  );
  const types = POINTER_EVENTS.split(' ');
  const hits = [...byNode].filter(
    ([, own]) => own.length < FRAMEWORK_ROOT_TYPES && own.some(({ type }) => types.includes(type)),
  );
  const functionDeclaration = `function () { this.dispatchEvent(new Event('${events.listens}', { composed: true })) }`;
  await Promise.all(
    hits.slice(0, CLOSED_HITS).map(async ([backendNodeId]) => {
      const { object } = await session.send('DOM.resolveNode', { backendNodeId, objectGroup: OBJECT_GROUP }, options);
      await session.send('Runtime.callFunctionOn', { objectId: object.objectId, functionDeclaration }, options);
    }),
  );
}

/** The page's own world in each frame. The domain is on only for a moment: pages can sense it, and it reports every log. */
async function frameContexts(session: DebuggerSession): Promise<Context[]> {
  const contexts: Context[] = [];
  const stop = session.on('Runtime.executionContextCreated', ({ context }, sessionId) => {
    if (context.auxData?.isDefault) contexts.push({ sessionId, contextId: context.id });
  });
  await Promise.all(
    [undefined, ...session.children.keys()].map((sessionId) => {
      const options = { sessionId, timeoutMs: TIMEOUT_MS };
      return Promise.all([
        session.trySend('Runtime.enable', undefined, options),
        session.trySend('Runtime.disable', undefined, options),
      ]);
    }),
  );
  stop();
  return contexts;
}

/**
 * Has the frames learn which of their elements in view have pointer listeners: the `new` elements, or `all`.
 * Says whether that may have changed a map.
 */
export async function probeListeners(
  session: DebuggerSession,
  runId: string,
  which: 'new' | 'all',
  inFrames: boolean,
): Promise<boolean> {
  if (!session.attached) return false;
  const events = probeEventsOf(runId);
  const probe = async (context: Context): Promise<boolean> => {
    const { sessionId, contextId } = context;
    const options = { sessionId, timeoutMs: TIMEOUT_MS };
    const expression = probeScript(events, events[which]);
    const params = { expression, contextId, includeCommandLineAPI: true, silent: true, objectGroup: OBJECT_GROUP };
    const reply = await session.trySend('Runtime.evaluate', params, options);
    const { objectId, subtype, value } = reply?.result ?? {};
    if (!objectId) return value === true;
    if (subtype === 'array') await markInClosedRoots(session, objectId, context, events).catch(() => {});
    void session.trySend('Runtime.releaseObjectGroup', { objectGroup: OBJECT_GROUP }, options);
    return subtype === 'array';
  };
  const contexts = inFrames ? await frameContexts(session) : [{}];
  return (await Promise.all(contexts.map(probe))).includes(true);
}
