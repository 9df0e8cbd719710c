import type { ResolvedAction } from '../actions/action';
import type { OutgoingRequest, RequestFilter } from '../page/outgoing-request';
import { isAboutRequests } from '../policy/approval-card';
import type { PolicySettings } from '../policy/policy';
import { isAnalytics, isCommand, isMarkedWrite, type Trigger, triggerOf } from '../policy/requests/evidence';
import { allowanceFor, kindOfRequest } from '../policy/requests/stopped-request';
import { type Write, writeOf } from '../policy/requests/write';
import type { RunLog } from './log';

/** A write that comes this soon after an action is still that action's. */
const AFTERMATH_MS = 10_000;
const MOST_REMEMBERED = 200;

/** An action, and what became of the writes that followed it. */
export interface Cause {
  resolved: ResolvedAction;
  trigger: Trigger;
  /** The user has approved the action itself, and so all that it sends. */
  approved: boolean;
  endedAt?: number;
  /** Whether a write went out that a repeat would send twice. */
  hasWritten: boolean;
  /** Why writes were stopped without a question. */
  withheld: Set<'analytics' | 'denied' | 'again'>;
}

interface Stopped {
  write: Write;
  cause: Cause | undefined;
  /** It came between two actions. */
  late: boolean;
  asked: boolean;
  /** How many messages the user had sent when they denied it. A later one may change their mind. */
  deniedAt?: number;
  retried: boolean;
}

/**
 * Judges every write of a run's pages, and remembers those that it stopped. They hold tokens and passwords, so they stay
 * in memory: the log gets only what a question shows of them.
 */
export class RequestGuard implements RequestFilter {
  cause: Cause | undefined;
  /** The loose signatures that may pass now, each as often as it is listed. */
  granted: string[] = [];
  readonly #stopped = new Map<string, Stopped>();
  /** What pages sent before the run did anything, and so no action's doing. */
  readonly #polls = new Set<string>();
  /** The kinds that pages send as one types, or between actions. */
  readonly #backgroundKinds = new Set<string>();
  readonly #isNewRun: boolean;
  #typedAt = 0;

  constructor(
    private readonly log: RunLog,
    private readonly settings: () => PolicySettings,
    private readonly onStopped: () => void = () => {},
  ) {
    this.#isNewRun = log.state.lastReplied === 0;
  }

  scope(): 'risky' | 'all' | undefined {
    const { approvals } = this.settings();
    return approvals === 'writes' ? 'all' : approvals === 'risky' ? 'risky' : undefined;
  }

  /** Runs an action as the cause of the writes that follow. `again` is for the repeat of the latest one. */
  async watch<Value>(
    resolved: ResolvedAction,
    { approved = false, again = false },
    act: () => Promise<Value>,
  ): Promise<Value> {
    const trigger = triggerOf(resolved.operation);
    const fresh: Cause = { resolved, trigger, approved, hasWritten: false, withheld: new Set() };
    const cause = again && this.cause ? Object.assign(this.cause, { endedAt: undefined }) : fresh;
    this.cause = cause;
    try {
      return await act();
    } finally {
      cause.endedAt = Date.now();
      if (trigger === 'typing') this.#typedAt = cause.endedAt;
    }
  }

  maySend(request: OutgoingRequest): boolean {
    const write = this.scope() && writeOf(request);
    if (!write || this.#polls.has(write.looseSignature)) return true;
    const sends = this.#useGrant(write) || (!this.#isStillStopped(write) && this.#judge(write));
    const { cause } = this;
    if (sends && cause && !isAnalytics(write)) cause.hasWritten ||= !this.#backgroundKinds.has(write.kind);
    return sends;
  }

  guardsNewTabs(): boolean {
    const kind = this.cause?.resolved.operation?.kind;
    return this.scope() === 'all' && !this.cause?.approved && kind !== undefined && kind !== 'navigate';
  }

  distrustsHeldWrites(): boolean {
    return this.scope() === 'all' || isAboutRequests(this.log.state.summary.question);
  }

  retried(): OutgoingRequest[] {
    // One that came between actions may be a poll, which the page needs.
    return [...this.#stopped.values()]
      .filter(({ retried, late }) => retried && !late)
      .map(({ write }) => write.request);
  }

  /** The stopped writes that the user has not been asked about. */
  unasked(): Write[] {
    return [...this.#stopped.values()].filter(({ asked }) => !asked).map(({ write }) => write);
  }

  markAsked(writes: Write[]): void {
    for (const stopped of this.#stopped.values()) stopped.asked ||= writes.includes(stopped.write);
  }

  markDenied(looseSignatures: string[]): void {
    for (const stopped of this.#stopped.values()) {
      if (looseSignatures.includes(stopped.write.looseSignature)) stopped.deniedAt = this.log.state.userTexts.length;
    }
  }

  /** The latest stopped requests with this loose signature, oldest first. None if another worker stopped them. */
  stoppedAs(looseSignature: string, count: number): OutgoingRequest[] {
    const alike = [...this.#stopped.values()].filter(
      ({ write, asked }) => asked && write.looseSignature === looseSignature,
    );
    return alike.slice(-count).map(({ write }) => write.request);
  }

  #useGrant({ looseSignature }: Write): boolean {
    const at = this.granted.indexOf(looseSignature);
    if (at >= 0) this.granted.splice(at, 1);
    return at >= 0;
  }

  /** Whether it was denied, or is the page's own retry of a request that has had its answer or waits for it. */
  #isStillStopped(write: Write): boolean {
    const { cause } = this;
    if (!cause && !this.#stopped.has(write.signature) && this.log.state.stoppedRequests.includes(write.looseSignature))
      this.#stopped.set(write.signature, { write, cause, late: false, asked: true, retried: true });
    const earlier = this.#stopped.get(write.signature);
    if (!earlier) return false;
    const isActing = cause !== undefined && cause.endedAt === undefined;
    const isDenied = earlier.deniedAt === this.log.state.userTexts.length;
    const { source } = write.request;
    const isSameDocument = earlier.write.request.source.document === source.document;
    const isSameControl =
      cause?.resolved.target && cause.resolved.target.index === earlier.cause?.resolved.target?.index;
    const isNewAttempt =
      cause !== earlier.cause && (isSameControl || !isSameDocument || (isActing && !earlier.retried));
    if (!isDenied && (isNewAttempt || (earlier.late && this.#isAllowed(write)))) {
      this.#stopped.delete(write.signature);
      return false;
    }
    earlier.retried ||= !isActing && isSameDocument;
    if (isActing && earlier.asked && (isNewAttempt || !earlier.retried))
      cause.withheld.add(isDenied ? 'denied' : 'again');
    return true;
  }

  #judge(write: Write): boolean {
    const { cause } = this;
    if (!cause && this.#isNewRun) {
      remember(this.#polls, write.looseSignature);
      remember(this.#backgroundKinds, write.kind);
      return true;
    }
    const late = !cause || cause.endedAt !== undefined;
    const isRecent = cause !== undefined && Date.now() - (cause.endedAt ?? Date.now()) < AFTERMATH_MS;
    if ((isRecent && cause.approved) || this.#isAllowed(write)) return true;
    if (this.scope() === 'all' && isAnalytics(write)) {
      if (!late) cause.withheld.add('analytics');
      return false;
    }
    if (this.scope() === 'risky' && !(isRecent && this.#isRisky(write, cause))) {
      if (late || cause.trigger === 'typing') remember(this.#backgroundKinds, write.kind);
      return true;
    }
    if (this.#stopped.size >= MOST_REMEMBERED) this.#stopped.delete(this.#stopped.keys().next().value ?? '');
    this.#stopped.set(write.signature, { write, cause, late, asked: false, retried: false });
    this.onStopped();
    return false;
  }

  #isRisky(write: Write, { trigger, endedAt, resolved: { target } }: Cause): boolean {
    if (isCommand(write, trigger)) return true;
    if (endedAt !== undefined || !isMarkedWrite(write, trigger)) return false;
    // An autosave may fall into the next action, but what a form's own button or field sends is none.
    if (write.request.type === 'form') return true;
    if (this.#backgroundKinds.has(write.kind)) return false;
    if (target?.form?.submits || target?.editable || target?.context.dialog) return true;
    const { text } = this.log.state.typed;
    const savesTyping =
      text !== '' &&
      Date.now() - this.#typedAt < AFTERMATH_MS &&
      write.parameters.some(([, value]) => value.includes(text));
    return !savesTyping;
  }

  #isAllowed(write: Write): boolean {
    const kind = kindOfRequest(write);
    const allowance = allowanceFor([kind]);
    return (
      this.settings().allowedRequests.some(({ site, request }) => site === kind.site && request === kind.request) ||
      this.log.state.grants.some((grant) => grant.scope === 'run' && grant.allowance.split(' ').includes(allowance))
    );
  }
}

function remember(set: Set<string>, item: string): void {
  if (set.size < MOST_REMEMBERED) set.add(item);
}
