import { basicSetup, EditorView } from 'codemirror';

export function start(parent: HTMLElement, doc: string, { wrap = false }) {
  const extensions = [
    basicSetup,
    EditorView.contentAttributes.of({ 'aria-label': 'Text' }),
    EditorView.theme({ '&': { height: '300px' } }),
    wrap ? EditorView.lineWrapping : [],
  ];
  const view = new EditorView({ parent, doc, extensions });
  return () => view.state.doc.toString();
}
