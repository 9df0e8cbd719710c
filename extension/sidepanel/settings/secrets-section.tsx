import type { VNode } from 'preact';
import type { Settings } from '../../../src/agent/settings';
import { secretSchema } from '../../../src/policy/secrets';
import { t } from '../../messaging/i18n';
import { TextField } from '../components/fields';
import type { Problem } from '../state/settings';
import { bind, splitSites } from './bind';
import { EntryList } from './entry-list';

type Secret = Settings['secrets'][number];

export function SecretsSection(): VNode {
  return (
    <>
      <p class="hint">{t('settings_secrets_hint')}</p>
      <EntryList<Secret>
        {...bind('secrets')}
        blank={{ name: '', value: '', sites: [] }}
        addLabel={t('settings_add_secret')}
        describe={({ name, sites }) => [name, sites.join(', ')]}
        check={check}
        fields={({ name, value, sites }, change) => (
          <>
            <TextField
              label={t('settings_secret_name')}
              placeholder="shop_password"
              value={name}
              onCommit={(text) => change({ name: text.trim() })}
            />
            <TextField
              label={t('settings_secret_value')}
              kind="secret"
              value={value}
              onCommit={(text) => change({ value: text })}
            />
            <TextField
              label={t('settings_secret_sites')}
              placeholder="shop.example.com"
              value={sites.join(', ')}
              onCommit={(text) => change({ sites: splitSites(text) })}
            />
          </>
        )}
      />
    </>
  );
}

function check({ name, value, sites }: Secret, others: Secret[]): Problem {
  if (!name || !value || !sites.length) return t('settings_secret_incomplete');
  if (!secretSchema.shape.name.safeParse(name).success) return t('settings_bad_secret_name');
  return others.some((other) => other.name === name) ? t('settings_duplicate', { name }) : undefined;
}
