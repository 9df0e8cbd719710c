import { AppWindow, FileText, Layers, type LucideIcon, X } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { displayHost, isWebUrl } from '../../../src/url';
import { t } from '../../messaging/i18n';
import { IconButton } from '../components/button';
import { Menu } from '../components/menu';
import { attach, attachments, sharedTabIds } from '../state/draft';
import { activeTab, openTabs, tabById } from '../state/tabs';
import { PreviewButton, previewFile } from '../tables/file-preview';

function toggleTab(id: number): void {
  const ids = sharedTabIds.value;
  sharedTabIds.value = ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id];
}

export function TabPicker(): VNode {
  const tabs = openTabs.value.filter(({ id, url }) => id !== activeTab.value?.id && isWebUrl(url));
  return (
    <Menu icon={Layers} label={t('panel_add_tabs')}>
      <p class="hint">{t(tabs.length ? 'panel_add_tabs_hint' : 'panel_no_other_tabs')}</p>
      {tabs.map(({ id, title, url }) => (
        <label key={id} class="menu-item">
          <input type="checkbox" checked={sharedTabIds.value.includes(id)} onChange={() => toggleTab(id)} />
          <span class="two-lines">
            <span class="one-line">{title}</span>
            <span class="one-line hint">{displayHost(url)}</span>
          </span>
        </label>
      ))}
    </Menu>
  );
}

/** The files and tabs that go with the next message. */
export function DraftChips(): VNode {
  const detach = (file: File): void => {
    attachments.value = attachments.value.filter((other) => other !== file);
  };
  return (
    <div class="chips">
      {attachments.value.map((file) => (
        <Chip key={file.name} icon={FileText} name={file.name} onRemove={() => detach(file)}>
          <PreviewButton name={file.name} onClick={() => previewFile(file, (chosen) => attach([chosen]))} />
        </Chip>
      ))}
      {sharedTabIds.value
        .map(tabById)
        .map(
          (tab) => tab && <Chip key={tab.id} icon={AppWindow} name={tab.title} onRemove={() => toggleTab(tab.id)} />,
        )}
    </div>
  );
}

interface ChipProps {
  icon: LucideIcon;
  name: string;
  onRemove(): void;
  children?: ComponentChildren;
}

function Chip({ icon: Icon, name, onRemove, children }: ChipProps): VNode {
  return (
    <span class="chip">
      <Icon />
      <span class="one-line">{name}</span>
      {children}
      <IconButton icon={X} label={t('panel_remove', { name })} onClick={onRemove} />
    </span>
  );
}
