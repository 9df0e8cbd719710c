import type { FrameAccess, Gathered, PageLine } from './gather';

/** Gives out the indexes of a run, in reading order and only to what is shown. */
export class Numbering {
  constructor(
    private readonly access: FrameAccess,
    public next: number,
  ) {}

  /** Replaces the tickets in `lines`. The frames hear of it before any later call, so nothing waits for them. */
  number({ frames }: Gathered, lines: PageLine[], highlights?: boolean): void {
    // A worker that died may have given out more than it recorded.
    this.next = Math.max(this.next, ...frames.map(({ snapshot }) => snapshot.highestIndex + 1));
    const news = new Map(frames.map((frame) => [frame, { given: [] as [number, number][], marked: [] as number[] }]));
    for (const line of lines) {
      if (line.kind !== 'control') continue;
      if (line.index < 0) {
        news.get(line.frame)?.given.push([line.index, this.next]);
        line.index = this.next++;
      }
      if (highlights && line.box) news.get(line.frame)?.marked.push(line.index);
      this.access.frames.place(line.index, line.frame.path);
    }
    for (const [{ path }, { given, marked }] of news) {
      if (given.length === 0 && highlights === undefined) continue;
      void this.access.calls.call(path, 'assign', [given, highlights === undefined ? undefined : marked], {
        inject: false,
      });
    }
  }
}
