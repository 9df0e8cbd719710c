import { useSignal } from '@preact/signals';
import { Ban, Check, ChevronDown, CircleDashed, CircleQuestionMark, LoaderCircle, Minus, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { done } from '../../../src/actions/done';
import { actionLine, effectLine } from '../../../src/run/action-line';
import { isLive, type RunStatus } from '../../../src/run/events';
import { reasonLine } from '../../../src/run/result-wording';
import type { ActionView, StepView } from '../../../src/run/view';
import { t, word } from '../../messaging/i18n';
import { sendControl } from '../../messaging/send-control';
import { Facts } from '../components/facts';
import { formatDuration } from '../format';
import { StepDetails } from './step-details';

interface StepProps {
  runId: string;
  step: StepView;
  /** Given to the run's latest step only. */
  runStatus?: RunStatus;
}

/** Because it reads a signal, Preact skips this component while its props are unchanged. */
export function Step({ runId, step, runStatus }: StepProps): VNode | null {
  const open = useSignal(false);
  const { number, nextGoal, actions, timing, page, problem, exchanges } = step;
  const decided = actions.length > 0;
  const stillToCome = runStatus !== undefined && isLive(runStatus);
  if (!open.value && !decided && !problem && (stillToCome || !exchanges.length)) return null;

  const spotlight = (index: number | null | undefined): void => {
    if (index !== undefined) void sendControl('run.spotlight', { runId, tabId: page.id, index });
  };
  const firstIndex = actions.find(({ target }) => target)?.target?.index;
  const point = (): void => spotlight(firstIndex);
  const leave = (): void => spotlight(firstIndex === undefined ? undefined : null);
  return (
    <div class="step" onPointerLeave={leave}>
      <details onToggle={(event) => (open.value = event.currentTarget.open)}>
        <summary onPointerEnter={point} onFocusIn={point} onFocusOut={leave}>
          <span class="step-number">{number}</span>
          <span class="step-goal">
            {nextGoal || t(decided ? 'panel_step' : problem ? 'panel_reply_rejected' : 'panel_no_reply', { number })}
          </span>
          {timing && <span class="step-time">{formatDuration(timing.modelMs + timing.pageMs + timing.ownMs)}</span>}
          <ChevronDown class="chevron" />
        </summary>
        <div class="step-details">
          <Facts
            rows={[
              [t('panel_evaluation'), step.evaluation],
              [t('panel_memory'), step.memory],
              [t('panel_next_goal'), nextGoal],
            ]}
          />
          {open.value && <StepDetails runId={runId} step={step} />}
        </div>
      </details>
      <ul class="actions">
        {actions
          .filter(({ name, outcome }) => name !== done.name || outcome !== 'ok')
          .map((action) => (
            <ActionLine
              action={action}
              active={runStatus === 'running'}
              onPoint={() => spotlight(action.target?.index)}
            />
          ))}
      </ul>
    </div>
  );
}

const ICONS = {
  planned: CircleDashed,
  running: LoaderCircle,
  ok: Check,
  failed: X,
  denied: Ban,
  unknown: CircleQuestionMark,
  dropped: Minus,
};

function ActionLine({ action, active, onPoint }: { action: ActionView; active: boolean; onPoint(): void }): VNode {
  const recorded = action.code === 'blocked' ? 'denied' : action.outcome;
  const outcome = recorded === 'running' && !active ? 'planned' : recorded;
  const Icon = ICONS[outcome];
  const effect = action.progress ?? effectLine(action.effects);
  const hint = reasonLine(action, t) ?? (effect && word(effect));
  const marked = outcome !== 'ok' && outcome !== 'planned' && outcome !== 'running';
  return (
    <li class={outcome} onPointerEnter={onPoint}>
      <Icon class={`status-icon ${outcome}`} />
      <span>
        {actionLine(action, t)}
        {marked && <span class="outcome"> · {t(`action_outcome_${outcome}`)}</span>}
        {hint && <span class="hint">{hint}</span>}
      </span>
    </li>
  );
}
