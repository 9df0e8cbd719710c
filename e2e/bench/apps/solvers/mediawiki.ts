import type { Solvers } from '../../solver';

export const mediawikiSolvers: Solvers = {};

/** Why each of these solvers fails today. */
export const mediawikiFaults: Record<string, string> = {};
