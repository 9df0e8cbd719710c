import { ArrowDown, FileText } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { gestureOf } from '../../../src/actions/registry';
import { canBeSaved } from '../../../src/routines/record/record';
import type { Question } from '../../../src/run/events';
import { isDrivenByClient } from '../../../src/run/summary';
import type { Remark, RunView, StepView } from '../../../src/run/view';
import { t, word } from '../../messaging/i18n';
import { Banner } from '../components/banner';
import { Button, IconButton } from '../components/button';
import { SaveAsRoutine } from '../routines/save-as-routine';
import { PreviewButton, previewRunFile } from '../tables/file-preview';
import { Answer, SavedFiles } from './answer';
import { CompactOffer, offersCompact } from './compact-offer';
import { LiveProgress } from './live-progress';
import { RunNotice } from './run-notice';
import { Step } from './step';
import { useFollow } from './use-follow';

/** Only the newest steps are in the page, so that a long run costs no more to show than a short one. */
const STEPS_SHOWN = 30;
const STEPS_REVEALED = 100;

export function Log({ run }: { run: RunView }): VNode {
  const { runId, task, steps, remarks, files } = run;
  const { scroller, following, behind, follow } = useFollow();
  const first = useRef(0);
  const [, setReveals] = useState(0);
  if (following.value) first.current = Math.max(0, steps.length - STEPS_SHOWN);
  const reveal = (): void => {
    following.value = false;
    first.current = Math.max(0, first.current - STEPS_REVEALED);
    setReveals((count) => count + 1);
  };
  useLayoutEffect(follow, [remarks.findLast(({ kind }) => kind === 'user')]);

  const hiddenUpTo = steps[first.current - 1]?.number ?? 0;
  const entries = remarks.map((remark, at) => ({
    remark,
    node: <RemarkEntry key={`remark${at}`} remark={remark} run={run} />,
  }));
  const remarksWhere = (fits: (afterStep: number) => boolean): VNode[] =>
    entries.filter(({ remark }) => fits(remark.afterStep)).map(({ node }) => node);
  return (
    <div class="log-place">
      <div ref={scroller} class="scroller">
        <section class="log" aria-label={t('panel_log')}>
          <UserMessage text={task} from={run.client?.name} />
          <div class="chips attached">
            {files
              .filter(({ origin }) => origin === 'attached')
              .map(({ name }) => (
                <span key={name} class="chip">
                  <FileText />
                  <span class="one-line">{name}</span>
                  <PreviewButton name={name} onClick={() => previewRunFile(runId, name)} />
                </span>
              ))}
          </div>
          {[
            ...remarksWhere((after) => after <= hiddenUpTo),
            first.current > 0 && (
              <Button key="earlier" look="text" onClick={reveal}>
                {t('panel_earlier_steps', { count: first.current })}
              </Button>
            ),
            ...steps
              .slice(first.current)
              .flatMap((step) => [
                <Step
                  key={step.number}
                  runId={runId}
                  step={step === steps.at(-1) ? withAwaitedTarget(step, run.question) : step}
                  runStatus={step === steps.at(-1) ? run.status : undefined}
                />,
                ...remarksWhere((after) => after === step.number),
              ]),
          ]}
          {run.status === 'running' && (
            <LiveProgress step={steps.at(-1)} waitsFor={isDrivenByClient(run) ? run.client?.name : undefined} />
          )}
          {run.status !== 'done' && <SavedFiles run={run} />}
          <RunNotice run={run} />
          {run.client && run.status === 'stopped' && canBeSaved(run) && <SaveAsRoutine run={run} />}
          <CompactOffer run={run} />
        </section>
      </div>
      {behind.value && (
        <IconButton class="icon-button to-end" icon={ArrowDown} label={t('panel_to_latest')} onClick={follow} />
      )}
    </div>
  );
}

/** An action has no target on record until it starts, but the approval that holds it up names one. */
function withAwaitedTarget(step: StepView, question?: Question): StepView {
  const at = step.actions.findIndex(({ outcome }) => outcome === 'planned');
  const action = step.actions[at];
  if (question?.kind !== 'approval' || typeof action?.params.index !== 'number') return step;
  if (gestureOf(action.name) === 'type') return step;
  const target = { index: action.params.index, name: question.control };
  return { ...step, actions: step.actions.with(at, { ...action, target }) };
}

function RemarkEntry({ remark, run }: { remark: Remark; run: RunView }): VNode | null {
  if (remark.kind === 'user') return <UserMessage text={remark.text} />;
  if (offersCompact(remark)) return null;
  if (remark.kind === 'notice') return <Banner tone="info">{word(remark.notice)}</Banner>;
  return <Answer answer={remark} run={run} />;
}

/** `from`: the MCP client whose words these are. */
function UserMessage({ text, from }: { text: string; from?: string }): VNode {
  return (
    <p class="user-message">
      {from ? <b>{from}: </b> : <span class="unseen">{t('panel_you')}: </span>}
      {text}
    </p>
  );
}
