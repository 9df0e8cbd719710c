// What the MCP server and the extension say to each other over their WebSocket.
import { fromBase64, toBase64 } from '../base64';
import { parseJson } from '../llm/json';
import { z } from '../zod';

/** The server and the extension are updated separately. Raise this when they would no longer understand each other. */
export const LINK_VERSION = 1;
export const LINK_HOST = '127.0.0.1';
export const HANDSHAKE_MS = 10_000;

/** The WebSocket close codes by which one side tells the other why. */
export const CLOSE = {
  normal: 1000,
  wrongToken: 4001,
  otherVersion: 4002,
  otherBrowser: 4003,
  turnedOff: 4004,
  otherProgram: 4005,
  busy: 4006,
} as const;

const nonce = z.string().max(100);
const proof = z.base64().max(100);

const toolResultSchema = z.object({
  content: z.array(
    z.discriminatedUnion('type', [
      z.object({ type: z.literal('text'), text: z.string() }),
      z.object({ type: z.literal('image'), data: z.string(), mimeType: z.string() }),
    ]),
  ),
  isError: z.boolean(),
});
export type ToolResult = z.infer<typeof toolResultSchema>;

export function textResult(text: string, isError = false): ToolResult {
  return { content: [{ type: 'text', text }], isError };
}

export const toServerSchema = z.discriminatedUnion('type', [
  /** `wantsPort`: it is from the server of another client, and not from the extension. */
  z.object({ type: z.literal('hello'), version: z.number(), nonce, wantsPort: z.boolean().optional() }),
  z.object({ type: z.literal('proof'), proof }),
  /** Whether the client has a live run. */
  z.object({ type: z.literal('busy'), isBusy: z.boolean() }),
  z.object({ type: z.literal('progress'), id: z.number(), message: z.string() }),
  z.object({ type: z.literal('result'), id: z.number(), result: toolResultSchema }),
]);
export type ToServer = z.infer<typeof toServerSchema>;

export const toExtensionSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('challenge'), nonce, proof }),
  /** `session` lasts as long as the server's process, so a new worker knows the client again. */
  z.object({ type: z.literal('client'), session: z.string(), name: z.string() }),
  z.object({
    type: z.literal('call'),
    id: z.number(),
    tool: z.string(),
    args: z.record(z.string(), z.unknown()),
    wantsProgress: z.boolean(),
  }),
  /** `timedOut`: the client has run out of patience, and nobody has changed their mind. */
  z.object({ type: z.literal('cancel'), id: z.number(), timedOut: z.boolean() }),
]);
export type ToExtension = z.infer<typeof toExtensionSchema>;

export function parseMessage<Message>(schema: z.ZodType<Message>, data: unknown): Message | undefined {
  return schema.safeParse(parseJson(String(data))).data;
}

/** The port is signed too, so that a program on another port cannot pass one side's proof on to the other. */
interface Handshake {
  token: string;
  port: number;
  extensionNonce: string;
  serverNonce: string;
}

type Side = 'server' | 'extension';

const encoder = new TextEncoder();

function keyOf({ token }: Handshake): Promise<CryptoKey> {
  return crypto.subtle.importKey('raw', encoder.encode(token), { name: 'HMAC', hash: 'SHA-256' }, false, [
    'sign',
    'verify',
  ]);
}

function signedBy(side: Side, { port, extensionNonce, serverNonce }: Handshake): Uint8Array<ArrayBuffer> {
  return encoder.encode(JSON.stringify([side, port, extensionNonce, serverNonce]));
}

/** Shows that `side` knows the token, which itself is never sent. */
export async function proofOf(side: Side, handshake: Handshake): Promise<string> {
  return toBase64(new Uint8Array(await crypto.subtle.sign('HMAC', await keyOf(handshake), signedBy(side, handshake))));
}

export async function isProofOf(side: Side, handshake: Handshake, given: string): Promise<boolean> {
  return crypto.subtle.verify('HMAC', await keyOf(handshake), fromBase64(given), signedBy(side, handshake));
}
