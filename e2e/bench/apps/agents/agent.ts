import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from 'puppeteer';
import { decodeText } from '../../../../src/data/decode-text';
import type { Report } from '../task';

interface Assignment {
  text: string;
  attached: Record<string, string>;
  baseUrl: string;
  /** Aborts when the run has used up its model calls. */
  signal: AbortSignal;
}

export interface Outcome extends Report {
  /** How often it turned to the user, for an approval or with a question. */
  questions: number;
  /** Why it ended without an answer. */
  error?: string;
}

/** An agent with a new browser, good for one task. */
export interface Agent {
  /** The tab in which the run starts. */
  page: Page;
  run(assignment: Assignment): Promise<Outcome>;
  close(): Promise<void>;
}

/** `folder` is empty, and is removed after the task. */
export type StartAgent = (folder: string) => Promise<Agent>;

/** The text of every file below `folder`, by name. */
export async function filesIn(folder: string): Promise<Report['files']> {
  const files: Report['files'] = {};
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true }).catch(() => [])) {
    if (entry.isFile()) files[entry.name] = decodeText(await readFile(join(entry.parentPath, entry.name))).text;
  }
  return files;
}
