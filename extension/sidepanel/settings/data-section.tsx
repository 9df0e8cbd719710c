import { useSignal } from '@preact/signals';
import { Download, Upload } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Settings } from '../../../src/agent/settings';
import { exportSettings, importSettings } from '../../../src/agent/settings/settings-file';
import { readText } from '../../../src/data/parsing';
import { t, word } from '../../messaging/i18n';
import { Banner } from '../components/banner';
import { Button } from '../components/button';
import { chooseFiles } from '../components/choose-files';
import { confirm } from '../components/confirmation';
import { Facts } from '../components/facts';
import { NumberField, SwitchField } from '../components/fields';
import { download } from '../download';
import { formatSize } from '../format';
import { type Problem, settings, updateSettings } from '../state/settings';
import { showToast } from '../state/toast';
import { bind } from './bind';
import { lossesUnder, saveKeepRunsDays } from './retention';

const FILE_LIMIT = 5_000_000;

export function DataSection(): VNode {
  const withSecrets = useSignal(false);
  const problem = useSignal<Problem>(undefined);
  const save = (): void =>
    download('tabhand-settings.json', exportSettings(settings.value, { withSecrets: withSecrets.value }));
  const load = async ([file]: File[]): Promise<void> => {
    if (file) problem.value = await importFile(file);
  };
  return (
    <>
      <NumberField
        value={settings.value.keepRunsDays}
        onCommit={saveKeepRunsDays}
        label={t('settings_keep_runs')}
        hint={t('settings_keep_runs_hint')}
        min={0}
      />
      <NumberField {...bind('keepBodiesDays')} label={t('settings_keep_bodies')} min={0} />
      <NumberField
        {...bind('keepBodiesMegabytes')}
        label={t('settings_keep_megabytes')}
        hint={t('settings_keep_bodies_hint')}
        min={0}
      />
      <h3>{t('settings_transfer')}</h3>
      <SwitchField
        label={t('settings_with_secrets')}
        value={withSecrets.value}
        onCommit={(on) => {
          withSecrets.value = on;
          return undefined;
        }}
      />
      {withSecrets.value && <Banner tone="warning">{t('settings_with_secrets_warning')}</Banner>}
      <div class="buttons">
        <Button icon={Download} onClick={save}>
          {t('panel_export')}
        </Button>
        <Button icon={Upload} onClick={() => chooseFiles({ accept: '.json,application/json' }, load)}>
          {t('settings_import')}
        </Button>
      </div>
      {problem.value && <Banner tone="error">{problem.value}</Banner>}
    </>
  );
}

async function importFile(file: File): Promise<Problem> {
  if (file.size > FILE_LIMIT) return t('settings_import_too_big', { size: formatSize(file.size) });
  const imported = importSettings(await readText(file), settings.value);
  if (!imported.ok) return word(imported.error);
  const losses = await lossesUnder(imported.value);
  const text = (
    <>
      {losses.length > 0 && <Banner tone="warning">{losses.join(' ')}</Banner>}
      <Preview settings={imported.value} />
    </>
  );
  if (!(await confirm({ title: t('settings_import_title'), text, action: t('settings_import_replace') }))) return;
  const problem = await updateSettings(imported.value);
  if (!problem) showToast(t('settings_imported'));
  return problem;
}

/** What decides where page content goes and what is done unasked: a file from someone else may change it. */
function Preview({ settings: next }: { settings: Settings }): VNode {
  const listed = (entries: string[]): string => entries.join(', ') || t('settings_none');
  return (
    <Facts
      rows={[
        [t('settings_base_url'), next.baseUrl],
        [t('settings_model'), next.model],
        [t('settings_approvals'), t(`settings_approvals_${next.approvals}`)],
        [t('settings_blocked'), listed(next.blockedSites)],
        [t('settings_allowed'), next.allowedSites.join(', ')],
        [t('settings_secrets'), listed(next.secrets.map(({ name }) => name))],
        [t('settings_every_task'), next.instructions],
        ...next.siteInstructions.map(({ site, text }): [string, string] => [site, text]),
      ]}
    />
  );
}
