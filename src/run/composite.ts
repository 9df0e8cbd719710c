// An action that is made of many others, such as collecting a list. It can be cut off at any point, and start again.
import type { ActionCall, Composer, Report } from '../actions/action';
import type { Notice } from '../notice';
import { policyOf } from '../policy/policy';
import { type Failure, fail, failure, ok, type Result } from '../result';
import type { EventOf, Level, Question } from './events';
import type { Run } from './run';

/** Why an action gives control back before it has finished. */
export type Suspension = { question: Question } | { status: 'paused'; reason: Notice };

type PassGate = (call: ActionCall) => Promise<Suspension | { finished: EventOf<`${Level}_finished`>; report?: Report }>;

export const CUT_OFF: Failure = {
  code: 'interrupted',
  message: 'the run was interrupted midway, so whatever this saved is INCOMPLETE.',
};

/** No file of the run can have a name that starts with a dot. */
const JOURNAL = '.journal/';

/** Unwinds the handler. */
class Suspended extends Error {
  constructor(readonly suspension: Suspension) {
    super('The action is suspended.');
  }
}

function refuse(): never {
  throw new Error('Only a composite action has a composer.');
}

export const NO_COMPOSER: Composer = {
  perform: refuse,
  readJournal: refuse,
  note: refuse,
  showProgress: refuse,
  pause: refuse,
  wasPaused: false,
};

/** One stored file an entry, so that a long journal is never written twice. */
function journalOf({ store, settings }: Run, seq: number): Pick<Composer, 'readJournal' | 'note'> {
  let length = 0;
  const nameOf = (at: number): string => `${JOURNAL}${seq}/${at}`;
  return {
    async readJournal() {
      const entries: unknown[] = [];
      for (let file = await store.readFile(nameOf(0)); file; file = await store.readFile(nameOf(entries.length)))
        entries.push(JSON.parse(await file.text()));
      length = entries.length;
      return entries;
    },
    note: (entry) =>
      store.saveFile(new File([JSON.stringify(policyOf(settings()).vault.redactDeep(entry))], nameOf(length++))),
  };
}

/** Call once the action's result is recorded. A journal that stays only takes room, until its run is deleted. */
export async function dropJournals({ log, store }: Run): Promise<void> {
  await log.flush();
  await store.deleteFiles(JOURNAL).catch(() => {});
}

export async function runComposite(
  run: Run,
  passGate: PassGate,
  handler: (composer: Composer) => Promise<Result<Report>>,
): Promise<Result<Report> | Suspension> {
  const { log } = run;
  const { open, answered, unreadMessage, seq } = log.state;
  const { started, held, wasPaused = false } = open?.ongoing ?? {};
  // What the user wrote during the pause may well be to leave it.
  if (wasPaused && unreadMessage && !answered) return fail(CUT_OFF);

  const perform = async (call: ActionCall): Promise<Result<Report>> => {
    const performed = await passGate(call);
    if ('finished' in performed)
      return performed.report
        ? ok(performed.report)
        : failure(performed.finished.code ?? 'error', performed.finished.message);
    log.record({ type: 'subaction_held', call });
    throw new Suspended(performed);
  };
  try {
    return await handler({
      ...journalOf(run, started?.seq ?? seq),
      perform,
      answered: held && answered ? await perform(held) : undefined,
      wasPaused,
      learnt: open?.learnt,
      latest: log.state.open?.ongoing?.latest,
      showProgress: (progress) => void log.record({ type: 'action_progressed', progress }),
      pause(reason) {
        throw new Suspended({ status: 'paused', reason });
      },
    });
  } catch (error) {
    if (error instanceof Suspended) return error.suspension;
    throw error;
  }
}
