import type { VNode } from 'preact';
import { t } from '../../messaging/i18n';
import { Banner } from '../components/banner';
import { Button } from '../components/button';
import { currentView } from '../state/navigation';
import { labelsInView, setUnsaved, unsaved } from '../state/unsaved';

/** Says, wherever the user has gone since, that something they typed in Settings is not in force. */
export function UnsavedNotice(): VNode | null {
  const entry = unsaved.value.find(({ label }) => !labelsInView.value.includes(label));
  if (!entry) return null;
  const { label, problem } = entry;
  const actions = (
    <>
      {currentView.value !== 'settings' && (
        <Button onClick={() => (currentView.value = 'settings')}>{t('panel_open_settings')}</Button>
      )}
      <Button look="text" onClick={() => setUnsaved(label)}>
        {t('settings_discard')}
      </Button>
    </>
  );
  return (
    <div class="unsaved-notice">
      <Banner tone="warning" actions={actions}>
        {problem ? t('settings_refused', { label, problem }) : t('settings_unfinished', { label })}
      </Banner>
    </div>
  );
}
