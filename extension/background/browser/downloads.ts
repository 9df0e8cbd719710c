import { fromBase64, LARGEST_DOWNLOAD_BYTES } from '../../../src/base64';
import type { BrowserOptions } from '../../../src/page/browser';
import type { BlobContent } from '../../../src/page/frame-acting';
import { failure, messageOf, ok, type Result } from '../../../src/result';
import { quote } from '../../../src/text';
import { within } from '../../../src/time';
import { isBlobUrl, isWebUrl, withoutFragment } from '../../../src/url';
import { readDownloadBodies } from './cdp/download-bodies';
import { type DownloadEnd, onDownload } from './cdp/page';
import type { DebuggerSession } from './cdp/session';
import { isBlockedSite } from './site-rules';

export interface Download {
  /** Among the run's files, if it is one. */
  name: string;
  /** Why it is not. */
  unkept?: string;
}

export interface DownloadDeps extends Pick<BrowserOptions, 'mayVisit' | 'keepDownload'> {
  takeBlob(tabId: number, url: string): Promise<BlobContent | undefined>;
}

/** Chrome reports a download within moments of its response. If it does not, the response was no download. */
const REPORT_MS = 3000;
/** The body has come by then, so only a question to the user, such as where to save it, delays the end. */
const END_MS = 2000;
const TOO_LARGE = `it is larger than ${LARGEST_DOWNLOAD_BYTES / 1e6} MB`;

/** Makes a tab's downloads files of the run. They reach the user's downloads all the same. */
export class Downloads {
  private readonly bodies = new Map<string, Promise<BlobContent | undefined>[]>();
  private working = 0;

  constructor(
    private readonly cdp: DebuggerSession,
    private readonly deps: DownloadDeps,
    pageUrl: () => string,
    onEnded: (download: Download) => void,
  ) {
    readDownloadBodies(cdp, (url, body) => void this.hold(url, body));
    onDownload(cdp, async (name, url, end) => {
      const kept = await this.counted(
        this.keep(name, url, pageUrl(), end).catch((error) => failure('error', messageOf(error))),
      );
      onEnded(kept.ok ? { name: kept.value } : { name, unkept: kept.error.message });
    });
  }

  /** One is being received or stored. */
  get isArriving(): boolean {
    return this.working > 0;
  }

  private async counted<Value>(work: Promise<Value>): Promise<Value> {
    this.working++;
    return work.finally(() => this.working--);
  }

  private async hold(url: string, body: Promise<BlobContent | undefined>): Promise<void> {
    this.bodies.set(url, [...(this.bodies.get(url) ?? []), body]);
    await this.counted(body);
    setTimeout(() => this.drop(url, body), REPORT_MS);
  }

  private drop(url: string, body: unknown): void {
    const rest = this.bodies.get(url)?.filter((other) => other !== body) ?? [];
    if (rest.length > 0) this.bodies.set(url, rest);
    else this.bodies.delete(url);
  }

  private async contentOf(url: string): Promise<BlobContent | Blob | undefined> {
    if (isBlobUrl(url)) return this.deps.takeBlob(this.cdp.tabId, url);
    if (url.startsWith('data:')) return (await fetch(url)).blob();
    const [body] = this.bodies.get(url) ?? [];
    this.drop(url, body);
    return body;
  }

  private async keep(name: string, url: string, pageUrl: string, end: Promise<DownloadEnd>): Promise<Result<string>> {
    const content = await this.contentOf(url.startsWith('data:') ? url : withoutFragment(url));
    const urls = [pageUrl, url.replace(/^blob:/, '')].filter(isWebUrl);
    if (urls.some((source) => isBlockedSite(source, this.deps)))
      return failure('blocked', "it is from a site that the user's site rules forbid");
    if (content === 'too_large') return failure('invalid', TOO_LARGE);
    if (!content) {
      // A tab that a page opens has sent its request before the debugger can be attached.
      const retry = isWebUrl(url) ? `; to fetch it again as a file, use go_to_url with ${quote(url, 500)}` : '';
      return failure('unavailable', `its content could not be read on the way${retry}`);
    }
    const bytes = content instanceof Blob ? content : fromBase64(content.base64);
    // Parameters go: a file's type also says whether we wrote it.
    const file = new File([bytes], name, { type: content.type.split(';')[0]?.trim() });
    const ended = isWebUrl(url) ? await within(END_MS, end) : 'whole';
    if (ended === 'broken' || (ended === 'refused' && file.size === 0))
      return failure('unavailable', 'it broke off, so the user may not have it either; download it again');
    return ok(await this.deps.keepDownload(file, urls));
  }
}
