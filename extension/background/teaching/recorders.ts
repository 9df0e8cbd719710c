import browser from 'webextension-polyfill';
import { type RecorderOrder, type RecorderReport, recorderReportSchema } from '../../../src/page/gesture';
import { within } from '../../../src/time';
import contentScript from '../../content/main?iife';
import recorderScript from '../../content/recorder?iife';
import type { FrameAddress } from '../../messaging/frame-calls';
import { recorderPortName } from '../../messaging/recorder-port';

export interface RecordedDocument extends FrameAddress {
  documentId: string;
  order(order: RecorderOrder): void;
}

interface Connection extends RecordedDocument {
  port?: chrome.runtime.Port;
  /** Resolves at the recorder's next answer, or when it is gone. */
  answered: PromiseWithResolvers<void>;
}

/** A page that is busy, or behind a dialog, must not hold up Record or Stop. */
const ANSWER_MS = 3000;

/** The recorders in the documents of the recorded tabs. Each listens only while its port is open, and so never outlives the worker. */
export class Recorders {
  readonly #connections = new Map<string, Connection>();

  constructor(
    private readonly recordingId: string,
    private readonly mayVisit: (url: string) => boolean,
    private readonly onReport: (from: RecordedDocument, report: RecorderReport) => void,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => {
      for (const { port } of this.#connections.values()) port?.disconnect();
    });
  }

  /** Resolves once the document's recorder listens, or cannot. */
  async enter({ tabId, frameId }: FrameAddress, documentId: string, url: string): Promise<void> {
    if (!this.mayVisit(url) || this.signal.aborted) return;
    let connection = this.#connections.get(documentId);
    if (!connection) {
      const order = (message: RecorderOrder): void => this.#connections.get(documentId)?.port?.postMessage(message);
      connection = { tabId, frameId, documentId, order, answered: Promise.withResolvers() };
      this.#connections.set(documentId, connection);
      void this.#connect(connection);
    }
    await within(ANSWER_MS, connection.answered.promise);
  }

  /** Some frames, such as those that a script writes, come with no navigation. */
  async enterAll(tabId: number): Promise<void> {
    const probe = { target: { tabId, allFrames: true }, func: (): string => location.href, injectImmediately: true };
    const found = await within(
      ANSWER_MS,
      chrome.scripting.executeScript(probe).catch(() => []),
    );
    if (!Array.isArray(found)) return;
    const isAllowed = found.some(({ frameId, result = '' }) => frameId === 0 && this.mayVisit(result));
    if (!isAllowed) return;
    await Promise.all(
      found.map(({ frameId, documentId, result }) => result && this.enter({ tabId, frameId }, documentId, result)),
    );
  }

  orderTop(tabId: number, order: RecorderOrder): void {
    for (const one of this.#connections.values()) if (one.tabId === tabId && one.frameId === 0) one.order(order);
  }

  /** Resolves once every recorder has told what it was still holding back. */
  async flush(): Promise<void> {
    const asked = [...this.#connections.values()].filter(({ port }) => port);
    for (const connection of asked) {
      connection.answered.resolve();
      connection.answered = Promise.withResolvers();
      connection.order({ type: 'flush' });
    }
    await within(ANSWER_MS, Promise.all(asked.map(({ answered }) => answered.promise)));
  }

  async #connect(connection: Connection): Promise<void> {
    const { tabId, documentId } = connection;
    const injection = { target: { tabId, documentIds: [documentId] }, injectImmediately: true };
    const injected = await browser.scripting
      .executeScript({ ...injection, files: [contentScript, recorderScript] })
      .catch(() => undefined);
    if (!injected || this.signal.aborted) return this.#drop(connection);
    const port = chrome.tabs.connect(tabId, { documentId, name: recorderPortName(this.recordingId) });
    connection.port = port;
    port.onDisconnect.addListener(() => {
      // Reading it keeps Chrome from logging each page that goes into the back/forward cache.
      void chrome.runtime.lastError;
      this.#drop(connection);
    });
    port.onMessage.addListener((message: unknown) => {
      const report = recorderReportSchema.safeParse(message).data;
      if (!report) return;
      // A blank frame belongs to the site that wrote it, and the site rules may have changed.
      const url = report.type === 'listening' ? report.url : report.type === 'seen' ? report.page.url : '';
      if (!this.mayVisit(url)) return this.#drop(connection);
      this.onReport(connection, report);
      if (report.type === 'listening' || report.type === 'flushed') connection.answered.resolve();
    });
  }

  #drop(connection: Connection): void {
    connection.port?.disconnect();
    connection.answered.resolve();
    if (this.#connections.get(connection.documentId) === connection) this.#connections.delete(connection.documentId);
  }
}
