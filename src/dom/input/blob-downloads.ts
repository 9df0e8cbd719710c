import { LARGEST_DOWNLOAD_BYTES, toBase64 } from '../../base64';
import type { BlobContent } from '../../page/frame-acting';
import { isBlobUrl } from '../../url';

const MOST_HELD = 20;

function fetchBlob(url: string): Promise<Blob | undefined> {
  return fetch(url)
    .then((response) => response.blob())
    .catch(() => undefined);
}

/** Holds the blobs that the page downloads. Pages revoke a blob's address at once, before Chrome reports the download. */
export class BlobDownloads {
  readonly #held = new Map<string, Promise<Blob | undefined>>();

  start(): void {
    navigation.addEventListener('navigate', this.#hold);
  }

  stop(): void {
    navigation.removeEventListener('navigate', this.#hold);
    this.#held.clear();
  }

  /** Undefined if this frame cannot read it. */
  async take(url: string): Promise<BlobContent | undefined> {
    const blob = await (this.#held.get(url) ?? fetchBlob(url));
    this.#held.delete(url);
    if (!blob) return undefined;
    if (blob.size > LARGEST_DOWNLOAD_BYTES) return 'too_large';
    return { type: blob.type, base64: toBase64(new Uint8Array(await blob.arrayBuffer())) };
  }

  readonly #hold = ({ destination: { url } }: NavigateEvent): void => {
    if (isBlobUrl(url) && this.#held.size < MOST_HELD) this.#held.set(url, fetchBlob(url));
  };
}
