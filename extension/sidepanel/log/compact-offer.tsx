import type { VNode } from 'preact';
import type { Remark, RunView } from '../../../src/run/view';
import { t } from '../../messaging/i18n';
import { Banner } from '../components/banner';
import { Button } from '../components/button';
import { resume } from '../state/commands';
import { settings, updateSettings } from '../state/settings';

export function offersCompact(remark: Remark): boolean {
  return remark.kind === 'notice' && remark.notice.code === 'note_try_compact';
}

/** Stands at the end of the log rather than at its step, so that it is still in view when the run fails. */
export function CompactOffer({ run: { runId, status, remarks } }: { run: RunView }): VNode | null {
  const sinceAnswer = remarks.slice(remarks.findLastIndex(({ kind }) => kind === 'answer') + 1);
  if (settings.value.promptProfile === 'compact' || !sinceAnswer.some(offersCompact)) return null;
  const accept = async (): Promise<void> => {
    await updateSettings({ promptProfile: 'compact' });
    if (status === 'failed') await resume(runId);
  };
  return (
    <Banner tone="info" actions={<Button onClick={accept}>{t('panel_use_compact')}</Button>}>
      {t('note_try_compact')}
    </Banner>
  );
}
