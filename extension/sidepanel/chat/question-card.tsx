import { Coins, type LucideIcon, MessageCircleQuestionMark, ShieldAlert } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import type { Approval } from '../../../src/policy/approval-card';
import { cardReason } from '../../../src/run/card-wording';
import type { Answer, Question } from '../../../src/run/events';
import { t } from '../../messaging/i18n';
import { Button } from '../components/button';
import { formatCount } from '../format';
import { answer, command } from '../state/commands';
import { ApprovalDetails } from './approval-details';

type Reply = (answer: Answer) => (click: MouseEvent) => void;

export function QuestionCard({ runId, question }: { runId: string; question: Question }): VNode {
  const key = question.kind === 'approval' ? question.key : undefined;
  const reply: Reply = (choice) => (click) => {
    // The second half of a double click could land on the next question, unread.
    if (click.detail > 1) return;
    // A task that is ended would read no note, so that stays in the box.
    if (question.kind === 'token_cap' && !choice.approved) void command('run.answer', { runId, ...choice });
    else void answer(runId, key, choice);
  };
  if (question.kind === 'approval') return <ApprovalCard key={key} approval={question} reply={reply} />;
  if (question.kind === 'ask') {
    const finished = t('panel_ask_finished');
    return (
      <Card icon={MessageCircleQuestionMark} title={t('panel_ask_title')} text={question.text}>
        <span class="hint">{t('panel_ask_hint')}</span>
        <Button onClick={reply({ text: finished })}>{finished}</Button>
      </Card>
    );
  }
  return (
    <Card icon={Coins} title={t('panel_cap_title')} text={t('panel_cap_text', { spent: formatCount(question.spent) })}>
      <Button look="filled" onClick={reply({ approved: true })}>
        {t('panel_cap_go_on')}
      </Button>
      <Button onClick={reply({ approved: false })}>{t('panel_cap_end')}</Button>
    </Card>
  );
}

function ApprovalCard({ approval, reply }: { approval: Approval; reply: Reply }): VNode {
  return (
    <Card
      icon={ShieldAlert}
      title={t('panel_approval_title')}
      text={cardReason(approval, t)}
      details={<ApprovalDetails approval={approval} />}
    >
      <Button look="filled" onClick={reply({ approved: true })}>
        {t('panel_approve')}
      </Button>
      <Button onClick={reply({ approved: false })}>{t('panel_deny')}</Button>
      <Button look="text" onClick={reply({ approved: true, always: true })}>
        {t(approval.requests ? 'panel_approve_kind' : 'panel_approve_always')}
      </Button>
      {approval.requests && (
        <Button look="text" onClick={reply({ approved: true, site: true })}>
          {t('panel_approve_site')}
        </Button>
      )}
    </Card>
  );
}

interface CardProps {
  icon: LucideIcon;
  title: string;
  text: string;
  details?: ComponentChildren;
  /** The buttons. */
  children: ComponentChildren;
}

function Card({ icon: Icon, title, text, details, children }: CardProps): VNode {
  return (
    <section class="question" aria-labelledby="question-title">
      <h2 id="question-title">
        <Icon />
        {title}
      </h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: long values must scroll by keyboard. */}
      <div class="question-body" tabIndex={0}>
        <p role="alert">{text}</p>
        {details}
      </div>
      <div class="buttons">{children}</div>
    </section>
  );
}
