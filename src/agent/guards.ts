import { createVault, type Vault } from '../safety/secrets';
import { createSiteRules, type SiteRules } from '../safety/sites';
import type { Settings } from './settings';

interface Guards {
  sites: SiteRules;
  vault: Vault;
}

const compiled = new WeakMap<Settings, Guards>();

export function guardsOf(settings: Settings): Guards {
  const guards = compiled.get(settings) ?? { sites: createSiteRules(settings), vault: createVault(settings.secrets) };
  compiled.set(settings, guards);
  return guards;
}
