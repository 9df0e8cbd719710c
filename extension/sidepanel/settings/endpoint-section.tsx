import type { VNode } from 'preact';
import { t } from '../../messaging/i18n';
import { Fold } from '../components/fold';
import { EndpointAdvanced } from './endpoint-advanced';
import { EndpointForm } from './endpoint-form';
import { EndpointTest } from './endpoint-test';
import { SavedEndpoints } from './saved-endpoints';

export function EndpointSection(): VNode {
  return (
    <>
      <EndpointForm />
      <EndpointTest />
      <SavedEndpoints />
      <Fold summary={t('settings_advanced')}>
        <EndpointAdvanced />
      </Fold>
    </>
  );
}
