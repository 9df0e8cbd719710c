import { cardLine, cardReason } from '../../src/run/card-wording';
import type { Question } from '../../src/run/events';
import { t } from '../messaging/i18n';

export function wordQuestion(question: Question): string {
  if (question.kind === 'ask') return question.text;
  if (question.kind === 'token_cap') return t('question_token_cap', { spent: question.spent });
  return t('question_approval', {
    reason: cardReason(question, t),
    site: question.site,
    details: cardLine(question, t),
  });
}
