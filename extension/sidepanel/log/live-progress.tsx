import { LoaderCircle } from 'lucide-preact';
import type { VNode } from 'preact';
import type { ModelProgress } from '../../../src/llm/model';
import type { StepView } from '../../../src/run/view';
import { t, word } from '../../messaging/i18n';
import { Banner } from '../components/banner';
import { useNow } from '../components/use-now';
import { progress } from '../state/conversation';

const THINKING_SHOWN = 1500;

/** What happens between one step's actions and the next's. `waitsFor`: the MCP client that drives the run. */
export function LiveProgress({ step, waitsFor }: { step?: StepView; waitsFor?: string }): VNode | null {
  const current = progress.value;
  if (current?.type === 'retrying') return <Countdown retry={current} />;
  if (step?.actions.some(({ outcome }) => outcome === 'planned' || outcome === 'running')) return null;
  const deciding = step && !step.actions.length && !step.timing;
  return (
    <div class="live-progress">
      <LoaderCircle class="status-icon running" />
      <p>
        {current?.nextGoal ||
          t(deciding ? (waitsFor ? 'mcp_waiting_for' : 'panel_thinking') : 'panel_reading', { name: waitsFor ?? '' })}
      </p>
      {current?.thinking && (
        <div class="thinking">
          <p>{current.thinking.slice(-THINKING_SHOWN)}</p>
        </div>
      )}
    </div>
  );
}

function Countdown({ retry }: { retry: Extract<ModelProgress, { type: 'retrying' }> }): VNode {
  const seconds = Math.ceil((retry.at - useNow(true)) / 1000);
  return (
    <Banner
      tone="warning"
      actions={<span role="timer">{t(seconds > 0 ? 'panel_retry_in' : 'panel_retrying', { seconds })}</span>}
    >
      {word(retry.reason)}
    </Banner>
  );
}
