import { defineManifest } from '@crxjs/vite-plugin';
import packageJson from './package.json' with { type: 'json' };

// docs/security.md gives the reason for each permission.
export default defineManifest({
  manifest_version: 3,
  name: '__MSG_app_name__',
  description: '__MSG_app_description__',
  version: packageJson.version,
  default_locale: 'en',
  minimum_chrome_version: '125',
  action: { default_title: '__MSG_app_name__' },
  side_panel: { default_path: 'extension/sidepanel/index.html' },
  background: { service_worker: 'extension/background/worker.ts', type: 'module' },
  permissions: [
    'alarms',
    'contextMenus',
    'debugger',
    'declarativeNetRequestWithHostAccess',
    'notifications',
    'offscreen',
    'scripting',
    'sidePanel',
    'storage',
    'tabGroups',
    'tabs',
    'unlimitedStorage',
    'webNavigation',
  ],
  host_permissions: ['<all_urls>'],
});
