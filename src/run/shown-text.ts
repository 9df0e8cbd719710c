import type { Shown } from '../policy/exfiltration';

/** What one request added to the text that a run's model has been shown. A stored format. */
export interface ShownBatch {
  pieces: Shown[];
  /** The events up to this `seq` are accounted for. */
  upTo?: number;
}

/** All that a run's model has been shown of sites, in order. Each line is kept once, so a step costs only what is new. */
export class ShownText {
  readonly pieces: Shown[] = [];
  upTo = -1;
  readonly #linesBySources = new Map<string, Set<string>>();

  constructor(
    stored: ShownBatch[],
    private readonly save: (batch: ShownBatch, piecesInAll: number) => Promise<void>,
  ) {
    for (const batch of stored) this.#take(batch);
  }

  /** Counts at once, and resolves when it is stored. */
  async add(batch: ShownBatch): Promise<void> {
    const pieces = this.#take(batch);
    if (pieces.length > 0) await this.save({ ...batch, pieces }, this.pieces.length);
  }

  #take({ pieces, upTo = this.upTo }: ShownBatch): Shown[] {
    // A line that does not count in full here may count in full later.
    const news = pieces
      .map((piece) => (piece.echoes || piece.composed ? piece : { ...piece, text: this.#newLinesOf(piece) }))
      .filter(({ text }) => text.trim());
    this.pieces.push(...news);
    this.upTo = upTo;
    return news;
  }

  /** With the line before each, which may be its label. */
  #newLinesOf({ hosts, text }: Shown): string {
    const seen = this.#linesBySources.get(hosts.join()) ?? new Set();
    this.#linesBySources.set(hosts.join(), seen);
    const lines = text.split('\n');
    const kept = lines.filter((line, at) => !seen.has(line) || !seen.has(lines[at + 1] ?? line));
    for (const line of kept) seen.add(line);
    return kept.join('\n');
  }
}
