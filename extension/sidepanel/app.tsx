import { SquarePen } from 'lucide-preact';
import type { ComponentType, VNode } from 'preact';
import type { MessageKey } from '../../src/notice';
import { t } from '../messaging/i18n';
import { ChatView } from './chat/chat-view';
import { IconButton } from './components/button';
import { Confirmation } from './components/confirmation';
import { Toast } from './components/toast';
import { HistoryView } from './history/history-view';
import { ClientBar } from './mcp/client-bar';
import { RoutinesView } from './routines/routines-view';
import { TeachBar } from './routines/teach-bar';
import { SettingsView } from './settings/settings-view';
import { UnsavedNotice } from './settings/unsaved-notice';
import { statusAnnouncement } from './state/announcement';
import { newTask } from './state/commands';
import { currentView, type ViewName } from './state/navigation';
import { FilePreview } from './tables/file-preview';

const VIEWS: Record<ViewName, { label: MessageKey; View: ComponentType }> = {
  chat: { label: 'panel_view_chat', View: ChatView },
  routines: { label: 'routine_view', View: RoutinesView },
  history: { label: 'panel_view_history', View: HistoryView },
  settings: { label: 'panel_view_settings', View: SettingsView },
};

export function App(): VNode {
  const { label, View } = VIEWS[currentView.value];
  return (
    <>
      <header class="top-bar">
        <nav>
          {(Object.keys(VIEWS) as ViewName[]).map((name) => (
            <button
              key={name}
              type="button"
              aria-current={name === currentView.value ? 'page' : undefined}
              onClick={() => (currentView.value = name)}
            >
              {t(VIEWS[name].label)}
            </button>
          ))}
        </nav>
        <IconButton icon={SquarePen} label={t('panel_new_task')} onClick={() => newTask()} />
      </header>
      <TeachBar />
      <ClientBar />
      <main>
        <h1 class="unseen">{t(label)}</h1>
        <UnsavedNotice />
        <View />
        <p class="unseen" role="status">
          {statusAnnouncement}
        </p>
        <Toast />
        <FilePreview />
        <Confirmation />
      </main>
    </>
  );
}
