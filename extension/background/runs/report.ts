import { wordQuestion } from '../../../src/run/card-wording';
import { applyToView, type RunView, viewOf } from '../../../src/run/view';
import type { RunReport } from '../../messaging/control';
import { t, word } from '../../messaging/i18n';
import { readEvents } from '../../storage/runs';
import { eventsOf, hostedRun } from './hosts';

const POLLED_VIEW_MS = 2000;

/** Programs poll a live run, and reading all of a long one each time would slow it down. */
let polled: RunView | undefined;
let expiry: ReturnType<typeof setTimeout> | undefined;

async function currentView(runId: string): Promise<RunView> {
  const known = polled?.runId === runId ? polled : undefined;
  const isStored = await hostedRun(runId)
    ?.log.flush()
    .then(
      () => true,
      () => false,
    );
  const view =
    known && isStored
      ? (await readEvents(runId, known.seq)).reduce(applyToView, known)
      : viewOf(runId, await eventsOf(runId));
  polled = view;
  clearTimeout(expiry);
  expiry = setTimeout(() => {
    polled = undefined;
  }, POLLED_VIEW_MS);
  return view;
}

/** A run as `run.get` gives it: its view, with every notice and question as a sentence. */
export async function reportOf(runId: string): Promise<RunReport> {
  const { question, ...view } = await currentView(runId);
  const notes = view.remarks.flatMap((remark) => (remark.kind === 'notice' ? [word(remark.notice)] : []));
  return {
    ...view,
    notes,
    error: view.reason && word(view.reason),
    question: question && wordQuestion(question, t),
    asked: question,
  };
}
