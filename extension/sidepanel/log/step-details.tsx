import type { VNode } from 'preact';
import { actionLine } from '../../../src/run/action-line';
import { resultLines } from '../../../src/run/result-wording';
import type { StepView } from '../../../src/run/view';
import { isWebUrl } from '../../../src/url';
import { t } from '../../messaging/i18n';
import { Facts } from '../components/facts';
import { Fold } from '../components/fold';
import { Link } from '../components/markdown';
import { dotted, formatCost, formatDuration, formatUsage } from '../format';
import { Inspector } from './inspector';

export function StepDetails({ runId, step }: { runId: string; step: StepView }): VNode {
  const { page, actions, usage, cost, timing, exchanges, problem } = step;
  const told: [string, string | undefined][] = [
    [t('panel_problem'), problem],
    ...actions.map(({ name, message }): [string, string | undefined] => [name, message]),
  ];
  const split = timing && {
    model: formatDuration(timing.modelMs),
    page: formatDuration(timing.pageMs),
    own: formatDuration(timing.ownMs),
  };
  return (
    <>
      <Facts
        rows={[
          [t('panel_page'), isWebUrl(page.url) ? <Link href={page.url}>{page.title || page.url}</Link> : page.url],
          ...actions.map((action): [string, string] => [actionLine(action, t), resultLines(action, t).join('\n')]),
          [t('panel_tokens_label'), dotted(formatUsage(usage), cost !== undefined && formatCost(cost))],
          [t('panel_time'), split && t('panel_time_split', split)],
        ]}
      />
      {told.some(([, text]) => text) && (
        <Fold summary={t('panel_model_told')}>
          <Facts rows={told} />
        </Fold>
      )}
      {exchanges.map((seq, at) => (
        <Fold key={seq} summary={t(exchanges.length > 1 ? 'panel_inspect_nth' : 'panel_inspect', { number: at + 1 })}>
          <Inspector runId={runId} seq={seq} />
        </Fold>
      ))}
    </>
  );
}
