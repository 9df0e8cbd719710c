import { createEmptyHistoryState, registerHistory } from '@lexical/history';
import { $generateHtmlFromNodes, $generateNodesFromDOM } from '@lexical/html';
import { LinkNode } from '@lexical/link';
import { ListItemNode, ListNode, registerList } from '@lexical/list';
import { HeadingNode, QuoteNode, registerRichText } from '@lexical/rich-text';
import { $getRoot, createEditor } from 'lexical';

export function start(box: HTMLElement, html: string) {
  const editor = createEditor({ nodes: [HeadingNode, QuoteNode, ListNode, ListItemNode, LinkNode] });
  editor.setRootElement(Object.assign(box, { contentEditable: 'true', ariaLabel: 'Text' }));
  registerRichText(editor);
  registerList(editor);
  registerHistory(editor, createEmptyHistoryState(), 300);
  const parsed = new DOMParser().parseFromString(html, 'text/html');
  editor.update(() => $getRoot().append(...$generateNodesFromDOM(editor, parsed)), { discrete: true });
  return () => editor.read(() => $generateHtmlFromNodes(editor));
}
