import {
  Cable,
  Database,
  Gauge,
  Globe,
  KeyRound,
  type LucideIcon,
  NotebookPen,
  Plug,
  ShieldCheck,
} from 'lucide-preact';
import type { ComponentType, VNode } from 'preact';
import type { MessageKey } from '../../../src/notice';
import { t } from '../../messaging/i18n';
import { Fold } from '../components/fold';
import { McpSection } from '../mcp/mcp-section';
import { Section, unsaved } from '../state/unsaved';
import { BrowsingSection } from './browsing-section';
import { DataSection } from './data-section';
import { EndpointSection } from './endpoint-section';
import { InstructionsSection } from './instructions-section';
import { LimitsSection } from './limits-section';
import { SafetySection } from './safety-section';
import { SecretsSection } from './secrets-section';

const SECTIONS: [title: MessageKey, icon: LucideIcon, content: ComponentType][] = [
  ['settings_endpoint', Plug, EndpointSection],
  ['settings_safety', ShieldCheck, SafetySection],
  ['settings_secrets', KeyRound, SecretsSection],
  ['settings_instructions', NotebookPen, InstructionsSection],
  ['settings_browsing', Globe, BrowsingSection],
  ['settings_limits', Gauge, LimitsSection],
  ['mcp_title', Cable, McpSection],
  ['settings_data', Database, DataSection],
];

export function SettingsView(): VNode {
  const unfinished = unsaved.peek().map(({ section }) => section);
  return (
    <div class="scroller settings">
      {SECTIONS.map(([title, Icon, Content], at) => (
        <Fold
          key={title}
          class="section"
          startOpen={unfinished.length ? unfinished.includes(title) : at === 0}
          summary={
            <h2>
              <Icon />
              {t(title)}
            </h2>
          }
        >
          <Section.Provider value={title}>
            <Content />
          </Section.Provider>
        </Fold>
      ))}
      <p class="hint">{t('settings_saved_as_you_go')}</p>
    </div>
  );
}
