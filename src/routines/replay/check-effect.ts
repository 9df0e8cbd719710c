import { gestureOf } from '../../actions/registry';
import type { PageContent } from '../../page/content';
import { isFailure, type PageRequest } from '../../page/effects';
import type { Snapshot } from '../../page/snapshot';
import { hashText, hasWords, truncate } from '../../text';
import { wordsOf } from '../../text/words';
import { pageOf, sectionOf } from '../../url';
import { complaintsIn, folderOf, isStillThere, linesOf, remarksOf, showsAnyMarker, writesIn } from '../evidence';
import type { ActionStep, Expectation } from '../procedure';
import { fill, showsTemplate } from '../template';
import { parseValue } from '../typed-values';
import type { Template, Values } from '../variable';
import type { PendingStep } from './position';

export interface Observation {
  page: Pick<Snapshot, 'current' | 'dialog'>;
  content: PageContent;
  fingerprint: string;
  /** The lines of the whole page, where the viewport was not enough. */
  whole?: string[];
}

export type EffectCheck =
  /** `isOtherWay`: as in a repair, and not as it was recorded. */
  | { verdict: 'confirmed' | 'differs'; isOtherWay?: boolean }
  /** Nothing shows it yet. `words`: what the page says instead. */
  | { verdict: 'pending'; words?: string }
  /** The site did not take it. Unless this is `final`, the page may still be at work, and with `mayPass` for long. */
  | { verdict: 'refused'; complaint: string; final?: boolean; mayPass?: boolean };

type Proof = NonNullable<Expectation['proof']>;

/** What the page and the requests show of a replayed step, compared with the recorded run. */
class StepEvidence {
  constructor(
    readonly step: ActionStep,
    readonly expects: Expectation,
    readonly pending: PendingStep,
    readonly seen: Observation,
    readonly values: Values,
  ) {}

  get effects(): NonNullable<PendingStep['result']>['effects'] {
    return this.pending.result?.effects;
  }

  get hasMoved(): boolean {
    const { url } = this.seen.page.current;
    return this.expects.navigates?.away
      ? pageOf(url) !== pageOf(this.pending.url)
      : this.effects?.navigatedTo !== undefined || url !== this.pending.url;
  }

  /** Undefined where the recorded step led nowhere. */
  get hasArrived(): boolean | undefined {
    const { navigates } = this.expects;
    const section = sectionOf(this.seen.page.current.url);
    return navigates && this.hasMoved && (navigates.section === undefined || navigates.section === section);
  }

  /** Whether a success marker shows. Undefined where the recorded step had none. */
  get hasMarker(): boolean | undefined {
    const { page, content, whole = [] } = this.seen;
    const lines = [page.current.title, ...remarksOf(this.effects), ...linesOf(content), ...whole];
    return this.expects.signs && showsAnyMarker(lines, this.expects.signs, this.values);
  }

  get complaint(): string | undefined {
    const { complaints } = this.pending.before;
    const known = this.expects.proof?.messages ?? [];
    return complaintsIn(this.seen.content, this.effects, this.values).find(
      (line) =>
        (!complaints.includes(line) || remarksOf(this.effects).includes(line)) &&
        !known.some((message) => wordsOf(fill(message, this.values)).join() === wordsOf(line).join()),
    );
  }

  /** A new complaint that the page itself marks up as one. */
  get error(): string | undefined {
    const { content } = this.seen;
    const marked = complaintsIn(
      { ...content, texts: [] },
      this.effects && { ...this.effects, toasts: [], dialog: undefined },
    );
    return this.complaint !== undefined && marked.includes(this.complaint) ? this.complaint : undefined;
  }

  /** The success markers that have words of their own. A value alone proves nothing, since an error may repeat it. */
  get wordedMarkers(): Template[] {
    return this.expects.signs?.filter((sign) => sign.some((part) => typeof part === 'string' && hasWords(part))) ?? [];
  }

  get isUnmet(): boolean {
    const { step, expects, effects, pending, seen } = this;
    return Boolean(
      this.hasMarker === false ||
        this.hasArrived === false ||
        (expects.opensTab && !effects?.openedTab && seen.page.current.url === pending.url) ||
        (expects.downloads && !effects?.download) ||
        (step.commits && expects.changed && !effects?.changed && seen.fingerprint === pending.fingerprint),
    );
  }

  isNew(line: string): boolean {
    return !this.pending.before.hashes?.includes(hashText(line));
  }

  /** What the page announces that it did not in the recorded run. */
  get announcement(): string | undefined {
    const messages = (this.seen.content.messages ?? []).map(({ text }) => text).filter((text) => this.isNew(text));
    const known = [...(this.expects.proof?.messages ?? []), ...this.wordedMarkers];
    return [...remarksOf(this.effects), ...messages].find(
      (line) => !known.some((message) => showsTemplate(line, message, this.values)),
    );
  }

  /** The site's own words on what happened, as near as they can be told from the rest of the page. */
  get words(): string | undefined {
    const fresh = this.seen.content.texts.filter((line) => this.isNew(line) && /\p{L}/u.test(line));
    return (
      this.complaint ?? this.announcement ?? (fresh.length ? truncate(fresh.slice(0, 3).join(' '), 200) : undefined)
    );
  }
}

/** A write that the server turned down, or that got no answer. Beside the writes that count, a failed one is noise. */
function checkFailedWrite(evidence: StepEvidence): EffectCheck | undefined {
  const writes = writesIn(evidence.effects);
  const folders = evidence.expects.proof?.requests.map(({ folder }) => folder) ?? [];
  const own = writes.filter((request) => folders.includes(folderOf(request)));
  const counted = own.length ? own : writes.filter(({ path }) => path.startsWith('/'));
  const failed = counted.find(isFailure);
  // In an app that wrote nothing when it was recorded, the page is the better witness.
  if (!failed || (evidence.expects.proof && folders.length === 0 && !evidence.isUnmet)) return undefined;
  const { status = 0, error } = failed;
  const words = evidence.words ?? error ?? `HTTP ${status}`;
  // A server may have done the work before it broke down.
  const isRefused = status >= 400 && status < 500 && counted.every(isFailure);
  return isRefused
    ? { verdict: 'refused', complaint: words, final: evidence.words !== undefined }
    : { verdict: 'pending', words };
}

/**
 * Whether the recorded writes were sent again, and at least one got its recorded status. The others may lack an answer,
 * since a page can leave before a draft is saved. With `oneWillDo`, they need not have been sent.
 */
function wereSent(recorded: Proof['requests'], writes: PageRequest[], oneWillDo = false): boolean {
  const has = ({ method, folder }: Proof['requests'][number], status?: number): boolean =>
    writes.some((write) => write.method === method && folderOf(write) === folder && write.status === status);
  const taken = recorded.filter((request) => has(request, request.status));
  return (
    recorded.length === 0 ||
    (taken.length > 0 && (oneWillDo || recorded.every((request) => taken.includes(request) || has(request))))
  );
}

/** A write counts as done when all that showed it in the recorded run shows again, and something does. */
function checkWrite(evidence: StepEvidence, proof: Proof): EffectCheck {
  const { expects, effects, pending, seen, hasMarker, hasArrived, complaint, words } = evidence;
  const target = pending.result?.target ?? pending.opener;
  const writes = writesIn(effects);
  // Of an action that was cut off, the requests are not known, so only the page can show it.
  const wasCutOff = pending.result?.outcome === 'unknown';
  const isThere = target ? isStillThere(target, proof.inRow ?? false, seen.content) : !evidence.hasMoved;
  const isMarked =
    hasMarker && (!pending.before.sign || showsAnyMarker(remarksOf(effects), expects.signs ?? [], evidence.values));
  const notices = [...remarksOf(effects), ...(seen.content.messages ?? []).map(({ text }) => text)];
  const isAnnounced = isMarked && !evidence.error && showsAnyMarker(notices, evidence.wordedMarkers, evidence.values);
  const hasRequests = wereSent(proof.requests, writes, isAnnounced);
  const isMet = wasCutOff && !expects.navigates?.away ? hasMarker : !evidence.isUnmet;
  const holds = isMet && (hasRequests || wasCutOff) && (isAnnounced || !(proof.gone && isThere));
  const shows =
    isMarked ||
    (expects.navigates?.away && hasArrived) ||
    (!wasCutOff && (proof.requests.length > 0 || proof.gone || hasArrived || expects.downloads || expects.opensTab));
  const doubt = isAnnounced ? undefined : (complaint ?? evidence.announcement);
  if (holds && shows && !doubt) return { verdict: 'confirmed' };
  if (wasCutOff || effects?.stillLoading || !words)
    return { verdict: 'pending', words: complaint ?? evidence.announcement };

  const isObjection = evidence.error ?? (isThere || notices.includes(complaint ?? '') ? complaint : undefined);
  // A complaint beside all the signs of success may be about anything.
  if (isObjection && !holds) return { verdict: 'refused', complaint: isObjection };
  const keepsEntries = target?.form?.fields.some(
    ({ value }) => value.length > 2 && seen.content.controls.some((control) => control.value === value),
  );
  const isTurnedBack = writes.length === 0 || !hasRequests || (keepsEntries && !proof.inRow);
  if (!proof.gone || !isThere || !isTurnedBack || isAnnounced) return { verdict: 'pending', words };
  // A script may take its time to send, or to close the form. A page that has loaded is the server's last word.
  return { verdict: 'refused', complaint: words, mayPass: proof.requests.length > 0 && !effects?.navigatedTo };
}

/** The model chooses its own control and text, so only the server's answer is the same as before. */
function checkAsked(evidence: StepEvidence): EffectCheck {
  const { step, expects, effects, error } = evidence;
  const failed = checkFailedWrite(evidence);
  if (failed || !step.commits || evidence.seen.page.dialog) return failed ?? { verdict: 'confirmed' };
  const hasRequests = wereSent(expects.proof?.requests ?? [], writesIn(effects));
  return hasRequests && !error && effects?.changed !== false
    ? { verdict: 'confirmed' }
    : { verdict: 'pending', words: error };
}

/** A step that writes nothing, or one of format 1. */
function checkOther(evidence: StepEvidence): EffectCheck {
  const { step, expects, pending, seen, hasMarker, hasMoved, isUnmet, complaint } = evidence;
  const away = expects.navigates?.away;
  if (away ? evidence.hasArrived && hasMarker !== false : hasMarker && !pending.before.sign)
    return { verdict: 'confirmed' };
  // Words on a page that the step has led to as it should may be about anything.
  if (complaint && (isUnmet || step.commits) && !(away && hasMoved))
    return { verdict: 'refused', complaint, final: true };
  if (hasMarker && !pending.before.sign && !hasMoved) return { verdict: 'confirmed' };
  if (pending.result?.outcome === 'unknown')
    return { verdict: !step.commits && !isUnmet && seen.fingerprint !== pending.fingerprint ? 'confirmed' : 'pending' };
  return { verdict: isUnmet ? 'pending' : 'confirmed' };
}

function check(evidence: StepEvidence): EffectCheck {
  const { step, expects, effects, seen, values } = evidence;
  const dialog = seen.page.dialog?.kind === 'alert' ? undefined : seen.page.dialog;
  if (expects.dialog) return { verdict: dialog ? 'confirmed' : 'pending' };
  if (dialog) return { verdict: 'differs' };
  if (expects.keepsText && effects?.value !== undefined && gestureOf(step.action) === 'type') {
    const bare = (text: string): string => wordsOf(text).join('').slice(0, 100);
    // A field may format what it is given, but must not lose any of it.
    if (!bare(effects.value).includes(bare(fill(step.text ?? [], values))) && !effects.value.endsWith('…'))
      return { verdict: 'differs' };
    const [slot, more] = step.text ?? [];
    const number = typeof slot === 'object' && !more ? slot.number : undefined;
    const read = (text: string): string | undefined => parseValue(text, { type: 'number', mark: number?.mark });
    if (number && read(effects.value) !== read(fill(step.text ?? [], values))) return { verdict: 'differs' };
  }
  // Format 1 does not know which requests are the step's own, so its marker counts for more.
  const isProven = !expects.proof && evidence.hasMarker && !evidence.pending.before.sign;
  const failed = step.commits !== undefined && !isProven ? checkFailedWrite(evidence) : undefined;
  return failed ?? (expects.proof ? checkWrite(evidence, expects.proof) : checkOther(evidence));
}

/** Whether a step did what it did in the recorded run, or in a repair. One that was cut off needs proof that it happened at all. */
export function checkEffect(step: ActionStep, pending: PendingStep, seen: Observation, values: Values): EffectCheck {
  if (step.kind === 'ask')
    return checkAsked(new StepEvidence(step, { proof: step.expects.proof }, pending, seen, values));
  const first = check(new StepEvidence(step, step.expects, pending, seen, values));
  const others = (step.alsoExpects ?? []).map((expects) =>
    check(new StepEvidence(step, expects, pending, seen, values)),
  );
  const isOtherWay = first.verdict !== 'confirmed' && others.some(({ verdict }) => verdict === 'confirmed');
  return isOtherWay ? { verdict: 'confirmed', isOtherWay } : first;
}
