import { CircleDot, Square } from 'lucide-preact';
import type { VNode } from 'preact';
import { t } from '../../messaging/i18n';
import { Button } from '../components/button';
import { currentView } from '../state/navigation';
import { openRoutineId } from './state';
import { isStopping, showTeaching, startTeaching, stopTeaching, teaching } from './teach-state';

export function RecordButton(): VNode {
  return (
    <Button icon={CircleDot} title={t('teach_record_hint')} onClick={startTeaching}>
      {t('teach_record')}
    </Button>
  );
}

/** Says in every view that a recording is on, or that one waits to be saved. */
export function TeachBar(): VNode | null {
  const { status } = teaching.value;
  if (status === 'recording') {
    return (
      <aside class="teach-bar recording" aria-label={t('teach_title')}>
        <CircleDot />
        <p role="status">{t(isStopping.value ? 'teach_stopping' : 'teach_recording')}</p>
        <Button look="filled" icon={Square} disabled={isStopping.value} onClick={stopTeaching}>
          {t('teach_stop')}
        </Button>
      </aside>
    );
  }
  if (status === 'idle' || (currentView.value === 'routines' && !openRoutineId.value)) return null;
  return (
    <aside class="teach-bar" aria-label={t('teach_title')}>
      <p role="status">{t('teach_unsaved')}</p>
      <Button onClick={showTeaching}>{t('teach_show')}</Button>
    </aside>
  );
}
