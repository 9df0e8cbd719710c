import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync, statSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { messageOf } from '../../src/result';

export interface RemoteFile {
  url: string;
  bytes: number;
  sha256?: string;
  headers?: Record<string, string>;
}

/** The server cannot be reached, or will not give what was asked for. */
export class Unavailable extends Error {}

const MAX_FRUITLESS_TRIES = 3;
const SHOWN_FROM_BYTES = 10_000_000;

export function formatSize(bytes: number): string {
  return bytes < 1e9 ? `${Math.ceil(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

export async function request(url: string, headers?: Record<string, string>): Promise<Response> {
  const { host } = new URL(url);
  const response = await fetch(url, { headers }).catch((error: Error) => {
    throw new Unavailable(`${host} cannot be reached (${messageOf(error.cause ?? error)})`);
  });
  if (response.ok) return response;
  await response.body?.cancel();
  throw new Unavailable(`${host} answered with HTTP ${response.status}`);
}

/** Goes on from what an earlier try left. `path` exists only once the file is whole and checked. */
export async function download(file: RemoteFile, path: string): Promise<void> {
  if (existsSync(path)) return;
  await mkdir(dirname(path), { recursive: true });
  const partial = `${path}.partial`;
  let fruitlessTries = 0;
  while (sizeOf(partial) < file.bytes) {
    const before = sizeOf(partial);
    const problem = await fetchRest(file, partial, progressOf(basename(path), file.bytes)).catch((error: Error) => {
      if (error instanceof Unavailable && before === 0) throw error;
      return error.message;
    });
    if (sizeOf(partial) > before || ++fruitlessTries < MAX_FRUITLESS_TRIES) continue;
    throw new Error(`The download of ${basename(path)} broke off: ${problem}. Run the command again to go on with it.`);
  }
  if (sizeOf(partial) !== file.bytes || (file.sha256 && file.sha256 !== (await sha256Of(partial)))) {
    await rm(partial);
    throw new Error(`${basename(path)} does not match its checksum and was deleted. Run the command again.`);
  }
  await rename(partial, path);
}

/** Resolves with the problem to name should the file still be short. */
async function fetchRest(file: RemoteFile, partial: string, report: (bytes: number) => void): Promise<string> {
  const start = sizeOf(partial);
  const response = await request(file.url, { ...file.headers, ...(start > 0 && { Range: `bytes=${start}-` }) });
  const resumed = response.status === 206;
  let received = resumed ? start : 0;
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const chunk of response.body ?? []) {
      received += chunk.length;
      report(received);
      yield chunk;
    }
  }
  await pipeline(counted, createWriteStream(partial, { flags: resumed ? 'a' : 'w' }));
  return 'the server sent too little';
}

/** A terminal gets one line that changes, a log gets a line for each tenth. */
function progressOf(name: string, total: number): (bytes: number) => void {
  const { isTTY } = process.stderr;
  const stride = isTTY ? 1 : 10;
  let shown = -1;
  return (bytes) => {
    const percent = Math.floor((100 * bytes) / total / stride) * stride;
    if (percent === shown || total < SHOWN_FROM_BYTES) return;
    shown = percent;
    process.stderr.write(
      `Downloading ${name}: ${percent}% of ${formatSize(total)}${isTTY && percent < 100 ? '\r' : '\n'}`,
    );
  };
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

async function sha256Of(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path, { highWaterMark: 1 << 22 }), hash);
  return hash.digest('hex');
}
