import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Plugin, Rolldown } from 'vite';

const PACKAGE_ROOT = /^.*\/node_modules\/(@[^/]+\/)?[^/]+/;
const LEGAL_FILE = /^(licen[cs]e|copying|notice)([.-](?!.*\.[cm]?[jt]s\b).*)?$/i;

interface PackageJson {
  name: string;
  version: string;
  license?: string;
  homepage?: string;
}

/** Lists the packages whose code or files the build really holds. Each worker is a build of its own, and needs `collect` too. */
export function thirdPartyNotices(): { collect(): Plugin; write(): Plugin } {
  const files = new Set<string>();
  return {
    collect: () => ({
      name: 'collect-bundled-files',
      generateBundle(_options, bundle): void {
        for (const id of Object.values(bundle).flatMap(sourcesOf))
          files.add(resolve(id.replace(/^\0|\?.*/g, '')).replaceAll('\\', '/'));
      },
    }),
    write: () => ({
      name: 'write-third-party-notices',
      generateBundle(): void {
        this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-NOTICES.txt', source: noticesFor([...files]) });
      },
    }),
  };
}

function sourcesOf(output: Rolldown.OutputBundle[string]): string[] {
  if (output.type === 'asset') return output.originalFileNames;
  return Object.entries(output.modules).flatMap(([id, { renderedLength }]) => (renderedLength > 0 ? id : []));
}

function noticesFor(files: string[]): string {
  const folders = new Map<string, Set<string>>();
  for (const file of files) {
    const root = PACKAGE_ROOT.exec(file)?.[0];
    if (!root) continue;
    const inPackage = folders.get(root) ?? new Set();
    // Code that a package has copied from another keeps its licence in its own folder.
    for (let folder = dirname(file); folder.startsWith(root); folder = dirname(folder)) inPackage.add(folder);
    folders.set(root, inPackage);
  }
  const notices = [...folders].map(([root, inPackage]) => noticeFor(root, [...inPackage].sort()));
  return ['Tabhand includes the following software.', ...notices.sort()].join(`\n\n${'='.repeat(80)}\n`).concat('\n');
}

function noticeFor(root: string, folders: string[]): string {
  const { name, version, license, homepage }: PackageJson = JSON.parse(
    readFileSync(join(root, 'package.json'), 'utf8'),
  );
  const texts = folders.flatMap((folder) =>
    readdirSync(folder)
      .filter((file) => LEGAL_FILE.test(file))
      .sort()
      .map((file) => readFileSync(join(folder, file), 'utf8').trim()),
  );
  if (!license && texts.length === 0) throw new Error(`${name} is bundled, but states no licence.`);
  const heading = [`${name} ${version}`, license && `Licence: ${license}`, homepage].filter(Boolean).join('\n');
  return [heading, ...new Set(texts)].join('\n\n');
}
