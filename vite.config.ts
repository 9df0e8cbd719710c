import { readdirSync, readFileSync } from 'node:fs';
import { crx } from '@crxjs/vite-plugin';
import preact from '@preact/preset-vite';
import { defineConfig, type Plugin, type Rolldown } from 'vite';
import manifest from './manifest.config.ts';
import { MINIMUM_CHROME } from './scripts/setup/chrome-version.ts';
import { thirdPartyNotices } from './scripts/third-party-notices.ts';

/** A plugin that edits the bundle once crxjs has finished with it. */
function afterCrx(name: string, edit: (bundle: Rolldown.OutputBundle) => void): Plugin {
  return { name, enforce: 'post', generateBundle: { order: 'post', handler: (_options, bundle) => edit(bundle) } };
}

/** crxjs lists injected scripts as web-accessible, which would let any page detect the extension. */
function hideResourcesFromPages(): Plugin {
  return afterCrx('hide-resources-from-pages', (bundle) => {
    const asset = bundle['manifest.json'];
    if (asset?.type !== 'asset') throw new Error('The build produced no manifest.json.');
    const built: Record<string, unknown> = JSON.parse(String(asset.source));
    delete built.web_accessible_resources;
    asset.source = JSON.stringify(built, null, 2);
  });
}

/** crxjs builds each injected script twice: as the file that is injected, and as a module that nothing loads. */
function dropUnusedModules(): Plugin {
  return afterCrx('drop-unused-modules', (bundle) => {
    for (const [name, file] of Object.entries(bundle)) {
      if (file.type === 'chunk' && file.facadeModuleId?.includes('/extension/content/')) delete bundle[name];
    }
  });
}

/** The PDF reader loads these by name. */
function copyCharacterMaps(): Plugin {
  const folder = 'node_modules/pdfjs-dist/cmaps';
  return {
    name: 'copy-character-maps',
    generateBundle(): void {
      for (const name of readdirSync(folder)) {
        this.emitFile({ type: 'asset', fileName: `cmaps/${name}`, source: readFileSync(`${folder}/${name}`) });
      }
    },
  };
}

const notices = thirdPartyNotices();

export default defineConfig({
  plugins: [
    notices.collect(),
    notices.write(),
    preact(),
    crx({ manifest }),
    hideResourcesFromPages(),
    dropUnusedModules(),
    copyCharacterMaps(),
  ],
  // .env holds the key for `npm start`, and must never reach dist/.
  envDir: false,
  worker: { format: 'es', plugins: () => [notices.collect()] },
  build: {
    target: `chrome${MINIMUM_CHROME}`,
    modulePreload: false,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { input: { offscreen: 'extension/offscreen/index.html' } },
  },
});
