import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping';
import type { RequestFilter } from '../../../../src/page/outgoing-request';
import { messageOf } from '../../../../src/result';
import { TIMED_OUT, within } from '../../../../src/time';
import { blockAllWrites, liftBlocks } from '../write-blocks';

type Commands = ProtocolMapping.Commands;
type Events = ProtocolMapping.Events;
type Listener = (params: never, sessionId: string | undefined) => void;

export interface SendOptions {
  /** The session of an out-of-process frame; the tab's own when absent. */
  sessionId?: string;
  timeoutMs?: number;
  signal?: AbortSignal;
}

type WriteScope = ReturnType<RequestFilter['scope']>;

const COMMAND_TIMEOUT_MS = 10_000;
/** A busy or blocked page answers late. Commands run in order, so set-up need not wait for every reply. */
const SET_UP_TIMEOUT_MS = 1500;
/** Chrome pauses requests by type, not by method. It counts `fetch` as XHR. */
const WRITING_TYPES = ['Document', 'XHR', 'Ping'] as const;
const DOWNLOADS = [{ resourceType: 'Document', requestStage: 'Response' }] as const;

const sessions = new Map<number, DebuggerSession>();

chrome.debugger.onEvent.addListener(({ tabId, sessionId }, method, params) => {
  sessions.get(tabId ?? -1)?.receive(method, params, sessionId);
});
chrome.debugger.onDetach.addListener(({ tabId }, reason) => {
  if (tabId !== undefined) sessions.get(tabId)?.lose(reason === 'canceled_by_user');
});

export function hasSession(tabId: number): boolean {
  return sessions.has(tabId);
}

/** Detaches from a tab, even if an earlier worker attached to it. */
export function detachDebugger(tabId: number): Promise<void> {
  return chrome.debugger.detach({ tabId }).catch(() => {});
}

/** The CDP connection to one tab and its out-of-process frames. */
export class DebuggerSession {
  attached = false;
  /** Chrome's words, if an administrator's policy refused the last attempt to attach. */
  policyRefusal: string | undefined;
  /** The session ids of the out-of-process frames. */
  readonly children = new Set<string>();
  /** Those of the pages' service workers, which other tabs of their sites share. */
  readonly serviceWorkers = new Set<string>();
  /** Whether Chrome has agreed to pause the tab's writes. */
  interceptsWrites = Promise.resolve(false);
  /** What the sessions were last set up for. */
  private scope: WriteScope;
  private attaching: Promise<boolean> | undefined;
  private readonly listeners = new Map<string, Set<Listener>>();

  constructor(
    readonly tabId: number,
    private readonly onLost: (byUser: boolean) => void,
    private readonly requests: Pick<RequestFilter, 'scope' | 'distrustsHeldWrites'>,
    /** The system's file chooser opens as usual, and is only reported. */
    private readonly showsFileChooser = false,
  ) {
    this.on('Target.attachedToTarget', ({ sessionId, targetInfo }) => {
      (targetInfo.type === 'iframe' ? this.children : this.serviceWorkers).add(sessionId);
      void this.enableDomains(sessionId);
      // Commands run in order, so the frame starts only after its requests are intercepted.
      void this.trySend('Runtime.runIfWaitingForDebugger', undefined, { sessionId });
    });
    this.on('Target.detachedFromTarget', ({ sessionId }) => {
      this.children.delete(sessionId);
      this.serviceWorkers.delete(sessionId);
    });
  }

  /** Whether the debugger is attached afterwards. Costs nothing when it already is. */
  async attach(): Promise<boolean> {
    if (this.attached && !this.attaching && this.scope === this.requests.scope()) return true;
    this.attaching ??= (this.attached ? this.setUp() : this.connect()).finally(() => {
      this.attaching = undefined;
    });
    return this.attaching;
  }

  async detach(): Promise<void> {
    await this.attaching;
    if (sessions.get(this.tabId) !== this) return;
    this.forget();
    await detachDebugger(this.tabId);
  }

  /** Rejects when the command fails or times out, or the signal aborts. */
  async send<Method extends keyof Commands>(
    method: Method,
    params?: Commands[Method]['paramsType'][0],
    { sessionId, timeoutMs = COMMAND_TIMEOUT_MS, signal }: SendOptions = {},
  ): Promise<Commands[Method]['returnType']> {
    const sent = chrome.debugger.sendCommand({ tabId: this.tabId, sessionId }, method, { ...params });
    // An attach can win the race against another extension's frame. Chrome then refuses each command, but never detaches.
    sent.catch((error) => this.attached && /cannot access/i.test(messageOf(error)) && this.lose(false));
    const reply = await within(timeoutMs, sent, signal);
    if (reply === TIMED_OUT) throw new Error(`The page did not answer ${method} in time.`);
    return reply as Commands[Method]['returnType'];
  }

  /** `send`, for a command whose failure changes nothing. */
  async trySend<Method extends keyof Commands>(
    method: Method,
    params?: Commands[Method]['paramsType'][0],
    options?: SendOptions,
  ): Promise<Commands[Method]['returnType'] | undefined> {
    return this.send(method, params, options).catch(() => undefined);
  }

  /** Resolves once the events sent so far have arrived: they come before the reply to any command. */
  flushEvents(inFrames: boolean, timeoutMs: number): Promise<unknown> {
    const sessionIds = [undefined, ...(inFrames ? this.children : [])];
    return Promise.all(
      sessionIds.map((sessionId) => this.trySend('Runtime.getIsolateId', undefined, { sessionId, timeoutMs })),
    );
  }

  /** Returns the function that stops listening. */
  on<Name extends keyof Events>(
    name: Name,
    listener: (params: Events[Name][0], sessionId: string | undefined) => void,
  ): () => void {
    const listeners = this.listeners.get(name) ?? new Set();
    this.listeners.set(name, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  receive(method: string, params: unknown, sessionId: string | undefined): void {
    for (const listener of this.listeners.get(method) ?? []) listener(params as never, sessionId);
  }

  lose(byUser: boolean): void {
    this.forget();
    this.onLost(byUser);
  }

  private forget(): void {
    this.attached = false;
    this.interceptsWrites = Promise.resolve(false);
    this.children.clear();
    this.serviceWorkers.clear();
    sessions.delete(this.tabId);
  }

  private async connect(): Promise<boolean> {
    this.policyRefusal = undefined;
    try {
      await chrome.debugger.attach({ tabId: this.tabId }, '1.3');
    } catch (error) {
      if (/\bpolicy\b/i.test(messageOf(error))) this.policyRefusal = messageOf(error);
      if (!/already attached/i.test(messageOf(error)) || !(await this.takeOver())) return false;
    }
    sessions.set(this.tabId, this);
    this.attached = true;
    await this.setUp();
    // From here on the run itself decides what the page may send.
    await liftBlocks(this.tabId);
    return this.attached;
  }

  private async setUp(): Promise<boolean> {
    this.scope = this.requests.scope();
    await Promise.all([undefined, ...this.children, ...this.serviceWorkers].map((id) => this.enableDomains(id)));
    return this.attached;
  }

  /** The debugger stays attached when a worker dies. Reuse it, dropping that worker's paused requests and frame sessions. */
  private async takeOver(): Promise<boolean> {
    const options = { timeoutMs: SET_UP_TIMEOUT_MS };
    if (this.requests.scope()) await blockAllWrites(this.tabId);
    if (this.requests.distrustsHeldWrites()) {
      // Chrome is about to send what it holds. Its ids died with the worker, so only the page can withdraw it.
      await this.trySend('Page.stopLoading', undefined, options);
      await this.flushEvents(false, SET_UP_TIMEOUT_MS);
    }
    if (!(await this.trySend('Fetch.disable', undefined, options))) {
      await liftBlocks(this.tabId);
      return false;
    }
    await this.trySend('Target.setAutoAttach', { autoAttach: false, waitForDebuggerOnStart: false }, options);
    return true;
  }

  private async enableDomains(sessionId: string | undefined): Promise<void> {
    const options = { sessionId, timeoutMs: SET_UP_TIMEOUT_MS };
    const { scope } = this;
    const types = scope ? WRITING_TYPES : (['Document'] as const);
    const patterns = [...types.map((resourceType) => ({ resourceType })), ...DOWNLOADS];
    const enabled = this.trySend('Fetch.enable', { patterns }, { sessionId });
    if (!sessionId) this.interceptsWrites = enabled.then((reply) => Boolean(reply && scope && this.attached));
    const intercepting = within(SET_UP_TIMEOUT_MS, enabled);
    if (sessionId && this.serviceWorkers.has(sessionId)) return void (await intercepting);
    const filter = [{ type: 'iframe' }, ...(scope ? [{ type: 'service_worker' }] : [])];
    const autoAttach = { autoAttach: true, waitForDebuggerOnStart: scope === 'all', flatten: true, filter };
    await Promise.all([
      intercepting,
      // Without it a background tab draws no frames, and input to its cross-origin frames is lost.
      this.trySend('Emulation.setFocusEmulationEnabled', { enabled: true }, options),
      this.trySend('Page.enable', { enableFileChooserOpenedEvent: this.showsFileChooser }, options),
      this.trySend('Page.setInterceptFileChooserDialog', { enabled: !this.showsFileChooser }, options),
      this.trySend('Network.enable', { maxTotalBufferSize: 1, maxResourceBufferSize: 1, maxPostDataSize: 1 }, options),
      this.trySend('Target.setAutoAttach', autoAttach, options),
    ]);
  }
}
