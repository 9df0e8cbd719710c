import { EventEmitter, once } from 'node:events';
import type { WebSocket, WebSocketServer } from 'ws';
import type { Pairing } from '../../src/mcp/join';
import { CLOSE, parseMessage, type ToolResult, textResult, toServerSchema } from '../../src/mcp/link';
import { fail, ok, type Result } from '../../src/result';
import { admit, send } from './admit';
import { PASTE_AGAIN, SETTINGS } from './pairing';
import { openPort, takePort } from './port';

const CONNECT_MS = 8000;

/** Why the extension closed the link, or was refused, by the close code. */
const CLOSED: Record<number, string> = {
  [CLOSE.wrongToken]: `This server's token is not the one in Tabhand. Ask the user to ${PASTE_AGAIN}.`,
  [CLOSE.otherVersion]:
    'This server and the Tabhand extension are of different versions. Ask the user to update both, and restart this client.',
  [CLOSE.turnedOff]: `The user has disconnected this client. Do not go on unless they turn it on again, under ${SETTINGS}.`,
};
const LOST =
  'The link to the browser was lost during this call, so it may have been carried out in part or in full. If Chrome is still open, the link returns within half a minute: call look before you repeat anything.';

interface Pending {
  resolve(result: ToolResult): void;
  onProgress?(message: string): void;
}

/** The server's end of the link. It carries calls to the one browser that has proved itself, and results back. */
export class Bridge {
  private readonly session = crypto.randomUUID();
  private readonly pending = new Map<number, Pending>();
  /** Emits `change` when a browser is admitted, or turned away with a reason. */
  private readonly events = new EventEmitter().setMaxListeners(0);
  private server: WebSocketServer | undefined;
  private opening: Promise<string | undefined> | undefined;
  private socket: WebSocket | undefined;
  private clientName: string | undefined;
  private wasTurnedOff = false;
  private hasLiveRun = false;
  private callsWaitingForLink = 0;
  private lastId = 0;

  constructor(private readonly pairing: Result<Pairing, string>) {}

  /** Listens if the port is free, so that the panel shows the client at once. Otherwise the first call asks for it. */
  async start(): Promise<void> {
    // Standard output is the protocol's, and clients keep standard error as a log.
    if (!this.pairing.ok) console.error(this.pairing.error);
    await this.listen((pairing) => openPort(pairing).then((opened) => (opened.ok ? opened : fail(''))));
  }

  introduce(name: string): void {
    if (name === this.clientName) return;
    this.clientName = name;
    this.sendClient();
  }

  async call(
    tool: string,
    args: Record<string, unknown>,
    signal: AbortSignal,
    onProgress?: Pending['onProgress'],
  ): Promise<ToolResult> {
    this.callsWaitingForLink++;
    const link = await this.link().finally(() => this.callsWaitingForLink--);
    if (!link.ok) return textResult(link.error, true);
    signal.throwIfAborted();
    const id = ++this.lastId;
    // The protocol gives the reason only as text. Read wrongly, it is a cancellation, which does less.
    const cancel = (): void =>
      send(link.value, { type: 'cancel', id, timedOut: /timed? ?out/i.test(String(signal.reason)) });
    signal.addEventListener('abort', cancel);
    try {
      return await new Promise((resolve) => {
        this.pending.set(id, { resolve, onProgress });
        send(link.value, { type: 'call', id, tool, args, wantsProgress: onProgress !== undefined });
      });
    } finally {
      this.pending.delete(id);
      signal.removeEventListener('abort', cancel);
    }
  }

  private async link(): Promise<Result<WebSocket, string>> {
    const problem = await this.listen(takePort);
    if (problem) return fail(problem);
    const [refusal] = this.socket
      ? []
      : await once(this.events, 'change', { signal: AbortSignal.timeout(CONNECT_MS) }).catch(() => []);
    return this.socket ? ok(this.socket) : fail(refusal ?? this.whyAbsent());
  }

  private whyAbsent(): string {
    const port = this.pairing.ok ? this.pairing.value.port : '';
    const absent = `The browser is not connected. Ask the user to open Chrome, and to turn on MCP clients with port ${port} under ${SETTINGS}. If they have, try again in half a minute.`;
    return (this.wasTurnedOff && CLOSED[CLOSE.turnedOff]) || absent;
  }

  /** Resolves with why it cannot, if so. */
  private listen(open: typeof takePort): Promise<string | undefined> {
    const { pairing } = this;
    const tryToOpen = async (): Promise<string | undefined> => {
      if (!pairing.ok) return pairing.error;
      const opened = this.server ? undefined : await open(pairing.value);
      if (!opened?.ok) return opened?.error;
      this.server = opened.value.on('connection', (socket) => void this.accept(socket, pairing.value));
      return undefined;
    };
    this.opening = Promise.resolve(this.opening).then(tryToOpen);
    return this.opening;
  }

  private giveUpPort(): void {
    this.server?.close();
    for (const socket of this.server?.clients ?? []) socket.close(CLOSE.normal);
    this.server = this.socket = undefined;
  }

  private async accept(socket: WebSocket, pairing: Pairing): Promise<void> {
    // An error is followed by `close`.
    socket.on('error', () => {});
    socket.once('close', (code) => this.onClose(socket, code));
    const other = await admit(socket, pairing);
    if (!other || socket.readyState !== socket.OPEN) return;
    const isBusy = this.hasLiveRun || this.pending.size > 0 || this.callsWaitingForLink > 0;
    if (other === 'server') return isBusy ? socket.close(CLOSE.busy) : this.giveUpPort();
    if (this.socket) return socket.close(CLOSE.otherBrowser);
    [this.socket, this.wasTurnedOff] = [socket, false];
    socket.on('message', (data) => {
      const message = parseMessage(toServerSchema, data);
      if (message?.type === 'busy') this.hasLiveRun = message.isBusy;
      if (message?.type === 'progress') this.pending.get(message.id)?.onProgress?.(message.message);
      if (message?.type === 'result') this.pending.get(message.id)?.resolve(message.result);
    });
    this.sendClient();
    this.events.emit('change');
  }

  private onClose(socket: WebSocket, code: number): void {
    const reason = CLOSED[code];
    if (socket !== this.socket) return void (reason && this.events.emit('change', reason));
    [this.socket, this.hasLiveRun, this.wasTurnedOff] = [undefined, false, code === CLOSE.turnedOff];
    for (const { resolve } of this.pending.values()) resolve(textResult(reason ?? LOST, true));
  }

  private sendClient(): void {
    if (this.socket) send(this.socket, { type: 'client', session: this.session, name: this.clientName ?? '' });
  }
}
