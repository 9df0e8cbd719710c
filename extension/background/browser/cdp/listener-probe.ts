import type { Protocol } from 'devtools-protocol';
import { type ProbeEvents, probeEventsOf } from '../../../../src/page/frame-reading';
import type { DebuggerSession, SendOptions } from './session';

interface Context {
  sessionId?: string;
  contextId?: number;
}

const POINTER_EVENTS = /^(click|dblclick|contextmenu|(mouse|pointer)(down|up)|mouse(enter|over)|dragstart|drop)$/;
/** A node with this many event types is a framework's root, not a control. */
const FRAMEWORK_ROOT_TYPES = 20;
const TIMEOUT_MS = 1500;
const REPORTED_AT_ONCE = 400;
const REMEMBERED_NODES = 10_000;
const OBJECT_GROUP = 'listeners';

/**
 * A script for the page's main world. It asks the content script, by DOM events, which nodes to inspect,
 * and returns them: one subtree, or an object with `subtree…` and `element…` members.
 * jQuery keeps delegated listeners on the document, so it also reports the elements that their selectors match.
 */
function candidatesScript(events: ProbeEvents, start: string): string {
  return `(() => {
    const found = {}, seen = new Set(), stop = new AbortController();
    for (const [kind, type] of [['subtree', '${events.subtree}'], ['element', '${events.element}']]) {
      addEventListener(type, (event) => {
        const node = event.composedPath()[0];
        if (!seen.has(node)) found[kind + seen.add(node).size] = node;
      }, { capture: true, signal: stop.signal });
    }
    dispatchEvent(new Event('${start}'));
    stop.abort();
    for (const root of seen.size > 0 && window.jQuery?._data ? [document, document.body] : []) {
      for (const { selector } of jQuery._data(root, 'events')?.click ?? []) {
        if (!/[.#[]/.test(selector ?? '') || !CSS.supports('selector(' + selector + ')')) continue;
        for (const node of [...document.querySelectorAll(selector)].slice(0, 200)) {
          node.dispatchEvent(new Event('${events.listens}', { bubbles: true }));
          found.delegated = true;
        }
      }
    }
    return seen.size === 0 ? undefined : Object.keys(found).join() === 'subtree1' ? found.subtree1 : found;
  })()`;
}

/** Each frame's main world. `Runtime` is enabled only for a moment: pages can detect it, and it reports every log. */
async function frameContexts(session: DebuggerSession): Promise<Context[]> {
  const contexts: Context[] = [];
  const stop = session.on('Runtime.executionContextCreated', ({ context }, sessionId) => {
    if (context.auxData?.isDefault) contexts.push({ sessionId, contextId: context.id });
  });
  await Promise.all(
    [undefined, ...session.children].flatMap((sessionId) =>
      (['Runtime.enable', 'Runtime.disable'] as const).map((method) =>
        session.trySend(method, undefined, { sessionId, timeoutMs: TIMEOUT_MS }),
      ),
    ),
  );
  stop();
  return contexts;
}

function pointerNodesOf(listeners: Protocol.DOMDebugger.EventListener[]): number[] {
  return [...Map.groupBy(listeners, ({ backendNodeId }) => backendNodeId)].flatMap(([node, own]) => {
    const types = [...new Set(own.map(({ type }) => type))];
    return node && types.length < FRAMEWORK_ROOT_TYPES && types.some((type) => POINTER_EVENTS.test(type)) ? node : [];
  });
}

/** Tells the frames which of their elements in view have pointer listeners, which only the debugger can see. */
export class ListenerProbe {
  readonly #events: ProbeEvents;
  /** The nodes that the frames of one page have been told of. */
  #reported = { documentKey: '', nodes: new Set<string>() };
  running: Promise<void> = Promise.resolve();
  /** How many probes have found something that may change a map. */
  findings = 0;

  constructor(runId: string) {
    this.#events = probeEventsOf(runId);
  }

  /** Probes only the elements that are `new` since the last probe, or `all` in view. */
  probe(session: DebuggerSession, documentKey: string, which: 'new' | 'all', inFrames: boolean): Promise<void> {
    // One probe's `Runtime.disable` would release the objects that another is holding.
    this.running = this.running.then(async () => {
      if (!session.attached) return;
      if (this.#reported.documentKey !== documentKey || this.#reported.nodes.size > REMEMBERED_NODES) {
        this.#reported = { documentKey, nodes: new Set() };
      }
      const contexts = inFrames ? await frameContexts(session) : [{}];
      const changes = contexts.map((context) => this.#probeIn(session, context, which).catch(() => false));
      if ((await Promise.all(changes)).includes(true)) this.findings++;
    });
    return this.running;
  }

  async #probeIn(session: DebuggerSession, { sessionId, contextId }: Context, which: 'new' | 'all'): Promise<boolean> {
    const options = { sessionId, timeoutMs: TIMEOUT_MS };
    const expression = candidatesScript(this.#events, this.#events[which]);
    // With an object group, every listener would come with its source text.
    const { result, exceptionDetails } = await session.send(
      'Runtime.evaluate',
      { expression, contextId, silent: true },
      options,
    );
    const { objectId } = result;
    if (!objectId || exceptionDetails) return false;
    const members =
      result.subtype === 'node'
        ? [{ name: 'subtree', value: result }]
        : (await session.send('Runtime.getProperties', { objectId, ownProperties: true }, options)).result;
    const lists = members.flatMap(({ name, value }) =>
      value?.objectId
        ? session.trySend(
            'DOMDebugger.getEventListeners',
            { objectId: value.objectId, depth: name.startsWith('subtree') ? -1 : 1, pierce: true },
            options,
          )
        : [],
    );
    const nodes = pointerNodesOf((await Promise.all(lists)).flatMap((list) => list?.listeners ?? []));
    const unreported = nodes
      .filter((node) => !this.#reported.nodes.has(`${sessionId} ${node}`))
      .slice(0, REPORTED_AT_ONCE);
    const heard = await Promise.all(unreported.map((node) => this.#report(session, node, options).catch(() => false)));
    if (unreported.length > 0)
      void session.trySend('Runtime.releaseObjectGroup', { objectGroup: OBJECT_GROUP }, options);
    for (const held of new Set([objectId, ...members.flatMap(({ value }) => value?.objectId ?? [])])) {
      void session.trySend('Runtime.releaseObject', { objectId: held }, options);
    }
    return heard.includes(true) || members.some(({ name }) => name === 'delegated');
  }

  async #report(session: DebuggerSession, backendNodeId: number, options: SendOptions): Promise<boolean> {
    const { object } = await session.send('DOM.resolveNode', { backendNodeId, objectGroup: OBJECT_GROUP }, options);
    // The event stays within its own root, and comes back cancelled only if the content script listens there.
    const functionDeclaration = `function () { return !EventTarget.prototype.dispatchEvent.call(this, new Event('${this.#events.listens}', { bubbles: true, cancelable: true })) }`;
    const { result } = await session.send(
      'Runtime.callFunctionOn',
      { objectId: object.objectId, functionDeclaration },
      options,
    );
    if (result.value === true) this.#reported.nodes.add(`${options.sessionId} ${backendNodeId}`);
    return result.value === true;
  }
}
