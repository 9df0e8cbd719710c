import { isWebUrl } from '../url';

/** The document's URL, or for `srcdoc`, `about:blank`, `blob:` and `data:` documents, that of whoever wrote them. */
export function frameUrl(): string {
  if (!/^(about|blob|data):$/.test(location.protocol)) return location.href;
  try {
    for (let view: Window = window; view !== view.parent; view = view.parent) {
      if (isWebUrl(view.parent.location.href)) return view.parent.location.href;
    }
  } catch {
    // A sandbox or another origin lies between.
  }
  const author = [origin, location.origin, ...location.ancestorOrigins].find((candidate) => candidate !== 'null');
  return author ? `${author}/` : location.href;
}
