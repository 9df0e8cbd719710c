import { Keyboard } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { type Settings, settingsSchema } from '../../../src/agent/settings';
import { t } from '../../messaging/i18n';
import { Button } from '../components/button';
import { SelectField, SwitchField, TextField } from '../components/fields';
import { type Problem, settings, updateSettings } from '../state/settings';
import { bind } from './bind';

const VISION_MODES: Settings['vision'][] = ['off', 'auto', 'always'];
const SEARCH_ENGINES: [url: string, name: string][] = [
  ['https://www.google.com/search?q=%s', 'Google'],
  ['https://www.bing.com/search?q=%s', 'Bing'],
  ['https://duckduckgo.com/?q=%s', 'DuckDuckGo'],
  ['https://www.baidu.com/s?wd=%s', 'Baidu 百度'],
];

export function BrowsingSection(): VNode {
  return (
    <>
      <SelectField
        {...bind('vision')}
        label={t('settings_vision')}
        hint={t('settings_vision_hint')}
        options={VISION_MODES.map((mode) => [mode, t(`settings_vision_${mode}`)])}
      />
      <SwitchField {...bind('highlights')} label={t('settings_highlights')} />
      <SearchEngine />
      <Shortcut />
    </>
  );
}

function SearchEngine(): VNode {
  const { searchUrl } = settings.value;
  const [wantsOwn, setWantsOwn] = useState(false);
  const own = wantsOwn || !SEARCH_ENGINES.some(([url]) => url === searchUrl);
  const save = (url: string): Promise<Problem> | Problem =>
    settingsSchema.shape.searchUrl.safeParse(url).success
      ? updateSettings({ searchUrl: url })
      : t('settings_search_url_hint');
  return (
    <>
      <SelectField
        label={t('settings_search')}
        value={own ? '' : searchUrl}
        options={[...SEARCH_ENGINES, ['', t('settings_search_other')]]}
        onCommit={(url) => {
          setWantsOwn(!url);
          return url ? save(url) : undefined;
        }}
      />
      {own && (
        <TextField
          label={t('settings_search_url')}
          hint={t('settings_search_url_hint')}
          value={searchUrl}
          onCommit={(text) => save(text.trim())}
        />
      )}
    </>
  );
}

function Shortcut(): VNode {
  const [keys, setKeys] = useState<string>();
  useEffect(() => {
    void browser.commands.getAll().then(([command]) => setKeys(command?.shortcut));
  }, []);
  return (
    <Button look="text" icon={Keyboard} onClick={() => browser.tabs.create({ url: 'chrome://extensions/shortcuts' })}>
      {keys ? t('settings_shortcut', { keys }) : t('settings_no_shortcut')}
    </Button>
  );
}
