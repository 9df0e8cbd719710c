// An approval is checked against the page as it is when the answer comes.
import type { ResolvedAction } from '../actions/action';
import { type Approval, approvalCard, type CardChange } from '../policy/approval-card';
import { type Difference, differencesOf, type Fact } from '../policy/card-facts';
import { policyOf } from '../policy/policy';
import { isTick } from '../policy/ticking';
import { differenceOf } from '../text/difference';
import { delay } from '../time';
import type { Run } from './run';

/** Long enough to see a counter of seconds move again. */
const WATCH_MS = 1300;
const LONGEST_WATCH_MS = 3000;
const LOOK_EVERY_MS = 130;
/** From this many changes on, the card says that a value will not hold still, and approving accepts that. */
const RESTLESS_CHANGES = 3;
const NAMED_ROWS = 3;

/** Follows how the page differs from a card that the user has approved. */
class Comparison {
  /** The first value that each fact was seen to have changed to, and when. */
  readonly #firstSeen = new Map<string, { fact: Fact; now: string; at: number }>();
  #facts: Fact[] = [];
  /** The differences that are no mere ticks, as far as is known yet. */
  real: Difference[] = [];

  constructor(
    private readonly approved: Approval,
    private readonly redact: (text: string) => string,
  ) {}

  /** Until then, one of the differences may still turn out to tick. */
  get doubtfulUntil(): number {
    return Math.max(0, ...this.real.map(({ fact }) => (this.#firstSeen.get(fact.id)?.at ?? 0) + WATCH_MS));
  }

  look({ basis }: Approval): void {
    const { approved, redact } = this;
    const now = Date.now();
    // The approved card was redacted when it was stored.
    this.#facts = (basis?.facts ?? []).map((fact) => ({
      ...fact,
      id: redact(fact.id),
      label: redact(fact.label),
      value: redact(fact.value),
    }));
    const differences = differencesOf(approved.basis?.facts ?? [], this.#facts);
    for (const difference of differences)
      if (!this.#firstSeen.has(difference.fact.id)) this.#firstSeen.set(difference.fact.id, { ...difference, at: now });
    this.real = differences.filter((difference) => {
      const earlier = this.#earlierChangeOf(difference);
      const elapsedMs = now - (approved.basis?.at ?? now);
      const interval = { now, elapsedMs, between: this.#between(difference), changedBefore: earlier !== undefined };
      return !earlier?.restless && !isTick(difference, interval);
    });
  }

  changes(): CardChange[] {
    const hasOtherRows = this.real.some(({ fact }) => fact.kind === 'selection');
    const told = this.real.filter(({ fact }) => !(hasOtherRows && fact.kind === 'item'));
    return told.map((difference) => {
      const { id, kind, label, toggle } = difference.fact;
      const movesAlone = this.#between(difference) !== undefined;
      const times = movesAlone ? RESTLESS_CHANGES : (this.#earlierChangeOf(difference)?.times ?? 0) + 1;
      const values = kind === 'selection' ? this.#rowsOf(difference) : differenceOf(difference.was, difference.now);
      return { id, kind, label, toggle, ...values, times, restless: times >= RESTLESS_CHANGES || undefined };
    });
  }

  #earlierChangeOf({ fact }: Difference): CardChange | undefined {
    return this.approved.changes?.find(({ id }) => id === fact.id);
  }

  #between({ fact, now }: Difference): string | undefined {
    const first = this.#firstSeen.get(fact.id);
    return first && (first.now !== now || first.fact.key !== fact.key) ? first.now : undefined;
  }

  /** Each count with a few of the rows that the other selection lacks. */
  #rowsOf({ was, now }: Difference): { was: string; now: string } {
    const itemsOf = (facts: Fact[]): string[] => facts.flatMap(({ kind, value }) => (kind === 'item' ? value : []));
    const [old, current] = [itemsOf(this.approved.basis?.facts ?? []), itemsOf(this.#facts)];
    const worded = (count: string, own: string[], other: string[]): string => {
      const only = own.filter((item) => !other.includes(item));
      const named = [...only.slice(0, NAMED_ROWS), ...(only.length > NAMED_ROWS ? ['…'] : [])];
      return `${count || 0}${named.length > 0 ? ` (${named.join('; ')})` : ''}`;
    };
    return { was: worded(was, old, current), now: worded(now, current, old) };
  }
}

async function cardNow(
  run: Run,
  resolved: ResolvedAction,
  card: Approval,
  signal: AbortSignal,
): Promise<Approval | undefined> {
  const refs = resolved.action.refs?.(resolved.call.params) ?? {};
  const [target, onto] = await Promise.all(
    [refs.target, refs.onto].map((ref) => (ref === undefined ? undefined : run.browser.describe(ref, signal))),
  );
  if (!target?.ok || onto?.ok === false) return undefined;
  const now = approvalCard(
    { ...resolved, target: target.value, onto: onto?.value },
    card.reason,
    run.browser.currentTab().url,
  );
  return now.basis?.key === card.basis?.key ? { ...card, ...now } : undefined;
}

/**
 * The card to ask with, or none if the user has just approved it and the page has only ticked since. A value that has
 * changed is watched for a moment: one that changes again, with nobody acting, does so by itself.
 */
export async function unlessApproved(
  run: Run,
  resolved: ResolvedAction,
  card: Approval,
  signal: AbortSignal,
): Promise<Approval | undefined> {
  const { question: approved, answer } = run.log.state.answered ?? {};
  if (approved?.kind !== 'approval' || !answer?.approved || approved.basis?.key !== card.basis?.key) return card;
  const comparison = new Comparison(approved, policyOf(run.settings()).vault.redact);
  const deadline = Date.now() + LONGEST_WATCH_MS;
  let latest = card;
  comparison.look(latest);
  while (Date.now() < Math.min(deadline, comparison.doubtfulUntil)) {
    await delay(LOOK_EVERY_MS, signal);
    const next = await cardNow(run, resolved, card, signal);
    if (!next) break;
    latest = next;
    comparison.look(latest);
  }
  return comparison.real.length > 0 ? { ...latest, changes: comparison.changes() } : undefined;
}
