import { Play } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Notice } from '../../../src/notice';
import { reasonLine } from '../../../src/run/result-wording';
import type { RunView } from '../../../src/run/view';
import { t, word } from '../../messaging/i18n';
import { Banner } from '../components/banner';
import { Button } from '../components/button';
import { resume } from '../state/commands';
import { currentView } from '../state/navigation';

const TONES = { paused: 'info', stopped: 'info', interrupted: 'warning', failed: 'error' } as const;

/** Why the run is not going on, and the way to make it. */
export function RunNotice({ run }: { run: RunView }): VNode | null {
  const { runId, status, reason } = run;
  if (status === 'running' || status === 'waiting' || status === 'done') return null;
  const actions = status !== 'stopped' && (
    <>
      <Button look="filled" icon={Play} onClick={() => resume(runId)}>
        {t('panel_continue')}
      </Button>
      {status === 'failed' && (
        <Button look="text" onClick={() => (currentView.value = 'settings')}>
          {t('panel_open_settings')}
        </Button>
      )}
    </>
  );
  return (
    <Banner tone={TONES[status]} actions={actions}>
      {reason ? word(inOwnWords(reason, run)) : t(`status_${status}_hint`)}
    </Banner>
  );
}

/** The stored reason quotes what the model was told of the last failure. */
function inOwnWords(reason: Notice, { steps }: RunView): Notice {
  if (reason.code === 'error_invalid_replies')
    return { ...reason, params: { ...reason.params, detail: t('panel_problem_in_step') } };
  const failed = steps.flatMap(({ actions }) => actions).findLast(({ outcome }) => outcome === 'failed');
  const detail = reason.code === 'error_failed_actions' && failed && reasonLine(failed, t);
  return detail ? { ...reason, params: { ...reason.params, detail } } : reason;
}
