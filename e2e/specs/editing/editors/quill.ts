import Quill from 'quill';

export function start(box: HTMLElement, html: string) {
  box.innerHTML = html;
  const quill = new Quill(box);
  quill.root.ariaLabel = 'Text';
  quill.root.style.whiteSpace = 'pre-wrap';
  return () => quill.getSemanticHTML();
}
