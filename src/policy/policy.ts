import type { Settings } from '../agent/settings';
import { createVault, type Vault } from './secrets';
import { createSiteRules, type SiteRules } from './sites';

interface Guards {
  sites: SiteRules;
  vault: Vault;
}

const compiled = new WeakMap<Settings, Guards>();

export function policyOf(settings: Settings): Guards {
  const guards = compiled.get(settings) ?? { sites: createSiteRules(settings), vault: createVault(settings.secrets) };
  compiled.set(settings, guards);
  return guards;
}
