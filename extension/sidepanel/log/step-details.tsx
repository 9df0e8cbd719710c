import type { VNode } from 'preact';
import type { StepView } from '../../../src/run/view';
import { isWebUrl } from '../../../src/url';
import { t } from '../../messaging/i18n';
import { Facts } from '../components/facts';
import { Fold } from '../components/fold';
import { Link } from '../components/markdown';
import { dotted, formatCost, formatDuration, formatUsage } from '../format';
import { Inspector } from './inspector';

export function StepDetails({ runId, step }: { runId: string; step: StepView }): VNode {
  const { page, actions, usage, cost, timing, exchanges } = step;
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
          ...actions.map(({ name, message }): [string, string | undefined] => [t('panel_result', { name }), message]),
          [t('panel_tokens_label'), dotted(formatUsage(usage), cost !== undefined && formatCost(cost))],
          [t('panel_time'), split && t('panel_time_split', split)],
        ]}
      />
      {exchanges.map((seq, at) => (
        <Fold key={seq} summary={t(exchanges.length > 1 ? 'panel_inspect_nth' : 'panel_inspect', { number: at + 1 })}>
          <Inspector runId={runId} seq={seq} />
        </Fold>
      ))}
    </>
  );
}
