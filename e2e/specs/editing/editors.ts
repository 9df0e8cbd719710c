import { resolve } from 'node:path';
import type { App } from '../../harness/app';
import { bundle } from '../../harness/bundle';
import type { ModelRequest } from '../../harness/request';

const scripts = new Map<string, Promise<string>>();

/** As a JavaScript literal that is safe in a `<script>`. */
const literal = (value: unknown) => JSON.stringify(value).replaceAll('<', '\\u003c');

function bundled(name: string, options = {}) {
  return async (app: App, content: string) => {
    if (!scripts.has(name)) scripts.set(name, bundle(resolve(`e2e/specs/editing/editors/${name}.ts`), 'editor'));
    const script = await scripts.get(name);
    const url = app.sites.route(`site.test/${name}.js`, (_hit, response) =>
      response.setHeader('content-type', 'text/javascript; charset=utf-8').end(script),
    );
    return `<style>.ProseMirror { white-space: pre-wrap }</style><script>process = { env: {} }</script><script src="${url}"></script>
      <div id=box></div><script>model = editor.start(box, ${literal(content)}, ${literal(options)})</script>`;
  };
}

function monaco(options: object) {
  return (app: App, value: string) => {
    app.sites.folder('site.test/vs/', resolve('node_modules/monaco-editor/min/vs'));
    return `<meta charset=utf-8><div id=box style="height:300px"></div><script src=/vs/loader.js></script><script>
      require.config({ paths: { vs: '/vs' } });
      require(['vs/editor/editor.main'], () => {
        const editor = monaco.editor.create(box, ${literal({ value, ariaLabel: 'Text', language: 'python', ...options })});
        requestAnimationFrame(() => { model = () => editor.getValue() });
      })</script>`;
  };
}

/** Each is named "Text", and its page has `model()`, which gives the editor's own copy of its content. */
export const RICH_EDITORS = {
  contenteditable: (_app: App, html: string) =>
    `<div id=box contenteditable aria-label=Text>${html}</div><script>model = () => box.innerHTML</script>`,
  ProseMirror: bundled('prosemirror'),
  Lexical: bundled('lexical'),
  Quill: bundled('quill'),
};

export const PLAIN_EDITORS = {
  textarea: (_app: App, text: string) =>
    `<textarea id=box aria-label=Text cols=80 rows=12></textarea><script>box.value = ${literal(text)}; model = () => box.value</script>`,
  CodeMirror: bundled('codemirror'),
  'CodeMirror with wrapped lines': bundled('codemirror', { wrap: true }),
  Monaco: monaco({}),
  'Monaco with a textarea and wrapped lines': monaco({ editContext: false, wordWrap: 'on' }),
};

type Editor = (app: App, content: string) => string | Promise<string>;

export const edit = (request: ModelRequest, params: object) => ({
  edit_text: { index: request.index('Text'), ...params },
});

export async function openEditor(app: App, editor: Editor, content: string) {
  const page = await app.open(await editor(app, content));
  await page.waitForFunction('window.model');
  return { page, model: () => page.evaluate('model()') as Promise<string> };
}
