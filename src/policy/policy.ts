import type { AlteredSecret } from '../page/typed-secret';
import type { RequestKind } from './requests/stopped-request';
import { createVault, type Secret, type Vault } from './secrets';
import { createSiteRules, type SiteRules } from './sites';

export const APPROVAL_MODES = ['risky', 'writes', 'always', 'never'] as const;

export interface PolicySettings {
  approvals: (typeof APPROVAL_MODES)[number];
  allowedRequests: RequestKind[];
  blockedSites: string[];
  allowedSites: string[];
  secrets: Secret[];
  /** No setting: the worker adds what it has learned. */
  alteredSecrets?: AlteredSecret[];
}

export interface Policy {
  sites: SiteRules;
  vault: Vault;
}

const compiled = new WeakMap<PolicySettings, Policy>();

/** Compiled once for each version of the settings. */
export function policyOf(settings: PolicySettings): Policy {
  const policy = compiled.get(settings) ?? {
    sites: createSiteRules(settings),
    vault: createVault(settings.secrets, settings.alteredSecrets),
  };
  compiled.set(settings, policy);
  return policy;
}
