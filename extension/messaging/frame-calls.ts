import browser from 'webextension-polyfill';
import type { AlteredSecret } from '../../src/page/typed-secret';
import { blocked, failure, messageOf, ok, type Result } from '../../src/result';
import { TIMED_OUT, within } from '../../src/time';
import { displayHost, originOf } from '../../src/url';
import contentScript from '../content/main?iife';
import type { FrameMethods, FrameReply, FrameRequest, FrameResult } from './frame-protocol';

export interface FrameAddress {
  tabId: number;
  /** 0 for the top document. */
  frameId: number;
}

interface CallOptions {
  signal?: AbortSignal;
  timeoutMs?: number;
  /** False for a call that makes sense only in a document that the run has already used. */
  inject?: boolean;
}

const DEFAULT_TIMEOUT_MS = 10_000;
const REMEMBERED_FRAMES = 200;

function isResult(value: unknown): value is Result<unknown> {
  return typeof value === 'object' && value !== null && 'ok' in value;
}

export function injectInto({ tabId, frameId }: FrameAddress, file = contentScript): Promise<unknown> {
  return browser.scripting.executeScript({
    target: { tabId, frameIds: [frameId] },
    files: [file],
    injectImmediately: true,
  });
}

/** Typed calls from the worker into frames. Injects on demand, and runs nothing in a frame that the site rules forbid. */
export class FrameCalls {
  #admittedUrls = new Map<string, string>();

  constructor(
    private readonly runId: string,
    private readonly mayVisit: (url: string) => boolean,
    /** A visitor only looks at what the run left: it injects nothing, and displaces no other run. */
    private readonly role: 'run' | 'visitor' = 'run',
    private readonly onAlteredSecrets?: (altered: AlteredSecret[]) => void,
  ) {}

  /** Runs the method at most once. Rejects only when the signal aborts. */
  async call<Method extends keyof FrameMethods>(
    frame: FrameAddress,
    method: Method,
    args: Parameters<FrameMethods[Method]>,
    { signal, timeoutMs = DEFAULT_TIMEOUT_MS, inject = true }: CallOptions = {},
  ): Promise<FrameResult<Method>> {
    signal?.throwIfAborted();
    const request = {
      runId: this.runId,
      opens: inject && this.role === 'run',
      method,
      args: args.map((value: unknown) => ({ value })),
    };
    const result = await within(timeoutMs, this.#deliver(frame, request), signal);
    return result === TIMED_OUT ? failure('timeout', 'The page is not responding') : (result as FrameResult<Method>);
  }

  async #deliver(frame: FrameAddress, request: Omit<FrameRequest, 'admitted'>): Promise<Result<unknown>> {
    const key = `${frame.tabId}:${frame.frameId}`;
    // A frame that keeps navigating may need the script, or admission, more than once.
    for (let attempt = 0; attempt < 5; attempt++) {
      const url = this.#admittedUrls.get(key);
      const message: FrameRequest = { ...request, admitted: url && this.mayVisit(url) ? originOf(url) : undefined };
      let reply: FrameReply | undefined;
      try {
        reply = await chrome.tabs.sendMessage(frame.tabId, message, { frameId: frame.frameId });
      } catch (error) {
        if (!request.opens || !messageOf(error).includes('Receiving end does not exist')) break;
        const refusal = await injectInto(frame).then(() => undefined, messageOf);
        if (refusal) return failure('unscriptable', `The page cannot be read or operated (${refusal})`);
        continue;
      }
      if (!reply || reply.type === 'unopened') break;
      if (reply.type === 'value' && reply.altered.length > 0) this.onAlteredSecrets?.(reply.altered);
      if (reply.type === 'value') return isResult(reply.value) ? reply.value : ok(reply.value);
      if (reply.type === 'error') return failure('error', `The page script failed: ${reply.message}`);
      if (!this.mayVisit(reply.url)) {
        return blocked('site', `The user's site rules forbid ${displayHost(reply.url) || 'this page'}`);
      }
      if (this.#admittedUrls.size > REMEMBERED_FRAMES) this.#admittedUrls.clear();
      this.#admittedUrls.set(key, reply.url);
    }
    return failure('page_changed', 'The page changed while it was being used; look at the current state');
  }
}
