import type { VNode } from 'preact';
import { APPROVAL_MODES } from '../../../src/policy/policy';
import { t } from '../../messaging/i18n';
import { SelectField, TextField } from '../components/fields';
import { settings, updateSettings } from '../state/settings';
import { AllowedRequests } from './allowed-requests';
import { bind, splitSites } from './bind';

export function SafetySection(): VNode {
  return (
    <>
      <SelectField
        {...bind('approvals')}
        label={t('settings_approvals')}
        hint={t(`settings_approvals_${settings.value.approvals}_hint`)}
        options={APPROVAL_MODES.map((mode) => [mode, t(`settings_approvals_${mode}`)])}
      />
      <AllowedRequests />
      {(['blocked', 'allowed'] as const).map((list) => (
        <TextField
          key={list}
          label={t(`settings_${list}`)}
          hint={t(`settings_${list}_hint`)}
          kind="lines"
          placeholder="example.com"
          value={settings.value[`${list}Sites`].join('\n')}
          onCommit={(text) => updateSettings({ [`${list}Sites`]: splitSites(text) })}
        />
      ))}
    </>
  );
}
