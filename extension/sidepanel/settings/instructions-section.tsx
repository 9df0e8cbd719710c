import type { VNode } from 'preact';
import type { Settings } from '../../../src/agent/settings';
import { t } from '../../messaging/i18n';
import { TextField } from '../components/fields';
import type { Problem } from '../state/settings';
import { bind } from './bind';
import { EntryList } from './entry-list';

type SiteInstruction = Settings['siteInstructions'][number];

export function InstructionsSection(): VNode {
  return (
    <>
      <TextField
        {...bind('instructions')}
        label={t('settings_every_task')}
        kind="lines"
        placeholder={t('settings_every_task_example')}
      />
      <EntryList<SiteInstruction>
        {...bind('siteInstructions')}
        blank={{ site: '', text: '' }}
        addLabel={t('settings_add_site_instruction')}
        describe={({ site, text }) => [site, text]}
        check={check}
        fields={({ site, text }, change) => (
          <>
            <TextField
              label={t('panel_approval_site')}
              placeholder="example.com"
              value={site}
              onCommit={(typed) => change({ site: typed.trim() })}
            />
            <TextField
              label={t('settings_on_this_site')}
              kind="lines"
              value={text}
              onCommit={(typed) => change({ text: typed.trim() })}
            />
          </>
        )}
      />
    </>
  );
}

function check({ site, text }: SiteInstruction, others: SiteInstruction[]): Problem {
  if (!site || !text) return t('settings_instruction_incomplete');
  return others.some((other) => other.site === site) ? t('settings_duplicate', { name: site }) : undefined;
}
