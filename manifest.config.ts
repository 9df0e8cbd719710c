import { defineManifest } from '@crxjs/vite-plugin';
import packageJson from './package.json' with { type: 'json' };
import { MINIMUM_CHROME } from './scripts/setup/chrome-version.ts';

const icons = Object.fromEntries([16, 32, 48, 128].map((size) => [size, `icons/${size}.png`]));

// docs/security.md gives the reason for each permission.
export default defineManifest({
  manifest_version: 3,
  name: '__MSG_app_name__',
  description: '__MSG_app_description__',
  version: packageJson.version,
  default_locale: 'en',
  minimum_chrome_version: String(MINIMUM_CHROME),
  icons,
  action: { default_title: '__MSG_app_name__', default_icon: icons },
  commands: { _execute_action: { suggested_key: { default: 'Alt+Shift+H' } } },
  // Only connect-src is open: the user chooses the endpoint, and the offscreen document fetches the PDF that a tab shows.
  content_security_policy: {
    extension_pages: [
      "default-src 'none'",
      "script-src 'self' 'wasm-unsafe-eval'",
      "worker-src 'self'",
      "style-src 'self'",
      "img-src 'self' data: blob:",
      'connect-src * data: blob: file:',
      "base-uri 'none'",
      "form-action 'none'",
    ].join('; '),
  },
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
