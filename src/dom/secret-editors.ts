// An editor's text stands in the document, so every reader of page text must pass over one that holds a secret.

/** Editors, or the boxes that draw them. `secret-marks.ts` keeps it. */
export const secretEditors = new WeakSet<Element>();
