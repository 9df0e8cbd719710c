import { askModel } from '../../../src/agent/ask-model';
import { tabsOf } from '../../../src/routines/record/taken-actions';
import { planReplay } from '../../../src/routines/replay/planner';
import { positionOf } from '../../../src/routines/replay/position';
import type { RunEvent } from '../../../src/run/events';
import type { RunLog } from '../../../src/run/log';
import type { Planner } from '../../../src/run/loop';
import { word } from '../../messaging/i18n';
import { readEvents } from '../../storage/runs';

const eventsRead = new WeakMap<RunLog, RunEvent[]>();

/** The planner of every run: a replay follows its routine, and any other run asks the model. */
export const planStep: Planner = async (run, signal) => {
  const { runId, routine } = run.log.state.summary;
  if (!routine) return askModel(run, signal);
  await run.log.flush();
  const known = eventsRead.get(run.log) ?? [];
  const events = [...known, ...(await readEvents(runId, known.at(-1)?.seq))];
  eventsRead.set(run.log, events);
  signal.throwIfAborted();
  const at = positionOf(events);
  return at ? planReplay({ run, signal, at, tabs: tabsOf(events), word }) : askModel(run, signal);
};
