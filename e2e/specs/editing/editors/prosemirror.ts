import { baseKeymap } from 'prosemirror-commands';
import { history, undo } from 'prosemirror-history';
import { keymap } from 'prosemirror-keymap';
import { DOMParser, DOMSerializer, Schema } from 'prosemirror-model';
import { schema as basic } from 'prosemirror-schema-basic';
import { addListNodes } from 'prosemirror-schema-list';
import { EditorState } from 'prosemirror-state';
import { EditorView } from 'prosemirror-view';

export function start(box: HTMLElement, html: string) {
  const schema = new Schema({
    nodes: addListNodes(basic.spec.nodes, 'paragraph block*', 'block'),
    marks: basic.spec.marks,
  });
  const doc = DOMParser.fromSchema(schema).parse(Object.assign(document.createElement('div'), { innerHTML: html }));
  const plugins = [history(), keymap({ ...baseKeymap, 'Mod-z': undo })];
  const view = new EditorView(box, {
    state: EditorState.create({ doc, plugins }),
    attributes: { 'aria-label': 'Text' },
  });
  return () => {
    const copy = document.createElement('div');
    copy.append(DOMSerializer.fromSchema(schema).serializeFragment(view.state.doc.content));
    return copy.innerHTML;
  };
}
