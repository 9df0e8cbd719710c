import type { RunReport } from '../../extension/messaging/control';
import messages from '../../public/_locales/en/messages.json' with { type: 'json' };
import { fillSlots, type Notice } from '../../src/notice';
import { isLive } from '../../src/run/events';
import type { StepView } from '../../src/run/view';
import { delay } from '../../src/time';
import type { Control } from '../setup/control';
import { ask, block, confirm, hasTerminal, logLine } from '../setup/terminal';
import { EXIT } from './options';
import { stepLines } from './step-log';

const POLL_MS = 200;

/** Prints a run as it goes, puts its questions to the user, and resolves with the exit code. */
export async function followRun(control: Control, runId: string, hasPanel: boolean): Promise<number> {
  const print = logPrinter();
  let asked: { seq: number; withdraw: AbortController } | undefined;
  for (;;) {
    const report = await control('run.get', { runId });
    // The side panel can answer too, and then the question here is moot.
    if (asked && asked.seq !== report.seq) {
      asked.withdraw.abort();
      asked = undefined;
    }
    print(report);
    if (!isLive(report.status)) return conclude(report);
    if (report.status !== 'running' && !asked) {
      asked = { seq: report.seq, withdraw: new AbortController() };
      console.log(block(report.status === 'paused' ? 'Paused:' : 'Tabhand asks:', questionOf(report)));
      if (hasTerminal()) putToUser(control, report, asked.withdraw.signal).catch(() => undefined);
      else if (hasPanel) console.log('Answer in the side panel.');
      else return giveUp(control, report);
    }
    await delay(POLL_MS);
  }
}

/** Prints what is new in each report. */
function logPrinter(): (report: RunReport) => void {
  let [stepAt, linesPrinted, remarksPrinted] = [0, 0, 0];
  const printStep = (step: StepView, offset: number): void => {
    if (offset > 0) [stepAt, linesPrinted] = [stepAt + 1, 0];
    const lines = stepLines(step);
    for (const line of lines.slice(linesPrinted)) console.log(line);
    linesPrinted = lines.length;
  };
  return ({ steps, remarks }) => {
    steps.slice(stepAt).forEach(printStep);
    for (const remark of remarks.slice(remarksPrinted)) {
      if (remark.kind === 'notice') console.log(logLine('controller', inEnglish(remark.notice)));
    }
    remarksPrinted = remarks.length;
  };
}

function inEnglish({ code, params }: Notice): string {
  return fillSlots(messages[code].message, params);
}

function questionOf({ question, reason }: RunReport): string {
  return question ?? (reason ? inEnglish(reason) : 'The run waits for you.');
}

async function putToUser(control: Control, { runId, asked }: RunReport, signal: AbortSignal): Promise<void> {
  if (!asked) {
    await ask('Press Enter to resume. ', { signal });
    return control('run.resume', { runId });
  }
  if (asked.kind === 'ask') {
    let text = '';
    while (!text) text = await ask('Your answer: ', { signal });
    return control('run.answer', { runId, text });
  }
  const approved = await confirm(asked.kind === 'approval' ? 'Approve?' : 'Go on?', signal);
  return control('run.answer', { runId, approved, key: asked.kind === 'approval' ? asked.key : undefined });
}

async function giveUp(control: Control, { runId, asked }: RunReport): Promise<number> {
  await control('run.stop', { runId });
  const alternative = asked?.kind === 'approval' ? ', or pass --approvals never to act without asking' : '';
  console.error(`Stopped, because nobody can answer here. Run the command in a terminal${alternative}.`);
  return EXIT.needsPerson;
}

function conclude({ result, error, status, steps, usage }: RunReport): number {
  if (result) console.log(block(result.success ? '\nAnswer:' : '\nNot completed:', result.text));
  else console.error(block('\nThe task did not finish:', error ?? `The run was ${status}.`));
  console.error(`Steps: ${steps.length}. Tokens: ${usage.input} in, ${usage.output} out.`);
  return result?.success ? EXIT.success : EXIT.taskFailed;
}
