import { isConnected } from './tree';

const roots = new Set<ShadowRoot>();

export function noteShadowRoot(root: ShadowRoot): void {
  roots.add(root);
}

/** The shadow roots that reading has met and that are still on the page. */
export function knownShadowRoots(): ShadowRoot[] {
  for (const root of roots) if (!isConnected(root)) roots.delete(root);
  return [...roots];
}
