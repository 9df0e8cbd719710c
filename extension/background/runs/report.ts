import type { RunEvent } from '../../../src/agent/events';
import type { Question } from '../../../src/agent/question';
import { viewOf } from '../../../src/agent/run-view';
import type { RunReport } from '../../messaging/control';
import { t, word } from '../../messaging/i18n';

export function wordQuestion(question: Question): string {
  if (question.kind === 'ask') return question.text;
  if (question.kind === 'token_cap') return t('question_token_cap', { spent: question.spent });
  const { reason, control, call, site } = question;
  const values = question.values.map(({ label, value }) => (label ? `${label}: ${value}` : value)).join('; ');
  return t('question_approval', { reason: word(reason), control: control || call.name, site, values }).trim();
}

/** A run as `run.get` gives it: its view, with every notice and question as a sentence. */
export function reportOf(runId: string, events: RunEvent[]): RunReport {
  const { question, ...view } = viewOf(runId, events);
  const notes = view.remarks.flatMap((remark) => (remark.kind === 'notice' ? [word(remark.notice)] : []));
  return {
    ...view,
    notes,
    error: view.reason && word(view.reason),
    question: question && wordQuestion(question),
    asked: question,
  };
}
