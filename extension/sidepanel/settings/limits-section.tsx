import type { VNode } from 'preact';
import { t } from '../../messaging/i18n';
import { NumberField } from '../components/fields';
import { bind } from './bind';

export function LimitsSection(): VNode {
  return (
    <>
      <NumberField {...bind('tokenCap')} label={t('settings_token_cap')} hint={t('settings_token_cap_hint')} min={0} />
      <NumberField {...bind('maxSteps')} label={t('settings_max_steps')} min={1} />
      <NumberField {...bind('maxActionsPerStep')} label={t('settings_max_actions')} min={1} />
      <NumberField {...bind('maxFailures')} label={t('settings_max_failures')} min={1} />
    </>
  );
}
