import { z } from '../../src/zod';
import { type RemoteFile, request } from './download';

export interface HubFile extends RemoteFile {
  name: string;
}

const treeSchema = z.array(
  z.object({ path: z.string(), size: z.number(), lfs: z.object({ oid: z.string() }).optional() }),
);

/** The files at the top of a Hugging Face repository. HF_ENDPOINT and HF_TOKEN work as in the hub's own clients. */
export async function listHubFiles(repository: string): Promise<HubFile[]> {
  const hub = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  const headers = process.env.HF_TOKEN ? { Authorization: `Bearer ${process.env.HF_TOKEN}` } : undefined;
  const response = await request(`${hub}/api/models/${repository}/tree/main`, headers);
  const tree = treeSchema.safeParse(await response.json().catch(() => undefined));
  if (!tree.success) throw new Error(`${hub} does not answer like a model hub. Check HF_ENDPOINT.`);
  // The names become file names here, so only plain ones are taken.
  return tree.data
    .filter(({ path }) => /^\w[\w.+-]*$/.test(path))
    .map(({ path, size, lfs }) => ({
      name: path,
      url: `${hub}/${repository}/resolve/main/${path}`,
      bytes: size,
      sha256: lfs?.oid,
      headers,
    }));
}
