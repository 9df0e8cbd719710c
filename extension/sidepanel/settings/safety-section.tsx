import type { VNode } from 'preact';
import { APPROVAL_MODES } from '../../../src/policy/policy';
import { parseSiteEntry } from '../../../src/policy/sites';
import { t, word } from '../../messaging/i18n';
import { SelectField, sayIfRefused, TextField } from '../components/fields';
import { type Problem, settings, updateSettings } from '../state/settings';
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
          onCommit={(text) => saveSites(`${list}Sites`, splitSites(text))}
        />
      ))}
    </>
  );
}

/** One bad line costs no good ones. Nothing is removed meanwhile, since the bad line may be a slip in an old entry. */
function saveSites(key: 'blockedSites' | 'allowedSites', entries: string[]): Promise<Problem> | Problem {
  const bad = entries.map(parseSiteEntry).find((site) => !site.ok);
  if (!bad) return updateSettings({ [key]: entries });
  const good = entries.filter((entry) => parseSiteEntry(entry).ok);
  void sayIfRefused(updateSettings({ [key]: [...new Set([...settings.value[key], ...good])] }));
  return good.length ? t('settings_other_sites_saved', { problem: word(bad.error) }) : word(bad.error);
}
