import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { ACTIONS } from '../../src/actions/registry';

/** What each area may import besides itself and the small shared modules directly in src/. */
const MAY_IMPORT = {
  'src/text': [],
  'src/lexicon': [],
  'src/page': [],
  'src/llm': [],
  'src/data': [],
  'src/dom': ['src/page'],
  'src/actions': ['src/page', 'src/data'],
  'src/policy': ['src/actions', 'src/page'],
  'src/run': ['src/policy', 'src/actions', 'src/page', 'src/data'],
  'src/agent': ['src/run', 'src/data', 'src/policy', 'src/actions', 'src/page', 'src/llm'],
  'src/routines': ['src/llm', 'src/run', 'src/policy', 'src/actions', 'src/page', 'src/data'],
  'src/mcp': ['src/agent', 'src/routines', 'src/llm', 'src/run', 'src/policy', 'src/actions', 'src/page'],
};
const SHARED = ['shared', 'src/text', 'src/lexicon'];
const CONTEXTS = ['background', 'content', 'sidepanel', 'offscreen'].map((name) => `extension/${name}`);

const sources = ['src', 'extension']
  .flatMap((root) => readdirSync(root, { recursive: true }).map((path) => `${root}/${path.replaceAll('\\', '/')}`))
  .filter((path) => /\.tsx?$/.test(path) && !/\.test\.|test-fixtures/.test(path));

const areaOf = (path) => (path.split('/').length > 2 ? path.split('/', 2).join('/') : 'shared');

const codeOf = (file) => readFileSync(file, 'utf8').replace(/\/\*.*?\*\/|\/\/ .*?$/gms, '');
const fileAt = (path) => sources.find((source) => source.replace(/(\/index)?\.tsx?$/, '') === path);

function importsOf(file) {
  return [...readFileSync(file, 'utf8').matchAll(/^(?:import|export) (type )?(?:[^;']*? from )?'([^']+)'/gm)].map(
    ([, isType, name]) => ({
      file,
      isType: Boolean(isType),
      to: name.startsWith('.') ? posix.join(posix.dirname(file), name) : name,
      isPackage: !name.startsWith('.'),
    }),
  );
}

const imports = sources.flatMap(importsOf);
const crossings = imports.filter(
  ({ file, to, isPackage }) => !isPackage && ![areaOf(file), ...SHARED].includes(areaOf(to)),
);
const listed = (edges) => edges.map(({ file, to }) => `${file} → ${to}`);

test('imports within src run one way', () => {
  const wrong = crossings.filter(
    ({ file, to }) =>
      file.startsWith('src/') && !to.startsWith('public/') && !MAY_IMPORT[areaOf(file)]?.includes(areaOf(to)),
  );
  expect(listed(wrong)).toEqual([]);
});

test('no file imports itself through others, even for a type', () => {
  const importsByFile = Object.fromEntries(
    sources.map((file) => [file, importsOf(file).flatMap(({ to }) => fileAt(to) ?? [])]),
  );
  const cycles = [];
  const finished = new Set();
  const visit = (file, path) => {
    if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file].join(' → '));
    if (path.includes(file) || finished.has(file)) return;
    for (const next of importsByFile[file]) visit(next, [...path, file]);
    finished.add(file);
  };
  for (const file of sources) visit(file, []);
  expect(finished.size).toBe(sources.length);
  expect(cycles).toEqual([]);
});

test('only cdp/ speaks to the debugger', () => {
  const speakers = sources.filter((file) =>
    /chrome\.debugger|devtools-protocol|'(Page|Input|DOM|DOMDebugger|Runtime|Network|Fetch|Target|Emulation)\.[a-z]\w+'/.test(
      codeOf(file),
    ),
  );
  expect(new Set(speakers.map(posix.dirname))).toEqual(new Set(['extension/background/browser/cdp']));
});

test("an action's name is a string only in its own file", () => {
  // `done`, `wait`, `hover` and `screenshot` are ordinary words too.
  const names = new RegExp(`'(${ACTIONS.flatMap(({ name }) => (name.includes('_') ? name : [])).join('|')})'`);
  expect(sources.filter((file) => areaOf(file) !== 'src/actions' && names.test(codeOf(file)))).toEqual([]);
});

test('src never touches the extension APIs', () => {
  expect(
    sources.filter(
      (file) => file.startsWith('src/') && /\bchrome\.[a-z]\w+\.|webextension-polyfill/.test(codeOf(file)),
    ),
  ).toEqual([]);
});

test('extension contexts never import one another', () => {
  // `?iife` gives only the path of the built script.
  expect(listed(crossings.filter(({ to }) => CONTEXTS.includes(areaOf(to)) && !to.endsWith('?iife')))).toEqual([]);
});

test('only the content script imports src/dom', () => {
  expect(
    listed(crossings.filter(({ file, to }) => areaOf(to) === 'src/dom' && areaOf(file) !== 'extension/content')),
  ).toEqual([]);
});

test('the content script pulls in neither openai, zod nor preact', () => {
  const reached = new Set(sources.filter((file) => areaOf(file) === 'extension/content'));
  for (const file of reached) {
    for (const { to } of imports.filter((edge) => edge.file === file && !edge.isType)) {
      reached.add(fileAt(to) ?? to);
    }
  }
  expect([...reached]).toContainEqual(expect.stringMatching(/^src\/dom\//));
  expect([...reached].filter((name) => /^(openai|zod|@?preact)/.test(name))).toEqual([]);
});

test('zod is imported only where it is configured', () => {
  expect(imports.filter(({ to, isType }) => to === 'zod' && !isType).map(({ file }) => file)).toEqual(['src/zod.ts']);
});
