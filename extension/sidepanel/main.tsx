import { render } from 'preact';
import { parseWith } from '../../src/data/parsing';
import { t } from '../messaging/i18n';
import { parseInThread } from '../parsing/threads';
import { receiveHandOffs } from '../storage/hand-off';
import { App } from './app';
import { keepFocus } from './keep-focus';
import { followTeaching } from './routines/teach-state';
import { followHandOff } from './state/commands';
import { startConversation } from './state/conversation';
import { startDraft } from './state/draft';
import { followMcp } from './state/mcp';
import { startSettings } from './state/settings';
import { startTabs } from './state/tabs';
import { reportError } from './state/toast';

document.documentElement.lang = t('panel_language');
addEventListener('unhandledrejection', ({ reason }) => reportError(reason));
parseWith(parseInThread);

const windowId = await startTabs();
// Unreadable storage must not leave the panel blank.
await Promise.all(
  [startSettings(), startDraft(), startConversation(windowId)].map((start) => start.catch(reportError)),
);
void followTeaching();
followMcp();
render(<App />, document.body);
keepFocus(document.body);
receiveHandOffs(windowId, followHandOff);
