import { database } from './database';

export async function saveFile(runId: string, file: File): Promise<void> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  await (await database()).put('files', { type: file.type, bytes }, [runId, file.name]);
}

export async function readFile(runId: string, name: string): Promise<File | undefined> {
  const stored = await (await database()).get('files', [runId, name]);
  return stored && new File([stored.bytes], name, { type: stored.type });
}

export async function deleteFiles(runId: string, prefix: string): Promise<void> {
  await (await database()).delete('files', IDBKeyRange.bound([runId, prefix], [runId, `${prefix}\uffff`]));
}
