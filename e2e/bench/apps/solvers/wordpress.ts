import type { Solvers } from '../../solver';

export const wordpressSolvers: Solvers = {};

/** Why each of these solvers fails today. */
export const wordpressFaults: Record<string, string> = {};
