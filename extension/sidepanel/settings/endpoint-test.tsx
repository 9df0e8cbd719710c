import { useSignal } from '@preact/signals';
import { LoaderCircle } from 'lucide-preact';
import type { VNode } from 'preact';
import { fail } from '../../../src/result';
import type { ControlReply } from '../../messaging/control';
import { t } from '../../messaging/i18n';
import { sendControl } from '../../messaging/send-control';
import { Banner } from '../components/banner';
import { Button } from '../components/button';
import { formatDuration } from '../format';
import { endpoint, hasEndpoint } from '../state/settings';

interface Trial {
  /** The endpoint as JSON. A result says nothing of an endpoint that has since been edited. */
  of: string;
  reply?: ControlReply<'endpoint.test'>;
}

export function EndpointTest(): VNode {
  const latest = useSignal<Trial | undefined>(undefined);
  const test = async (): Promise<void> => {
    const started: Trial = { of: JSON.stringify(endpoint.value) };
    latest.value = started;
    const reply = hasEndpoint.value
      ? await sendControl('endpoint.test', { endpoint: endpoint.value })
      : fail(t('settings_test_incomplete'));
    if (latest.value === started) latest.value = { ...started, reply };
  };
  const cancel = (): void => {
    latest.value = undefined;
    void sendControl('endpoint.cancelTest', {});
  };
  const trial = latest.value?.of === JSON.stringify(endpoint.value) ? latest.value : undefined;
  const testing = trial && !trial.reply;
  return (
    <>
      <div class="buttons">
        <Button look="tonal" onClick={() => testing || test()}>
          {testing && <LoaderCircle class="status-icon running" />}
          {t('settings_test')}
        </Button>
        {testing && (
          <Button look="text" onClick={cancel}>
            {t('panel_cancel')}
          </Button>
        )}
        <span class="hint" role="status">
          {t(testing ? 'settings_testing' : 'settings_test_hint')}
        </span>
      </div>
      {trial?.reply && (
        <div ref={bringIntoView}>
          <Banner tone={trial.reply.ok ? 'success' : 'error'}>
            {trial.reply.ok
              ? t('settings_test_passed', { time: formatDuration(trial.reply.value.ms) })
              : trial.reply.error}
          </Banner>
        </div>
      )}
    </>
  );
}

/** On the first run the button is the last thing in view. */
function bringIntoView(result: HTMLElement | null): void {
  result?.scrollIntoView({ block: 'nearest' });
}
