import { createHash } from 'node:crypto';
import { createReadStream, existsSync, statSync } from 'node:fs';
import { mkdir, rename, rm, truncate, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { downloadFile, listFiles } from '@huggingface/hub';
import { messageOf } from '../../src/result';
import { z } from '../../src/zod';
import { request, Unavailable } from './request';

const entrySchema = z.object({ path: z.string(), size: z.number(), lfs: z.object({ oid: z.string() }).optional() });
export type HubFile = z.infer<typeof entrySchema> & { repo: string };

const PROGRESS_INTERVAL_MS = 10_000;

/** Unlike Hugging Face's Python client, the JavaScript one does not read these variables itself. */
function hubOptions(): { hubUrl: string; accessToken?: string; fetch: typeof fetch } {
  const hubUrl = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  return { hubUrl, accessToken: process.env.HF_TOKEN, fetch: request };
}

/** The files at the top of a Hugging Face repository. */
export async function listHubFiles(repo: string): Promise<HubFile[]> {
  const files: HubFile[] = [];
  try {
    for await (const entry of listFiles({ ...hubOptions(), repo })) files.push({ ...entrySchema.parse(entry), repo });
  } catch (error) {
    if (error instanceof Unavailable) throw error;
    throw new Error(`The files of ${repo} cannot be listed. Check HF_ENDPOINT and HF_TOKEN. (${messageOf(error)})`);
  }
  // The names become file names here, so only plain ones are taken.
  return files.filter(({ path }) => /^\w[\w.+-]*$/.test(path));
}

/** Resumes what an earlier command left. `target` exists only once the file is complete and verified. */
export async function saveHubFile(file: HubFile, target: string): Promise<void> {
  if (existsSync(target)) return;
  await mkdir(dirname(target), { recursive: true });
  const partial = `${target}.partial`;
  do {
    const start = sizeOf(partial);
    const problem = await appendRest(file, partial, start).then(() => 'the server sent too little', messageOf);
    if (sizeOf(partial) > start || start >= file.size) continue;
    if (start === 0) throw new Unavailable(problem);
    throw new Error(`The download of ${file.path} broke off: ${problem}. Run the command again to go on with it.`);
  } while (sizeOf(partial) < file.size);
  // The client verifies neither the size nor the checksum.
  if (sizeOf(partial) > file.size || (file.lfs && file.lfs.oid !== (await sha256Of(partial)))) {
    await rm(partial);
    throw new Error(`${file.path} does not match its checksum and was deleted. Run the command again.`);
  }
  await rename(partial, target);
}

async function appendRest({ repo, path, size }: HubFile, partial: string, start: number): Promise<void> {
  const options = hubOptions();
  // Without this the client probes for an ETag, which some mirrors do not send.
  const downloadInfo = { url: `${options.hubUrl}/${repo}/resolve/main/${path}`, size, etag: '' };
  const restartIfNoRanges: typeof fetch = async (url, init) => {
    const response = await request(url, init);
    if (start > 0 && response.status !== 206) await truncate(partial);
    return response;
  };
  const blob = await downloadFile({ ...options, repo, path, downloadInfo, fetch: restartIfNoRanges });
  const report = (): void => console.error(`Downloading ${path}: ${Math.floor((100 * sizeOf(partial)) / size)}%`);
  const progress = setInterval(report, PROGRESS_INTERVAL_MS);
  try {
    await writeFile(partial, blob?.slice(start).stream() ?? [], { flag: 'a' });
  } finally {
    clearInterval(progress);
  }
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

async function sha256Of(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path, { highWaterMark: 1 << 22 }), hash);
  return hash.digest('hex');
}
