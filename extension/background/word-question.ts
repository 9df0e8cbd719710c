import type { Question } from '../../src/run/events';
import { t, word } from '../messaging/i18n';

export function wordQuestion(question: Question): string {
  if (question.kind === 'ask') return question.text;
  if (question.kind === 'token_cap') return t('question_token_cap', { spent: question.spent });
  const { reason, control, call, site } = question;
  const values = question.values.map(({ label, value }) => (label ? `${label}: ${value}` : value)).join('; ');
  return t('question_approval', {
    reason: word(reason),
    control: [control || call.name, question.context].filter(Boolean).join(' – '),
    site,
    values,
  }).trim();
}
