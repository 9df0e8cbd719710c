interface Load {
  url: string;
  /** The URL of the load that this one aborts. Chrome may report that abort after this load's start. */
  supersedes: string | undefined;
  committed: boolean;
  startedAt: number;
}

/** Tracks the documents that a tab's frames are loading. Frame 0 is the top one. */
export class LoadTracker {
  /** Counts the top frame's new documents. */
  documents = 0;
  /** When the top document was parsed, while its images and frames are still loading. */
  parsedAt: number | undefined;
  /** Why the top frame's last load failed. */
  error: string | undefined;
  /** The top frame's last load ended without a page, as a download does. */
  abandoned = false;
  private readonly loads = new Map<number, Load>();
  private topUrl: string | undefined;

  begin(frameId: number, url: string, now: number): void {
    const supersedes = this.loads.get(frameId)?.url ?? (this.parsedAt && frameId === 0 ? this.topUrl : undefined);
    this.loads.set(frameId, { url, supersedes, committed: false, startedAt: now });
    if (frameId !== 0) return;
    this.error = undefined;
    this.abandoned = false;
  }

  commit(frameId: number, url: string, now: number): void {
    const startedAt = this.loads.get(frameId)?.startedAt ?? now;
    if (frameId === 0) {
      this.loads.clear();
      this.documents += 1;
      this.topUrl = url;
      this.parsedAt = undefined;
    }
    this.loads.set(frameId, { url, supersedes: undefined, committed: true, startedAt });
  }

  parse(frameId: number, now: number): void {
    if (!this.loads.get(frameId)?.committed) return;
    this.loads.delete(frameId);
    if (frameId === 0) this.parsedAt = now;
  }

  complete(frameId: number): void {
    if (this.loads.get(frameId)?.committed) this.loads.delete(frameId);
    if (frameId === 0) this.parsedAt = undefined;
  }

  fail(frameId: number, url: string, error: string): void {
    const load = this.loads.get(frameId);
    const aborted = error.endsWith('ERR_ABORTED');
    if (aborted && load?.supersedes === url && load.url !== url) return;
    this.loads.delete(frameId);
    if (frameId !== 0) return;
    if (aborted) this.abandoned = load?.committed === false;
    else this.error = error;
  }

  /** The tab says that nothing is loading any more. */
  idle(): void {
    this.loads.clear();
    this.parsedAt = undefined;
  }

  /** How far the top frame's load has come, if there is one. */
  get top(): 'requested' | 'parsing' | undefined {
    const load = this.loads.get(0);
    return load && (load.committed ? 'parsing' : 'requested');
  }

  isFrameLoadingSince(time: number): boolean {
    return [...this.loads].some(([frameId, load]) => frameId !== 0 && load.startedAt >= time);
  }
}
