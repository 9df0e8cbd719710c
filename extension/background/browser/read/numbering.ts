import type { FramePath } from '../frames';
import type { FrameAccess, Gathered, PageLine } from './gather';

/** Assigns the indexes of a run, in reading order and only to what is shown. */
export class Numbering {
  constructor(
    private readonly access: FrameAccess,
    public next: number,
  ) {}

  /** Notes an index that a frame has given out by itself. */
  adopt(index: number, frame: FramePath): void {
    this.next = Math.max(this.next, index + 1);
    this.access.frames.place(index, frame);
  }

  /** Replaces the provisional (negative) indexes in `lines`. Calls to a frame arrive in order, so this one need not be awaited. */
  number({ frames }: Gathered, lines: PageLine[], highlights?: boolean): void {
    // An earlier worker may have assigned more indexes than it stored.
    this.next = Math.max(this.next, ...frames.map(({ snapshot }) => snapshot.highestIndex + 1));
    const updates = new Map(
      frames.map((frame) => [frame, { given: [] as [number, number][], marked: [] as number[] }]),
    );
    for (const line of lines) {
      if (line.kind !== 'control') continue;
      if (line.index < 0) {
        updates.get(line.frame)?.given.push([line.index, this.next]);
        line.index = this.next++;
      }
      if (highlights && line.box) updates.get(line.frame)?.marked.push(line.index);
      this.access.frames.place(line.index, line.frame.path);
    }
    for (const [{ path }, { given, marked }] of updates) {
      if (given.length === 0 && highlights === undefined) continue;
      void this.access.calls.call(path, 'assign', [given, highlights === undefined ? undefined : marked], {
        inject: false,
      });
    }
  }
}
